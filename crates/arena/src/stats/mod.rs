//! What results say about strength.
//!
//! The two games of an opening are not independent, so everything here counts pairs. Ratings are
//! on the logistic Elo scale: a lead of *d* means an expected score of 1 / (1 + 10^(−*d*/400)).

mod evidence;
mod groups;
mod matrix;
mod rating;
mod sprt;
mod student;
mod tally;

pub use evidence::Evidence;
pub use groups::Comparison;
pub use rating::{Pairing, Ratings, Unconnected};
use serde::{Deserialize, Serialize};
pub use sprt::{Decision, Sprt};
pub use tally::PairTally;

/// Standard deviations either side of a normal mean that hold 95%.
const Z_95: f64 = 1.959_963_984_540_054;

/// Elo points in one unit of log odds.
const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;

/// A difference in Elo with its 95% interval. What the games do not bound is infinite.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Elo {
    /// The estimate.
    pub elo: f64,
    /// The interval's lower end.
    #[serde(rename = "elo_low")]
    pub low: f64,
    /// The interval's upper end.
    #[serde(rename = "elo_high")]
    pub high: f64,
}

impl Elo {
    fn around(elo: f64, radius: f64) -> Self {
        Self { elo, low: elo - radius, high: elo + radius }
    }

    /// Whether the interval holds `elo`.
    pub fn covers(self, elo: f64) -> bool {
        self.low <= elo && elo <= self.high
    }
}

/// The score, from 0 to 1, that a lead of `elo` is expected to give.
pub fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-elo / ELO_PER_LOGIT))
}

/// The lead that is expected to give `score`: infinite at 0 and 1.
pub fn elo_of_score(score: f64) -> f64 {
    ELO_PER_LOGIT * libm::log(score / (1.0 - score))
}
