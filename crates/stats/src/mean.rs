//! Means and shares, with their intervals.

use crate::{Confidence, Estimate, Z_95};

/// Sums from which a mean and its interval follow.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moments {
    /// How many values there are.
    pub count: f64,
    /// Their sum.
    pub sum: f64,
    /// The sum of their squares.
    pub squares: f64,
}

impl Moments {
    /// The mean, or 0 of no values.
    pub fn mean(self) -> f64 {
        self.sum / self.count.max(1.0)
    }

    /// The variance of the values, if there are two or more.
    pub(crate) fn variance(self) -> Option<f64> {
        let spread = (self.squares - self.sum * self.mean()).max(0.0);
        (self.count > 1.0).then(|| spread / (self.count - 1.0))
    }

    /// The mean, with Student's interval. One value bounds nothing.
    pub fn estimate(self, confidence: Confidence) -> Estimate {
        let radius =
            |variance: f64| confidence.t(self.count - 1.0) * (variance / self.count).sqrt();
        Estimate::around(self.mean(), self.variance().map_or(f64::INFINITY, radius))
    }
}

impl FromIterator<f64> for Moments {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        values.into_iter().fold(Self::default(), |Self { count, sum, squares }, value| Self {
            count: count + 1.0,
            sum: sum + value,
            squares: squares + value * value,
        })
    }
}

/// The share of `trials` that were `successes`, with Wilson's interval.
pub fn share(successes: u32, trials: u32) -> Estimate {
    let trials = f64::from(trials.max(1));
    let (value, weight) = (f64::from(successes) / trials, Z_95 * Z_95 / trials);
    let spread = (weight * value * (1.0 - value) + weight * weight / 4.0).sqrt();
    let end = |spread: f64| (value + weight / 2.0 + spread) / (1.0 + weight);
    Estimate { value, low: end(-spread).clamp(0.0, value), high: end(spread).clamp(value, 1.0) }
}

/// Half the width of Welch's interval for the difference between the means of two samples, if each
/// has two values or more.
pub fn welch_radius(samples: [Moments; 2], confidence: Confidence) -> Option<f64> {
    let [first, second] = samples.map(|sample| Some(sample.variance()? / sample.count));
    let of_means = [first?, second?];
    let variance: f64 = of_means.iter().sum();
    if variance == 0.0 {
        return Some(0.0);
    }
    let share = |side: usize| (of_means[side] / variance).powi(2) / (samples[side].count - 1.0);
    Some(confidence.t(1.0 / (share(0) + share(1))) * variance.sqrt())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_ends(estimate: Estimate, low: f64, high: f64) {
        let (below, above) = (estimate.low - low, estimate.high - high);
        assert!(below.abs() < 1e-3 && above.abs() < 1e-3, "{estimate:?}");
    }

    #[test]
    fn intervals_agree_with_the_tables() {
        assert_ends(
            Moments::from_iter([1.0, 2.0, 3.0, 4.0, 5.0]).estimate(Confidence::default()),
            1.037,
            4.963,
        );
        assert_ends(share(81, 263), 0.2553, 0.3662);
        assert_ends(share(0, 20), 0.0, 0.1611);
    }

    #[test]
    fn one_value_bounds_nothing() {
        let [one, two] = [Moments::from_iter([3.0]), Moments::from_iter([3.0, 4.0])];
        assert_eq!(
            (one.estimate(Confidence::default()).value, one.estimate(Confidence::default()).high),
            (3.0, f64::INFINITY)
        );
        assert_eq!(welch_radius([one, two], Confidence::default()), None);
    }
}
