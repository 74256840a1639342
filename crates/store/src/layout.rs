//! The names of a run's files.

pub(crate) const MANIFEST: &str = "run.json";
pub(crate) const LOCK: &str = "lock";
pub(crate) const CONFIG: &str = "config.toml";
pub(crate) const STATUS: &str = "status.json";
pub(crate) const METRICS: &str = "metrics.jsonl";
pub(crate) const TEACHER: &str = "teacher.safetensors";

/// A subfolder of files that are named by numbers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Series {
    pub(crate) folder: &'static str,
    pub(crate) digits: usize,
    pub(crate) extension: &'static str,
}

/// By their first game.
pub(crate) const SHARDS: Series = Series { folder: "games", digits: 12, extension: "shard" };
/// By their number.
pub(crate) const CHECKPOINTS: Series =
    Series { folder: "checkpoints", digits: 4, extension: "safetensors" };
/// By the games that they have learnt from.
pub(crate) const SNAPSHOTS: Series =
    Series { folder: "snapshots", digits: 12, extension: "snapshot" };
/// By their first game. Only a run with sources has the folder.
pub(crate) const IMPORTS: Series = Series { folder: "imports", ..SHARDS };
pub(crate) const SERIES: [Series; 4] = [SHARDS, CHECKPOINTS, SNAPSHOTS, IMPORTS];
