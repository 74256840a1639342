//! How far a player's answers are from the exact ones, singly and in total.

use outflank_rules::Margin;
use outflank_stats::{Accuracy, Confidence, Estimate, Moments, share};

/// Errors of value are added up in whole numbers of this part of a disc, so that totals are exact.
const ERROR_STEP: f64 = 1.0 / 1024.0;

/// How a player did in one position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    /// The discs of final margin that its move gave away.
    pub discs_lost: u32,
    /// How many discs its value was from the exact score, if it gave one.
    pub value_error: Option<f64>,
}

impl Mark {
    /// A value beyond the largest margin counts as that margin, and a NaN as the furthest one.
    pub(super) fn new(best: Margin, achieved: Margin, value: Option<f32>) -> Self {
        let (exact, most) = (f32::from(best), f32::from(Margin::MAX));
        let error = |value: f32| (value.clamp(-most, most) - exact).abs().min(most + exact.abs());
        Self {
            discs_lost: (best.discs() - achieved.discs()).max(0).unsigned_abs(),
            value_error: value.map(|value| error(value).into()),
        }
    }
}

/// The totals of an [`Exam`](crate::Exam).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Quality {
    /// How many positions the player moved in.
    pub positions: u32,
    /// In how many of those its move was as good as any.
    pub best_moves: u32,
    /// How many discs of final margin its moves gave away in all.
    pub discs_lost: u64,
    /// How many positions were left out because the mover has no move.
    pub skipped: u32,
    /// In how many positions the player gave a value with its move.
    pub valued: u32,
    squared_losses: u64,
    error_steps: u64,
    squared_error_steps: u64,
}

impl Quality {
    /// The share of best moves, from 0 to 1.
    pub fn best_move_rate(self) -> f64 {
        self.best_move_share().value
    }

    /// The discs given away by the average move.
    pub fn mean_disc_loss(self) -> f64 {
        self.disc_loss().value
    }

    /// [`Self::best_move_rate`], with its interval.
    pub fn best_move_share(self) -> Estimate {
        share(self.best_moves, self.positions)
    }

    /// [`Self::mean_disc_loss`], with its interval.
    pub fn disc_loss(self) -> Estimate {
        mean(self.positions, self.discs_lost, self.squared_losses, 1.0)
    }

    /// The mean distance in discs from the player's value to the exact score, if it gave any value.
    pub fn value_error(self) -> Option<Estimate> {
        (self.valued > 0)
            .then(|| mean(self.valued, self.error_steps, self.squared_error_steps, ERROR_STEP))
    }

    /// All three figures, if the player gave any value.
    pub fn accuracy(self) -> Option<Accuracy> {
        Some(Accuracy::new(self.disc_loss(), self.best_move_share(), self.value_error()?))
    }

    pub(super) fn record(&mut self, mark: Option<Mark>) {
        let Some(Mark { discs_lost, value_error }) = mark else {
            self.skipped += 1;
            return;
        };
        self.positions += 1;
        self.best_moves += u32::from(discs_lost == 0);
        self.discs_lost += u64::from(discs_lost);
        self.squared_losses += u64::from(discs_lost).pow(2);
        if let Some(error) = value_error {
            let steps = (error / ERROR_STEP).round() as u64;
            self.valued += 1;
            self.error_steps += steps;
            self.squared_error_steps += steps * steps;
        }
    }
}

impl FromIterator<Mark> for Quality {
    fn from_iter<I: IntoIterator<Item = Mark>>(marks: I) -> Self {
        let mut quality = Self::default();
        marks.into_iter().for_each(|mark| quality.record(Some(mark)));
        quality
    }
}

/// The mean of numbers that are never negative, from their sums in `unit`s.
fn mean(count: u32, sum: u64, squares: u64, unit: f64) -> Estimate {
    let (sum, squares) = (sum as f64 * unit, squares as f64 * unit * unit);
    let estimate = Moments { count: count.into(), sum, squares }.estimate(Confidence::default());
    Estimate { low: estimate.low.max(0.0), ..estimate }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn totals_are_the_means_of_the_marks() {
        let margin = Margin::saturating;
        let mut quality = Quality::default();
        for (best, achieved, value) in
            [(10, 10, Some(8.5)), (-4, -10, Some(1e9)), (2, 0, None), (6, 6, Some(f32::NAN))]
        {
            quality.record(Some(Mark::new(margin(best), margin(achieved), value)));
        }
        quality.record(None);
        assert_eq!((quality.positions, quality.valued, quality.skipped), (4, 3, 1));
        assert_eq!((quality.mean_disc_loss(), quality.best_move_rate()), (2.0, 0.5));
        assert_eq!(quality.value_error().unwrap().value, (1.5 + 68.0 + 70.0) / 3.0);
        // The losses' variance is 8, and t is 3.182 at three degrees of freedom.
        assert!((quality.disc_loss().high - (2.0 + 3.182 * 2.0_f64.sqrt())).abs() < 1e-3);
        assert_eq!(quality.disc_loss().low, 0.0);
    }
}
