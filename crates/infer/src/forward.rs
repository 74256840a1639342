//! The forward pass, written as fixed-size loops that the compiler turns into the vector
//! instructions of the kernel that it is inlined into.
//!
//! Integer sums are exact and float sums have one fixed order, so all kernels agree to the bit.

use outflank_mcts::Evaluation;
use outflank_rules::{
    Board, Square, Symmetry,
    kernel::{Kernel, Portable},
};

use crate::{
    Architecture, Buffer, HIDDEN, HeadTensor, Network, OUTPUTS, VALUE_UNIT,
    features::{FEATURES, FIRST_ROW, Indexer, Indices, VIEWS},
    phase,
};

/// A table weight of 1 as an integer. It leaves room for sums up to 64.
pub(crate) const TABLE_SCALE: f32 = 512.0;

/// With this many rows no 16-bit index can leave the table, so lookups need no bounds check.
pub(crate) const PADDED_ROWS: usize = FIRST_ROW[FEATURES - 1] + (1 << 16);

/// The nearest 16-bit integer, in a form that vectorises.
#[inline(always)]
pub(crate) fn round(value: f32) -> i16 {
    /// Adding this leaves a float's nearest integer in its low bits.
    const ROUNDER: f32 = 1.5 * (1 << 23) as f32;
    (value.clamp(i16::MIN.into(), i16::MAX.into()) + ROUNDER).to_bits() as i16
}

/// The policy head in integers: for each square, its weights in all views side by side.
#[derive(Clone, Debug)]
pub(crate) struct PolicyMap {
    weights: Buffer<i16>,
    /// Turns a sum of products into a logit.
    unit: f32,
}

impl PolicyMap {
    pub(crate) fn new(architecture: Architecture, head: &[f32]) -> Self {
        let rows: Vec<&[f32]> =
            head[HeadTensor::Policy.range(architecture)].chunks(architecture.width()).collect();
        let of_square = |square: Square| {
            let rows = &rows;
            Symmetry::ALL.into_iter().flat_map(move |view| rows[view.square(square).index()])
        };
        // The finest scale at which no activations can overflow a 32-bit sum.
        let totals = Square::all().map(|square| of_square(square).map(|weight| weight.abs()).sum());
        let scale = 64_000.0 / totals.fold(1.0, f32::max);
        let weights: Vec<i16> =
            Square::all().flat_map(of_square).map(|weight| round(weight * scale)).collect();
        Self { weights: weights[..].into(), unit: 1.0 / (scale * TABLE_SCALE) }
    }
}

type Activations<const W: usize> = [[i16; W]; VIEWS];

/// A network's weights as arrays of a known width.
pub(crate) struct Forward<'a, const W: usize> {
    indexer: &'static Indexer,
    table: &'a [[i16; W]],
    policy: &'a [Activations<W>],
    policy_unit: f32,
    hidden: &'a [[f32; HIDDEN]],
    hidden_bias: &'a [f32; HIDDEN],
    skip: &'a [[f32; W]],
    output: &'a [[f32; HIDDEN]],
    output_bias: &'a [f32],
}

impl<'a, const W: usize> Forward<'a, W> {
    #[inline(always)]
    pub(crate) fn new(network: &'a Network) -> Self {
        let head = |tensor: HeadTensor| &network.head[tensor.range(network.architecture)];
        Self {
            indexer: Indexer::get(),
            table: &network.table.as_chunks().0[..PADDED_ROWS],
            policy: &network.policy.weights.as_chunks().0.as_chunks().0[..64],
            policy_unit: network.policy.unit,
            hidden: &head(HeadTensor::Hidden).as_chunks().0[..W],
            hidden_bias: &head(HeadTensor::HiddenBias).as_chunks().0[0],
            skip: head(HeadTensor::Skip).as_chunks().0,
            output: head(HeadTensor::Output).as_chunks().0,
            output_bias: head(HeadTensor::OutputBias),
        }
    }

