//! The table's part of a learning step: gathering the gradient of each row that was used, and
//! updating it.

use std::ops::Range;

use outflank_infer::pattern::{FeatureSet, LARGEST_WEIGHT, VIEWS, ViewRows};
use outflank_rules::kernel::Kernel;

use super::rows::{Rows, add, clamp, mul, scale, total};
use crate::Rates;

/// How much of a row's mean square is kept each time that the row is updated.
const DECAY: f32 = 0.95;

/// The gradient of one feature's rows, for the rows that a batch used. Features share no rows, so
/// each can be summed on its own thread, in a fixed order.
#[derive(Clone, Debug)]
pub(crate) struct RowGradients {
    feature: usize,
    /// How many features a board has.
    features: usize,
    /// The table's rows that belong to this one.
    pub(crate) rows: Range<usize>,
    /// The rows in use, counted from the feature's first.
    used: Vec<u32>,
    /// For each of the feature's rows, one more than its place in `used`, or 0.
    places: Vec<u32>,
    /// The gradient of each row in use.
    sums: Rows,
}

impl RowGradients {
    pub(crate) fn for_each_feature(set: &FeatureSet) -> Vec<Self> {
        let new = |feature| {
            let rows = set.rows_of(feature);
            let places = vec![0; rows.len()];
            let (used, sums) = Default::default();
            Self { feature, features: set.count(), rows, used, places, sums }
        };
        (0..set.count()).map(new).collect()
    }

    /// The rows that the last [`Self::sum`] found, counted from the feature's first, and their
    /// gradients.
    #[inline(always)]
    pub(crate) fn used<const W: usize>(&self) -> impl Iterator<Item = (usize, &[f32; W])> {
        self.used.iter().map(|&row| row as usize).zip(self.sums.get())
    }

    /// Sums, for each row in use, the gradients of the sums that it is part of.
    pub(crate) fn sum<'a, const W: usize>(
        &mut self,
        kernel: impl Kernel,
        chunks: impl Iterator<Item = (&'a [ViewRows], &'a Rows)> + Clone,
    ) {
        kernel.run(
            #[inline(always)]
            || {
                for row in self.used.drain(..) {
                    self.places[row as usize] = 0;
                }
                // Whether a row is new cannot be predicted, so this loop has no branch on it.
                let (features, first) = (self.features, self.rows.start as u32);
                let boards: usize = chunks.clone().map(|(rows, _)| rows.len() / features).sum();
                self.used.resize(self.places.len().min(boards * VIEWS) + 1, 0);
                let mut count = 0;
                for board in chunks.clone().flat_map(|(rows, _)| rows.chunks_exact(features)) {
                    for row in board[self.feature] {
                        let place = &mut self.places[(row - first) as usize];
                        self.used[count as usize] = row - first;
                        count += u32::from(*place == 0);
                        *place = std::hint::select_unpredictable(*place == 0, count, *place);
                    }
                }
                self.used.truncate(count as usize);

                self.sums.reset(self.used.len() * W);
                let sums = self.sums.get_mut::<W>();
                for (boards, gradients) in chunks {
                    let gradients = gradients.get::<W>().as_chunks::<VIEWS>().0;
                    for (board, gradients) in boards.chunks_exact(features).zip(gradients) {
                        for (row, gradient) in board[self.feature].into_iter().zip(gradients) {
                            let place = self.places[(row - first) as usize] as usize - 1;
                            sums[place] = add(sums[place], *gradient);
                        }
                    }
                }
            },
        );
    }
}

/// One RMSProp step for a row, with one mean square for all its numbers. They stay within what
/// the quantised table holds.
#[inline(always)]
pub(crate) fn update_row<const W: usize>(
    row: &mut [f32; W],
    mean_square: &mut f32,
    gradient: [f32; W],
    rates: Rates,
) {
    let square = total(mul(gradient, gradient)) / W as f32;
    *mean_square = DECAY * *mean_square + (1.0 - DECAY) * square;
    let step = rates.table / (*mean_square + rates.table_epsilon).sqrt();
    let kept = scale(*row, 1.0 - rates.table * rates.table_decay);
    *row = clamp(add(kept, scale(gradient, -step)), -LARGEST_WEIGHT, LARGEST_WEIGHT);
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A weight of 1 after a first step at a rate of 0.1.
    fn stepped(gradient: f32, table_epsilon: f32, table_decay: f32) -> f32 {
        let (mut row, rates) =
            ([1.0; 16], Rates { table_epsilon, table_decay, ..Rates::new(0.1, 0.0) });
        update_row(&mut row, &mut 0.0, [gradient; 16], rates);
        row[7]
    }

    #[test]
    fn epsilon_shortens_a_step_and_decay_shrinks_the_row() {
        // The mean square becomes 0.05 · 2² = 0.2.
        let found = [stepped(2.0, 0.05, 0.0), stepped(2.0, 3.8, 0.0), stepped(0.0, 1.0, 0.5)];
        for (found, expected) in found.into_iter().zip([0.6, 0.9, 0.95]) {
            assert!((found - expected).abs() < 1e-5, "{found} is not {expected}");
        }
    }
}
