//! The file of `--save`.

use std::{
    fs::File,
    io::Write,
    path::{Path, PathBuf},
};

use outflank_arena::PlayedGame;
use outflank_records::{Format, Record};
use outflank_rules::Color;

use crate::{failure::Failure, input::bad_file, player::Contender};

/// Games as they end. Nothing is buffered, so the file is whole however the process ends.
pub struct GameFile {
    path: PathBuf,
    file: File,
    format: Format,
}

impl GameFile {
    pub fn create(path: &Path) -> Result<Self, Failure> {
        let is =
            |kind: &str| path.extension().is_some_and(|found| found.eq_ignore_ascii_case(kind));
        if ["npz", "wtb", "json", "safetensors"].into_iter().any(is) {
            return Err(bad_file(
                path,
                "games are saved as .ggf, .pgn, or as transcripts in a text file",
            ));
        }
        let named = [("ggf", Format::Ggf), ("pgn", Format::Pgn)].into_iter().find(|(k, _)| is(k));
        let format = named.map_or(Format::Transcript, |(_, format)| format);
        let file = File::create(path)
            .map_err(|error| bad_file(path, format!("cannot create it: {error}")))?;
        Ok(Self { path: path.to_owned(), file, format })
    }

    pub fn append(&mut self, played: &PlayedGame, players: [&Contender; 2]) -> Result<(), Failure> {
        let name = |color| Some(players[usize::from(color != played.first_color)].name.clone());
        let mut record = Record::new(played.game.clone());
        (record.black, record.white) = (name(Color::Black), name(Color::White));
        let text = self.format.write(&record).map_err(Failure::other)?;
        self.file.write_all(text.as_bytes()).map_err(|error| {
            Failure::other(format!("{}: cannot write to it: {error}", self.path.display()))
        })
    }
}
