//! A file of games that is only ever added to.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use outflank_app::Error;
use outflank_records::{FileError, Format, Games, Record};

use crate::output::note;

/// Nothing is buffered, so the file is whole however the process ends.
pub struct Journal {
    pub path: PathBuf,
    file: File,
    format: Format,
    /// Whether the file ends within a line, which the next game must not join.
    is_torn: bool,
}

impl Journal {
    /// Opens or creates it, and shows `on_game` the games that it has. A file that more games
    /// would spoil is refused.
    pub fn open(path: &Path, format: Format, on_game: impl FnMut(Record)) -> Result<Self, Error> {
        let mut is_torn = false;
        if path.metadata().is_ok_and(|found| found.is_file() && found.len() > 0) {
            let refuse =
                |why: String| Error::file(path, format!("games cannot be added to it: {why}"));
            let tail = last_two_bytes(path).map_err(|error| refuse(error.to_string()))?;
            if tail.contains(&0) {
                return Err(refuse("it is not text in UTF-8".to_owned()));
            }
            is_torn = !tail.ends_with(if format == Format::Pgn { b"\n\n" } else { b"\n" });
            read(path, format, on_game).map_err(refuse)?;
        }
        let file = File::options().append(true).create(true).open(path);
        let file = file.map_err(|error| Error::file(path, format!("cannot create it: {error}")))?;
        Ok(Self { path: path.to_owned(), file, format, is_torn })
    }

    /// Adds a game whole, or not at all.
    pub fn append(&mut self, record: &Record) -> Result<(), Error> {
        let game = self.format.write(record).map_err(Error::other)?;
        let text = if std::mem::take(&mut self.is_torn) { format!("\n\n{game}") } else { game };
        let length = self.file.metadata().map(|found| found.len());
        self.file.write_all(text.as_bytes()).map_err(|error| {
            // If this fails too, the next match passes over the part that was written.
            // Windows cannot shorten a file through a handle that only appends.
            let writable = File::options().write(true).open(&self.path);
            let _ = length.and_then(|length| writable?.set_len(length));
            Error::other(format!("{}: cannot write to it: {error}", self.path.display()))
        })
    }
}

fn read(path: &Path, format: Format, mut on_game: impl FnMut(Record)) -> Result<(), String> {
    let games = match Games::open(path, Default::default()) {
        Err(FileError::NoGames) => return Ok(()),
        games => games.map_err(|error| error.to_string())?,
    };
    if games.format() != Some(format) {
        return Err("it holds games in another format than its name asks for".to_owned());
    }
    for game in games {
        match game.map_err(|error| error.to_string())? {
            Ok(record) => on_game(record),
            Err(error) => {
                note!("warning: {}: {error}; it is kept, and not counted", path.display())
            }
        }
    }
    Ok(())
}

fn last_two_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(2)))?;
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}
