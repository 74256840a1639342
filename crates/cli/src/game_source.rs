//! The games that a FILE or RUN argument names.

use std::{fmt::Display, io, ops::Range, path::Path};

use outflank_app::Error;
use outflank_arena::Stop;
use outflank_records::{Games, Names, Record};
use outflank_store::{Run, SelfPlayGame};

use crate::{
    input::Decoding,
    output::{count, note},
};

/// A game that has been read.
pub struct Entry {
    /// How many games come before it in its file or run.
    pub index: u64,
    pub record: Record,
    /// A run's game with its targets.
    pub self_play: Option<SelfPlayGame>,
}

/// What is wrong, with the name of the file.
enum Problem {
    /// The games after it can still be read.
    Passing(String),
    Final(String),
}

/// Games one at a time. A bad one is reported and passed over, and [`Self::finish`] then fails.
pub struct GameSource {
    name: String,
    entries: Box<dyn Iterator<Item = Result<Entry, Problem>>>,
    /// Why there would be no game.
    if_empty: String,
    good: u64,
    bad: u64,
    /// The run, if it is one.
    pub run: Option<Run>,
    /// Once it is raised, reading fails.
    pub stop: Stop,
}

impl GameSource {
    /// Opens a run, a file, or for `-` standard input, for the games whose index is in `range`.
    pub fn open(path: &Path, range: Option<Range<u64>>, decoding: Decoding) -> Result<Self, Error> {
        let is_piped = path == Path::new("-");
        let name = if is_piped { "standard input".into() } else { path.display().to_string() };
        let mut if_empty =
            format!("it has no game{}", if range.is_some() { " in that range" } else { "" });
        let range = range.unwrap_or(0..u64::MAX);
        let run = (!is_piped && path.is_dir()).then(|| Run::open(path)).transpose()?;
        let entries: Box<dyn Iterator<Item = _>> = if let Some(run) = &run {
            if let Some(first) = run.first_stored_game()?.filter(|&first| first > range.start) {
                note!("warning: {name}: its first {} games are no longer stored", count(first));
                if_empty += " that is still stored";
            }
            Box::new(run.games(range)?.map(|game| match game {
                Ok((index, game)) => Ok(self_play_entry(index, game)),
                Err(damage) => Err(Problem::Passing(damage.to_string())),
            }))
        } else {
            let options = decoding.games();
            let games = if is_piped {
                options.read(io::stdin(), Names::default)
            } else {
                options.open(path)
            };
            let games = games.map_err(|error| Error::input(format!("{name}: {error}")))?;
            Box::new(file_entries(games, range, name.clone()))
        };
        Ok(Self { name, entries, if_empty, good: 0, bad: 0, run, stop: Stop::default() })
    }

    /// The next good game.
    #[expect(clippy::should_implement_trait, reason = "its callers want `?` first")]
    pub fn next(&mut self) -> Result<Option<Entry>, Error> {
        loop {
            // A signal also ends the program that feeds a pipe, which looks like the file's end.
            match self.entries.next() {
                _ if self.stop.is_raised() => return Err(Error::Interrupted),
                None => return Ok(None),
                Some(Ok(entry)) => {
                    self.good += 1;
                    return Ok(Some(entry));
                }
                Some(Err(Problem::Passing(problem))) => {
                    self.bad += 1;
                    note!("error: {problem}");
                }
                Some(Err(Problem::Final(problem))) => return Err(Error::input(problem)),
            }
        }
    }

    /// The first good game, without which there is nothing to do.
    pub fn first(&mut self) -> Result<Entry, Error> {
        self.next()?.ok_or_else(|| {
            let why = if self.bad > 0 { "no game could be read" } else { &self.if_empty };
            Error::input(format!("{}: {why}", self.name))
        })
    }

    /// Counts a game as bad after all.
    pub fn reject(&mut self, entry: &Entry, why: impl Display) {
        (self.good, self.bad) = (self.good - 1, self.bad + 1);
        note!("error: {}: game {}: {why}", self.name, entry.index + 1);
    }

    /// How many good games there have been.
    pub fn good(&self) -> u64 {
        self.good
    }

    /// Fails if anything was passed over.
    pub fn finish(self) -> Result<(), Error> {
        let (name, good, bad) = (self.name, count(self.good), count(self.bad));
        let left_out = match self.run {
            _ if self.bad == 0 => return Ok(()),
            Some(_) => "what is damaged".to_owned(),
            None => format!("{bad} of {} games", count(self.good + self.bad)),
        };
        Err(Error::input(format!("{name}: left out {left_out}, and kept {good}")))
    }
}

fn file_entries(
    games: Games<'static>,
    range: Range<u64>,
    name: String,
) -> impl Iterator<Item = Result<Entry, Problem>> {
    (0..range.end).zip(games).filter_map(move |(index, game)| match game {
        Err(error) => Some(Err(Problem::Final(format!("{name}: {error}")))),
        Ok(_) if index < range.start => None,
        Ok(Err(error)) => Some(Err(Problem::Passing(format!("{name}: {error}")))),
        Ok(Ok(record)) => Some(Ok(Entry { index, record, self_play: None })),
    })
}

fn self_play_entry(index: u64, self_play: SelfPlayGame) -> Entry {
    let game = self_play.to_game().expect("the store has replayed it");
    let name = || Some("Outflank".to_owned());
    let event = Some(format!("Self-play game {index}"));
    let mut record = Record::new(game);
    (record.black, record.white, record.event) = (name(), name(), event);
    Entry { index, record, self_play: Some(self_play) }
}

/// Reads `A..B`, where either end may be left out.
pub fn parse_range(text: &str) -> Result<Range<u64>, String> {
    let bound = |text: &str, open| if text.is_empty() { Some(open) } else { text.parse().ok() };
    let range = text.split_once("..").and_then(|(a, b)| Some(bound(a, 0)?..bound(b, u64::MAX)?));
    range
        .filter(|range| !range.is_empty())
        .ok_or_else(|| "write A..B with A below B: 0..10 is the first ten games".to_owned())
}
