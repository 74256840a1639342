//! Where a run stands: what training ends with, and `info` repeats.

use std::path::Path;

use outflank_stats::{Accuracy, Elo};
use outflank_store::{Metric, Run, Status, Trend};
use outflank_trainer::Config;

use super::Health;

/// How good a run's best checkpoint is, and whether the run is still gaining.
#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    /// The best checkpoint's number.
    pub best: u32,
    /// Whether that is the model which the run began from, though it has trained.
    pub best_is_parent: bool,
    /// Its figures on the solved suite, if it has been measured.
    pub accuracy: Option<Accuracy>,
    /// The games at both ends of the last doubling, and what it gained.
    pub doubling: Option<([u64; 2], Elo)>,
    /// What that says.
    pub trend: Trend,
    /// What has gone wrong.
    pub warnings: Vec<String>,
}

impl Standing {
    /// That of the run in a folder, which has this status and config.
    pub fn of(folder: &Path, status: &Status, config: &Config) -> Self {
        let mut health = Health::after(status);
        // Damage to the metrics is for `verify` to report.
        for line in Run::open(folder).and_then(|run| run.metrics()).unwrap_or_default() {
            if let Metric::Training(line) = line {
                health.margin_error = line.margin_error;
            }
        }
        let mut warnings = Vec::from_iter(health.warning(config));
        let last = status.checkpoints.last().filter(|_| status.finished);
        if last.is_some_and(|last| last.number == 0) {
            warnings.push(
                "the budget ended before the first generation had been learnt from: raise it, or \
                lower generation.games"
                    .to_owned(),
            );
        }
        if let Some(last) = last.filter(|last| last.rating.is_none()) {
            warnings.push(format!(
                "time ran out before checkpoint {} was rated: a larger budget rates it, and \
                {}@latest names it",
                last.number,
                folder.display()
            ));
        }
        let doubling = status.last_doubling().and_then(|(latest, doubling)| {
            let from = status.checkpoints.get(doubling.from as usize)?;
            Some(([from.games, latest.games], doubling.gain))
        });
        Self {
            best: status.best,
            best_is_parent: status.best == 0 && status.inherited_games > 0 && status.games > 0,
            accuracy: status.checkpoints.get(status.best as usize).and_then(|best| best.accuracy),
            doubling,
            trend: status.trend(),
            warnings,
        }
    }
}