    #[inline(always)]
    pub(crate) fn evaluate(&self, kernel: impl Kernel, boards: &[Board], out: &mut [Evaluation]) {
        for (&board, evaluation) in boards.iter().zip(out) {
            let (indices, moves) = self.indexer.indices(kernel, board);
            let activations = self.activations(&indices);
            let (mean, hidden) = self.layers(&activations);
            evaluation.margin = VALUE_UNIT * self.output(OUTPUTS * phase(board), &mean, &hidden);
            for square in moves {
                evaluation.logits[square.index()] = self.logit(&activations, square);
            }
        }
    }

    pub(crate) fn wdl_logits(&self, board: Board) -> [f32; 3] {
        let (indices, _) = self.indexer.indices(Portable, board);
        let (mean, hidden) = self.layers(&self.activations(&indices));
        [1, 2, 3].map(|output| self.output(OUTPUTS * phase(board) + output, &mean, &hidden))
    }

    #[inline(always)]
    fn activations(&self, indices: &Indices) -> Activations<W> {
        let mut activations = [[0; W]; VIEWS];
        for (view, activation) in activations.iter_mut().enumerate() {
            let mut sum = [0_i16; W];
            for (feature, first_row) in indices.iter().zip(FIRST_ROW) {
                let row = &self.table[first_row + usize::from(feature[view])];
                for i in 0..W {
                    sum[i] = sum[i].saturating_add(row[i]);
                }
            }
            for i in 0..W {
                activation[i] = sum[i].max(0);
            }
        }
        activations
    }

    /// The activations' mean over the views, and the hidden units.
    #[inline(always)]
    fn layers(&self, activations: &Activations<W>) -> ([f32; W], [f32; HIDDEN]) {
        let mut total = [0_u16; W];
        for view in activations {
            for i in 0..W {
                total[i] = total[i].saturating_add(view[i] as u16);
            }
        }
        let mut mean = [0.0; W];
        for i in 0..W {
            mean[i] = f32::from(total[i]) / (VIEWS as f32 * TABLE_SCALE);
        }
        // Two chains of additions, so that neither waits for the other.
        let (mut even, mut odd) = (*self.hidden_bias, [0.0; HIDDEN]);
        for (inputs, weights) in mean.as_chunks::<2>().0.iter().zip(self.hidden.as_chunks::<2>().0)
        {
            for i in 0..HIDDEN {
                even[i] += inputs[0] * weights[0][i];
                odd[i] += inputs[1] * weights[1][i];
            }
        }
        for i in 0..HIDDEN {
            even[i] = (even[i] + odd[i]).max(0.0);
        }
        (mean, even)
    }

    #[inline(always)]
    fn output(&self, output: usize, mean: &[f32; W], hidden: &[f32; HIDDEN]) -> f32 {
        let mut lanes = [0.0; 8];
        accumulate(&mut lanes, mean, &self.skip[output]);
        accumulate(&mut lanes, hidden, &self.output[output]);
        self.output_bias[output] + lanes.iter().sum::<f32>()
    }

    #[inline(always)]
    fn logit(&self, activations: &Activations<W>, square: Square) -> f32 {
        let (inputs, weights) =
            (activations.as_flattened(), self.policy[square.index()].as_flattened());
        let mut sum = 0_i32;
        for i in 0..VIEWS * W {
            sum = sum.wrapping_add(i32::from(inputs[i]) * i32::from(weights[i]));
        }
        sum as f32 * self.policy_unit
    }
}

#[inline(always)]
fn accumulate<const N: usize>(lanes: &mut [f32; 8], inputs: &[f32; N], weights: &[f32; N]) {
    for (inputs, weights) in inputs.as_chunks::<8>().0.iter().zip(weights.as_chunks::<8>().0) {
        for i in 0..8 {
            lanes[i] += inputs[i] * weights[i];
        }
    }
}
