use burn::{
    optim::{AdamConfig, AdamState, AdaptiveMomentumState, Optimizer},
    tensor::Device,
};
use outflank_infer::{
    Architecture, SIDES, Weights,
    features::{FIRST_ROW, Indices, ROWS, VIEWS, rows_of},
    with_width,
};
use outflank_rules::{
    kernel::{Kernel, Simd},
    with_kernel,
};
use rayon::prelude::*;

use crate::{
    Example, Heads, Inputs, LossWeights, Losses, Targets,
    batch::{matrix, numbers},
    table::{RowGradients, sum_rows, update_row},
};

/// Learning rates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rates {
    /// Of the table's RMSProp.
    pub table: f32,
    /// Of the heads' Adam.
    pub head: f32,
}

/// What the optimisers remember.
#[derive(Clone, Debug, PartialEq)]
pub struct OptimizerState {
    /// The steps taken.
    pub steps: u64,
    /// The mean square of each table row's gradient.
    pub row_mean_squares: Vec<f32>,
    /// Adam's first and second moments for the heads.
    pub head_moments: [Vec<f32>; 2],
}

/// Trains a network, on the threads of the current rayon pool. The result does not depend on how
/// many those are.
#[derive(Clone, Debug)]
pub struct Learner {
    weights: Weights,
    state: OptimizerState,
    rows: Vec<RowGradients>,
}

/// The gradient of a batch's summed loss.
#[derive(Clone, Debug)]
pub struct Gradients {
    architecture: Architecture,
    chunks: Vec<Chunk>,
}

#[derive(Clone, Debug)]
struct Chunk {
    indices: Vec<Indices>,
    /// Of each board's and view's sum of rows.
    sums: Vec<f32>,
    head: Vec<f32>,
    losses: Losses,
}

impl Learner {
    /// Starts from `weights`.
    pub fn new(weights: Weights) -> Self {
        let moments = vec![0.0; weights.head.len()];
        let state = OptimizerState {
            steps: 0,
            row_mean_squares: vec![0.0; ROWS],
            head_moments: [moments.clone(), moments],
        };
        Self { weights, state, rows: RowGradients::for_each_feature() }
    }

    /// Goes on from an earlier learner's [`Self::weights`] and [`Self::state`], unless their
    /// lengths do not fit together.
    pub fn resume(weights: Weights, state: OptimizerState) -> Option<Self> {
        let head_len = weights.architecture.head_len();
        let fits = weights.table.len() == weights.architecture.table_len()
            && state.row_mean_squares.len() == ROWS
            && state.head_moments.iter().chain([&weights.head]).all(|part| part.len() == head_len);
        fits.then(|| Self { weights, state, rows: RowGradients::for_each_feature() })
    }

    /// The weights now.
    pub fn weights(&self) -> &Weights {
        &self.weights
    }

    /// The optimisers' state now.
    pub fn state(&self) -> &OptimizerState {
        &self.state
    }

    /// Learns from a batch, split into `chunks` that can run at once. Returns its mean losses; if
    /// they are not finite, nothing was learnt.
    pub fn step(
        &mut self,
        batch: &[Example],
        chunks: usize,
        weights: LossWeights,
        rates: Rates,
    ) -> Losses {
        let gradients = self.gradients(batch, chunks, weights);
        let losses = gradients.losses() / batch.len() as f32;
        if losses.is_finite() {
            with_width!(self.weights.architecture, |W| with_kernel!(Simd::active(), |kernel| {
                self.update_table::<W>(kernel, &gradients, rates.table)
            }));
            self.update_head(gradients.head(), rates.head);
        }
        losses
    }

    /// The gradient for a batch, without learning from it.
    pub fn gradients(&self, batch: &[Example], chunks: usize, weights: LossWeights) -> Gradients {
        let length = batch.len().div_ceil(chunks.max(1)).max(1);
        let chunks = batch.par_chunks(length).map(|chunk| self.differentiate(chunk, weights));
        Gradients { architecture: self.weights.architecture, chunks: chunks.collect() }
    }

