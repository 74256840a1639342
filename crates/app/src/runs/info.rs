//! One run or model in full.

use std::fmt;

use outflank_arena::Suite;
use outflank_infer::{Architecture, Network, Provenance};
use outflank_stats::{Accuracy, Figure};
use outflank_store::{Manifest, Run, Status};
use outflank_trainer::Config;
use serde::{Serialize, Serializer};
use serde_json::json;

use crate::Error;

/// What a model is.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename = "model")]
pub struct ModelInfo {
    /// Its name.
    pub model: String,
    /// Its kind and size.
    pub architecture: Architecture,
    /// The weights that learning sets.
    pub parameters: u64,
    /// The games that it has learnt from.
    pub games: u64,
    /// Whether games from a file are behind it.
    pub outside_games: bool,
}

impl ModelInfo {
    /// Describes a network.
    pub fn new(name: &str, network: &Network) -> Self {
        let (architecture, Provenance { games, outside_games, .. }) =
            (network.architecture(), network.provenance);
        let parameters = (architecture.table_len() + architecture.trained_len()) as u64;
        Self { model: name.to_owned(), architecture, parameters, games, outside_games }
    }
}

/// How far a run has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    /// It has budget left.
    Unfinished,
    /// It has spent its budget.
    Finished,
    /// It has finished, and cannot be extended.
    Pruned,
    /// Its records cannot be read.
    Unreadable,
}

impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// A run's records.
#[derive(Clone, Debug)]
pub struct RunInfo {
    /// Its totals and checkpoints.
    pub status: Status,
    /// Its origin, and the conditions of each start.
    pub manifest: Manifest,
    /// The settings of its last start.
    pub config: Config,
    /// Its network's kind and size.
    pub architecture: Architecture,
    /// The numbers of the checkpoints whose files are there.
    pub kept_checkpoints: Vec<u32>,
}

impl RunInfo {
    /// Fails unless its `run.json` and `status.json` are intact.
    pub fn read(run: &Run) -> Result<Self, Error> {
        let (status, manifest, config) = (run.status()?, run.manifest()?, Config::of_run(run)?);
        let (architecture, kept_checkpoints) = (config.architecture()?, run.checkpoints()?);
        Ok(Self { status, manifest, config, architecture, kept_checkpoints })
    }

    /// How far it has come.
    pub fn state(&self) -> State {
        match self.status {
            Status { pruned: true, .. } => State::Pruned,
            Status { finished: true, .. } => State::Finished,
            _ => State::Unfinished,
        }
    }
}

impl Serialize for RunInfo {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { status, manifest, config, kept_checkpoints, .. } = self;
        let mut document = json!(status);
        for (index, checkpoint) in status.checkpoints.iter().enumerate() {
            let entry = &mut document["checkpoints"][index];
            entry["doubling"] = json!(status.doubling(checkpoint));
            Figures(checkpoint.accuracy)
                .fields()
                .for_each(|(key, value)| entry[key] = json!(value));
        }
        for (key, value) in [
            ("kind", json!("run")),
            ("suite", json!(Suite::NAME)),
            ("trend", json!(status.trend())),
            ("kept_checkpoints", json!(kept_checkpoints)),
            ("starts", json!(manifest.starts)),
            ("history", json!(manifest.history())),
            ("machines", json!(manifest.machines())),
            ("repeatable", json!(manifest.is_repeatable())),
            ("config", json!(config)),
        ] {
            document[key] = value;
        }
        document.serialize(serializer)
    }
}

/// A checkpoint's figures on the solved suite, serialised as its [columns](Self::COLUMNS), which
/// are null if it has not been measured.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figures(pub Option<Accuracy>);

impl Figures {
    /// Its keys.
    pub const COLUMNS: &str = "disc_loss disc_loss_low disc_loss_high best_move_rate \
        best_move_rate_low best_move_rate_high value_error value_error_low value_error_high";

    fn fields(self) -> impl Iterator<Item = (&'static str, Option<f64>)> {
        let estimates = Figure::ALL.map(|figure| self.0.map(|accuracy| figure.of(accuracy)));
        let parts =
            estimates.map(|it| it.map_or([None; 3], |it| [it.value, it.low, it.high].map(Some)));
        Self::COLUMNS.split(' ').zip(parts.into_iter().flatten())
    }
}

impl Serialize for Figures {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.fields())
    }
}
