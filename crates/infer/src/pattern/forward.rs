//! The forward pass. Integer sums are exact and float sums have one fixed order, so all kernels
//! agree to the bit.

use outflank_mcts::Evaluation;
use outflank_rules::{Board, Square, Symmetry};

use super::{
    HIDDEN, HeadTensor, Shape, Twin,
    features::{FEATURES, FIRST_REACH, FIRST_ROW, Indexer, Indices, VIEWS},
    phase,
};
use crate::{
    Buffer, OUTPUTS, SIDES, VALUE_UNIT,
    vectors::{FLOATS, Line, SHORTS, Vectors},
};

/// A table weight of 1 as an integer. It leaves room for sums up to 16.
pub(crate) const TABLE_SCALE: f32 = 2048.0;
/// An activation of 1 as an integer.
pub(crate) const ACTIVATION_SCALE: f32 = TABLE_SCALE * TABLE_SCALE / (1 << 15) as f32;

/// With this many rows no 16-bit index can leave the table, so lookups need no bounds check.
pub(crate) const PADDED_ROWS: usize = FIRST_ROW[FEATURES - 1] + (1 << 16);

/// The hidden layer's vectors.
const UNITS: usize = HIDDEN / FLOATS;

/// For each square, where each view sees it.
static SEEN: [[Square; VIEWS]; 64] = {
    let mut seen = [[Square::wrapping(0); VIEWS]; 64];
    let mut i = 0;
    while i < 64 * VIEWS {
        seen[i / VIEWS][i % VIEWS] =
            Symmetry::ALL[i % VIEWS].square(Square::wrapping((i / VIEWS) as u32));
        i += 1;
    }
    seen
};

/// The nearest 16-bit integer, in a form that vectorises.
#[inline(always)]
pub(crate) fn round(value: f32) -> i16 {
    /// Adding this leaves a float's nearest integer in its low bits.
    const ROUNDER: f32 = 1.5 * (1 << 23) as f32;
    (value.clamp(i16::MIN.into(), i16::MAX.into()) + ROUNDER).to_bits() as i16
}

/// The policy head in integers.
#[derive(Clone, Debug)]
pub(crate) struct PolicyMap {
    pub(crate) weights: Buffer<i16>,
    /// Turns a sum of products into a logit.
    pub(crate) unit: f32,
}

impl PolicyMap {
    pub(crate) fn new(shape: Shape, head: &[f32]) -> Self {
        let weights = &head[HeadTensor::Policy.range(shape)];
        // The finest scale at which no activations can overflow a 32-bit sum.
        let totals =
            weights.chunks(SIDES * shape.width()).map(|row| row.iter().map(|w| w.abs()).sum());
        let scale = 64_000.0 / VIEWS as f32 / totals.fold(1.0, f32::max);
        let weights: Vec<i16> = weights.iter().map(|weight| round(weight * scale)).collect();
        Self { weights: weights[..].into(), unit: 1.0 / (scale * ACTIVATION_SCALE) }
    }
}

/// Floats that are as many as a [`Line`]'s integers.
type FloatLine = [[f32; FLOATS]; 2];

/// A network's weights as vectors, with `L` lines in a table row.
pub(crate) struct Forward<'a, V, const L: usize> {
    v: V,
    indexer: &'static Indexer,
    table: &'a [[Line; L]],
    policy: &'a [[Line; L]],
    policy_unit: f32,
    hidden: &'a [[[f32; FLOATS]; UNITS]],
    hidden_bias: &'a [[f32; FLOATS]],
    skip: &'a [[FloatLine; L]],
    output: &'a [[[f32; FLOATS]; UNITS]],
    output_bias: &'a [f32],
}

/// The inputs of the output layer.
struct Summary<V: Vectors, const L: usize> {
    /// The activations' mean over the views.
    mean: [[V::Floats; 2]; L],
    hidden: [V::Floats; UNITS],
}

// Loops over indices keep closures, which are not inlined into the kernel, out of the way.
#[allow(clippy::needless_range_loop)]
impl<'a, V: Vectors, const L: usize> Forward<'a, V, L> {
    #[inline(always)]
    pub(crate) fn new(v: V, network: &'a Twin) -> Self {
        let shape = Shape::of_lines(L);
        let head = |tensor: HeadTensor| &network.head[tensor.range(shape)];
        Self {
            v,
            indexer: Indexer::get(),
            table: &network.table.as_chunks().0.as_chunks().0[..PADDED_ROWS],
            policy: &network.policy.weights.as_chunks().0.as_chunks().0[..64],
            policy_unit: network.policy.unit,
            hidden: &head(HeadTensor::Hidden).as_chunks().0.as_chunks().0[..L * SHORTS],
            hidden_bias: &head(HeadTensor::HiddenBias).as_chunks().0[..UNITS],
            skip: head(HeadTensor::Skip).as_chunks().0.as_chunks().0.as_chunks().0,
            output: head(HeadTensor::Output).as_chunks().0.as_chunks().0,
            output_bias: head(HeadTensor::OutputBias),
        }
    }

