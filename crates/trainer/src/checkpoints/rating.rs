//! The games by which one checkpoint is judged, played in slices that can be given up at any time.

use std::{
    collections::{BTreeMap, VecDeque},
    ops::Range,
    sync::Arc,
};

use outflank_arena::{
    Entrant, Openings, Stop,
    baselines::{AlphaBeta, Positional},
    derive_seed, play_pair,
};
use outflank_infer::Network;
use outflank_mcts::{Effort, Evaluator, PlayerSettings, SearchPlayer};
use outflank_net::Device;
use outflank_stats::PairTally;
use outflank_store::{Checkpoint, RatingMatch, Status};
use rayon::prelude::*;

use super::opponents::opponents;
use crate::{Config, Event, error::Halt, journal::Journal, stream::Stream};

/// The rungs of the ladder that tell a young network's progress, and cost next to nothing.
const BASELINES: [(&str, &dyn Entrant); 3] = [
    ("positional", &Positional::new),
    ("alphabeta,depth=2,exact=6", &|| AlphaBeta::new(2, 6)),
    ("alphabeta,depth=4,exact=10", &|| AlphaBeta::new(4, 10)),
];
/// Fewer pairs than this say next to nothing.
const FEWEST_PAIRS: u32 = 8;
/// One for each built-in opening. Another game from the same opening would be the same game.
const MOST_PAIRS: u32 = 2500;
/// The pairs against a baseline are a quarter of those against a checkpoint, up to this many.
const MOST_BASELINE_PAIRS: u32 = 32;
/// The searched moves of a pair of games, about.
const MOVES_PER_PAIR: f64 = 100.0;
/// The most simulations for each thread in a slice: a tenth of a second for a pattern network.
const SLICE_SIMULATIONS: f64 = 100_000.0;
/// Likewise, simulations times the weights that each one uses: about two seconds for a ResNet.
const SLICE_WORK: f64 = 4e9;

/// Whom a checkpoint plays, and how often.
pub(super) struct Fixtures {
    opponents: Vec<u32>,
    /// What `rating.work_share` allows against each.
    pairs: u32,
    baseline_pairs: u32,
}

impl Fixtures {
    /// For a checkpoint that has the totals of `status`, and comes after `earlier`.
    pub(super) fn new(config: &Config, earlier: &[Checkpoint], status: &Status) -> Self {
        let opponents = opponents(earlier, status);
        let since = status.simulations - earlier.last().map_or(0, |previous| previous.simulations);
        let work = since as f64 * config.rating.work_share;
        let pairs = (work / pair_simulations(config) / opponents.len().max(1) as f64) as u32;
        Self {
            opponents,
            pairs: pairs.clamp(FEWEST_PAIRS, MOST_PAIRS),
            baseline_pairs: (pairs / 4).clamp(FEWEST_PAIRS, MOST_BASELINE_PAIRS),
        }
    }

    /// What they cost. A baseline's own moves cost next to nothing.
    pub(super) fn simulations(&self, config: &Config) -> f64 {
        let of_baselines = BASELINES.len() as u32 * self.baseline_pairs / 2;
        f64::from(self.opponents.len() as u32 * self.pairs + of_baselines)
            * pair_simulations(config)
    }
}

/// What is left to play, a step at a time.
enum Step {
    /// Loading a checkpoint, by its number.
    Load(u32),
    /// The next slice against it.
    Checkpoint { number: u32, network: Arc<dyn Evaluator>, openings: Openings },
    /// A whole match.
    Baseline(&'static str, &'static dyn Entrant),
}

/// The newest checkpoint's matches.
pub(crate) struct Rating<'a> {
    config: &'a Config,
    device: Device,
    number: u32,
    network: Arc<dyn Evaluator>,
    fixtures: Fixtures,
    steps: VecDeque<Step>,
    /// Its score against each baseline that it has played.
    pub(super) baselines: BTreeMap<String, f64>,
}

impl<'a> Rating<'a> {
    pub(super) fn new(
        config: &'a Config,
        network: Arc<Network>,
        device: Device,
        status: &Status,
    ) -> Self {
        let (newest, earlier) = status.checkpoints.split_last().expect("a run has a checkpoint");
        let (number, fixtures) = (newest.number, Fixtures::new(config, earlier, status));
        let baselines = BASELINES.map(|(name, baseline)| Step::Baseline(name, baseline));
        let steps = fixtures.opponents.iter().copied().map(Step::Load).chain(baselines).collect();
        let network = device.evaluator(network);
        Self { config, device, number, network, fixtures, steps, baselines: BTreeMap::new() }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.steps.is_empty()
    }

