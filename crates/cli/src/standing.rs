//! Where a run stands: what `train` ends with, and `info` repeats.

use outflank_app::Error;
use outflank_arena::Suite;
use outflank_store::{Metric, Run, Status};
use outflank_trainer::Config;

use crate::{
    accuracy,
    health::{self, Health},
    output::{count, lead_text, note, say},
};

/// Prints how near the best checkpoint is to perfect play, and whether the run is still gaining.
pub fn print(run: &Run, status: &Status, config: &Config) -> Result<(), Error> {
    let best = status.checkpoints.get(status.best as usize);
    match best.and_then(|best| best.accuracy) {
        Some(all) => say!("On the suite {}: {}.", Suite::NAME, accuracy::summary(all))?,
        None if status.best == 0 => {}
        None => {
            say!("It has not been measured on the solved suite: `outflank rate RUN` does that.")?
        }
    }
    let latest = status.checkpoints.iter().rfind(|checkpoint| checkpoint.rating.is_some());
    if let Some((latest, doubling)) = latest.and_then(|one| Some((one, status.doubling(one)?))) {
        let from = count(status.checkpoints[doubling.from as usize].games);
        let (to, gain) = (count(latest.games), lead_text(doubling.gain));
        say!("The last doubling of games, from {from} to {to}, gained {gain} Elo.")?;
    }
    warn(run, status, config);
    Ok(())
}

fn warn(run: &Run, status: &Status, config: &Config) {
    let mut health = Health::after(status);
    // Damage to the metrics is for `verify` to report.
    for line in run.metrics().unwrap_or_default() {
        if let Metric::Training(line) = line {
            health.margin_error = line.margin_error;
        }
    }
    if let Some(symptom) = health.symptom() {
        note!("{}", health::warning(&symptom, config));
    }
    if status.finished && status.games == 0 {
        note!(
            "warning: the budget ended before the first generation had been learnt from: raise it, \
             or lower generation.games"
        );
    }
}
