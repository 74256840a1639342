//! Many pairs of games between two players, on many threads.

use std::{collections::BTreeMap, sync::Mutex};

use outflank_records::{Record, TimeControl};
use outflank_rules::{Color, Game};
use outflank_stats::{Decision, Elo, Sprt};

use crate::{
    Entrant, GameError, Openings, Pair, PlayedGame, Stop, Summary, derive_seed,
    parallel::map_in_order, play::play_game,
};

/// The terms of a match. Its result does not depend on `threads`, even when a test ends it early.
#[derive(Clone, Debug)]
pub struct Match<'a> {
    /// Played in an order drawn from `seed`, and again from the start if they run out.
    pub openings: &'a Openings,
    /// How many pairs to play, at most.
    pub pairs: u32,
    /// Decides the openings and every random choice of the players.
    pub seed: u64,
    /// How many games to play at once.
    pub threads: usize,
    /// A test that ends the match as soon as it decides.
    pub sprt: Option<Sprt>,
    /// Ends the match, and the searches of its games.
    pub stop: Stop,
    /// Ends the match once either player's lead is surely more than this many Elo.
    pub rout: Option<f64>,
    /// Whether each player shares something, as Python's functions do, that lets it think in only
    /// one game at a time. It then waits for its turn before its clock starts.
    pub one_at_a_time: [bool; 2],
    /// The time that each side has for a game. A side that takes longer loses it.
    pub clock: Option<TimeControl>,
    /// Games of this match that were played before, by their [`PlayedGame::number`]. They count as
    /// if they were played now.
    pub earlier: BTreeMap<usize, Record>,
}

/// What came of a match.
#[derive(Debug)]
pub struct Report {
    /// The totals of the pairs that were finished.
    pub summary: Summary,
    /// Why no more were played.
    pub ending: Ending,
}

/// Why a match ended.
#[derive(Debug)]
pub enum Ending {
    /// All its pairs were played.
    Complete,
    /// Its test decided, or it was a rout.
    Decided(Decision),
    /// Its [`Stop`] was raised.
    Stopped,
    /// A game could not be finished.
    Failed(GameError),
}

impl<'a> Match<'a> {
    /// A match of `pairs` pairs on every core, with seed 0 and no test.
    pub fn new(openings: &'a Openings, pairs: u32) -> Self {
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        let (sprt, rout, one_at_a_time, stop, clock, earlier) = Default::default();
        Self { openings, pairs, seed: 0, threads, sprt, rout, one_at_a_time, stop, clock, earlier }
    }

    /// Plays the match. `on_game` is shown each finished game in order, with the totals so far.
    /// If the match is cut short, that includes games whose pair is unfinished and not counted.
    pub fn play(
        &self,
        entrants: [&dyn Entrant; 2],
        mut on_game: impl FnMut(&PlayedGame, &Summary),
    ) -> Report {
        let openings = self.openings.clone().shuffled(self.seed);
        let over = Stop::default();
        let halted = || over.is_raised() || self.stop.is_raised();
        let turn = Mutex::new(());
        let turns = self.one_at_a_time.map(|takes_turns| takes_turns.then_some(&turn));

        let new_worker = || {
            let [mut first, mut second] = entrants.map(Entrant::player);
            let (openings, over, halted) = (&openings, &over, &halted);
            move |number: usize| {
                let opening = openings.get(number / 2);
                if let Some(played) = self.played_before(number, opening) {
                    return Ok(played);
                }
                let seed = derive_seed(self.seed, number as u64 / 2);
                // The first fault halts the other games, whose errors are then beside the point.
                play_game(
                    [&mut *first, &mut *second],
                    number,
                    opening,
                    seed,
                    self.clock,
                    turns,
                    halted,
                )
                .map_err(|error| (!self.stop.is_raised() && over.raise()).then_some(error))
            }
        };

        let mut scorer = Scorer { sprt: self.sprt, rout: self.rout, ..Scorer::default() };
        map_in_order(2 * self.pairs as usize, self.threads, halted, new_worker, |result| {
            scorer.take(result, &mut on_game);
            if scorer.ending.is_some() {
                over.raise();
            }
        });

        let Scorer { summary, ending, .. } = scorer;
        let complete = summary.pairs.pairs() == self.pairs;
        let ending = ending.unwrap_or(if complete { Ending::Complete } else { Ending::Stopped });
        Report { summary, ending }
    }

    fn played_before(&self, number: usize, opening: &Game) -> Option<PlayedGame> {
        let record = self.earlier.get(&number)?;
        let is_from_opening = record.game.start() == opening.start()
            && record.game.transcript().starts_with(&opening.transcript());
        PlayedGame::resume(number, record, self.clock).filter(|_| is_from_opening)
    }
}

/// Turns the games of a match, taken in order, into pairs and an ending.
#[derive(Default)]
struct Scorer {
    sprt: Option<Sprt>,
    rout: Option<f64>,
    summary: Summary,
    /// The first game of the pair whose second is due.
    waiting: Option<PlayedGame>,
    ending: Option<Ending>,
}

impl Scorer {
    /// Takes a game, the error that ended the match, or nothing for a game that was halted.
    fn take(
        &mut self,
        result: Result<PlayedGame, Option<GameError>>,
        on_game: &mut impl FnMut(&PlayedGame, &Summary),
    ) {
        // How far other threads ran past the decision must not show.
        if matches!(self.ending, Some(Ending::Decided(_))) {
            return;
        }
        match (result, self.waiting.take()) {
            (Err(Some(error)), _) => self.ending = Some(Ending::Failed(error)),
            (Err(None), _) => {}
            (Ok(played), None) => {
                on_game(&played, &self.summary);
                self.waiting = (played.first_color == Color::Black).then_some(played);
            }
            (Ok(played), Some(waiting)) => {
                let pair = Pair([waiting, played]);
                self.summary.record(&pair);
                on_game(&pair.0[1], &self.summary);
                if self.ending.is_none() {
                    self.ending = self.decision().map(Ending::Decided);
                }
            }
        }
    }

    fn decision(&self) -> Option<Decision> {
        let evidence = self.summary.evidence();
        let by_rout = |rout: f64| match evidence.elo() {
            Elo { low, .. } if low > rout => Some(Decision::High),
            Elo { high, .. } => (high < -rout).then_some(Decision::Low),
        };
        self.sprt.and_then(|sprt| sprt.decide(evidence)).or_else(|| by_rout(self.rout?))
    }
}
