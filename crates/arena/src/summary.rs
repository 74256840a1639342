//! The running totals of a match.

use std::{
    collections::HashSet,
    hash::{DefaultHasher, Hash, Hasher},
};

use outflank_records::Forfeit;
use outflank_rules::Outcome;
use outflank_stats::{Evidence, PairTally};

use crate::{Pair, Thinking};

/// The totals of the pairs of a match, from the first player's side.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    /// Games won.
    pub wins: u32,
    /// Games drawn.
    pub draws: u32,
    /// Games lost.
    pub losses: u32,
    /// Every pair.
    pub pairs: PairTally,
    /// The pairs that do not repeat an earlier one move for move, as players without chance do
    /// when the openings run out.
    pub distinct_pairs: PairTally,
    /// The first player's time, then the second's.
    pub thinking: [Thinking; 2],
    /// The games that the first player lost on time, then the second.
    pub time_losses: [u32; 2],
    /// The games that the first player resigned, then the second.
    pub resignations: [u32; 2],
    has_untimed_games: bool,
    total_margin: i64,
    games_seen: HashSet<u64>,
    pairs_seen: HashSet<[u64; 2]>,
}

impl Summary {
    /// Counts one more pair.
    pub fn record(&mut self, pair: &Pair) {
        for played in &pair.0 {
            match played.margin().outcome() {
                Outcome::Win => self.wins += 1,
                Outcome::Draw => self.draws += 1,
                Outcome::Loss => self.losses += 1,
            }
            match played.forfeit {
                Some((seat, Forfeit::Time)) => self.time_losses[seat as usize] += 1,
                Some((seat, _)) => self.resignations[seat as usize] += 1,
                None => {}
            }
            self.total_margin += i64::from(played.margin().discs());
            self.has_untimed_games |=
                played.is_earlier && played.thinking.iter().all(|it| it.moves == 0);
            self.thinking[0] += played.thinking[0];
            self.thinking[1] += played.thinking[1];
        }
        let fingerprints = pair.0.each_ref().map(|played| fingerprint(&played.game));
        self.games_seen.extend(fingerprints);
        self.pairs.record(pair.half_points());
        if self.pairs_seen.insert(fingerprints) {
            self.distinct_pairs.record(pair.half_points());
        }
    }

    /// How many games were counted.
    pub fn games(&self) -> u32 {
        self.wins + self.draws + self.losses
    }

    /// Whether [`Self::thinking`] covers them all. Most games are saved without their times.
    pub fn is_timed(&self) -> bool {
        !self.has_untimed_games
    }

    /// How many of them differ in their moves.
    pub fn distinct_games(&self) -> usize {
        self.games_seen.len()
    }

    /// The share of the points, from 0 to 1. A draw is half a point.
    pub fn score(&self) -> f64 {
        self.pairs.score()
    }

    /// The mean tournament score, in discs.
    pub fn mean_margin(&self) -> f64 {
        self.total_margin as f64 / f64::from(self.games().max(1))
    }

    /// The results, for an interval or a test.
    pub fn evidence(&self) -> Evidence {
        Evidence::with_repeats(self.pairs, self.distinct_pairs.pairs())
    }
}

/// A game is a kilobyte and its hash 8 bytes; a million games collide once in 30 million matches.
fn fingerprint(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
