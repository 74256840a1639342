//! Choosing one checkpoint from each run, so that all have had the same training.

use std::fmt;

use indicatif::HumanCount;
use outflank_store::{Checkpoint, Manifest, Run, Status};
use outflank_trainer::{Config, config::Budget};
use serde::Serialize;

use crate::{Error, OnProgress, Progress};

/// How far from the common budget a checkpoint may be, as a share of it.
pub(super) const TOLERANCE: f64 = 0.1;

/// What is to be equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Measure {
    /// Self-play games.
    Games,
    /// Self-play simulations.
    Simulations,
    /// Running time.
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
}

/// A run, with the checkpoints that it can offer.
pub(super) struct Candidate {
    pub(super) group: String,
    pub(super) run: Run,
    pub(super) config: Config,
    pub(super) manifest: Manifest,
    finished: bool,
    /// Trained, kept, and at least one.
    checkpoints: Vec<Checkpoint>,
}

impl Candidate {
    pub(super) fn read(run: Run, group: &str) -> Result<Self, Error> {
        let (Status { finished, mut checkpoints, .. }, kept) = (run.status()?, run.checkpoints()?);
        checkpoints.retain(|checkpoint| checkpoint.games > 0 && kept.contains(&checkpoint.number));
        if checkpoints.is_empty() {
            return Err(Error::file(run.folder(), "it has no trained checkpoint yet"));
        }
        let (config, manifest) = (Config::of_run(&run)?, run.manifest_or_spare()?);
        Ok(Self { group: group.to_owned(), run, config, manifest, finished, checkpoints })
    }

    pub(super) fn is_timed(&self) -> bool {
        matches!(self.config.budget, Budget::Minutes(_))
    }

    fn last(&self) -> Checkpoint {
        self.checkpoints[self.checkpoints.len() - 1]
    }

    /// The checkpoint nearest to a budget, if it is near enough to be fair.
    fn at(&self, budget: CommonBudget) -> Result<Checkpoint, Error> {
        let CommonBudget { measure, amount } = budget;
        let distance = |checkpoint: &Checkpoint| (measure.of(checkpoint) - amount).abs();
        let nearest = self.checkpoints.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let nearest = *nearest.expect("there is at least one");
        if distance(&nearest) > TOLERANCE * amount {
            let own = CommonBudget { measure, amount: measure.of(&nearest) };
            let problem = format!(
                "the budgets differ: the shortest run ends at {budget}, and this one's nearest \
                 checkpoint is at {own}. Train every run to the same budget"
            );
            return Err(Error::file(self.run.folder(), problem));
        }
        Ok(nearest)
    }
}

/// The training at which runs are compared.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct CommonBudget {
    /// What is counted.
    pub measure: Measure,
    /// How much of it.
    pub amount: f64,
}

impl CommonBudget {
    /// The largest budget that all of `runs` have reached, and each one's checkpoint there.
    pub(super) fn of(
        runs: &[Candidate],
        by: Option<Measure>,
        on_progress: OnProgress,
    ) -> Result<(Self, Vec<Checkpoint>), Error> {
        let is_timed = runs.iter().all(Candidate::is_timed);
        let planned = if is_timed { Measure::Minutes } else { Measure::Games };
        let measure = by.unwrap_or(planned);
        let amount = runs.iter().map(|run| measure.of(&run.last())).fold(f64::INFINITY, f64::min);
        let budget = Self { measure, amount };

        let as_planned = measure == planned
            && runs.iter().all(|run| run.finished && run.config.budget == runs[0].config.budget);
        // Releases up to 0.2.0 let a budget be lowered after it was spent.
        let choose = |run: &Candidate| {
            let is_level = measure.of(&run.last()) <= (1.0 + TOLERANCE) * amount;
            if as_planned && is_level { Ok(run.last()) } else { run.at(budget) }
        };
        let checkpoints = runs.iter().map(choose).collect::<Result<Vec<_>, _>>()?;

        for (run, chosen) in runs.iter().zip(&checkpoints) {
            if !run.finished || chosen.number != run.last().number {
                on_progress(Progress::Warning(format!(
                    "{} is taken before its end, where its learning rates may not have fallen \
                     yet, which counts against it",
                    run.run.folder().display()
                )));
            }
        }
        Ok((budget, checkpoints))
    }
}

impl fmt::Display for CommonBudget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.measure {
            Measure::Games => write!(f, "{} games", HumanCount(self.amount as u64)),
            Measure::Simulations => write!(f, "{} simulations", HumanCount(self.amount as u64)),
            Measure::Minutes => write!(f, "{:.2} minutes", self.amount),
        }
    }
}
