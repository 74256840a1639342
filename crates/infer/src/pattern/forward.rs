//! The forward pass. Integer sums are exact and float sums have one fixed order, so all kernels
//! agree to the bit.

use outflank_rules::{Bitboard, Board, Square, Symmetry};
use outflank_search::Evaluation;

use super::{Indexer, Shape, VIEWS, indexer::ViewRows};
use crate::{
    Buffer, OUTPUTS, SIDES, VALUE_UNIT,
    vectors::{FLOATS, Line, SHORTS, Vectors},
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
    table: &'a [[Line; L]],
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
            for square in moves {
                evaluation.logits[square.index()] = self.logit(&activations, square);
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
        let (v, indexer, zero) = (self.v, self.indexer, self.v.load(&[0; SHORTS]));
        // These rows are on their way from memory while the legal moves are worked out.
        let first_group = &indexer.disc_rows(v, board, 0)[..indexer.lanes_of(0)];
        self.prefetch(first_group);
        let legal = [v.legal_moves(board), v.legal_moves(board.swapped())];

        let mut mobility = [zero; L];
        for row in indexer.mobility_rows(board, legal) {
            self.add_row(&mut mobility, row);
        }
        let mut sums = [mobility; VIEWS];
        for pattern in 0..indexer.move_patterns() {
            self.add_rows(&mut sums, &indexer.move_rows(legal, pattern));
        }
        self.add_rows(&mut sums, first_group);
        for group in 1..indexer.groups() {
            self.add_rows(
                &mut sums,
                &indexer.disc_rows(v, board, group)[..indexer.lanes_of(group)],
            );
        }
        for sum in sums.as_flattened_mut() {
            let positive = v.max(*sum, zero);
            *sum = v.mul_high(positive, positive);
        }
        (sums, legal[0])
    }

    #[inline(always)]
    fn prefetch(&self, features: &[ViewRows]) {
        for rows in features {
            for &row in rows {
                let first = self.table.as_ptr().wrapping_add(row as usize).cast::<Line>();
                for line in 0..L {
                    self.v.prefetch(first.wrapping_add(line));
                }
            }
        }
    }

    #[inline(always)]
    fn add_rows(&self, sums: &mut Activations<V, L>, features: &[ViewRows]) {
        for rows in features {
            for view in 0..VIEWS {
                self.add_row(&mut sums[view], rows[view]);
            }
        }
    }

    #[inline(always)]
    fn add_row(&self, sum: &mut [V::Shorts; L], row: u32) {
        let row = &self.table[row as usize];
        for line in 0..L {
            sum[line] = self.v.saturating_add(sum[line], self.v.load(&row[line]));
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
    fn logit(&self, activations: &Activations<V, L>, square: Square) -> f32 {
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
