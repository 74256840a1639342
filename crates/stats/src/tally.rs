//! The results of a match, counted by pairs.

use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

/// How many pairs gave the first player 0, ½, 1, 1½ and 2 points: the pentanomial counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PairTally(pub [u32; 5]);

impl PairTally {
    /// Counts one more pair, in which the first player took from 0 to 4 half points.
    pub fn record(&mut self, half_points: usize) {
        self.0[half_points] += 1;
    }

    /// How many pairs there are.
    pub fn pairs(self) -> u32 {
        self.0.iter().sum()
    }

    /// The first player's share of the points, from 0 to 1. With no pairs it is a half.
    pub fn score(self) -> f64 {
        match self.pairs() {
            0 => 0.5,
            pairs => self.sum(|score| score) / f64::from(pairs),
        }
    }

    /// The same pairs from the second player's side.
    #[must_use]
    pub fn reversed(mut self) -> Self {
        self.0.reverse();
        self
    }

    /// The sum over the pairs of a function of the pair's score, from 0 to 1.
    pub(crate) fn sum(self, term: impl Fn(f64) -> f64) -> f64 {
        let seen = [0.0, 0.25, 0.5, 0.75, 1.0].into_iter().zip(self.0).filter(|&(_, n)| n > 0);
        seen.map(|(score, count)| f64::from(count) * term(score)).sum()
    }
}

impl AddAssign for PairTally {
    fn add_assign(&mut self, other: Self) {
        for (count, more) in self.0.iter_mut().zip(other.0) {
            *count += more;
        }
    }
}

/// From each pair's half points.
impl FromIterator<usize> for PairTally {
    fn from_iter<I: IntoIterator<Item = usize>>(pairs: I) -> Self {
        let mut tally = Self::default();
        pairs.into_iter().for_each(|half_points| tally.record(half_points));
        tally
    }
}
