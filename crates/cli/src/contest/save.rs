//! The file of `--save`.

use std::{
    fs::File,
    io::Write,
    path::{Path, PathBuf},
};

use outflank_arena::PlayedGame;
use outflank_records::Record;
use outflank_rules::Color;

use super::bad_file;
use crate::{failure::Failure, player::Contender};

/// Games, one a line. Nothing is buffered, so the file is whole however the process ends.
pub struct GameFile {
    path: PathBuf,
    file: File,
    is_ggf: bool,
}

impl GameFile {
    pub fn create(path: &Path) -> Result<Self, Failure> {
        let is =
            |kind: &str| path.extension().is_some_and(|found| found.eq_ignore_ascii_case(kind));
        if ["pgn", "wtb", "json", "safetensors"].into_iter().any(is) {
            return Err(bad_file(
                path,
                "games are saved as .ggf, or as transcripts in a text file",
            ));
        }
        let file = File::create(path)
            .map_err(|error| bad_file(path, format!("cannot create it: {error}")))?;
        Ok(Self { path: path.to_owned(), file, is_ggf: is("ggf") })
    }

    pub fn append(&mut self, played: &PlayedGame, players: [&Contender; 2]) -> Result<(), Failure> {
        let line = if self.is_ggf {
            let name = |color| Some(players[usize::from(color != played.first_color)].name.clone());
            let (black, white) = (name(Color::Black), name(Color::White));
            Record { black, white, ..Record::new(played.game.clone()) }.to_string()
        } else {
            played.game.transcript()
        };
        self.file.write_all((line + "\n").as_bytes()).map_err(|error| {
            Failure::other(format!("{}: cannot write to it: {error}", self.path.display()))
        })
    }
}
