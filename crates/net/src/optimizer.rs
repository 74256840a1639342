use burn::{
    optim::{AdamWConfig, AdamWState, AdaptiveMomentumState, Optimizer},
    tensor::Tensor,
};
use outflank_infer::Architecture;

/// How far a step goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rates {
    /// The learning rate of a pattern network's table, from which each row's own follows.
    pub table: f32,
    /// The learning rate of all other weights, for AdamW.
    pub dense: f32,
    /// A step also shrinks those by this share of their learning rate.
    pub weight_decay: f32,
}

impl Rates {
    /// These learning rates, with no weight decay.
    pub const fn new(table: f32, dense: f32) -> Self {
        Self { table, dense, weight_decay: 0.0 }
    }
}

/// What the optimisers remember.
#[derive(Clone, Debug, PartialEq)]
pub struct OptimizerState {
    /// The steps taken.
    pub steps: u64,
    /// How often each pair of the table's rows has been looked up of late.
    pub lookups: Vec<f32>,
    /// Adam's first and second moments.
    pub moments: [Vec<f32>; 2],
}

impl OptimizerState {
    /// The state before the first step.
    pub fn new(architecture: &Architecture) -> Self {
        let moments = [(); 2].map(|()| vec![0.0; architecture.trained_len()]);
        Self { steps: 0, lookups: vec![0.0; architecture.table_pairs()], moments }
    }
}

/// The weights and the moments after one more step than `steps`.
pub(crate) fn adam(
    weights: Tensor<1>,
    gradient: Tensor<1>,
    [first, second]: [Tensor<1>; 2],
    steps: u64,
    rates: Rates,
) -> (Tensor<1>, [Tensor<1>; 2]) {
    // Adam's bias correction is long complete when the count outgrows its 32 bits.
    let momentum = AdaptiveMomentumState::new(steps.min(1 << 30) as usize, first, second);
    let optimizer = AdamWConfig::new().with_weight_decay(rates.weight_decay).build();
    let (weights, state) =
        optimizer.step(rates.dense.into(), weights, gradient, Some(AdamWState { momentum }));
    let moments = state.expect("Adam keeps a state").momentum;
    (weights, [moments.moment_1, moments.moment_2])
}
