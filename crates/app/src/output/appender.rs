//! A file of games that is only ever added to.

use std::{
    fs::File,
    io::{BufRead, BufReader, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use outflank_records::{Format, Games, ReadOptions, Record};

use super::guard;
use crate::{Error, OnProgress, Progress};

/// Nothing is buffered, so the file is whole however the process ends. It is locked meanwhile.
pub(crate) struct GameAppender {
    pub(crate) path: PathBuf,
    file: File,
    format: Format,
    /// Whether the file ends within a game, which the next must not join.
    is_torn: bool,
    /// The bytes of a letter that it ends within, which would spoil its encoding.
    stray_bytes: u64,
}

impl GameAppender {
    /// Opens or creates it, and shows `on_game` the games that it has. A file that more games
    /// would spoil is refused.
    pub(crate) fn open(
        path: &Path,
        format: Format,
        inputs: &[&Path],
        on_game: impl FnMut(Record),
        on_progress: OnProgress,
    ) -> Result<Self, Error> {
        guard::target(path, inputs)?;
        let is_stream = path.exists() && !path.is_file();
        let file =
            File::options().read(!is_stream).write(true).create(true).truncate(false).open(path);
        let file = file.map_err(|error| Error::file(path, format!("cannot create it: {error}")))?;
        let mut appender =
            Self { path: path.to_owned(), file, format, is_torn: false, stray_bytes: 0 };
        if !is_stream {
            guard::lock(&appender.file, path)?;
            let refuse = |why| Error::file(path, format!("games cannot be added to it: {why}"));
            appender.read(on_game, on_progress).map_err(refuse)?;
        }
        Ok(appender)
    }

    /// Adds a game whole, or not at all.
    pub(crate) fn append(&mut self, record: &Record) -> Result<(), Error> {
        let game = self.format.write(record).map_err(Error::other)?;
        let text = if std::mem::take(&mut self.is_torn) { format!("\n\n{game}") } else { game };
        let length = self.file.seek(SeekFrom::End(-(std::mem::take(&mut self.stray_bytes) as i64)));
        self.file.write_all(text.as_bytes()).map_err(|error| {
            // If this fails too, the next match passes over the part that was written.
            let _ = length.and_then(|length| self.file.set_len(length));
            Error::other(format!("{}: cannot write to it: {error}", self.path.display()))
        })
    }

    /// Reads through its own handle, since Windows lets no other read a locked file.
    fn read(
        &mut self,
        mut on_game: impl FnMut(Record),
        on_progress: OnProgress,
    ) -> Result<(), Box<dyn std::error::Error>> {
        let (mut text, mut line, mut is_blank) = (BufReader::new(&self.file), Vec::new(), true);
        while text.read_until(b'\n', &mut line)? > 0 {
            let error = str::from_utf8(&line).err();
            let is_cut = error
                .is_some_and(|it| it.error_len().is_none() && self.format != Format::Transcript);
            self.stray_bytes = error.map_or(0, |it| line.len() - it.valid_up_to()) as u64;
            if error.is_some() && !is_cut || line.contains(&0) {
                return Err("it is not text in UTF-8".into());
            }
            let is_empty = line.trim_ascii().is_empty();
            self.is_torn = !line.ends_with(b"\n") || self.format == Format::Pgn && !is_empty;
            is_blank &= is_empty;
            line.clear();
        }
        if is_blank {
            return Ok(());
        }
        text.rewind()?;
        let games = Games::read(
            text.take(self.file.metadata()?.len() - self.stray_bytes),
            ReadOptions::default(),
        )?;
        if games.format() != Some(self.format) {
            return Err("it holds games in another format than its name asks for".into());
        }
        // Any text looks like a list of transcripts that are all bad.
        let mut holds_games = self.format != Format::Transcript;
        for game in games {
            match game? {
                Ok(record) => {
                    holds_games = true;
                    on_game(record);
                }
                Err(error) => on_progress(Progress::Warning(format!(
                    "{}: {error}; it is kept, and not counted",
                    self.path.display()
                ))),
            }
        }
        if holds_games { Ok(()) } else { Err("it holds other text than games".into()) }
    }
}
