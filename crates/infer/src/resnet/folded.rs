use std::{cell::Cell, sync::OnceLock};

use outflank_rules::{
    Board,
    kernel::{Kernel, Simd},
    with_kernel,
};
use outflank_search::Evaluation;

use super::{
    Convolution, Finish, GROUP, HIDDEN, LANE, Lane, Part, Scratch, Shape, ends_block, planes,
};
use crate::{OUTPUTS, VALUE_UNIT, vectors::Vectors};

/// A ResNet as it plays on a CPU.
#[derive(Clone, Debug)]
pub(crate) struct FoldedResNet {
    pub(crate) shape: Shape,
    pub(crate) dense: Vec<f32>,
    /// Four times the size of the weights, and not needed to store them or to run them on a GPU.
    prepared: OnceLock<Prepared>,
}

#[derive(Clone, Debug)]
struct Prepared {
    /// With their normalisation folded in.
    layers: Vec<Convolution>,
    /// [`Part::HEADS`].
    heads: [Vec<f32>; 5],
}

thread_local! {
    /// The activations of the blocks and of their middles, and the convolutions' room. Clearing
    /// fresh memory for them would add 6% to self-play.
    static ROOM: Cell<(Vec<Lane>, Vec<Lane>, Scratch)> = Cell::default();
}

impl FoldedResNet {
    pub(crate) fn new(shape: Shape, dense: Vec<f32>) -> Self {
        Self { shape, dense, prepared: OnceLock::new() }
    }

    fn prepared(&self) -> &Prepared {
        self.prepared.get_or_init(|| {
            let folded =
                (0..self.shape.layers()).map(|layer| self.shape.folded(&self.dense, layer));
            Prepared {
                layers: folded
                    .map(|(kernels, biases)| Convolution::new(&kernels, &biases))
                    .collect(),
                heads: Part::HEADS.map(|part| self.dense[self.shape.range(part)].to_vec()),
            }
        })
    }

    pub(crate) fn evaluate(&self, simd: Simd, boards: &[Board], evaluations: &mut [Evaluation]) {
        self.forward(simd, boards, |index, evaluation, _| evaluations[index] = evaluation);
    }

    /// A board's evaluation, and the logits of a win, a draw and a loss.
    pub(crate) fn predict(&self, board: Board) -> (Evaluation, [f32; 3]) {
        let mut result = Default::default();
        self.forward(Simd::active(), &[board], |_, evaluation, wdl| result = (evaluation, wdl));
        result
    }

    fn forward(
        &self,
        simd: Simd,
        boards: &[Board],
        mut emit: impl FnMut(usize, Evaluation, [f32; 3]),
    ) {
        let (prepared, per_board) = (self.prepared(), 64 * self.shape.channels() / LANE);
        let (mut trunk, mut inner, mut scratch) = ROOM.take();
        for (group, boards) in boards.chunks(GROUP).enumerate() {
            inner.clear();
            inner.extend(boards.iter().copied().flat_map(planes));
            for (layer, convolution) in prepared.layers.iter().enumerate() {
                let (input, output) =
                    if layer % 2 == 0 { (&inner, &mut trunk) } else { (&trunk, &mut inner) };
                output.resize(boards.len() * per_board, Lane::default());
                let finish = Finish { add: ends_block(layer), relu: true };
                convolution.apply(simd, (input, output), finish, &mut scratch);
            }
            for (index, squares) in (group * GROUP..).zip(trunk.chunks(per_board)) {
                let (logits, [margin, wdl @ ..]) = with_kernel!(simd, |v| v.run(
                    #[inline(always)]
                    || prepared.heads(v, squares)
                ));
                emit(index, Evaluation::new(VALUE_UNIT * margin, logits), wdl);
            }
        }
        ROOM.set((trunk, inner, scratch));
    }
}

impl Prepared {
    #[inline(always)]
    fn heads<V: Vectors>(&self, v: V, squares: &[Lane]) -> ([f32; 64], [f32; OUTPUTS]) {
        let [policy, hidden, hidden_bias, output, output_bias] = &self.heads;
        let policy = policy.as_chunks::<LANE>().0;
        let mut logits = [0.0; 64];
        let mut totals = [Lane::default(); Shape::MOST_CHANNELS / LANE];
        for (logit, lanes) in logits.iter_mut().zip(squares.chunks(policy.len())) {
            let mut sum = v.splat(0.0);
            for ((lane, weights), total) in lanes.iter().zip(policy).zip(&mut totals) {
                let lane = v.load_floats(&lane.0);
                sum = v.mul_add(lane, v.load_floats(weights), sum);
                total.0 = v.store_floats(v.add(lane, v.load_floats(&total.0)));
            }
            *logit = v.sum(sum);
        }
        let means = bytemuck::cast_slice::<_, f32>(&totals).iter().map(|total| total / 64.0);
        let hidden = layer::<HIDDEN>(means, hidden, hidden_bias);
        (logits, layer(hidden.iter().map(|unit| unit.max(0.0)), output, output_bias))
    }
}

#[inline(always)]
fn layer<const N: usize>(
    inputs: impl Iterator<Item = f32>,
    weights: &[f32],
    biases: &[f32],
) -> [f32; N] {
    let mut sums = biases.as_chunks::<N>().0[0];
    for (input, weights) in inputs.zip(weights.as_chunks::<N>().0) {
        for (sum, weight) in sums.iter_mut().zip(weights) {
            *sum += input * weight;
        }
    }
    sums
}
