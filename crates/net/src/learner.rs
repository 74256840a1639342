use outflank_infer::{Architecture, Network, Weights};

use crate::{
    Device, Example, LossWeights, Losses, OptimizerState, Rates, pattern::PatternLearner,
    resnet::ResNetLearner,
};

/// Trains a network of either kind. On the CPU it uses the threads of the current rayon pool, and
/// the result does not depend on how many those are.
#[derive(Debug)]
pub struct Learner(Kind);

#[derive(Debug)]
enum Kind {
    Pattern(Box<PatternLearner>),
    ResNet(Box<ResNetLearner>),
}

impl Learner {
    /// Starts from `weights`. A pattern network learns on the CPU, whatever the device.
    pub fn new(weights: Weights, device: &Device) -> Self {
        let state = OptimizerState::new(&weights.architecture);
        Self::resume(weights, state, device).expect("the state was made to fit")
    }

    /// Goes on from the [`Self::weights`] and [`Self::state`] of an earlier learner on any device,
    /// unless their lengths do not fit together.
    pub fn resume(weights: Weights, state: OptimizerState, device: &Device) -> Option<Self> {
        let architecture = weights.architecture.clone();
        let fits = weights.table.len() == architecture.table_len()
            && weights.dense.len() == architecture.dense_len()
            && state.lookups.len() == architecture.table_pairs()
            && state.moments.iter().all(|moment| moment.len() == architecture.trained_len());
        fits.then(|| match architecture {
            Architecture::Pattern(shape) => {
                Self(Kind::Pattern(Box::new(PatternLearner::new(shape, weights, state))))
            }
            Architecture::ResNet(shape) => Self(Kind::ResNet(Box::new(ResNetLearner::new(
                shape,
                weights.dense,
                state,
                device,
            )))),
        })
    }

    /// The weights now.
    pub fn weights(&self) -> Weights {
        match &self.0 {
            Kind::Pattern(learner) => learner.weights(),
            Kind::ResNet(learner) => learner.weights(),
        }
    }

    /// The weights now, ready to play.
    pub fn network(&self) -> Network {
        match &self.0 {
            Kind::Pattern(learner) => learner.network(),
            Kind::ResNet(learner) => Network::new(&learner.weights()),
        }
    }

    /// The optimisers' state now.
    pub fn state(&self) -> OptimizerState {
        match &self.0 {
            Kind::Pattern(learner) => learner.state(),
            Kind::ResNet(learner) => learner.state(),
        }
    }

    /// Whether every weight that Adam trains is a number smaller than `limit`. It is cheap enough
    /// for every step. A table needs no such check: a network saturates it.
    pub fn dense_weights_are_below(&self, limit: f32) -> bool {
        match &self.0 {
            Kind::Pattern(learner) => learner.heads_are_below(limit),
            Kind::ResNet(learner) => learner.weights_are_below(limit),
        }
    }

    /// Learns from a batch. Returns its mean losses; if they are not finite, nothing was learnt. An
    /// empty batch has losses of zero. A long step is given up, with nothing learnt, once
    /// `cancelled` says so.
    pub fn step(
        &mut self,
        batch: &[Example],
        weights: LossWeights,
        rates: Rates,
        cancelled: impl Fn() -> bool + Sync,
    ) -> Option<Losses> {
        match &mut self.0 {
            _ if batch.is_empty() => Some(Losses::default()),
            Kind::Pattern(learner) => Some(learner.step(batch, weights, rates)),
            Kind::ResNet(learner) => learner.step(batch, weights, rates, &cancelled),
        }
    }
}