    /// Takes the next step. Results between checkpoints go to `matches`, which may have some of
    /// them from before a stop.
    pub(crate) fn play_slice(
        &mut self,
        matches: &mut Vec<RatingMatch>,
        journal: &mut Journal,
        stop: &Stop,
    ) -> Result<(), Halt> {
        match self.steps.pop_front() {
            Some(Step::Load(number)) => match journal.store.checkpoint(number) {
                Ok(network) => {
                    let network = self.device.evaluator(network.into());
                    let openings = Openings::built_in().shuffled(self.seed_against(number));
                    self.steps.push_front(Step::Checkpoint { number, network, openings });
                }
                Err(error) if error.is_loss() => (journal.observer)(Event::Damage(&error)),
                Err(error) => return Err(error.into()),
            },
            Some(Step::Checkpoint { number, network, openings }) => {
                let stored = tally_of(matches, self.number as usize, number as usize);
                let mut tally = PairTally(*stored);
                let all = self.fixtures.pairs;
                let slice = tally.pairs()..all.min(tally.pairs() + self.slice_pairs());
                let opponent = || self.player(network.clone());
                tally += self.play(&opponent, &openings, self.seed_against(number), slice, stop)?;
                *stored = tally.0;
                if tally.pairs() < all {
                    self.steps.push_front(Step::Checkpoint { number, network, openings });
                }
            }
            Some(Step::Baseline(name, baseline)) => {
                // Every checkpoint gets the same openings, so that their scores differ less by chance.
                let seed = Stream::Rating(0).seed(self.config.seed);
                let openings = Openings::built_in().shuffled(seed);
                let pairs = self.fixtures.baseline_pairs;
                let tally = self.play(baseline, &openings, seed, 0..pairs, stop)?;
                self.baselines.insert(name.to_owned(), tally.score());
            }
            None => {}
        }
        Ok(())
    }

    fn seed_against(&self, checkpoint: u32) -> u64 {
        derive_seed(Stream::Rating(self.number).seed(self.config.seed), checkpoint.into())
    }

    fn slice_pairs(&self) -> u32 {
        let architecture = self.config.architecture().expect("the config has been checked");
        let by_size = SLICE_WORK / architecture.dense_len() as f64;
        let pairs = (SLICE_SIMULATIONS.min(by_size) / pair_simulations(self.config)).ceil();
        pairs as u32 * rayon::current_num_threads() as u32
    }

    fn player(&self, network: Arc<dyn Evaluator>) -> SearchPlayer<Arc<dyn Evaluator>> {
        let effort = Effort::Simulations(self.config.rating.simulations);
        SearchPlayer::new(network, PlayerSettings::new(effort))
    }

    /// Plays the pairs with these numbers on the current rayon pool, which self-play shares.
    fn play(
        &self,
        opponent: &dyn Entrant,
        openings: &Openings,
        seed: u64,
        pairs: Range<u32>,
        stop: &Stop,
    ) -> Result<PairTally, Halt> {
        let play = |index: u32| {
            let mut player = self.player(self.network.clone());
            // These players make no illegal moves, so only a stop ends a game early.
            play_pair(
                &mut player,
                &mut *opponent.player(),
                openings.get(index as usize),
                seed,
                stop,
            )
            .ok()
        };
        let pairs: Option<Vec<_>> = pairs.into_par_iter().map(play).collect();
        Ok(pairs.ok_or(Halt::Stopped)?.iter().map(outflank_arena::Pair::half_points).collect())
    }
}

fn pair_simulations(config: &Config) -> f64 {
    MOVES_PER_PAIR * f64::from(config.rating.simulations + 1)
}

/// The results between two checkpoints, which begin with none.
fn tally_of(matches: &mut Vec<RatingMatch>, first: usize, second: usize) -> &mut [u32; 5] {
    match matches.iter().position(|other| (other.first, other.second) == (first, second)) {
        Some(index) => &mut matches[index].tally,
        None => &mut matches.push_mut(RatingMatch { first, second, tally: [0; 5] }).tally,
    }
}
