//! What the config asks for at each point of a run.

use std::{iter, ops::Range};

use outflank_net::{LossWeights, Rates};
use outflank_store::Status;

use crate::config::{Budget, Config, LearningConfig};

/// Counting stops here, at far more than a disk holds.
const MOST_CHECKPOINTS: usize = 10_000_000;

impl Config {
    /// The share of the budget that is spent, from 0 to 1.
    pub(crate) fn spent(&self, games: u64, seconds: f64) -> f64 {
        match self.budget {
            Budget::Games(budget) => games as f64 / budget as f64,
            Budget::Minutes(budget) => seconds / (60.0 * budget),
        }
        .min(1.0)
    }

    /// Whether the budget, and with it the learning rates, go by the clock.
    pub(crate) fn is_timed(&self) -> bool {
        matches!(self.budget, Budget::Minutes(_))
    }

    /// Whether a run has finished, and this budget is no larger than the one that it had.
    pub(crate) fn leaves_finished(&self, status: &Status) -> bool {
        status.finished && self.spent(status.games, status.seconds + status.unspent_seconds) >= 1.0
    }

    /// The games of the generation that begins with game `first`: none past the budget.
    pub(crate) fn generation_from(&self, first: u64) -> Range<u64> {
        let end = first + self.generation.games;
        match self.budget {
            Budget::Games(budget) => first..end.min(budget).max(first),
            Budget::Minutes(_) => first..end,
        }
    }

    /// How many generations the network that plays `generation`, counted from 0, has learnt.
    pub(crate) fn player_of(&self, generation: u64) -> u64 {
        let newest = generation.saturating_sub(self.generation.lag);
        newest - newest % self.generation.publish_every
    }

    /// Where the learning rates are in their schedule, from 0 to 1, once a share of the budget is
    /// `spent`. A model's own games count as spent too: full rates would shake it more than a short
    /// run can settle again.
    pub(crate) fn schedule_point(&self, spent: f64, status: &Status) -> f64 {
        if !self.learning.continue_schedule || status.inherited_games == 0 {
            return spent;
        }
        let (inherited, games) = (status.inherited_games as f64, status.games as f64);
        let foreseen = match self.budget {
            Budget::Games(budget) => budget as f64,
            Budget::Minutes(_) if status.games == 0 => self.generation.games as f64,
            Budget::Minutes(_) => games / spent,
        };
        ((inherited + games) / (inherited + foreseen)).min(1.0)
    }

    /// The share of the configured learning rates to use at a point of the schedule.
    pub(crate) fn rate_share(&self, point: f64) -> f64 {
        let from = self.learning.decay_from;
        if point <= from { 1.0 } else { (1.0 - point) / (1.0 - from) }
    }

    pub(crate) fn rates(&self, point: f64) -> Rates {
        let scaled = |rate: f64| (rate * self.rate_share(point)) as f32;
        let LearningConfig { table_rate, dense_rate, weight_decay, .. } = self.learning;
        Rates {
            table: scaled(table_rate),
            dense: scaled(dense_rate),
            weight_decay: weight_decay as f32,
        }
    }

    pub(crate) fn loss_weights(&self) -> LossWeights {
        let LearningConfig { policy_weight, wdl_weight, focus, .. } = self.learning;
        LossWeights { policy: policy_weight as f32, wdl: wdl_weight as f32, focus: focus as f32 }
    }

    /// The games at which a checkpoint is due after one at `games`.
    pub(crate) fn checkpoint_after(&self, games: u64) -> u64 {
        games + self.rating.interval_games.max((games as f64 * self.rating.interval_share) as u64)
    }

    /// The checkpoints of a run that ends after this many games, its first included.
    pub(crate) fn checkpoints_by(&self, games: f64) -> usize {
        let next =
            |&games: &u64| Some(self.checkpoint_after(games).max(games + self.generation.games));
        let due = iter::successors(Some(0), next).take_while(|&due| (due as f64) < games);
        due.take(MOST_CHECKPOINTS).count() + 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_lag_and_are_published_as_configured() {
        let mut config = Config::default();
        let mut players = |lag, publish_every| {
            (config.generation.lag, config.generation.publish_every) = (lag, publish_every);
            [0, 1, 2, 3, 4, 5].map(|generation| config.player_of(generation))
        };
        assert_eq!(players(0, 1), [0, 1, 2, 3, 4, 5]);
        assert_eq!(players(1, 1), [0, 0, 1, 2, 3, 4]);
        assert_eq!(players(1, 2), [0, 0, 0, 2, 2, 4]);
    }

    #[test]
    fn the_last_generation_ends_at_the_budget() {
        let mut config = Config { budget: Budget::Games(250), ..Config::default() };
        config.generation.games = 100;
        assert_eq!(config.generation_from(200), 200..250);
        assert!(config.generation_from(250).is_empty() && config.generation_from(300).is_empty());
    }

    #[test]
    fn a_run_from_a_model_has_the_rates_of_an_extension_of_that_models_run() {
        let mut config = Config { budget: Budget::Games(100), ..Config::default() };
        let point = |config: &Config, inherited_games, games| {
            let status = Status { inherited_games, games, ..Status::default() };
            config.schedule_point(games as f64 / 100.0, &status)
        };
        assert_eq!([0, 50, 100].map(|games| point(&config, 900, games)), [0.9, 0.95, 1.0]);
        assert_eq!(point(&config, 0, 50), 0.5);
        (config.budget, config.generation.games) = (Budget::Minutes(1.0), 100);
        assert_eq!([0, 50, 100].map(|games| point(&config, 900, games)), [0.9, 0.95, 1.0]);
        config.learning.continue_schedule = false;
        assert_eq!(point(&config, 900, 50), 0.5);
    }

    #[test]
    fn rates_fall_to_zero() {
        let mut config = Config::default();
        config.learning.decay_from = 0.5;
        assert_eq!(
            [0.0, 0.5, 0.75, 1.0].map(|spent| config.rate_share(spent)),
            [1.0, 1.0, 0.5, 0.0]
        );
        config.learning.decay_from = 1.0;
        assert_eq!(config.rate_share(1.0), 1.0);
    }
}