    #[inline(always)]
    pub(crate) fn evaluate(&self, boards: &[Board], evaluations: &mut [Evaluation]) {
        for (&board, evaluation) in boards.iter().zip(evaluations) {
            let (indices, moves) = self.indexer.indices_with(self.v, board);
            let activations = self.activations(&indices);
            let summary = self.summarise(&activations);
            evaluation.margin = VALUE_UNIT * self.output(OUTPUTS * phase(board), &summary);
            for square in moves {
                evaluation.logits[square.index()] = self.logit(&activations, square);
            }
        }
    }

    pub(crate) fn wdl_logits(&self, board: Board) -> [f32; 3] {
        let (indices, _) = self.indexer.indices_with(self.v, board);
        let summary = self.summarise(&self.activations(&indices));
        [1, 2, 3].map(|output| self.output(OUTPUTS * phase(board) + output, &summary))
    }

    #[inline(always)]
    fn activations(&self, indices: &Indices) -> [[V::Shorts; L]; VIEWS] {
        let (v, zero) = (self.v, self.v.load(&[0; SHORTS]));
        let mut mobility = [zero; L];
        for feature in 0..FIRST_REACH {
            let row = &self.table[FIRST_ROW[feature] + usize::from(indices[feature][0])];
            for line in 0..L {
                mobility[line] = v.saturating_add(mobility[line], v.load(&row[line]));
            }
        }
        let mut sums = [mobility; VIEWS];
        for feature in FIRST_REACH..FEATURES {
            let rows = &self.table[FIRST_ROW[feature]..][..1 << 16];
            for view in 0..VIEWS {
                let row = &rows[usize::from(indices[feature][view])];
                for line in 0..L {
                    sums[view][line] = v.saturating_add(sums[view][line], v.load(&row[line]));
                }
            }
        }
        for sum in sums.as_flattened_mut() {
            let positive = v.max(*sum, zero);
            *sum = v.mul_high(positive, positive);
        }
        sums
    }

    #[inline(always)]
    fn summarise(&self, activations: &[[V::Shorts; L]; VIEWS]) -> Summary<V, L> {
        let (v, zero) = (self.v, self.v.splat(0.0));
        let mut mean = [[zero; 2]; L];
        let mut inputs = [[[0.0; FLOATS]; 2]; L];
        for line in 0..L {
            let mut total = activations[0][line];
            for view in 1..VIEWS {
                total = v.saturating_add(total, activations[view][line]);
            }
            for (half, total) in v.to_floats(total).into_iter().enumerate() {
                mean[line][half] = v.mul(total, v.splat(1.0 / (VIEWS as f32 * ACTIVATION_SCALE)));
                inputs[line][half] = v.store_floats(mean[line][half]);
            }
        }
        // Broadcasts from memory are free, where those from a register compete with arithmetic.
        let inputs = std::hint::black_box(inputs.as_flattened().as_flattened());
        // Two chains of additions, so that neither waits for the other.
        let mut chains = [[zero; UNITS]; 2];
        for (inputs, weights) in
            inputs.as_chunks::<2>().0.iter().zip(self.hidden.as_chunks::<2>().0)
        {
            for chain in 0..2 {
                for unit in 0..UNITS {
                    let product =
                        v.mul(v.splat(inputs[chain]), v.load_floats(&weights[chain][unit]));
                    chains[chain][unit] = v.add(chains[chain][unit], product);
                }
            }
        }
        let mut hidden = [zero; UNITS];
        for unit in 0..UNITS {
            let sum = v.add(chains[0][unit], chains[1][unit]);
            hidden[unit] = v.relu(v.add(sum, v.load_floats(&self.hidden_bias[unit])));
        }
        Summary { mean, hidden }
    }

    #[inline(always)]
    fn output(&self, output: usize, summary: &Summary<V, L>) -> f32 {
        let v = self.v;
        let skip = summary.mean.as_flattened().iter().zip(self.skip[output].as_flattened());
        let mut sum = v.splat(0.0);
        for (&input, weights) in skip {
            sum = v.add(sum, v.mul(input, v.load_floats(weights)));
        }
        for (&input, weights) in summary.hidden.iter().zip(&self.output[output]) {
            sum = v.add(sum, v.mul(input, v.load_floats(weights)));
        }
        self.output_bias[output] + v.sum(sum)
    }

    #[inline(always)]
    fn logit(&self, activations: &[[V::Shorts; L]; VIEWS], square: Square) -> f32 {
        let (v, zero) = (self.v, self.v.load(&[0; SHORTS]));
        let mut sums = v.products(zero, zero);
        for view in 0..VIEWS {
            let weights = &self.policy[SEEN[square.index()][view].index()];
            for line in 0..L {
                sums =
                    v.add_sums(sums, v.products(activations[view][line], v.load(&weights[line])));
            }
        }
        v.total(sums) as f32 * self.policy_unit
    }
}
