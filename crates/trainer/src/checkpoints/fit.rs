//! All checkpoints' ratings, from all their matches.

use std::collections::HashSet;

use outflank_stats::{Elo, PairTally, Pairing, Ratings};
use outflank_store::{Doubling, RatingMatch, Status};

use super::opponents::newest;

/// An interval costs a pass over all matches, so in a long run only some are worked out anew: those
/// of this many of the newest checkpoints, and of about as many that are spread over the run. The
/// others keep their width, which new matches could only narrow.
const FRESH_INTERVALS: usize = 48;

/// Rates all checkpoints anew, with the newest one's doubling counted from `halfway`.
pub(super) fn rate_all(matches: &[RatingMatch], status: &mut Status, halfway: Option<u32>) {
    let (ratings, latest) =
        (fit(status.checkpoints.len(), matches), newest(status).number as usize);
    let stride = (latest / FRESH_INTERVALS).next_power_of_two();
    for number in 0..=latest {
        let is_fresh = number + FRESH_INTERVALS > latest || number % stride == 0;
        let lead = |anchor: usize, old: Option<Elo>| match old {
            Some(old) if !is_fresh => Elo::around(ratings.lead(number, anchor), old.high - old.elo),
            _ => ratings.difference(number, anchor),
        };
        let old = status.checkpoints[number];
        let from =
            if number == latest { halfway } else { status.doubling(&old).map(|old| old.from) };
        let checkpoint = &mut status.checkpoints[number];
        checkpoint.rating = Some(lead(0, old.rating));
        checkpoint.gain = number.checked_sub(1).map(|before| lead(before, old.gain));
        checkpoint.over_latest = is_fresh.then(|| ratings.difference(number, latest));
        checkpoint.doubling = from.map(|from| Doubling {
            from,
            gain: lead(from as usize, old.doubling.map(|old| old.gain)),
        });
    }
}

/// Rates checkpoints `0..count`. One that has played nobody, since its opponents were damaged, is
/// taken to be level with the one before it.
pub(super) fn fit(count: usize, matches: &[RatingMatch]) -> Ratings {
    let pairing = |&RatingMatch { first, second, tally }: &RatingMatch| Pairing {
        first,
        second,
        tally: PairTally(tally),
    };
    let played: Vec<_> = matches.iter().filter(|one| one.pairs() > 0).map(pairing).collect();
    let have_played: HashSet<_> = played.iter().map(|pairing| pairing.first).collect();
    let level = |first| Pairing { first, second: first - 1, tally: PairTally([0, 0, 1, 0, 0]) };
    let stand_ins = (1..count).filter(|number| !have_played.contains(number)).map(level);
    let pairings: Vec<_> = played.iter().copied().chain(stand_ins).collect();
    Ratings::fit(count, &pairings).expect("each is linked to one before it")
}

#[cfg(test)]
mod tests {
    use outflank_stats::expected_score;
    use rand::RngExt;

    use super::*;
    use crate::{
        checkpoints::{choice::Contenders, opponents::opponents},
        stream::Stream,
    };

    /// A run with a checkpoint every 32 games, whose matches of 8 pairs follow `strength`.
    fn simulate(checkpoints: u32, seed: u64, strength: impl Fn(u32) -> f64) -> Status {
        let mut rng = Stream::Rating(0).rng(seed);
        let (mut status, mut matches) = (Status::default(), Vec::new());
        status.add_checkpoint(0).rating = Some(Elo::around(0.0, 0.0));
        for first in 1..=checkpoints {
            status.games += 32;
            for second in opponents(&status.checkpoints, &status) {
                let score = expected_score(strength(first) - strength(second));
                let mut win = || 2 * usize::from(rng.random_bool(score));
                let mut tally = [0; 5];
                (0..8).for_each(|_| tally[win() + win()] += 1);
                matches.push(RatingMatch { first: first as usize, second: second as usize, tally });
            }
            status.add_checkpoint(0);
            let halfway = status.about_halfway_to(&newest(&status)).first().copied();
            rate_all(&matches, &mut status, halfway);
            status.best = Contenders::new(&matches, &status).best();
        }
        status
    }

    const SEEDS: u64 = 20;

    /// The mean error of a lead over the seeds, and how many of its intervals miss the truth.
    fn errors(truth: f64, lead: impl Fn(u64) -> Elo) -> (f64, usize) {
        let leads: Vec<_> = (0..SEEDS).map(lead).collect();
        let mean = leads.iter().map(|lead| lead.elo).sum::<f64>() / SEEDS as f64;
        (mean - truth, leads.iter().filter(|lead| !lead.covers(truth)).count())
    }

    #[test]
    fn a_run_that_learns_nothing_is_rated_level() {
        let last = |seed| newest(&simulate(100, seed, |_| 0.0)).rating.unwrap();
        let (bias, misses) = errors(0.0, last);
        assert!(bias.abs() < 25.0 && misses <= 3, "{bias:+.0} Elo, {misses} misses");
    }

    #[test]
    fn a_run_that_has_stopped_learning_gains_nothing_from_a_doubling() {
        let plateau = |number: u32| 300.0 * f64::from(number.min(5));
        let gain = |seed| newest(&simulate(100, seed, plateau)).doubling.unwrap().gain;
        let (bias, misses) = errors(0.0, gain);
        assert!(bias.abs() < 30.0 && misses <= 3, "{bias:+.0} Elo, {misses} misses");
    }

    #[test]
    fn a_long_run_keeps_every_rating_and_a_bounded_number_of_fresh_intervals() {
        let status = simulate(300, 1, f64::from);
        let fresh = status.checkpoints.iter().filter_map(|one| one.over_latest).count();
        assert!((FRESH_INTERVALS..3 * FRESH_INTERVALS).contains(&fresh), "{fresh}");
        for [before, one] in status.checkpoints.array_windows() {
            let step = one.rating.unwrap().elo - before.rating.unwrap().elo;
            assert!((step - one.gain.unwrap().elo).abs() < 1e-6);
        }
        let doubling = newest(&status).doubling.unwrap();
        assert!(doubling.from == 150 && doubling.gain.covers(150.0), "{doubling:?}");
    }
}
