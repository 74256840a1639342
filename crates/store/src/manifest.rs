use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

/// `run.json`: marks a folder as a run, and records under what conditions it was trained.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Manifest {
    /// The resolved config of the last start, as TOML.
    pub config: String,
    /// The first start, and each resume at which anything but the games differed from the last.
    /// A start is listed again whenever it gains one of its `other_machines`.
    pub starts: Vec<Start>,
}

/// One start of the trainer.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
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
}

impl Manifest {
    /// Each type of machine that has worked on the run. With more than one, it may not repeat.
    pub fn machines(&self) -> BTreeSet<String> {
        let others = self.starts.iter().flat_map(|start| start.other_machines.iter().cloned());
        self.starts.iter().map(Start::machine).chain(others).collect()
    }
}

impl Start {
    /// Its type of machine: all that a result may depend on, besides the config.
    pub fn machine(&self) -> String {
        let gpu = self.gpu.as_ref().map_or(String::new(), |gpu| format!(", {gpu}"));
        format!("{}, {}{gpu}, Outflank {}", self.cpu, self.simd, self.program_version)
    }
}
