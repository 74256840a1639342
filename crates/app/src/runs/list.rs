//! Many runs, with a row for each.

use outflank_store::{Run, Trend};
use outflank_trainer::config::Budget;
use serde::Serialize;

use super::{Figures, Lineage, RunInfo, State};
use crate::{OnProgress, Progress};

/// A run in a list.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RunRow {
    /// Its folder.
    pub run: String,
    /// How far it has come.
    pub state: State,
    /// What it takes on the disk.
    pub bytes: u64,
    /// None if it is unreadable.
    #[serde(flatten)]
    pub facts: Option<RunFacts>,
}

/// What a run's records say, in short.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RunFacts {
    /// Its network's kind and size.
    pub network: String,
    /// Its seed.
    pub seed: u64,
    /// Its budget, if that is in games.
    pub budget_games: Option<u64>,
    /// Its budget, if that is in minutes.
    pub budget_minutes: Option<f64>,
    /// Whether the same commands would give the same bytes.
    pub repeatable: bool,
    /// The games learnt from.
    pub games: u64,
    /// Their simulations.
    pub simulations: u64,
    /// The running time.
    pub seconds: f64,
    /// The best checkpoint's number.
    pub best: u32,
    /// Its figures.
    #[serde(flatten)]
    pub figures: Figures,
    /// Where the run came from.
    #[serde(flatten)]
    pub lineage: Lineage,
    /// Whether it is still gaining.
    pub trend: Trend,
}

impl RunRow {
    /// Its keys, as the columns of a table.
    pub const COLUMNS: [&str; 4] = [
        "run state bytes network seed budget_games budget_minutes repeatable games simulations \
        seconds best",
        Figures::COLUMNS,
        Lineage::COLUMNS,
        "trend",
    ];
}

/// A run that cannot be read gets a warning, and still has its row.
pub fn list(runs: &[Run], progress: OnProgress) -> Vec<RunRow> {
    let row = |run: &Run| {
        let warn = |error| progress(Progress::Warning(format!("{error}")));
        let info = RunInfo::read(run).map_err(warn).ok();
        RunRow {
            run: run.folder().display().to_string(),
            state: info.as_ref().map_or(State::Unreadable, RunInfo::state),
            bytes: run.size(),
            facts: info.map(facts),
        }
    };
    runs.iter().map(row).collect()
}

fn facts(RunInfo { status, manifest, config, architecture, .. }: RunInfo) -> RunFacts {
    let (budget_games, budget_minutes) = match config.budget {
        Budget::Games(games) => (Some(games), None),
        Budget::Minutes(minutes) => (None, Some(minutes)),
    };
    RunFacts {
        network: architecture.to_string(),
        seed: config.seed,
        budget_games,
        budget_minutes,
        repeatable: manifest.is_repeatable(),
        games: status.games,
        simulations: status.simulations,
        seconds: status.seconds,
        best: status.best,
        figures: Figures(
            status.checkpoints.get(status.best as usize).and_then(|best| best.accuracy),
        ),
        lineage: Lineage(manifest.history()),
        trend: status.trend(),
    }
}
