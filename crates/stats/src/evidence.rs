//! What one match says about the true score.
//!
//! Nothing is assumed about how the five results of a pair are distributed. A candidate for the
//! true score is judged by the distribution that has that mean and makes the match most likely.
//! That distribution may give weight to results that were never seen, which is what keeps a short
//! or one-sided match from looking certain.

use crate::{Elo, PairTally, Z_95, elo_of_score};

/// The continuity correction, in pair scores. With half a game instead, coverage dips to 89%
/// where a match is expected to hold less than one upset.
const HALF_A_PAIR: f64 = 0.5;

/// The results of a match, and how many independent pairs they amount to.
///
/// ```
/// use outflank_stats::{Evidence, PairTally};
///
/// let sweep = Evidence::from(PairTally([0, 0, 0, 0, 20])).elo();
/// assert_eq!((sweep.low.round(), sweep.high), (240.0, f64::INFINITY));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Evidence {
    tally: PairTally,
    independent: f64,
}

impl From<PairTally> for Evidence {
    fn from(tally: PairTally) -> Self {
        Self::with_repeats(tally, tally.pairs())
    }
}

impl Evidence {
    /// A match in which only `distinct` of the pairs differ. The repeats count towards its score,
    /// but add no certainty.
    pub fn with_repeats(tally: PairTally, distinct: u32) -> Self {
        Self { tally, independent: distinct.min(tally.pairs()).into() }
    }

    /// The first player's lead, with the interval of Rao's score test. When every pair is won or
    /// lost whole, this is Wilson's interval with continuity correction.
    pub fn elo(self) -> Elo {
        let score = self.tally.score();
        let bound = |extreme: f64| {
            // A score within the continuity correction of the extreme cannot rule that out.
            if (score - extreme).abs() * self.independent <= HALF_A_PAIR + 1e-9 {
                return extreme;
            }
            bisect(score, extreme, |truth| self.chi_squared(truth) <= Z_95 * Z_95)
        };
        let [elo, low, high] = [score, bound(0.0), bound(1.0)].map(elo_of_score);
        Elo { elo, low, high }
    }

    /// The log-likelihood of a true score strictly between 0 and 1, less that of the score seen.
    pub(crate) fn log_likelihood(self, truth: f64) -> f64 {
        let multiplier = self.multiplier(truth);
        let total = self.tally.sum(|score| libm::log1p(multiplier * (score - truth)));
        -total * self.independent / f64::from(self.tally.pairs().max(1))
    }

    /// The squared distance of the score seen from `truth`, in standard errors.
    fn chi_squared(self, truth: f64) -> f64 {
        let gap = self.tally.score() - truth;
        let variance = gap / self.multiplier(truth);
        let corrected = (gap.abs() - HALF_A_PAIR / self.independent).max(0.0);
        if corrected == 0.0 { 0.0 } else { self.independent * corrected * corrected / variance }
    }

    /// The Lagrange multiplier λ of the likeliest distribution with mean `truth`, in which a pair
    /// score *x* has its observed share divided by 1 + λ·(*x* − `truth`). At either end of λ's
    /// range, what is left over goes to a pair won or lost whole.
    fn multiplier(self, truth: f64) -> f64 {
        let mean_gap =
            |multiplier: f64| self.tally.sum(|x| (x - truth) / (1.0 + multiplier * (x - truth)));
        bisect(-1.0 / (1.0 - truth), 1.0 / truth, |multiplier| mean_gap(multiplier) > 0.0)
    }
}

/// The point between `inside` and `outside` at which `holds` turns from true to false. It is
/// asked only about points strictly between the two.
fn bisect(mut inside: f64, mut outside: f64, holds: impl Fn(f64) -> bool) -> f64 {
    // Ten decimal places of the starting range.
    for _ in 0..34 {
        let middle = inside.midpoint(outside);
        if holds(middle) { inside = middle } else { outside = middle }
    }
    inside.midpoint(outside)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::expected_score;

    fn elo(counts: [u32; 5]) -> Elo {
        Evidence::from(PairTally(counts)).elo()
    }

    #[test]
    fn whole_pairs_give_wilsons_interval() {
        for (lost, won) in [(0, 20), (3, 7), (400, 600)] {
            let pairs = f64::from(lost + won);
            let (score, weight) = ((f64::from(won) - HALF_A_PAIR) / pairs, Z_95 * Z_95 / pairs);
            let spread = (weight * score * (1.0 - score) + weight * weight / 4.0).sqrt();
            let wilson = (score + weight / 2.0 - spread) / (1.0 + weight);
            assert!((expected_score(elo([lost, 0, 0, 0, won]).low) - wilson).abs() < 1e-6);
        }
    }

    #[test]
    fn the_other_side_gets_the_mirror_image() {
        let (ours, theirs) = (elo([1, 0, 9, 2, 14]), elo([14, 2, 9, 0, 1]));
        assert!((ours.low + theirs.high).abs() < 1e-4 && (ours.high + theirs.low).abs() < 1e-4);
    }

    #[test]
    fn level_pairs_narrow_the_interval_but_never_close_it() {
        let (level, split) = (elo([0, 0, 50, 0, 0]), elo([25, 0, 0, 0, 25]));
        assert_eq!(level.elo, 0.0);
        assert!(20.0 < level.high && level.high < 0.6 * split.high);
    }

    #[test]
    fn no_games_bound_nothing() {
        assert_eq!((elo([0; 5]).low, elo([0; 5]).high), (f64::NEG_INFINITY, f64::INFINITY));
    }

    #[test]
    fn a_lone_point_gives_one_bound() {
        assert_eq!(elo([99, 0, 1, 0, 0]).to_string(), "at most -508 Elo");
        assert_eq!(elo([0, 0, 0, 0, 20]).to_string(), "at least +240 Elo");
        assert!(elo([0, 0, 0, 1, 99]).high.is_infinite() && elo([98, 0, 2, 0, 0]).low > -1500.0);
    }

    #[test]
    fn repeats_add_no_certainty() {
        let repeated = Evidence::with_repeats(PairTally([0, 0, 20, 0, 20]), 2).elo();
        assert!((repeated.low - elo([0, 0, 1, 0, 1]).low).abs() < 1e-4);
    }
}
