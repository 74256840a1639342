//! The differences in Elo that say whether a run is still gaining.
//!
//! The trainer stores them. Release 0.1.0 stored only each checkpoint's gain over the one before,
//! so for its runs they are sums of those, whose intervals are wider than they need be.

use std::{fmt, ops::RangeInclusive};

use outflank_stats::Elo;
use serde::Serialize;

use crate::{Checkpoint, Doubling, Status};

/// Whether more training would pay, going by the last doubling of games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Trend {
    /// The gain's interval is above zero.
    StillGaining,
    /// It is below [`Self::SMALL_GAIN`].
    LevelledOff,
    /// It is too wide to say, or the run has not doubled its games.
    TooFewGames,
}

impl Trend {
    /// A difference in Elo that is hardly worth a doubling of games.
    pub const SMALL_GAIN: f64 = 30.0;

    /// What a doubling's gain says.
    pub fn of(gain: Elo) -> Self {
        match gain {
            Elo { low, .. } if low > 0.0 => Self::StillGaining,
            Elo { high, .. } if high < Self::SMALL_GAIN => Self::LevelledOff,
            _ => Self::TooFewGames,
        }
    }
}

impl fmt::Display for Trend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::StillGaining => "still gaining",
            Self::LevelledOff => "levelled off",
            Self::TooFewGames => "too few games to tell",
        })
    }
}

/// The shares of a checkpoint's games that count as about half.
const ABOUT_HALF: RangeInclusive<f64> = 1.0 / 3.0..=0.75;

impl Status {
    /// The newest rated checkpoint, and its [doubling](Self::doubling).
    pub fn last_doubling(&self) -> Option<(&Checkpoint, Doubling)> {
        let latest = self.checkpoints.iter().rfind(|checkpoint| checkpoint.rating.is_some())?;
        Some((latest, self.doubling(latest)?))
    }

    /// Whether the run is still gaining. One that began from a model has not levelled off until
    /// its games are enough to matter beside that model's.
    pub fn trend(&self) -> Trend {
        let Some((latest, doubling)) = self.last_doubling() else { return Trend::TooFewGames };
        let total = |checkpoint: &Checkpoint| (self.inherited_games + checkpoint.games) as f64;
        let from = self.checkpoints.get(doubling.from as usize).unwrap_or(latest);
        match Trend::of(doubling.gain) {
            Trend::LevelledOff if total(from) / total(latest) > *ABOUT_HALF.end() => {
                Trend::TooFewGames
            }
            trend => trend,
        }
    }

    /// The checkpoints with about half of this one's games, the nearest to half first.
    pub fn about_halfway_to(&self, checkpoint: &Checkpoint) -> Vec<u32> {
        let share = |earlier: &Checkpoint| earlier.games as f64 / checkpoint.games as f64;
        let distance = |earlier: &Checkpoint| (2.0 * share(earlier)).ln().abs();
        let mut near =
            Vec::from_iter(self.checkpoints.iter().filter(|one| ABOUT_HALF.contains(&share(one))));
        near.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        near.iter().map(|earlier| earlier.number).collect()
    }

    /// A rated checkpoint's gain over the last doubling of games, if one was made about halfway.
    pub fn doubling(&self, checkpoint: &Checkpoint) -> Option<Doubling> {
        checkpoint.doubling.or_else(|| {
            let from = *self.about_halfway_to(checkpoint).first()?;
            let since = self.checkpoints.get(from as usize + 1..=checkpoint.number as usize)?;
            let gain = since.iter().try_fold(LEVEL, |sum, one| Some(add(sum, one.gain?, 1.0)))?;
            Some(Doubling { from, gain })
        })
    }

    /// For each checkpoint, its lead over the latest that is rated, where that is known.
    pub fn leads_over_latest(&self) -> Vec<Option<Elo>> {
        let mut leads: Vec<_> = self.checkpoints.iter().map(|one| one.over_latest).collect();
        if leads.iter().all(Option::is_none) {
            let rated =
                self.checkpoints.iter().zip(&mut leads).filter(|(one, _)| one.rating.is_some());
            let mut sum = LEVEL;
            for (checkpoint, lead) in rated.rev() {
                *lead = Some(sum);
                sum = add(sum, checkpoint.gain.unwrap_or(LEVEL), -1.0);
            }
        }
        leads
    }
}

const LEVEL: Elo = Elo { elo: 0.0, low: 0.0, high: 0.0 };

/// `sum` plus `sign` times `gain`, as if their errors were independent.
fn add(sum: Elo, gain: Elo, sign: f64) -> Elo {
    Elo::around(sum.elo + sign * gain.elo, (sum.high - sum.elo).hypot(gain.high - gain.elo))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_trend_follows_the_interval_and_allows_for_a_parents_games() {
        let trend = |inherited_games, gain, radius| {
            let mut status = Status { inherited_games, ..Status::default() };
            for games in [0, 500, 1000] {
                status.games = games;
                let checkpoint = status.add_checkpoint(0);
                (checkpoint.rating, checkpoint.gain) =
                    (Some(LEVEL), Some(Elo::around(gain, radius)));
            }
            status.trend()
        };
        assert_eq!(trend(0, 62.0, 40.0), Trend::StillGaining);
        assert_eq!(trend(0, 62.0, 122.0), Trend::TooFewGames);
        assert_eq!(trend(0, 5.0, 20.0), Trend::LevelledOff);
        assert_eq!(trend(100_000, 5.0, 20.0), Trend::TooFewGames);
        assert_eq!(Status::default().trend(), Trend::TooFewGames);
    }

    #[test]
    fn a_short_last_interval_does_not_hide_the_gain_of_a_doubling() {
        let mut status = Status::default();
        for (games, gain, radius) in
            [(0, 0.0, 0.0), (500, 900.0, 670.0), (950, 70.0, 40.0), (1000, 5.0, 30.0)]
        {
            status.games = games;
            let checkpoint = status.add_checkpoint(0);
            (checkpoint.rating, checkpoint.gain) = (Some(LEVEL), Some(Elo::around(gain, radius)));
        }
        status.games = 1100;
        status.add_checkpoint(0);
        let doublings = Vec::from_iter(status.checkpoints.iter().map(|one| status.doubling(one)));
        let gain = |elo, radius| Some(Doubling { from: 1, gain: Elo::around(elo, radius) });
        assert_eq!(doublings, [None, None, gain(70.0, 40.0), gain(75.0, 50.0), None]);
        let leads = status.leads_over_latest();
        assert_eq!(
            leads[1..],
            [Some(Elo::around(-75.0, 50.0)), Some(Elo::around(-5.0, 30.0)), Some(LEVEL), None]
        );
    }
}
