//! The wide part of a learning step, forward and back: from the table's rows to each view's
//! activations, and from those to their mean and to the legal moves' logits.
//!
//! burn would work out all 64 logits, and make a new tensor of all views for every operation. It
//! takes over where a board has become a few dozen numbers.

use outflank_infer::{
    SIDES,
    pattern::{SEEN, VIEWS, ViewRows},
};
use outflank_rules::Bitboard;

use super::rows::{Rows, add, clamp, mul, scale, total};

/// A row for each side and view of a board.
type Views<const W: usize> = [[[f32; W]; VIEWS]; SIDES];

/// What the kernels hand to burn, or the gradient of it that burn hands back.
pub(crate) struct Narrow {
    /// `[boards, sides · width]`: the activations, averaged over the views.
    pub(crate) means: Vec<f32>,
    /// `[boards, columns]`: the logit of each legal move by rising square, and then zeros.
    pub(crate) logits: Vec<f32>,
}

/// Some boards on their way through the wide part.
pub(crate) struct Pass {
    /// The policy head's weights: a row for each square and side.
    pub(crate) policy: Rows,
    /// Each board's moves that have a logit.
    pub(crate) moves: Vec<Bitboard>,
    pub(crate) columns: usize,
    /// For each board, side and view, the positive part of its sum of rows. The backward pass
    /// replaces it with that sum's gradient.
    pub(crate) sums: Rows,
}

// Loops over indices keep closures, which are not inlined into the kernel, out of the way.
#[allow(clippy::needless_range_loop)]
impl Pass {
    /// `rows` has each feature's rows, for each side of each board.
    #[inline(always)]
    pub(crate) fn forward<const W: usize>(&mut self, table: &[f32], rows: &[ViewRows]) -> Narrow {
        let (table, boards) = (table.as_chunks::<W>().0, self.moves.len());
        let features = rows.len() / (boards * SIDES);
        self.sums.reset(boards * SIDES * VIEWS * W);
        let sums = self.sums.get_mut::<W>().as_chunks_mut::<VIEWS>().0;
        for (side, sums) in rows.chunks_exact(features).zip(sums) {
            for view in 0..VIEWS {
                let mut sum = [0.0; W];
                for feature in side {
                    sum = add(sum, table[feature[view] as usize]);
                }
                sums[view] = clamp(sum, 0.0, f32::INFINITY);
            }
        }

        let policy = self.policy.get::<W>().as_chunks::<SIDES>().0;
        let mut means = Vec::with_capacity(boards * SIDES * W);
        let mut logits = vec![0.0; boards * self.columns];
        for (board, positive) in by_board::<W>(&mut self.sums).iter().enumerate() {
            let activations = square(positive);
            for side in &activations {
                let mut sum = [0.0; W];
                for &view in side {
                    sum = add(sum, view);
                }
                means.extend_from_slice(&scale(sum, 1.0 / VIEWS as f32));
            }
            for (square, logit) in self.moves[board].iter().zip(&mut logits[board * self.columns..])
            {
                let mut sums = [[0.0; W]; SIDES];
                for view in 0..VIEWS {
                    let weights = &policy[SEEN[square.index()][view].index()];
                    for side in 0..SIDES {
                        sums[side] = add(sums[side], mul(activations[side][view], weights[side]));
                    }
                }
                *logit = total(add(sums[0], sums[1]));
            }
        }
        Narrow { means, logits }
    }

    /// Returns the gradient of the policy head's weights.
    #[inline(always)]
    pub(crate) fn backward<const W: usize>(&mut self, gradient: &Narrow) -> Rows {
        let policy = self.policy.get::<W>().as_chunks::<SIDES>().0;
        let mut of_policy = Rows::default();
        of_policy.reset(policy.len() * SIDES * W);
        let of_weights = of_policy.get_mut::<W>().as_chunks_mut::<SIDES>().0;
        let of_means = gradient.means.as_chunks::<W>().0.as_chunks::<SIDES>().0;
        for (board, sums) in by_board::<W>(&mut self.sums).iter_mut().enumerate() {
            let of_logits = &gradient.logits[board * self.columns..];
            for view in 0..VIEWS {
                let positive = [sums[0][view], sums[1][view]];
                let activations = [mul(positive[0], positive[0]), mul(positive[1], positive[1])];
                let mut of_activations = of_means[board];
                for side in 0..SIDES {
                    of_activations[side] = scale(of_activations[side], 1.0 / VIEWS as f32);
                }
                for (square, &of_logit) in self.moves[board].iter().zip(of_logits) {
                    let seen = SEEN[square.index()][view].index();
                    for side in 0..SIDES {
                        of_activations[side] =
                            add(of_activations[side], scale(policy[seen][side], of_logit));
                        of_weights[seen][side] =
                            add(of_weights[seen][side], scale(activations[side], of_logit));
                    }
                }
                for side in 0..SIDES {
                    sums[side][view] = mul(of_activations[side], scale(positive[side], 2.0));
                }
            }
        }
        of_policy
    }
}

#[inline(always)]
fn by_board<const W: usize>(rows: &mut Rows) -> &mut [Views<W>] {
    rows.get_mut().as_chunks_mut().0.as_chunks_mut().0
}

#[inline(always)]
fn square<const W: usize>(views: &Views<W>) -> Views<W> {
    let mut squares = *views;
    for row in squares.as_flattened_mut() {
        *row = mul(*row, *row);
    }
    squares
}
