//! The forward pass. Integer sums are exact and float sums have one fixed order, so all kernels
//! agree to the bit.

use std::mem::MaybeUninit;

use outflank_rules::{Bitboard, Board, Square, Symmetry};
use outflank_search::Evaluation;

use super::{
    Indexer, Shape, VIEWS,
    indexer::{MOST_FEATURES, ViewRows},
};
use crate::{
    Buffer, OUTPUTS, SIDES, VALUE_UNIT,
    vectors::{FLOATS, Half, Line, SHORTS, Vectors},
};

/// A table weight of 1 as an integer. It leaves room for sums up to 16.
pub(crate) const TABLE_SCALE: f32 = 2048.0;
/// An activation of 1 as an integer.
pub(crate) const ACTIVATION_SCALE: f32 = TABLE_SCALE * TABLE_SCALE / (1 << 15) as f32;

/// The largest table weight that 16 bits hold.
pub const LARGEST_WEIGHT: f32 = i16::MAX as f32 / TABLE_SCALE;
/// The largest mean of an activation over the views that they hold.
pub const LARGEST_MEAN: f32 = i16::MAX as f32 / (VIEWS as f32 * ACTIVATION_SCALE);

/// The vectors in a block of hidden units.
const UNITS: usize = Shape::HIDDEN_BLOCK / FLOATS;

