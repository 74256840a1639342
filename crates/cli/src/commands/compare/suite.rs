//! How two groups differ in the solved suite.

use outflank_app::Error;
use outflank_arena::{Difference, Exam, Mark, Suite};
use outflank_stats::{Confidence, Estimate, Figure};
use serde_json::{Value, json};

use super::{
    budget::{CommonBudget, ComparedRun},
    groups::BASELINE,
};
use crate::{accuracy, output::say};

/// Each run's marks at the common budget.
pub fn marks(
    runs: &[ComparedRun],
    budget: &CommonBudget,
    exam: &Exam,
) -> Result<Vec<Vec<Mark>>, Error> {
    let mut marks = Vec::new();
    for (ComparedRun { run, .. }, checkpoint) in runs.iter().zip(&budget.checkpoints) {
        let player = accuracy::examinee(run, checkpoint.number)?;
        // A network's search makes no illegal move, so only a signal ends its exam early.
        marks.push(exam.marks(&player).or(Err(Error::Interrupted))?);
    }
    Ok(marks)
}

/// A variant less the baseline, for each of [`Figure::ALL`].
pub struct SuiteDifferences([Difference; 3]);

impl SuiteDifferences {
    pub fn new(groups: [&[Vec<Mark>]; 2], confidence: Confidence) -> Self {
        let difference = |figure| Difference::new(figure, groups, confidence);
        Self(Figure::ALL.map(|figure| difference(figure).expect("a search gives values")))
    }

    pub fn document(&self) -> Value {
        let mut document = json!({ "name": Suite::NAME });
        for (figure, difference) in Figure::ALL.into_iter().zip(self.0) {
            let Difference { means, paired, over_seeds, .. } = difference;
            document[figure.key()] = json!({
                "a": means[0],
                "b": means[1],
                "difference": paired.value,
                "low": paired.low,
                "high": paired.high,
                "over_seeds": over_seeds.map(|ends| json!({ "low": ends.low, "high": ends.high })),
            });
        }
        document
    }

    pub fn print(&self, variant: char, confidence: Confidence) -> Result<(), Error> {
        let [paired, over_seeds] = ["paired", "over seeds"].map(|it| format!("{confidence} {it}"));
        let (name, gap) = (Suite::NAME, format!("{variant} less {BASELINE}"));
        say!("\n{name:<12} {variant:>6} {BASELINE:>6} {gap:>9} {paired:>16} {over_seeds:>16}")?;
        for (figure, difference) in Figure::ALL.into_iter().zip(self.0) {
            let signed = |value| accuracy::number(figure, value, true);
            let ends = |of: Estimate| format!("{} to {}", signed(of.low), signed(of.high));
            let [a, b] = difference.means.map(|mean| accuracy::number(figure, mean, false));
            let (gap, paired) = (signed(difference.paired.value), ends(difference.paired));
            let over_seeds = difference.over_seeds.map_or("-".to_owned(), ends);
            let name = accuracy::name(figure);
            say!("{name:<12} {a:>6} {b:>6} {gap:>9} {paired:>16} {over_seeds:>16}")?;
        }
        Ok(())
    }
}
