use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::{History, Origin, Parent, RunId, SettingChange, shareable_name};

/// The keys, and tables of keys, that change no game and no weight.
const NEUTRAL_KEYS: [&str; 5] =
    ["threads", "generation.job_games", "selfplay.batch_games", "rating.", "storage."];

/// `run.json`: marks a folder as a run, and records under what conditions it was trained.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    /// The run's id, unless 0.1.0 began it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub run_id: Option<RunId>,
    /// How it began, unless 0.1.0 began it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub origin: Option<Origin>,
    /// The resolved config of the last start, as TOML.
    pub config: String,
    /// The first start, and each resume at which anything but the games differed from the last.
    /// A start is listed again whenever it gains one of its `other_machines`.
    pub starts: Vec<Start>,
}

/// One start of the trainer.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Start {
    /// The games that had been learnt from.
    pub games: u64,
    /// Outflank's version.
    pub program_version: String,
    /// The processor's name.
    pub cpu: String,
    /// The instruction set in use.
    pub simd: String,
    /// The GPU in use, if any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gpu: Option<String>,
    /// The threads in use.
    pub threads: usize,
    /// The settings that differed from the start before, as `key: old -> new`.
    pub changes: Vec<String>,
    /// The types of machine, besides its own, on which workers have played stored games.
    #[serde(default)]
    pub other_machines: BTreeSet<String>,
    /// Whether its budget was in minutes. Release 0.1.0 did not record it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub timed: Option<bool>,
    /// Whether it went on without games that were lost with a damaged file.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub lost_games: bool,
}

impl Manifest {
    /// Its run's history.
    pub fn history(&self) -> History {
        let parse = |games, text: &str| {
            let (key, values) = text.split_once(": ")?;
            let (old, new) = values.split_once(" -> ")?;
            let [key, old, new] = [key, old, new].map(str::to_owned);
            Some(SettingChange { games, key, old, new })
        };
        let changes = (self.starts.iter())
            .flat_map(|start| start.changes.iter().filter_map(|text| parse(start.games, text)))
            .filter(|change| !NEUTRAL_KEYS.iter().any(|key| change.key.starts_with(key)));
        let origin = self.origin.clone().unwrap_or_default();
        let (known, outside_games) = (self.origin.is_some(), origin.has_outside_games());
        let Origin { mut parent, sources, .. } = origin;
        // Release 0.2.0 stored the whole path.
        if let Some(Parent { model: Some(model), .. }) = &mut parent {
            *model = shareable_name(model).to_owned();
        }
        History { known, parent, sources, outside_games, changes: changes.collect() }
    }

    /// Each type of machine that has worked on the run. With more than one, it may not repeat.
    pub fn machines(&self) -> BTreeSet<String> {
        let others = self.starts.iter().flat_map(|start| start.other_machines.iter().cloned());
        self.starts.iter().map(Start::machine).chain(others).collect()
    }

    /// Whether the same commands would give the same bytes again: the run has always had a budget
    /// in games, one type of machine and no GPU, and has lost no games.
    pub fn is_repeatable(&self) -> bool {
        // A run of 0.1.0 shows a budget in minutes only in its config, or in a change to that.
        let shows_minutes = || {
            self.config.lines().any(|line| line.starts_with("minutes = "))
                || self.history().changes.iter().any(|change| change.key == "budget.minutes")
        };
        let varies = |start: &Start| {
            start.timed.unwrap_or_else(shows_minutes) || start.gpu.is_some() || start.lost_games
        };
        self.machines().len() <= 1 && !self.starts.iter().any(varies)
    }
}

impl Start {
    /// Its type of machine: all that a result may depend on, besides the config.
    pub fn machine(&self) -> String {
        let gpu = self.gpu.as_ref().map_or(String::new(), |gpu| format!(", {gpu}"));
        format!("{}, {}{gpu}, Outflank {}", self.cpu, self.simd, self.program_version)
    }
}
