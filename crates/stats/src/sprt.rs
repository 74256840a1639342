//! Stopping a match as soon as it has answered its question.

use crate::{Evidence, expected_score};

/// Wald's sequential probability ratio test between two values of the first player's lead, in
/// the generalised form that lets the pairs have any distribution.
///
/// ```
/// use outflank_stats::{Decision, PairTally, Sprt};
///
/// let sprt = Sprt::new(0.0, 20.0).expect("the bounds are in order");
/// assert_eq!(sprt.decide(PairTally([4, 0, 10, 0, 6]).into()), None);
/// assert_eq!(sprt.decide(PairTally([60, 0, 200, 0, 140]).into()), Some(Decision::High));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    low: f64,
    high: f64,
}

/// Which of its two values a test has accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    /// The lower (H0): the lead is less than the higher value.
    Low,
    /// The higher (H1): the lead is more than the lower value.
    High,
}

impl Sprt {
    /// The log-likelihood ratio that ends the test: ln(0.95 / 0.05), so that either value is
    /// rejected 5% of the time when it is the truth.
    pub const THRESHOLD: f64 = 2.944_438_979_166_440_3;

    /// The largest lead that can be tested. It stands for one loss in 100,000 games.
    pub const MAX_ELO: f64 = 2000.0;

    /// A test between two leads in Elo, if they rise and are within ±[`Self::MAX_ELO`].
    pub fn new(low: f64, high: f64) -> Option<Self> {
        (-Self::MAX_ELO <= low && low < high && high <= Self::MAX_ELO).then_some(Self { low, high })
    }

    /// The lower value and the higher.
    pub fn bounds(self) -> (f64, f64) {
        (self.low, self.high)
    }

    /// The logarithm of how much more likely the higher value makes the results than the lower.
    pub fn log_likelihood_ratio(self, evidence: Evidence) -> f64 {
        let likelihood = |elo| evidence.log_likelihood(expected_score(elo));
        likelihood(self.high) - likelihood(self.low)
    }

    /// The decision, once there is one. The error rates hold if this is asked after every pair,
    /// in the order in which the pairs were started: quick games are not a fair sample.
    pub fn decide(self, evidence: Evidence) -> Option<Decision> {
        match self.log_likelihood_ratio(evidence) {
            ratio if ratio >= Self::THRESHOLD => Some(Decision::High),
            ratio if ratio <= -Self::THRESHOLD => Some(Decision::Low),
            _ => None,
        }
    }
}
