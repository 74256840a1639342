//! The games and the positions in a file, in a run, or for the path `-` on standard input.

use std::{
    fmt::Display,
    io,
    ops::Range,
    path::{Path, PathBuf},
};

use outflank_arena::Stop;
use outflank_records::{
    Games, ReadOptions, Record,
    obf::{self, Problem},
    text,
};
use outflank_rules::Game;
use outflank_store::{Run, SelfPlayGame};
pub use text::{Encoding, NAME_THE_ENCODING};

use crate::Error;

/// They are all kept in memory, at a few hundred bytes each.
const MAX_OPENINGS: usize = 5_000_000;

/// Takes each warning.
pub type Warn<'a> = &'a mut dyn FnMut(String);

/// A game that has been read.
pub struct Entry {
    /// How many games come before it in its file or run.
    pub index: u64,
    /// Its moves, names and result.
    pub record: Record,
    /// A run's game with its targets.
    pub self_play: Option<SelfPlayGame>,
}

/// A game, or why it is left out.
type Read = Result<Entry, String>;

enum Entries {
    /// With the index of the next game.
    File(Box<Games<'static>>, u64),
    Run(Box<dyn Iterator<Item = Read>>),
}

/// Games one at a time. A bad one is passed over with a warning, and [`Self::finish`] then fails.
pub struct GameSource {
    name: PathBuf,
    entries: Entries,
    range: Range<u64>,
    /// How many of a run's first games are no longer stored, if the range has any of them.
    dropped: Option<u64>,
    good: u64,
    bad: u64,
    /// The run, if it is one.
    pub run: Option<Run>,
    /// Once it is raised, reading fails.
    pub stop: Stop,
}

impl GameSource {
    /// Opens a run or a file, for the games whose index is in `range`.
    pub fn open(
        path: &Path,
        range: Option<Range<u64>>,
        encoding: Option<Encoding>,
    ) -> Result<Self, Error> {
        let range = range.unwrap_or(0..u64::MAX);
        let run = (path != "-" && path.is_dir()).then(|| Run::open(path)).transpose()?;
        let (entries, dropped) = if let Some(run) = &run {
            let games = run.games(range.clone())?;
            let origin = run.manifest_or_spare().ok().and_then(|manifest| manifest.origin);
            let imported = origin.map_or(0, |origin| origin.imported_games());
            let entry = move |(index, game)| stored_entry(index, game, index < imported);
            let games = games.map(move |game| game.map(entry).map_err(|it| it.to_string()));
            let dropped = run.first_stored_game()?.filter(|&first| first > range.start);
            (Entries::Run(Box::new(games)), dropped)
        } else {
            let games = games(path, ReadOptions { encoding, takes_positions: false })?;
            (Entries::File(Box::new(games), 0), None)
        };
        let (name, stop) = (name(path).to_owned(), Stop::default());
        Ok(Self { name, entries, range, dropped, good: 0, bad: 0, run, stop })
    }

    /// Says so, if a run's retention has deleted some of the games.
    pub fn warn_of_dropped_games(&self, warn: Warn) {
        if let Some(dropped) = self.dropped {
            warn(format!(
                "{}: its first {dropped} games are no longer stored",
                self.name.display()
            ));
        }
    }

    /// The first good game, without which there is nothing to do.
    pub fn first(&mut self, warn: Warn) -> Result<Entry, Error> {
        self.warn_of_dropped_games(warn);
        self.next(warn)?.ok_or_else(|| {
            let place = if self.range == (0..u64::MAX) { "" } else { " in that range" };
            let stored = if self.dropped.is_some() { " that is still stored" } else { "" };
            match self.bad {
                0 => Error::file(&self.name, format!("it has no game{place}{stored}")),
                _ => Error::file(&self.name, "no game could be read"),
            }
        })
    }

    /// The next good game.
    pub fn next(&mut self, warn: Warn) -> Result<Option<Entry>, Error> {
        loop {
            // A signal also ends the program that feeds a pipe, which looks like the file's end.
            let read = self.read(warn);
            if self.stop.is_raised() {
                return Err(Error::Interrupted);
            }
            match read?.transpose() {
                Ok(entry) => {
                    self.good += u64::from(entry.is_some());
                    return Ok(entry);
                }
                Err(problem) => {
                    self.bad += 1;
                    warn(problem);
                }
            }
        }
    }

