//! Whether one way of training beats another, given a few runs of each.

use crate::{
    Confidence, Elo, Ratings,
    mean::{Moments, welch_radius},
};

/// The lead of one group of players over another.
///
/// Two runs that differ only in their seed differ in strength, and no number of games removes
/// that. So there are two intervals, for two questions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Comparison {
    /// How much stronger are these very players? Only the luck of the games is allowed for.
    pub these_players: Elo,
    /// How much stronger would more players made in the same two ways be? This is Welch's
    /// interval over the players' ratings, and never narrower than the other. It takes two
    /// players in each group.
    pub over_seeds: Option<Elo>,
    /// The standard deviation of the ratings in each group that has two players or more.
    pub spread: [Option<f64>; 2],
}

impl Comparison {
    /// Compares two groups of rated players, given by their numbers. Neither may be empty.
    ///
    /// The ratings should come from a round robin. In a sparser schedule,
    /// neighbours share errors that the spread within a group does not show.
    pub fn new(ratings: &Ratings, groups: [&[usize]; 2], confidence: Confidence) -> Self {
        let Elo { elo, high, .. } = ratings.contrast(groups[0], groups[1]);
        let of_games = (high - elo) * confidence.widening();
        let these_players = Elo::around(elo, of_games);
        // They vary by both the seeds and the luck of the games.
        let samples: [Moments; 2] = groups
            .map(|group| group.iter().map(|&one| ratings.contrast(&[one], group).elo).collect());
        let over_seeds = welch_radius(samples, confidence)
            .map(|of_seeds| Elo::around(elo, of_seeds.max(of_games)));
        let spread = samples.map(|sample| sample.variance().map(f64::sqrt));
        let open = |lead| ratings.opened(lead, groups[0], groups[1]);
        Self { these_players: open(these_players), over_seeds: over_seeds.map(open), spread }
    }
}
