//! How one variant stands against the baseline.

use outflank_app::Error;
use outflank_arena::Mark;
use outflank_stats::{Comparison, Confidence, Elo, Ratings};
use serde_json::{Value, json};

use super::{
    groups::{BASELINE, Group},
    suite::SuiteDifferences,
    training::{SettingDifference, Training},
};
use crate::output::{elo_text, interval_text, say};

/// What is known of all runs, each list in their order.
pub struct Evidence<'a> {
    pub trainings: Vec<Training<'a>>,
    pub ratings: Ratings,
    pub marks: Vec<Vec<Mark>>,
    /// That of each interval, so that those of all variants hold together 95% of the time.
    pub confidence: Confidence,
}

pub struct Verdict {
    pub variant: char,
    /// Between the first runs of the two groups.
    pub differences: Vec<SettingDifference>,
    comparison: Comparison,
    suite: SuiteDifferences,
    confidence: Confidence,
}

impl Verdict {
    pub fn new(variant: &Group, baseline: &Group, evidence: &Evidence) -> Self {
        let Evidence { trainings, ratings, marks, confidence } = evidence;
        let groups = [variant, baseline].map(|group| group.runs.clone());
        let [own, others] = groups.clone().map(Vec::from_iter);
        Self {
            variant: variant.name,
            differences: trainings[own[0]].differences(&trainings[others[0]]),
            comparison: Comparison::new(ratings, [&own, &others], *confidence),
            suite: SuiteDifferences::new(groups.map(|runs| &marks[runs]), *confidence),
            confidence: *confidence,
        }
    }

    /// A word for scripts, and a sentence for people.
    fn conclusion(&self) -> (&'static str, String) {
        let clear = |word| (word, format!("{} is {word} than {BASELINE}.", self.variant));
        let unclear = |why| ("inconclusive", format!("Inconclusive: {why}."));
        match self.comparison.over_seeds {
            Some(Elo { low, .. }) if low > 0.0 => clear("stronger"),
            Some(Elo { high, .. }) if high < 0.0 => clear("weaker"),
            Some(_) => unclear("these runs do not settle which is stronger"),
            None => unclear("it takes two seeds a side to tell a setting from a lucky seed"),
        }
    }

    pub fn document(&self) -> Value {
        let Comparison { these_players, over_seeds, spread, .. } = self.comparison;
        json!({
            "group": self.variant,
            "verdict": self.conclusion().0,
            "elo": these_players.elo,
            "elo_low": over_seeds.map(|elo| elo.low),
            "elo_high": over_seeds.map(|elo| elo.high),
            "these_runs": { "elo_low": these_players.low, "elo_high": these_players.high },
            "spread": spread,
            "differences": self.differences,
            "suite": self.suite.document(),
        })
    }

    pub fn print(&self) -> Result<(), Error> {
        let Self { variant, confidence, .. } = self;
        self.suite.print(*variant, *confidence)?;
        let Comparison { these_players, over_seeds, .. } = self.comparison;
        let line = |label: String, text: String| say!("{label:<26} {text}");
        say!("")?;
        line(format!("{variant} less {BASELINE}"), elo_text(these_players.elo) + " Elo")?;
        line(format!("{confidence} for these very runs"), interval_text(these_players))?;
        if let Some(over_seeds) = over_seeds {
            line(format!("{confidence} over seeds"), interval_text(over_seeds))?;
        }
        line("Verdict".to_owned(), self.conclusion().1)
    }
}
