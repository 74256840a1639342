//! The gradient of a part of a batch, which one thread works out.

use burn::tensor::Device;
use outflank_infer::{OUTPUTS, SIDES, pattern::Shape, with_width};
use outflank_rules::{
    kernel::{Kernel, Simd},
    with_kernel,
};

use super::{
    loss,
    rows::Rows,
    value_heads::{ValueGradient, ValueHeads},
    views::Views,
};
use crate::{
    Example, LossWeights, Losses,
    tensors::{matrix, numbers},
};

/// What a step reads.
#[derive(Clone, Copy)]
pub(super) struct Model<'a> {
    pub(super) shape: &'a Shape,
    /// In the order of its slots.
    pub(super) table: &'a [f32],
    pub(super) head: &'a [f32],
    /// The policy head's weights again, on cache lines.
    pub(super) policy: &'a Rows,
}

/// The gradient of some examples' summed loss. Its memory serves step after step.
#[derive(Clone, Debug, Default)]
pub(super) struct Chunk {
    pub(super) views: Views,
    value_heads: ValueGradient,
    pub(super) losses: Losses,
}

impl Chunk {
    /// The examples must be in order of their empty squares. They then span few phases, and the
    /// other phases' output layers are left out.
    pub(super) fn differentiate(
        &mut self,
        model: Model,
        examples: &[&Example],
        weights: LossWeights,
    ) {
        let (shape, views) = (model.shape, &mut self.views);
        views.look_up(shape, examples);
        let means = with_width!(shape, |W| with_kernel!(Simd::active(), |kernel| kernel.run(
            #[inline(always)]
            || views.forward::<W>(model.table, model.policy)
        )));

        let phase = |example: &Example| shape.phase(example.board.empties());
        let phases = phase(examples[0])..phase(examples[examples.len() - 1]) + 1;
        let device = Device::flex().autodiff();
        // Each chunk has heads of its own: clones of a module would share one autodiff graph.
        let heads = ValueHeads::new(shape, model.head, phases.clone(), &device);
        let means = matrix(means, SIDES * shape.width() + 1, &device).require_grad();
        let outputs = heads.forward(means.clone());

        let values = numbers(outputs.clone().inner());
        let mut of_outputs = vec![0.0; values.len()];
        self.losses = with_kernel!(Simd::active(), |kernel| kernel.run(
            #[inline(always)]
            || {
                let (mut losses, mut logits) = (Losses::default(), &mut views.logits[..]);
                for (row, (example, moves)) in examples.iter().zip(&views.moves).enumerate() {
                    let place = row * phases.len() + phase(example) - phases.start;
                    let own = &mut of_outputs.as_chunks_mut::<OUTPUTS>().0[place];
                    *own = values.as_chunks().0[place];
                    let logits = logits.split_off_mut(..moves.len()).expect("each move has one");
                    losses = losses + loss::differentiate(example, own, logits, weights);
                }
                losses
            }
        ));

        // By the chain rule, this product has the gradient of the loss.
        let mut gradients =
            (outputs * matrix(of_outputs, phases.len() * OUTPUTS, &device)).backward();
        self.value_heads = heads.gradient(&gradients);
        let of_means = numbers(means.grad_remove(&mut gradients).expect("the loss uses them"));
        with_width!(shape, |W| with_kernel!(Simd::active(), |kernel| kernel.run(
            #[inline(always)]
            || views.backward::<W>(of_means, model.policy)
        )));
    }

    /// Adds its gradient of the heads to `sum`.
    pub(super) fn add_heads_to(&self, sum: &mut [f32]) {
        sum.iter_mut().zip(self.views.of_policy.floats()).for_each(|(sum, term)| *sum += term);
        self.value_heads.add_to(sum);
    }
}
