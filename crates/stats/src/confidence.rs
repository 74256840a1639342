//! How often an interval is to hold the truth.

use std::fmt;

use serde::{Serialize, Serializer};
use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

/// The level of an interval: 95% by default.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Confidence {
    /// How often it may miss.
    error_rate: f64,
}

impl Default for Confidence {
    fn default() -> Self {
        Self { error_rate: 0.05 }
    }
}

impl Confidence {
    /// The level at which this many intervals all hold at least 95% of the time, by Bonferroni's
    /// correction.
    pub fn for_each_of(intervals: usize) -> Self {
        Self { error_rate: Self::default().error_rate / intervals.max(1) as f64 }
    }

    /// From 0 to 1.
    pub fn level(self) -> f64 {
        1.0 - self.error_rate
    }

    /// How many standard errors either side of a mean it takes, by Student's t.
    pub(crate) fn t(self, degrees_of_freedom: f64) -> f64 {
        self.quantile(StudentsT::new(0.0, 1.0, degrees_of_freedom).expect("they are above 0"))
    }

    /// How many times wider a normal interval is than at 95%.
    pub(crate) fn widening(self) -> f64 {
        self.quantile(Normal::standard()) / Self::default().quantile(Normal::standard())
    }

    fn quantile(self, distribution: impl ContinuousCDF<f64, f64>) -> f64 {
        distribution.inverse_cdf(1.0 - self.error_rate / 2.0)
    }
}

/// As its level.
impl Serialize for Confidence {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.level().serialize(serializer)
    }
}

impl fmt::Display for Confidence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}%", (1000.0 * self.level()).round() / 10.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantiles_agree_with_the_tables() {
        let (one, five) = (Confidence::default(), Confidence::for_each_of(5));
        for (freedom, t) in [(1.0, 12.706), (2.0, 4.303), (4.0, 2.776), (30.0, 2.042), (1e5, 1.96)]
        {
            assert!((one.t(freedom) - t).abs() < 1e-3, "{freedom}");
        }
        assert!((five.t(4.0) - 4.604).abs() < 1e-3 && (five.widening() - 1.3142).abs() < 1e-3);
        assert_eq!([one, five].map(|level| level.to_string()), ["95%", "99%"]);
    }
}
