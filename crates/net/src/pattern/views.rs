//! The wide part of a learning step, forward and back: from the table's rows to each view's
//! activations, and from those to their mean and to the legal moves' logits.
//!
//! burn would work out all 64 logits, and make a new tensor of all views for every operation. It
//! takes over where a board has become a few dozen numbers.

use outflank_infer::{
    SIDES,
    pattern::{LARGEST_MEAN, SEEN, Shape, VIEWS, ViewRows},
};
use outflank_rules::{Bitboard, kernel::prefetch};

use super::rows::{Pair, Rows, add, clamp, mul, scale, total};
use crate::Example;

/// Some boards on their way through the wide part.
#[derive(Clone, Debug, Default)]
pub(super) struct Views {
    /// Each board's slots, feature by feature.
    slots: Vec<ViewRows>,
    features: usize,
    /// Each board's moves that have a logit.
    pub(super) moves: Vec<Bitboard>,
    /// Their logits by rising square, board after board. The backward pass takes their gradients.
    pub(super) logits: Vec<f32>,
    /// For each board, view and side, the positive part of its sum of rows. The backward pass
    /// replaces it with that sum's gradient.
    sums: Rows,
    /// The gradient of the policy head's weights.
    pub(super) of_policy: Rows,
    /// The places of the means that are saturated.
    saturated: Vec<usize>,
}

// Loops over indices keep closures, which are not inlined into the kernel, out of the way.
#[allow(clippy::needless_range_loop)]
impl Views {
    pub(super) fn look_up(&mut self, shape: &Shape, examples: &[&Example]) {
        let boards = examples.iter().map(|example| example.board);
        self.slots.clear();
        shape.features().indexer().look_up::<true>(boards, &mut self.slots);
        self.features = shape.features().count();
        self.moves.clear();
        self.moves.extend(examples.iter().map(|example| example.moves()));
        self.sums.resize(examples.len() * VIEWS * SIDES * shape.width());
    }

    /// Each board's slots.
    #[inline(always)]
    pub(super) fn slots(&self) -> impl Iterator<Item = &[ViewRows]> {
        self.slots.chunks_exact(self.features)
    }

    /// After the backward pass, the gradient of each board's sums of rows.
    #[inline(always)]
    pub(super) fn gradients<const W: usize>(&self) -> &[[Pair<W>; VIEWS]] {
        self.sums.pairs().as_chunks().0
    }

    /// Returns the activations, averaged over the views: `[boards, sides · width]`, and a column of ones.
    #[inline(always)]
    pub(super) fn forward<const W: usize>(&mut self, table: &[f32], policy: &Rows) -> Vec<f32> {
        let (table, policy) = (table.as_chunks::<W>().0, &policy.pairs::<W>()[..64]);
        let boards = self.sums.pairs_mut::<W>().as_chunks_mut::<VIEWS>().0;
        let mut ahead = self.slots.chunks_exact(self.features).skip(1);
        for (slots, sums) in self.slots.chunks_exact(self.features).zip(&mut *boards) {
            let (mobility, others) = slots.split_at(SIDES);
            let (next, mut shared) = (&ahead.next().unwrap_or(slots)[SIDES..], [[0.0; W]; SIDES]);
            for feature in mobility {
                shared = add_pair(shared, table, feature[0]);
            }
            for view in 0..VIEWS {
                let mut sum = shared;
                for (feature, next) in others.iter().zip(next) {
                    prefetch(&table[next[view] as usize]);
                    prefetch(&table[next[view] as usize ^ 1]);
                    sum = add_pair(sum, table, feature[view]);
                }
                sums[view] = [clamp(sum[0], 0.0, f32::INFINITY), clamp(sum[1], 0.0, f32::INFINITY)];
            }
        }

        let mut means = Vec::with_capacity(boards.len() * (SIDES * W + 1));
        let mut activations = [[[0.0; W]; SIDES]; VIEWS];
        self.logits.clear();
        for (positive, moves) in boards.iter().zip(&self.moves) {
            let mut sum = [[0.0; W]; SIDES];
            for view in 0..VIEWS {
                for side in 0..SIDES {
                    activations[view][side] = mul(positive[view][side], positive[view][side]);
                    sum[side] = add(sum[side], activations[view][side]);
                }
            }
            for side in sum {
                means.extend_from_slice(&scale(side, 1.0 / VIEWS as f32));
            }
            means.push(1.0);
            for square in *moves {
                let mut sums = [[0.0; W]; SIDES];
                for view in 0..VIEWS {
                    let weights = &policy[SEEN[square.index()][view].index()];
                    for side in 0..SIDES {
                        sums[side] = add(sums[side], mul(activations[view][side], weights[side]));
                    }
                }
                self.logits.push(total(add(sums[0], sums[1])));
            }
        }

        // The quantised network saturates there, and this one must learn what that one will play.
        self.saturated.clear();
        if means.iter().fold(false, |any, &mean| any | (mean > LARGEST_MEAN)) {
            self.saturated.extend((0..means.len()).filter(|&at| means[at] > LARGEST_MEAN));
            self.saturated.iter().for_each(|&at| means[at] = LARGEST_MEAN);
        }
        means
    }

    /// Carries the gradients of the means and the logits back.
    #[inline(always)]
    pub(super) fn backward<const W: usize>(&mut self, mut of_means: Vec<f32>, policy: &Rows) {
        self.saturated.iter().for_each(|&at| of_means[at] = 0.0);
        self.of_policy.resize(0);
        self.of_policy.resize(policy.floats().len());
        let (policy, of_weights) =
            (&policy.pairs::<W>()[..64], &mut self.of_policy.pairs_mut::<W>()[..64]);
        let of_means = of_means.chunks_exact(SIDES * W + 1);
        let boards = self.sums.pairs_mut::<W>().as_chunks_mut::<VIEWS>().0;
        let mut of_logits = &self.logits[..];
        for ((sums, of_means), moves) in boards.iter_mut().zip(of_means).zip(&self.moves) {
            let of_logits = of_logits.split_off(..moves.len()).expect("each move has one");
            for view in 0..VIEWS {
                for side in 0..SIDES {
                    let positive = sums[view][side];
                    let activations = mul(positive, positive);
                    let mut of_activations =
                        scale(of_means.as_chunks().0[side], 1.0 / VIEWS as f32);
                    for (square, &of_logit) in moves.iter().zip(of_logits) {
                        let seen = SEEN[square.index()][view].index();
                        of_activations = add(of_activations, scale(policy[seen][side], of_logit));
                        of_weights[seen][side] =
                            add(of_weights[seen][side], scale(activations, of_logit));
                    }
                    sums[view][side] = mul(of_activations, scale(positive, 2.0));
                }
            }
        }
    }
}

/// Adds a slot's row for the mover, and its counterpart for the other side.
#[inline(always)]
fn add_pair<const W: usize>(sum: Pair<W>, table: &[[f32; W]], slot: u32) -> Pair<W> {
    [add(sum[0], table[slot as usize]), add(sum[1], table[slot as usize ^ 1])]
}
