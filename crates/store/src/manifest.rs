use serde::{Deserialize, Serialize};

/// `run.json`: marks a folder as a run, and records under what conditions it was trained.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    /// The resolved config of the last start, as TOML.
    pub config: String,
    /// The first start, and each resume at which anything but the games differed from the last.
    pub starts: Vec<Start>,
}

/// One start of the trainer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Start {
    /// The games that had been learnt from.
    pub games: u64,
    /// Outflank's version.
    pub program_version: String,
    /// The processor's name.
    pub cpu: String,
    /// The instruction set in use.
    pub simd: String,
    /// The threads in use.
    pub threads: usize,
    /// The settings that differed from the start before, as `key: old -> new`.
    pub changes: Vec<String>,
}
