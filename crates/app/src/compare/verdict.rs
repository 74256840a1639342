//! How one variant stands against the baseline.

use std::fmt;

use outflank_arena::{Difference, Mark, Suite};
use outflank_stats::{Comparison, Confidence, Elo, Figure, Ratings};
use serde::{Serialize, Serializer};
use serde_json::json;

use super::{
    budget::Measure,
    training::{SettingDifference, Training},
};

/// What is known of all runs, each list in their order.
pub(super) struct Evidence<'a> {
    pub(super) trainings: Vec<Training<'a>>,
    pub(super) ratings: Ratings,
    pub(super) marks: Vec<Vec<Mark>>,
    pub(super) confidence: Confidence,
    pub(super) measure: Measure,
    pub(super) baseline: &'a str,
}

impl Evidence<'_> {
    pub(super) fn members(&self, group: &str) -> Vec<usize> {
        (0..self.trainings.len())
            .filter(|&run| self.trainings[run].candidate.group == group)
            .collect()
    }
}

/// How one variant stands against the baseline.
#[derive(Clone, Debug)]
pub struct Verdict {
    /// The variant's name.
    pub group: String,
    /// The baseline's.
    pub baseline: String,
    /// What the interval over seeds says.
    pub conclusion: Conclusion,
    /// The variant's lead.
    pub lead: Comparison,
    /// Between the first runs of the two groups.
    pub differences: Vec<SettingDifference>,
    /// The variant's figures in the solved suite less the baseline's, as in [`Figure::ALL`].
    pub suite: [Difference; 3],
}

/// What a comparison says of a variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conclusion {
    /// Further runs of it would be stronger than the baseline's.
    Stronger,
    /// They would be weaker.
    Weaker,
    /// The interval holds zero.
    Unsettled,
    /// A group has only one network.
    TooFewSeeds,
    /// The two groups hold the same networks.
    Identical,
}

impl Verdict {
    pub(super) fn new(group: &str, evidence: &Evidence) -> Self {
        let Evidence { trainings, ratings, marks, confidence, measure, baseline } = evidence;
        let [own, others] = [group, baseline].map(|group| evidence.members(group));
        let mut lead = Comparison::new(ratings, [&own, &others], *confidence);
        let [own_marks, other_marks] = [&own, &others].map(|runs| &marks[runs[0]..][..runs.len()]);
        let difference = |figure| Difference::new(figure, [own_marks, other_marks], *confidence);
        let mut suite = Figure::ALL.map(|it| difference(it).expect("a search gives values"));

        let has_twin =
            |&run: &usize| others.iter().any(|&it| trainings[run].is_twin(&trainings[it]));
        let conclusion = match lead.over_seeds {
            _ if own.len() == others.len() && own.iter().all(has_twin) => {
                lead.over_seeds = None;
                suite.iter_mut().for_each(|figure| figure.over_seeds = None);
                Conclusion::Identical
            }
            Some(Elo { low, .. }) if low > 0.0 => Conclusion::Stronger,
            Some(Elo { high, .. }) if high < 0.0 => Conclusion::Weaker,
            Some(_) => Conclusion::Unsettled,
            None => Conclusion::TooFewSeeds,
        };
        let differences = trainings[own[0]].differences(&trainings[others[0]], *measure);
        Self {
            group: group.to_owned(),
            baseline: (*baseline).to_owned(),
            conclusion,
            lead,
            differences,
            suite,
        }
    }

    /// The conclusion for scripts.
    pub(super) fn word(&self) -> &'static str {
        match self.conclusion {
            Conclusion::Stronger => "stronger",
            Conclusion::Weaker => "weaker",
            _ => "inconclusive",
        }
    }
}

/// The conclusion as a sentence.
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let why = match self.conclusion {
            Conclusion::Stronger | Conclusion::Weaker => {
                return write!(f, "{} is {} than {}.", self.group, self.word(), self.baseline);
            }
            Conclusion::Unsettled => "these runs do not settle which is stronger",
            Conclusion::TooFewSeeds => {
                "it takes two seeds a side to tell a setting from a lucky seed"
            }
            Conclusion::Identical => "both groups hold the same networks, byte for byte",
        };
        write!(f, "Inconclusive: {why}.")
    }
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut suite = json!({ "name": Suite::NAME });
        for (figure, Difference { means, paired, over_seeds }) in Figure::ALL.iter().zip(self.suite)
        {
            suite[figure.key()] = json!({
                "a": means[0],
                "b": means[1],
                "difference": paired.value,
                "low": paired.low,
                "high": paired.high,
                "over_seeds": over_seeds.map(|ends| json!({ "low": ends.low, "high": ends.high })),
            });
        }
        let Comparison { these_players, over_seeds, spread } = self.lead;
        let document = json!({
            "group": self.group,
            "verdict": self.word(),
            "elo": these_players.elo,
            "elo_low": over_seeds.map(|elo| elo.low),
            "elo_high": over_seeds.map(|elo| elo.high),
            "these_runs": { "elo_low": these_players.low, "elo_high": these_players.high },
            "spread": spread,
            "differences": self.differences,
            "suite": suite,
        });
        document.serialize(serializer)
    }
}
