//! How many games a rating may take.

use outflank_store::{Checkpoint, Status};

use super::opponents::opponents;
use crate::Config;

/// Fewer pairs than this say next to nothing.
pub(super) const FEWEST_PAIRS: u32 = 8;
/// One for each built-in opening. Another game from the same opening would be the same game.
const MOST_PAIRS: u32 = 2500;
/// The pairs against a baseline are a quarter of those against a checkpoint, up to this many.
const MOST_BASELINE_PAIRS: u32 = 32;
/// They give about ± 15 Elo, which always tells a gain from none.
const MOST_CLOSING_PAIRS: u32 = 1000;
/// A closing match may take this many times `rating.work_share` of the whole run's simulations.
const CLOSING_WORK: f64 = 10.0;
/// A budget in minutes keeps time for this many, which tell two equal networks from a gap of 30 Elo.
const USUAL_CLOSING_PAIRS: u32 = 300;
/// The searched moves of a pair of games, about.
const MOVES_PER_PAIR: f64 = 100.0;

/// Whom a checkpoint plays, and how often.
pub(super) struct Fixtures {
    pub(super) opponents: Vec<u32>,
    /// What `rating.work_share` allows against each.
    pub(super) pairs: u32,
    pub(super) baseline_pairs: u32,
    /// The most that a closing match has, if the run ends with this checkpoint.
    pub(super) closing_pairs: u32,
}

impl Fixtures {
    /// For a checkpoint that has the totals of `status`, and comes after `earlier`.
    pub(super) fn new(config: &Config, earlier: &[Checkpoint], status: &Status) -> Self {
        let opponents = opponents(earlier, status);
        let allowed =
            |played: u64| played as f64 * config.rating.work_share / pair_simulations(config);
        let (games, simulations) = earlier.last().map_or((0, 0), |it| (it.games, it.simulations));
        let since = work(status.games - games, status.simulations - simulations);
        let pairs = (allowed(since) / opponents.len().max(1) as f64) as u32;
        Self {
            opponents,
            pairs: pairs.clamp(FEWEST_PAIRS, MOST_PAIRS),
            baseline_pairs: (pairs / 4).clamp(FEWEST_PAIRS, MOST_BASELINE_PAIRS),
            closing_pairs: MOST_CLOSING_PAIRS
                .min((CLOSING_WORK * allowed(work(status.games, status.simulations))) as u32),
        }
    }

    /// About what they cost at the end of a run. A baseline's own moves cost next to nothing.
    pub(super) fn simulations(&self, config: &Config, baselines: usize) -> f64 {
        let of_baselines = baselines as u32 * self.baseline_pairs / 2;
        let closing = USUAL_CLOSING_PAIRS.min(self.closing_pairs / CLOSING_WORK as u32);
        f64::from(self.opponents.len() as u32 * self.pairs + of_baselines + closing)
            * pair_simulations(config)
    }
}

/// What games have cost, in simulations. Imported ones have none, and count as one a move.
pub(super) fn work(games: u64, simulations: u64) -> u64 {
    simulations.max(games * MOVES_PER_PAIR as u64 / 2)
}

pub(super) fn pair_simulations(config: &Config) -> f64 {
    MOVES_PER_PAIR * f64::from(config.rating.simulations + 1)
}
