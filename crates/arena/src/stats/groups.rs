//! Whether one way of training beats another, given a few runs of each.

use super::{Elo, Ratings, student::t_95};

/// The lead of one group of players over another.
///
/// Two runs that differ only in their seed differ in strength, and no number of games removes
/// that. So there are two intervals, for two questions.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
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
    /// The ratings should come from a [round robin](crate::round_robin). In a sparser schedule,
    /// neighbours share errors that the spread within a group does not show.
    pub fn new(ratings: &Ratings, groups: [&[usize]; 2]) -> Self {
        let these_players = ratings.contrast(groups[0], groups[1]);
        let samples = groups.map(|group| Sample::new(ratings, group));
        let over_seeds = samples[0].zip(samples[1]).map(|(first, second)| {
            let of_games = these_players.high - these_players.elo;
            Elo::around(these_players.elo, welch_radius([first, second]).max(of_games))
        });
        let spread = samples.map(|sample| sample.map(|sample| sample.variance.sqrt()));
        let open = |lead| ratings.opened(lead, groups[0], groups[1]);
        Self { these_players: open(these_players), over_seeds: over_seeds.map(open), spread }
    }
}

/// The ratings of a group. They vary by both the seeds and the luck of the games.
#[derive(Clone, Copy)]
struct Sample {
    size: f64,
    variance: f64,
}

impl Sample {
    fn new(ratings: &Ratings, group: &[usize]) -> Option<Self> {
        let squares = group.iter().map(|&player| ratings.contrast(&[player], group).elo.powi(2));
        let size = group.len() as f64;
        (group.len() > 1).then(|| Self { size, variance: squares.sum::<f64>() / (size - 1.0) })
    }

    fn variance_of_mean(self) -> f64 {
        self.variance / self.size
    }
}

fn welch_radius(samples: [Sample; 2]) -> f64 {
    let variance: f64 = samples.iter().map(|sample| sample.variance_of_mean()).sum();
    if variance == 0.0 {
        return 0.0;
    }
    let share =
        |sample: &Sample| (sample.variance_of_mean() / variance).powi(2) / (sample.size - 1.0);
    t_95(1.0 / samples.iter().map(share).sum::<f64>()) * variance.sqrt()
}
