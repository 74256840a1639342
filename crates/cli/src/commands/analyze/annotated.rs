//! Reviewed games as a file.

use std::path::Path;

use outflank_app::{Error, output::OutputFile};
use outflank_records::{Format, Note, Record};

use super::review::Review;
use crate::describe;

pub struct AnnotatedFile {
    file: OutputFile,
    format: Format,
}

impl AnnotatedFile {
    /// The path's ending gives the format. It may not be the file that the games are read from.
    pub fn create(path: &Path, input: Option<&Path>) -> Result<Self, Error> {
        let format = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("ggf") => Format::Ggf,
            Some("pgn") => Format::Pgn,
            _ => return Err(Error::file(path, "the name must end in .ggf or .pgn")),
        };
        let real = path.canonicalize().ok();
        if real.is_some() && input.and_then(|input| input.canonicalize().ok()) == real {
            return Err(Error::file(path, "it is the input: choose another name"));
        }
        Ok(Self { file: OutputFile::create(path, &[])?, format })
    }

    pub fn add(&mut self, review: &Review) -> Result<(), Error> {
        let text = self.format.write(&self.annotated(review)).map_err(Error::other)?;
        self.file.write(|out| out.write_all(text.as_bytes()))
    }

    pub fn finish(self) -> Result<(), Error> {
        self.file.finish()
    }

    /// GGF has a field for each move's margin, and PGN a comment.
    fn annotated(&self, review: &Review) -> Record {
        let mut record = review.record.clone();
        record.notes.resize(record.game.moves().len(), Note::default());
        let turn = review.turning_point().map(|verdict| verdict.number);
        for verdict in &review.verdicts {
            record.notes[verdict.index].eval =
                Some((verdict.played.margin * 100.0).round() / 100.0);
            let remarks = [
                (self.format == Format::Pgn).then(|| describe::margin(&verdict.played)),
                verdict.is_mistake().then(|| format!("Move {}: {verdict}.", verdict.number)),
                (turn == Some(verdict.number)).then(|| "The game turned here.".to_owned()),
            ];
            let remarks: Vec<_> = remarks.into_iter().flatten().collect();
            if !remarks.is_empty() {
                record.comments.insert(verdict.index, remarks.join(" "));
            }
        }
        record
    }
}
