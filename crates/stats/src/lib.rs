//! What results say about strength.
//!
//! The two games of an opening are not independent, so everything here counts pairs. Ratings are
//! on the logistic Elo scale: a lead of *d* means an expected score of 1 / (1 + 10^(−*d*/400)).

mod accuracy;
mod confidence;
mod elo;
mod evidence;
mod groups;
mod matrix;
mod mean;
mod rating;
mod sprt;
mod tally;

pub use accuracy::{Accuracy, Estimate, Figure};
pub use confidence::Confidence;
pub use elo::Elo;
pub use evidence::Evidence;
pub use groups::Comparison;
pub use mean::{Moments, share, welch_radius};
pub use rating::{FitError, Pairing, Ratings, linked_to};
pub use sprt::{Decision, Sprt};
pub use tally::PairTally;

/// Standard deviations either side of a normal mean that hold 95%.
const Z_95: f64 = 1.959_963_984_540_054;

/// Elo points in one unit of log odds.
const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;

/// The score, from 0 to 1, that a lead of `elo` is expected to give.
pub fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-elo / ELO_PER_LOGIT))
}

/// The lead that is expected to give `score`: infinite at 0 and 1.
pub fn elo_of_score(score: f64) -> f64 {
    ELO_PER_LOGIT * libm::log(score / (1.0 - score))
}