    fn read(&mut self, warn: Warn) -> Result<Option<Read>, Error> {
        let (games, next) = match &mut self.entries {
            Entries::Run(entries) => return Ok(entries.next()),
            Entries::File(games, next) => (games, next),
        };
        let about = |text: &dyn Display| format!("{}: {text}", self.name.display());
        while *next < self.range.end
            && !self.stop.is_raised()
            && let Some(game) = games.next()
        {
            let (game, index) = (game.map_err(|error| Error::file(&self.name, error))?, *next);
            *next += 1;
            if index >= self.range.start {
                games.take_warnings().iter().for_each(|warning| warn(about(warning)));
                if let Some(contradiction) = game.as_ref().ok().and_then(Record::contradiction) {
                    warn(about(&format_args!("game {next}: {contradiction}")));
                }
                let entry = game.map(|record| Entry { index, record, self_play: None });
                return Ok(Some(entry.map_err(|error| about(&error))));
            }
        }
        Ok(None)
    }

    /// Counts a game as bad after all.
    pub fn reject(&mut self, entry: &Entry, why: impl Display, warn: Warn) {
        (self.good, self.bad) = (self.good - 1, self.bad + 1);
        warn(format!("{}: game {}: {why}", self.name.display(), entry.index + 1));
    }

    /// How many good games there have been.
    pub fn good(&self) -> u64 {
        self.good
    }

    /// Fails if anything was passed over.
    pub fn finish(self) -> Result<(), Error> {
        let left_out = match self.run {
            _ if self.bad == 0 => return Ok(()),
            Some(_) => "what is damaged".to_owned(),
            None => format!("{} of {} games", self.bad, self.good + self.bad),
        };
        Err(Error::file(&self.name, format!("left out {left_out}, and kept {}", self.good)))
    }
}

/// The games or positions of a file. It stops at a bad one: a match without that opening would be
/// another match.
pub fn openings(path: &Path, encoding: Option<Encoding>, warn: Warn) -> Result<Vec<Game>, Error> {
    let mut file = games(path, ReadOptions { encoding, takes_positions: true })?;
    let (name, mut openings) = (name(path), Vec::new());
    while let Some(game) = file.next() {
        if openings.len() == MAX_OPENINGS {
            return Err(Error::file(
                name,
                format!("it has over {MAX_OPENINGS} openings, the limit"),
            ));
        }
        let record = game.map_err(|error| Error::file(name, error))?.map_err(|error| {
            // Openings have no names, so the encoding matters only to one that fails.
            file.take_warnings().iter().for_each(|it| warn(format!("{}: {it}", name.display())));
            Error::file(name, error)
        });
        openings.push(record?.game);
    }
    Ok(openings)
}

/// The positions of a file in OBF, with any scores of their moves. There is at least one.
pub fn problems(path: &Path, encoding: Option<Encoding>) -> Result<Vec<Problem>, Error> {
    let text = match path == "-" {
        true => text::read(io::stdin(), encoding),
        false => text::open(path, encoding),
    };
    let text = text.map_err(|error| Error::file(name(path), error))?;
    match obf::parse(&text).map_err(|error| Error::file(name(path), error))? {
        problems if problems.is_empty() => {
            Err(Error::file(name(path), "it holds no position with a move"))
        }
        problems => Ok(problems),
    }
}

fn games(path: &Path, options: ReadOptions) -> Result<Games<'static>, Error> {
    let games =
        if path == "-" { Games::read(io::stdin(), options) } else { Games::open(path, options) };
    games.map_err(|error| Error::file(name(path), error))
}

fn name(path: &Path) -> &Path {
    if path == "-" { Path::new("standard input") } else { path }
}

fn stored_entry(index: u64, self_play: SelfPlayGame, is_imported: bool) -> Entry {
    let game = self_play.to_game().expect("the store has replayed it");
    let [black, white] = [(); 2].map(|()| (!is_imported).then(|| "Outflank".to_owned()));
    let event =
        Some(format!("{} game {index}", if is_imported { "Imported" } else { "Self-play" }));
    Entry {
        index,
        record: Record { black, white, event, ..Record::new(game) },
        self_play: Some(self_play),
    }
}
