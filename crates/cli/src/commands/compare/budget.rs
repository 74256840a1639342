//! Choosing one checkpoint from each run, so that all have had the same training.

use outflank_app::Error;
use outflank_store::{Checkpoint, History, Run, Status};
use outflank_trainer::{Config, config::Budget};
use serde::Serialize;

use crate::output::{count, note};

/// How far from the common budget a checkpoint may be, as a share of it.
pub const TOLERANCE: f64 = 0.1;

/// What is to be equal.
#[derive(Clone, Copy, PartialEq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Measure {
    Games,
    Simulations,
    Minutes,
}

impl Measure {
    fn of(self, checkpoint: &Checkpoint) -> f64 {
        match self {
            Self::Games => checkpoint.games as f64,
            Self::Simulations => checkpoint.simulations as f64,
            Self::Minutes => checkpoint.seconds / 60.0,
        }
    }

    pub fn text(self, amount: f64) -> String {
        match self {
            Self::Games => format!("{} games", count(amount as u64)),
            Self::Simulations => format!("{} simulations", count(amount as u64)),
            Self::Minutes => format!("{amount:.2} minutes"),
        }
    }
}

/// A run, with the checkpoints that it can offer.
pub struct ComparedRun {
    pub run: Run,
    pub config: Config,
    pub history: History,
    finished: bool,
    /// Trained, kept, and at least one.
    checkpoints: Vec<Checkpoint>,
}

impl ComparedRun {
    pub fn read(run: Run) -> Result<Self, Error> {
        let (Status { finished, mut checkpoints, .. }, kept) = (run.status()?, run.checkpoints()?);
        checkpoints.retain(|checkpoint| checkpoint.games > 0 && kept.contains(&checkpoint.number));
        if checkpoints.is_empty() {
            return Err(Error::file(run.folder(), "it has no trained checkpoint yet"));
        }
        let (config, history) = (Config::of_run(&run)?, run.manifest_or_spare()?.history());
        Ok(Self { run, config, history, finished, checkpoints })
    }

    fn last(&self) -> Checkpoint {
        self.checkpoints[self.checkpoints.len() - 1]
    }

    /// The checkpoint nearest to `amount`, if it is near enough to be fair.
    fn at(&self, measure: Measure, amount: f64) -> Result<Checkpoint, Error> {
        let distance = |checkpoint: &Checkpoint| (measure.of(checkpoint) - amount).abs();
        let nearest = self.checkpoints.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let nearest = *nearest.expect("there is at least one");
        if distance(&nearest) > TOLERANCE * amount {
            let problem = format!(
                "the budgets differ: the shortest run ends at {}, and this one's nearest \
                 checkpoint is at {}. Train every run to the same budget",
                measure.text(amount),
                measure.text(measure.of(&nearest)),
            );
            return Err(Error::file(self.run.folder(), problem));
        }
        Ok(nearest)
    }
}

/// The budget at which runs are compared, and each one's checkpoint there.
pub struct CommonBudget {
    pub measure: Measure,
    pub amount: f64,
    pub checkpoints: Vec<Checkpoint>,
}

impl CommonBudget {
    /// The largest budget that all of `runs` have reached.
    pub fn of(runs: &[ComparedRun], by: Option<Measure>) -> Result<Self, Error> {
        let is_timed = runs.iter().all(|run| matches!(run.config.budget, Budget::Minutes(_)));
        let planned = if is_timed { Measure::Minutes } else { Measure::Games };
        let measure = by.unwrap_or(planned);
        let amount = runs.iter().map(|run| measure.of(&run.last())).fold(f64::INFINITY, f64::min);

        let as_planned = measure == planned
            && runs.iter().all(|run| run.finished && run.config.budget == runs[0].config.budget);
        // A budget that was lowered afterwards says nothing of how far the run went.
        let choose = |run: &ComparedRun| {
            let is_level = measure.of(&run.last()) <= (1.0 + TOLERANCE) * amount;
            if as_planned && is_level { Ok(run.last()) } else { run.at(measure, amount) }
        };
        let checkpoints = runs.iter().map(choose).collect::<Result<Vec<_>, _>>()?;

        for (run, chosen) in runs.iter().zip(&checkpoints) {
            if !run.finished || chosen.number != run.last().number {
                note!(
                    "warning: {} is taken before its end, where its learning rates may not have \
                     fallen yet, which counts against it",
                    run.run.folder().display()
                );
            }
        }
        Ok(Self { measure, amount, checkpoints })
    }
}
