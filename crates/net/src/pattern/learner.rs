use burn::tensor::Device;
use outflank_infer::{
    SIDES, Weights,
    pattern::{Shape, ViewRows},
    with_width,
};
use outflank_rules::{
    kernel::{Kernel, Simd},
    with_kernel,
};
use rayon::prelude::*;

use super::{
    Inputs,
    module::ValueHeads,
    rows::Rows,
    table::{RowGradients, update_row},
    views::{Narrow, Pass},
};
use crate::{
    Example, LossWeights, Losses, OptimizerState, Rates, Targets,
    optimizer::adam,
    tensors::{matrix, numbers, vector},
};

/// Trains a pattern network: kernels take each board to its mean activations and its moves' logits,
/// burn differentiates from there on, and only the rows that a batch touched are updated.
#[derive(Clone, Debug)]
pub struct PatternLearner {
    shape: Shape,
    pub(crate) weights: Weights,
    pub(crate) state: OptimizerState,
    rows: Vec<RowGradients>,
}

/// The gradient of a batch's summed loss.
#[derive(Clone, Debug)]
pub struct Gradients {
    shape: Shape,
    chunks: Vec<Chunk>,
}

#[derive(Clone, Debug)]
struct Chunk {
    rows: Vec<ViewRows>,
    /// Of each board's, side's and view's sum of rows.
    sums: Rows,
    head: Vec<f32>,
    losses: Losses,
}

impl PatternLearner {
    /// The weights and the state must be of this shape.
    pub fn new(shape: Shape, weights: Weights, state: OptimizerState) -> Self {
        Self { rows: RowGradients::for_each_feature(shape.features()), shape, weights, state }
    }

    pub(crate) fn step(
        &mut self,
        batch: &[Example],
        chunks: usize,
        weights: LossWeights,
        rates: Rates,
    ) -> Losses {
        let gradients = self.gradients(batch, chunks, weights);
        let losses = gradients.losses() / batch.len() as f32;
        if losses.is_finite() {
            with_width!(self.shape, |W| with_kernel!(Simd::active(), |kernel| {
                self.update_table::<W>(kernel, &gradients, rates)
            }));
            self.update_head(gradients.head(), rates);
        }
        losses
    }

    /// The gradient for a batch, without learning from it.
    pub fn gradients(&self, batch: &[Example], chunks: usize, weights: LossWeights) -> Gradients {
        let length = batch.len().div_ceil(chunks.max(1)).max(1);
        let chunks = batch.par_chunks(length).map(|chunk| self.differentiate(chunk, weights));
        Gradients { shape: self.shape.clone(), chunks: chunks.collect() }
    }

    fn differentiate(&self, examples: &[Example], loss_weights: LossWeights) -> Chunk {
        let (shape, Weights { table, dense, .. }) = (&self.shape, &self.weights);
        let device = Device::flex().autodiff();
        let boards: Vec<_> = examples.iter().map(|example| example.board).collect();
        let inputs = Inputs::new(shape, &boards, &device);
        let targets = Targets::new(examples, &device);
        let mut pass = Pass {
            policy: Rows::copy_of(&dense[shape.heads().policy.range()]),
            moves: examples.iter().map(Example::moves).collect(),
            columns: targets.columns(),
            sums: Rows::default(),
        };
        let narrow = with_width!(shape, |W| with_kernel!(Simd::active(), |kernel| kernel.run(
            #[inline(always)]
            || pass.forward::<W>(table, &inputs.rows)
        )));

        let means = matrix(narrow.means, SIDES * shape.width(), &device).require_grad();
        let logits = matrix(narrow.logits, pass.columns, &device).require_grad();
        // Each chunk has heads of its own: clones of a module would share one autodiff graph.
        let heads = ValueHeads::new(shape, dense, &device);
        let [margin, wdl] = heads.forward(means.clone(), &inputs);
        let (loss, losses) = targets.loss_of(logits.clone(), margin, wdl, loss_weights);
        let mut gradients = loss.backward();
        let [means, logits] = [means, logits]
            .map(|leaf| numbers(leaf.grad_remove(&mut gradients).expect("the loss uses both")));

        let narrow = Narrow { means, logits };
        let policy = with_width!(shape, |W| with_kernel!(Simd::active(), |kernel| kernel.run(
            #[inline(always)]
            || pass.backward::<W>(&narrow)
        )));
        let head = [policy.floats(), &heads.gradient(&gradients)].concat();
        Chunk { rows: inputs.rows, sums: pass.sums, head, losses }
    }

    fn update_table<const W: usize>(
        &mut self,
        kernel: impl Kernel,
        gradients: &Gradients,
        rates: Rates,
    ) {
        let mut rows = self.weights.table.as_chunks_mut::<W>().0;
        let mut mean_squares = &mut self.state.row_mean_squares[..];
        let mut features = Vec::new();
        for used in &mut self.rows {
            let own = ..used.rows.len();
            features.extend(
                rows.split_off_mut(own).zip(mean_squares.split_off_mut(own)).zip(Some(used)),
            );
        }
        features.into_par_iter().with_max_len(1).for_each(|((rows, mean_squares), used)| {
            used.sum::<W>(kernel, gradients.of_sums());
            kernel.run(
                #[inline(always)]
                || {
                    for (row, &gradient) in used.used() {
                        update_row(&mut rows[row], &mut mean_squares[row], gradient, rates);
                    }
                },
            );
        });
    }

    fn update_head(&mut self, gradient: Vec<f32>, rates: Rates) {
        let device = Device::flex();
        let take = |values: &mut Vec<f32>| vector(std::mem::take(values), &device);
        let (head, moments) =
            (take(&mut self.weights.dense), self.state.moments.each_mut().map(take));
        let (head, moments) =
            adam(head, vector(gradient, &device), moments, self.state.steps, rates);
        (self.weights.dense, self.state.moments) = (numbers(head), moments.map(numbers));
        self.state.steps += 1;
    }
}

impl Gradients {
    /// The losses, summed over the batch.
    pub fn losses(&self) -> Losses {
        self.chunks.iter().fold(Losses::default(), |sum, chunk| sum + chunk.losses)
    }

    /// The gradient of the heads.
    pub fn head(&self) -> Vec<f32> {
        let mut sum = vec![0.0; self.shape.head_len()];
        for chunk in &self.chunks {
            sum.iter_mut().zip(&chunk.head).for_each(|(sum, term)| *sum += term);
        }
        sum
    }

    /// The gradient of the table, written out in full.
    pub fn table(&self) -> Vec<f32> {
        let mut table = vec![0.0; self.shape.table_len()];
        with_width!(self.shape, |W| {
            for mut used in RowGradients::for_each_feature(self.shape.features()) {
                with_kernel!(Simd::active(), |kernel| used.sum::<W>(kernel, self.of_sums()));
                for (row, &sum) in used.used::<W>() {
                    table.as_chunks_mut().0[used.rows.start + row] = sum;
                }
            }
        });
        table
    }

    fn of_sums(&self) -> impl Iterator<Item = (&[ViewRows], &Rows)> + Clone {
        self.chunks.iter().map(|chunk| (&chunk.rows[..], &chunk.sums))
    }
}
