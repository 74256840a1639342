//! The network in training: its steps, its losses, and whether it is still sound.

use outflank_arena::Stop;
use outflank_infer::{Network, Weights};
use outflank_net::{Device, Learner, OptimizerState, Rates};
use outflank_store::{LearnerState, LossSums, Progress};

use crate::{Config, error::Halt, targets::Sample};

/// Sound dense weights stay far below this. They multiply into an output, whose error is squared,
/// so much larger ones overflow. A table's are saturated by a network instead.
const LARGEST_WEIGHT: f32 = 1e3;

/// A [`Learner`] under a run's config, and how far it has got.
pub(crate) struct Learning<'a> {
    config: &'a Config,
    learner: Learner,
    /// The games of other runs that the first network had learnt from.
    pub(crate) inherited_games: u64,
    /// Whether games from a file are behind it.
    pub(crate) outside_games: bool,
    /// The batches already learnt of the generation in progress.
    pub(crate) batches_done: u64,
    /// Since the last line of metrics.
    pub(crate) losses: LossSums,
}

impl<'a> Learning<'a> {
    pub(crate) fn new(
        config: &'a Config,
        state: LearnerState,
        progress: &Progress,
        device: &Device,
    ) -> Self {
        let LearnerState { weights, steps, lookups, first_moments, second_moments } = state;
        let optimizer = OptimizerState { steps, lookups, moments: [first_moments, second_moments] };
        let learner = Learner::resume(weights, optimizer, device);
        Self {
            config,
            learner: learner.expect("the store checks the lengths"),
            inherited_games: progress.inherited_games,
            outside_games: progress.outside_games,
            batches_done: progress.batches_done,
            losses: progress.tally,
        }
    }

    /// The state before the first step.
    pub(crate) fn first_state(network: &Network) -> LearnerState {
        stored(network.weights(), OptimizerState::new(&network.architecture()))
    }

    /// Learns from one batch.
    pub(crate) fn step(&mut self, batch: &[Sample], rates: Rates, stop: &Stop) -> Result<(), Halt> {
        let examples: Vec<_> = batch.iter().map(Sample::example).collect();
        let weights = self.config.loss_weights();
        let step = self.learner.step(&examples, weights, rates, || stop.is_raised());
        let losses = step.ok_or(Halt::Stopped)?;
        if !losses.is_finite() || !self.learner.dense_weights_are_below(LARGEST_WEIGHT) {
            return Err(Halt::Diverged);
        }
        self.batches_done += 1;
        self.losses.batches += 1;
        self.losses.margin += f64::from(losses.margin);
        self.losses.policy += f64::from(losses.policy);
        self.losses.wdl += f64::from(losses.wdl);
        Ok(())
    }

    /// The weights as a network, once they have learnt from this many of the run's games.
    pub(crate) fn network(&self, games: u64) -> Network {
        let mut network = self.learner.network();
        network.provenance.games = self.inherited_games + games;
        network.provenance.outside_games = self.outside_games;
        network
    }

    /// [`Self::network`], if it is sound.
    pub(crate) fn checked_network(&self, games: u64) -> Result<Network, Halt> {
        let network = self.network(games);
        if network.may_overflow() { Err(Halt::Diverged) } else { Ok(network) }
    }

    /// The weights and the optimisers' state, if they are sound. A step can ruin them before any
    /// loss shows it, and then they must never be stored.
    pub(crate) fn checked_state(&self) -> Result<LearnerState, Halt> {
        let (weights, state) = (self.learner.weights(), self.learner.state());
        let sound = state.moments[1].iter().chain(&weights.dense).all(|number| number.is_finite())
            // Without an early exit, the loop is vectorised.
            && weights.table.iter().fold(true, |all, weight| all & weight.is_finite())
            && self.learner.dense_weights_are_below(LARGEST_WEIGHT);
        if sound { Ok(stored(weights, state)) } else { Err(Halt::Diverged) }
    }
}

fn stored(weights: Weights, state: OptimizerState) -> LearnerState {
    let OptimizerState { steps, lookups, moments: [first_moments, second_moments] } = state;
    LearnerState { weights, steps, lookups, first_moments, second_moments }
}