/// For each square, where each view sees it.
pub static SEEN: [[Square; VIEWS]; 64] = {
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
    pub(crate) fn new(shape: &Shape, head: &[f32]) -> Self {
        let weights = &head[shape.heads().policy.range()];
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

/// A float for each unit of a block of hidden units.
type Block = [[f32; FLOATS]; UNITS];

/// A network's weights as vectors, with `L` lines in a table row.
pub(crate) struct Forward<'a, V, const L: usize> {
    v: V,
    shape: &'a Shape,
    indexer: &'a Indexer,
    /// A slot is half as many lines as a view's sums.
    table: &'a [[Half; L]],
    policy: &'a [[Line; L]],
    policy_unit: f32,
    hidden: &'a [Block],
    hidden_bias: &'a [Block],
    skip: &'a [[FloatLine; L]],
    output: &'a [Block],
    output_bias: &'a [f32],
}

/// The squared positive parts of each view's sums.
type Activations<V, const L: usize> = [[<V as Vectors>::Shorts; L]; VIEWS];

// Loops over indices keep closures, which are not inlined into the kernel, out of the way.
#[allow(clippy::needless_range_loop)]
impl<'a, V: Vectors, const L: usize> Forward<'a, V, L> {
    #[inline(always)]
    pub(crate) fn new(
        v: V,
        shape: &'a Shape,
        table: &'a [i16],
        head: &'a [f32],
        policy: &'a PolicyMap,
    ) -> Self {
        let heads = shape.heads();
        Self {
            v,
            shape,
            indexer: shape.features().indexer(),
            table: table.as_chunks().0.as_chunks().0,
            policy: &policy.weights.as_chunks().0.as_chunks().0[..64],
            policy_unit: policy.unit,
            hidden: head[heads.hidden.range()].as_chunks().0.as_chunks().0,
            hidden_bias: head[heads.hidden_bias.range()].as_chunks().0.as_chunks().0,
            skip: head[heads.skip.range()].as_chunks().0.as_chunks().0.as_chunks().0,
            output: head[heads.output.range()].as_chunks().0.as_chunks().0,
            output_bias: &head[heads.output_bias.range()],
        }
    }

    #[inline(always)]
    pub(crate) fn evaluate(&self, boards: &[Board], evaluations: &mut [Evaluation]) {
        for (&board, evaluation) in boards.iter().zip(evaluations) {
            let (activations, moves) = self.activations(board);
            evaluation.margin = VALUE_UNIT * self.output(board, 0, &activations);
            // A few moves at a time, which share the loads of the activations.
            let mut moves = moves.iter();
            while let Some(first) = moves.next() {
                let squares = [first, moves.next().unwrap_or(first), moves.next().unwrap_or(first)];
                for (square, logit) in squares.into_iter().zip(self.logits(&activations, squares)) {
                    evaluation.logits[square.index()] = logit;
                }
            }
        }
    }

    #[inline(always)]
    pub(crate) fn margin(&self, board: Board) -> f32 {
        VALUE_UNIT * self.output(board, 0, &self.activations(board).0)
    }

    pub(crate) fn wdl_logits(&self, board: Board) -> [f32; 3] {
        let (activations, _) = self.activations(board);
        [1, 2, 3].map(|output| self.output(board, output, &activations))
    }

    /// A board's activations, and its mover's legal moves.
    #[inline(always)]
    fn activations(&self, board: Board) -> (Activations<V, L>, Bitboard) {
        let (v, zero) = (self.v, self.v.load(&[0; SHORTS]));
        let mut room = [MaybeUninit::uninit(); MOST_FEATURES];
        let (legal, slots) = self.indexer.slots(v, board, &mut room);
        let mut mobility = [zero; L];
        for slot in self.indexer.mobility_rows::<true>(board, legal) {
            self.add_row(&mut mobility, slot);
        }
        // As many views at a time as have room in the registers.
        let mut activations = [[zero; L]; VIEWS];
        match L {
            1 => self.add_up::<4>(&mut activations, mobility, slots),
            2 => self.add_up::<2>(&mut activations, mobility, slots),
            _ => self.add_up::<1>(&mut activations, mobility, slots),
        }
        (activations, legal[0])
    }

    #[inline(always)]
    fn add_up<const TOGETHER: usize>(
        &self,
        activations: &mut Activations<V, L>,
        start: [V::Shorts; L],
        features: &[ViewRows],
    ) {
        let (v, zero) = (self.v, self.v.load(&[0; SHORTS]));
        for first in (0..VIEWS / TOGETHER).map(|group| group * TOGETHER) {
            let mut sums = [start; TOGETHER];
            for slots in features {
                for view in 0..TOGETHER {
                    self.add_row(&mut sums[view], slots[first + view]);
                }
            }
            for view in 0..TOGETHER {
                for line in 0..L {
                    let positive = v.max(sums[view][line], zero);
                    activations[first + view][line] = v.mul_high(positive, positive);
                }
            }
        }
    }

    #[inline(always)]
    #[expect(
        unsafe_code,
        reason = "this is the innermost loop, which a check of each slot would lengthen"
    )]
    fn add_row(&self, sum: &mut [V::Shorts; L], slot: u32) {
        debug_assert!((slot as usize | 1) < self.table.len());
        // SAFETY: The indexer and the table are of one shape. It gives only that shape's slots,
        // which come in whole pairs.
        let sides = unsafe {
            [self.table.get_unchecked(slot as usize), self.table.get_unchecked(slot as usize ^ 1)]
        };
        for line in 0..L {
            let row = match L {
                1 => self.v.load_halves(&sides[0][0], &sides[1][0]),
                _ => self
                    .v
                    .load(&sides[2 * line / L].as_flattened().as_chunks().0[line % (L / 2).max(1)]),
            };
            sum[line] = self.v.saturating_add(sum[line], row);
        }
    }

    /// One of the [`OUTPUTS`] of the board's phase.
    #[inline(always)]
    fn output(&self, board: Board, output: usize, activations: &Activations<V, L>) -> f32 {
        let (v, output) = (self.v, OUTPUTS * self.shape.phase(board.empties()) + output);
        let mut sum = v.splat(0.0);
        let mut means = [[[0.0; FLOATS]; 2]; L];
        for line in 0..L {
            let mut total = activations[0][line];
            for view in 1..VIEWS {
                total = v.saturating_add(total, activations[view][line]);
            }
            for (half, total) in v.to_floats(total).into_iter().enumerate() {
                let mean = v.mul(total, v.splat(1.0 / (VIEWS as f32 * ACTIVATION_SCALE)));
                sum = v.add(sum, v.mul(mean, v.load_floats(&self.skip[output][line][half])));
                means[line][half] = v.store_floats(mean);
            }
        }
        let blocks = self.hidden_bias.len();
        for block in 0..blocks {
            // With one block, the most usual, the compiler knows where each weight lies.
            let hidden = match blocks {
                1 => self.hidden_units(&means, 0, 1),
                _ => self.hidden_units(&means, block, blocks),
            };
            for (&unit, weights) in hidden.iter().zip(&self.output[output * blocks + block]) {
                sum = v.add(sum, v.mul(unit, v.load_floats(weights)));
            }
        }
        self.output_bias[output] + v.sum(sum)
    }

    /// One of the hidden layer's `blocks`.
    #[inline(always)]
    fn hidden_units(
        &self,
        means: &[FloatLine; L],
        block: usize,
        blocks: usize,
    ) -> [V::Floats; UNITS] {
        let (v, zero) = (self.v, self.v.splat(0.0));
        // Broadcasts from memory are free, where those from a register compete with arithmetic.
        let inputs = std::hint::black_box(means).as_flattened().as_flattened();
        let weights = &self.hidden[..L * SHORTS * blocks];
        // Two chains of additions, so that neither waits for the other.
        let mut chains = [[zero; UNITS]; 2];
        for pair in 0..L * SHORTS / 2 {
            for chain in 0..2 {
                let input = 2 * pair + chain;
                for unit in 0..UNITS {
                    let weights = v.load_floats(&weights[input * blocks + block][unit]);
                    let product = v.mul(v.splat(inputs[input]), weights);
                    chains[chain][unit] = v.add(chains[chain][unit], product);
                }
            }
        }
        let mut hidden = [zero; UNITS];
        for unit in 0..UNITS {
            let sum = v.add(chains[0][unit], chains[1][unit]);
            hidden[unit] = v.relu(v.add(sum, v.load_floats(&self.hidden_bias[block][unit])));
        }
        hidden
    }

    #[inline(always)]
    fn logits<const N: usize>(
        &self,
        activations: &Activations<V, L>,
        squares: [Square; N],
    ) -> [f32; N] {
        let (v, zero) = (self.v, self.v.load(&[0; SHORTS]));
        let (mut sums, mut logits) = ([v.products(zero, zero); N], [0.0; N]);
        for view in 0..VIEWS {
            for at in 0..N {
                let weights = &self.policy[SEEN[squares[at].index()][view].index() % 64];
                for line in 0..L {
                    let products = v.products(activations[view][line], v.load(&weights[line]));
                    sums[at] = v.add_sums(sums[at], products);
                }
            }
        }
        for at in 0..N {
            logits[at] = v.total(sums[at]) as f32 * self.policy_unit;
        }
        logits
    }
}
