//! Which checkpoint is the best, and which games would settle what is still in doubt.

use outflank_stats::{Elo, Ratings};
use outflank_store::{RatingMatch, Status, Trend};

use super::{fit::fit, opponents::newest};

/// A match that is looked at after every round leaves a 95% interval by chance far more often than
/// one time in twenty, so it ends early only on an interval this many times as wide.
const EARLY_WIDTH: f64 = 1.5;

/// The checkpoints that could be the best, as all matches so far rate them.
pub(super) struct Contenders {
    ratings: Ratings,
    /// The newest first.
    numbers: Vec<u32>,
    /// Whether checkpoint 0 is a trained model.
    began_from_model: bool,
}

impl Contenders {
    /// The newest and its opponents, which alone have new evidence and are sure to be stored, and
    /// a model that the run began from.
    pub(super) fn new(matches: &[RatingMatch], status: &Status) -> Self {
        let (latest, began_from_model) = (newest(status).number, status.inherited_games > 0);
        let has_met = |number: u32| {
            let players = (latest as usize, number as usize);
            matches.iter().any(|one| (one.first, one.second) == players && one.pairs() > 0)
        };
        let contends = |&number: &u32| {
            let is_kept = status.checkpoints[number as usize].kept;
            number == latest || number == 0 && began_from_model || is_kept && has_met(number)
        };
        let numbers = (0..=latest).rev().filter(contends).collect();
        Self { ratings: fit(status.checkpoints.len(), matches), numbers, began_from_model }
    }

    fn lead(&self, player: u32, over: u32) -> Elo {
        self.ratings.difference(player as usize, over as usize)
    }

    /// Later is usually stronger, so an earlier checkpoint has to lead by more than a standard
    /// error. A model that the run began from gives way only to one that is ahead at 95%.
    pub(super) fn best(&self) -> u32 {
        let may_win = |&number: &u32| !self.began_from_model || self.lead(number, 0).low > 0.0;
        let stronger = |later, earlier| {
            let Elo { elo, high, .. } = self.lead(earlier, later);
            if elo > (high - elo) / 2.0 { earlier } else { later }
        };
        self.numbers.iter().copied().filter(may_win).reduce(stronger).unwrap_or(0)
    }

    /// The matches that a run should not end without, the later checkpoint first: of the best
    /// against each that may yet be clearly stronger, and of the newest against the one `halfway`
    /// until the trend is known.
    pub(super) fn undecided(&self, halfway: Option<u32>) -> impl Iterator<Item = [u32; 2]> {
        let widened = |Elo { elo, high, .. }| Elo::around(elo, EARLY_WIDTH * (high - elo));
        let (best, latest) = (self.best(), self.numbers[0]);
        let threatens = move |&rival: &u32| match self.lead(rival, best) {
            _ if rival == best => false,
            lead if rival == 0 && self.began_from_model => widened(lead).high >= 0.0,
            lead => lead.high >= Trend::SMALL_GAIN,
        };
        let rivals = self.numbers.iter().copied().filter(threatens);
        let is_open =
            |&from: &u32| Trend::of(widened(self.lead(latest, from))) == Trend::TooFewGames;
        let doubling = halfway.filter(is_open).map(|from| [latest, from]);
        rivals.map(move |rival| [rival.max(best), rival.min(best)]).chain(doubling)
    }
}

#[cfg(test)]
mod tests {
    use outflank_stats::expected_score;
    use rand::RngExt;

    use super::*;
    use crate::stream::Stream;

    fn status(checkpoints: usize, inherited_games: u64) -> Status {
        let mut status = Status { inherited_games, ..Status::default() };
        (0..checkpoints).for_each(|_| _ = status.add_checkpoint(0));
        status
    }

    #[test]
    fn the_later_checkpoint_has_the_benefit_of_the_doubt_unless_the_earlier_is_the_given_model() {
        let best = |inherited_games, tally| {
            let matches = [RatingMatch { first: 1, second: 0, tally }];
            Contenders::new(&matches, &status(2, inherited_games)).best()
        };
        let (ruined, behind, ahead, clear) =
            ([8, 0, 0, 0, 0], [3, 0, 3, 0, 2], [1, 0, 4, 0, 3], [10, 0, 40, 0, 30]);
        assert_eq!([ruined, behind, ahead, clear].map(|tally| best(0, tally)), [0, 1, 1, 1]);
        assert_eq!([ruined, behind, ahead, clear].map(|tally| best(9, tally)), [0, 0, 0, 1]);
    }

    /// The best and the trend over 100 seeds, after 8 pairs of the last of these against each other
    /// one, and then the closing matches.
    fn close(strengths: &[f64], inherited_games: u64) -> Vec<(u32, Trend)> {
        let (status, last) = (status(strengths.len(), inherited_games), strengths.len() - 1);
        let run = |seed| {
            let mut rng = Stream::Rating(0).rng(seed);
            let mut play = |first: usize, second: usize, pairs| {
                let score = expected_score(strengths[first] - strengths[second]);
                let mut win = || 2 * usize::from(rng.random_bool(score));
                let mut tally = [0; 5];
                (0..pairs).for_each(|_| tally[win() + win()] += 1);
                RatingMatch { first, second, tally }
            };
            let mut matches = Vec::from_iter((0..last).map(|second| play(last, second, 8)));
            loop {
                let contenders = Contenders::new(&matches, &status);
                let open = contenders.undecided(Some(1)).next();
                match open.filter(|_| matches.len() < 64) {
                    Some([first, second]) => matches.push(play(first as _, second as _, 32)),
                    None => return (contenders.best(), Trend::of(contenders.lead(last as _, 1))),
                }
            }
        };
        (0..100).map(run).collect()
    }

    #[test]
    fn the_closing_matches_find_the_best_and_the_trend() {
        use Trend::{LevelledOff, StillGaining};
        let cases: [(&[f64], u64, (u32, Trend)); 4] = [
            (&[0.0, 500.0, 550.0, 645.0], 0, (3, StillGaining)),
            (&[0.0, 500.0, 600.0, 480.0], 0, (2, LevelledOff)),
            (&[0.0, -80.0, -104.0], 9, (0, LevelledOff)),
            (&[0.0, 10.0, 70.0], 9, (2, StillGaining)),
        ];
        for (strengths, inherited_games, truth) in cases {
            let right = close(strengths, inherited_games).iter().filter(|&&it| it == truth).count();
            assert!(right >= 92, "{strengths:?}: {right}");
        }
        let displaced = close(&[0.0, -15.0, -15.0], 9).iter().filter(|(best, _)| *best > 0).count();
        assert!(displaced <= 2, "{displaced}");
    }
}
