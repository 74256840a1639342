//! Comparing players that have taken the same exam.

use outflank_stats::{Confidence, Estimate, Figure, Moments, welch_radius};

use super::Mark;

/// What one position adds to a figure.
fn term(figure: Figure, mark: Mark) -> Option<f64> {
    match figure {
        Figure::DiscLoss => Some(mark.discs_lost.into()),
        Figure::BestMoveRate => Some((mark.discs_lost == 0).into()),
        Figure::ValueError => mark.value_error,
    }
}

/// A figure of one group of players, less that of another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difference {
    /// Each group's mean.
    pub means: [f64; 2],
    /// For these very players. It is taken position by position, so that how hard each position is
    /// cancels out.
    pub paired: Estimate,
    /// For more players made in the same two ways: Welch's interval over the players' figures, and
    /// never narrower than the other. It takes two players in each group.
    pub over_seeds: Option<Estimate>,
}

impl Difference {
    /// Compares two groups, given each player's [marks](crate::Exam::marks) in the same exam. There
    /// is no difference if a group is empty, or no position has the figure for every player.
    pub fn new(figure: Figure, groups: [&[Vec<Mark>]; 2], confidence: Confidence) -> Option<Self> {
        let of_group = |group: &[Vec<Mark>], position: usize| {
            let values = group.iter().map(|marks| term(figure, *marks.get(position)?));
            Some(values.sum::<Option<f64>>()? / group.len() as f64)
        };
        let positions = groups[0].first()?.len().min(groups[1].first()?.len());
        let gap = |position| Some(of_group(groups[0], position)? - of_group(groups[1], position)?);
        let gaps: Moments = (0..positions).filter_map(gap).collect();

        let of_player = |marks: &Vec<Mark>| {
            marks.iter().filter_map(|&mark| term(figure, mark)).collect::<Moments>().mean()
        };
        let players: [Moments; 2] = groups.map(|group| group.iter().map(of_player).collect());
        let paired = gaps.estimate(confidence);
        let widened = |radius: f64| Estimate::around(paired.value, radius.max(paired.radius()));
        let over_seeds = welch_radius(players, confidence).map(widened);
        (gaps.count > 0.0).then(|| Self { means: players.map(Moments::mean), paired, over_seeds })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Positions differ widely, and a player loses `extra` discs more in every other one.
    fn player(extra: u32) -> Vec<Mark> {
        let mark = |n: u32| Mark { discs_lost: n % 25 * 2 + n % 2 * extra, value_error: None };
        (0..100).map(mark).collect()
    }

    #[test]
    fn pairing_cancels_the_positions_and_seeds_widen_the_interval() {
        let usual = Confidence::default();
        let one = Difference::new(Figure::DiscLoss, [&[player(2)], &[player(0)]], usual).unwrap();
        assert_eq!((one.means, one.paired.value, one.over_seeds), ([25.0, 24.0], 1.0, None));
        assert!((one.paired.radius() - 0.2).abs() < 0.01);

        let groups = [[player(0), player(8)], [player(0), player(4)]];
        let two = Difference::new(Figure::DiscLoss, [&groups[0], &groups[1]], usual).unwrap();
        assert_eq!(two.paired, one.paired);
        assert!(two.over_seeds.unwrap().low < 0.0);
        assert_eq!(Difference::new(Figure::ValueError, [&groups[0], &groups[1]], usual), None);
    }
}