    fn differentiate(&self, examples: &[Example], loss_weights: LossWeights) -> Chunk {
        let Weights { architecture, table, head } = &self.weights;
        let device = Device::flex().autodiff();
        let boards: Vec<_> = examples.iter().map(|example| example.board).collect();
        let inputs = Inputs::new(&boards, &device);
        let sums = with_width!(architecture, |W| with_kernel!(Simd::active(), |kernel| kernel
            .run(
                #[inline(always)]
                || sum_rows::<W>(table, &inputs.indices)
            )));
        let sums = matrix(sums, SIDES * VIEWS * architecture.width(), &device).require_grad();
        // Each chunk has heads of its own: clones of a module would share one autodiff graph.
        let heads = Heads::new(*architecture, head, &device);
        let outputs = heads.forward(sums.clone(), &inputs);
        let (loss, losses) = Targets::new(examples, &device).loss(outputs, loss_weights);
        let mut gradients = loss.backward();
        let sums = numbers(sums.grad_remove(&mut gradients).expect("the loss uses the sums"));
        Chunk { indices: inputs.indices, sums, head: heads.gradient(&gradients), losses }
    }

    fn update_table<const W: usize>(
        &mut self,
        kernel: impl Kernel,
        gradients: &Gradients,
        rate: f32,
    ) {
        let mut rows = self.weights.table.as_chunks_mut::<W>().0;
        let mut mean_squares = &mut self.state.row_mean_squares[..];
        let mut features = Vec::new();
        for (feature, used) in self.rows.iter_mut().enumerate() {
            let own = ..rows_of(feature).len();
            features.extend(
                rows.split_off_mut(own).zip(mean_squares.split_off_mut(own)).zip(Some(used)),
            );
        }
        features.into_par_iter().with_max_len(1).for_each(|((rows, mean_squares), used)| {
            let sums = used.sum::<W>(kernel, gradients.of_sums());
            kernel.run(
                #[inline(always)]
                || {
                    for (&row, gradient) in used.used().iter().zip(&sums) {
                        let row = usize::from(row);
                        update_row(&mut rows[row], &mut mean_squares[row], gradient, rate);
                    }
                },
            );
        });
    }

    fn update_head(&mut self, gradient: Vec<f32>, rate: f32) {
        let device = Device::flex();
        let tensor = |values: &mut Vec<f32>| matrix(std::mem::take(values), 1, &device);
        let [first, second] = self.state.head_moments.each_mut().map(tensor);
        // Adam's bias correction is long complete when the count outgrows its 32 bits.
        let time = self.state.steps.min(1 << 30) as usize;
        let state = AdamState::new(AdaptiveMomentumState::new(time, first, second));
        let (head, state) = AdamConfig::new().build().step(
            rate.into(),
            tensor(&mut self.weights.head),
            matrix(gradient, 1, &device),
            Some(state),
        );
        let moments = state.expect("Adam keeps a state").momentum;
        self.weights.head = numbers(head);
        self.state.head_moments = [moments.moment_1, moments.moment_2].map(numbers);
        self.state.steps += 1;
    }
}

impl Gradients {
    /// The losses, summed over the batch.
    pub fn losses(&self) -> Losses {
        self.chunks.iter().fold(Losses::default(), |sum, chunk| sum + chunk.losses)
    }

    /// The gradient of [`Weights::head`].
    pub fn head(&self) -> Vec<f32> {
        let mut sum = vec![0.0; self.architecture.head_len()];
        for chunk in &self.chunks {
            sum.iter_mut().zip(&chunk.head).for_each(|(sum, term)| *sum += term);
        }
        sum
    }

    /// The gradient of [`Weights::table`], written out in full.
    pub fn table(&self) -> Vec<f32> {
        let mut table = vec![0.0; self.architecture.table_len()];
        with_width!(self.architecture, |W| {
            for (mut used, first_row) in RowGradients::for_each_feature().into_iter().zip(FIRST_ROW)
            {
                let sums =
                    with_kernel!(Simd::active(), |kernel| used.sum::<W>(kernel, self.of_sums()));
                for (&row, sum) in used.used().iter().zip(sums) {
                    table.as_chunks_mut().0[first_row + usize::from(row)] = sum;
                }
            }
        });
        table
    }

    fn of_sums(&self) -> impl Iterator<Item = (&[Indices], &[f32])> + Clone {
        self.chunks.iter().map(|chunk| (&chunk.indices[..], &chunk.sums[..]))
    }
}
