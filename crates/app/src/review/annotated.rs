//! Reviewed games as a file.

use std::path::Path;

use outflank_records::{Format, Note, Record};

use super::game::Review;
use crate::{Error, output::OutputFile};

/// A file of games with their margins and mistakes, which appears whole or not at all.
pub struct AnnotatedFile {
    file: OutputFile,
    format: Format,
}

impl AnnotatedFile {
    /// Begins a file as [`OutputFile::create`] does. The path's ending gives the format.
    pub fn create(path: &Path, inputs: &[&Path]) -> Result<Self, Error> {
        let format = Format::of_name(path)
            .ok_or_else(|| Error::file(path, "the name must end in .ggf or .pgn"))?;
        Ok(Self { file: OutputFile::create(path, inputs)?, format })
    }

    /// Adds a game.
    pub fn add(&mut self, review: &Review) -> Result<(), Error> {
        let text = self.format.write(&self.annotated(review)).map_err(Error::other)?;
        self.file.write(|out| out.write_all(text.as_bytes()))
    }

    /// Puts the file in its place.
    pub fn finish(self) -> Result<(), Error> {
        self.file.finish()
    }

    /// GGF has a field for each move's margin, and PGN a comment.
    fn annotated(&self, review: &Review) -> Record {
        let mut record = review.record.clone();
        record.notes.resize(record.game.moves().len(), Note::default());
        let turn = review.turning_point().map(|mv| mv.number);
        for mv in &review.moves {
            record.notes[mv.index].eval = Some((mv.played.margin * 100.0).round() / 100.0);
            let remarks = [
                (self.format == Format::Pgn).then(|| mv.played.margin_text()),
                mv.played.is_mistake.then(|| format!("Move {}: {mv}.", mv.number)),
                (turn == Some(mv.number)).then(|| "The game turned here.".to_owned()),
            ];
            let remarks: Vec<_> = remarks.into_iter().flatten().collect();
            if !remarks.is_empty() {
                record.comments.insert(mv.index, remarks.join(" "));
            }
        }
        record
    }
}
