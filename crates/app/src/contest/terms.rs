//! The terms of matches.

use std::{path::PathBuf, time::Duration};

use outflank_arena::Stop;
use outflank_records::{TimeControl, text::Encoding};
use outflank_stats::Sprt;

use crate::{Error, player::PlayerSpec};

const MOST_GAMES: u32 = 100_000_000;
const MOST_THREADS: usize = 1024;
const MOST_SECONDS: f64 = 86_400.0;

/// How matches are played.
#[derive(Clone, Debug)]
pub struct Terms {
    /// Games a match: an even number, as each opening is played with both colours. The default is
    /// 200, or with a test every opening.
    pub games: Option<u32>,
    /// Decides the order of the openings, and the players' random choices.
    pub seed: u64,
    /// Games to play at once, which does not change the result. The default uses every core.
    pub threads: Option<usize>,
    /// A file of games or positions to start from, in place of the built-in openings.
    pub openings: Option<PathBuf>,
    /// The encoding of the files that are read, if it is known.
    pub encoding: Option<Encoding>,
    /// A file to add each game to. A match goes on from its games there.
    pub save: Option<PathBuf>,
    /// The time that each side has for a game.
    pub clock: Option<TimeControl>,
    /// A test that ends each match as soon as it decides.
    pub sprt: Option<Sprt>,
    /// Ends the job early.
    pub stop: Stop,
}

impl Default for Terms {
    fn default() -> Self {
        let (games, threads, openings, encoding, save, clock, sprt, stop) = Default::default();
        Self { games, seed: 1, threads, openings, encoding, save, clock, sprt, stop }
    }
}

impl Terms {
    /// Loads a PLAYER. Under a clock, only that limits one that has no effort of its own.
    pub fn load(&self, player: &str) -> Result<PlayerSpec, Error> {
        match self.clock {
            Some(_) => PlayerSpec::load(player, &self.stop).map(PlayerSpec::under_clock),
            None => PlayerSpec::load(player, &self.stop),
        }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        if self.games.is_some_and(|games| games % 2 == 1 || !(2..=MOST_GAMES).contains(&games)) {
            return Err(Error::input(format!(
                "games must be an even number from 2 to {MOST_GAMES}: two for each opening"
            )));
        }
        if self.threads.is_some_and(|threads| !(1..=MOST_THREADS).contains(&threads)) {
            return Err(Error::input(format!("threads must be from 1 to {MOST_THREADS}")));
        }
        Ok(())
    }

    /// How many games to play at once, when a player keeps `threads_each` threads busy.
    pub(crate) fn threads(&self, threads_each: usize) -> usize {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        self.threads.unwrap_or((cores / threads_each).max(1))
    }
}

/// Reads a clock as `SECONDS[+INCREMENT]`.
pub fn parse_clock(text: &str) -> Result<TimeControl, Error> {
    let time = |text: &str, least: f64| {
        let seconds = text.trim().parse().ok().filter(|it| (least..=MOST_SECONDS).contains(it));
        seconds.map(Duration::from_secs_f64)
    };
    let (main, increment) = text.split_once('+').unwrap_or((text, "0"));
    let clock = time(main, 0.001).zip(time(increment, 0.0));
    clock.map(|(main, increment)| TimeControl::new(main, increment)).ok_or_else(|| {
        Error::input(format!(
            "a clock is seconds up to {MOST_SECONDS}, and perhaps an increment, such as 10 or 2+0.1"
        ))
    })
}

/// A test between two leads in Elo.
pub fn sprt(low: f64, high: f64) -> Result<Sprt, Error> {
    Sprt::new(low, high).ok_or_else(|| {
        let most = Sprt::MAX_ELO;
        Error::input(format!("an SPRT takes two leads within ±{most} Elo, the lower first"))
    })
}
