//! The folder of a training run: its games, checkpoints, snapshots and metrics.
//!
//! A [`Run`] reads a folder, even while it is being trained in. A [`RunWriter`] is the one process
//! that may write to it. Every file appears whole or grows by checksummed pieces, so a crash at
//! any moment leaves a folder that can be resumed, and [`Run::verify`] can check every byte.
//! `docs/formats.md` describes the bytes.
//!
//! ```
//! use outflank_store::{Run, RunWriter};
//!
//! let folder = tempfile::tempdir()?;
//! let writer = RunWriter::open(folder.path())?;
//! assert!(RunWriter::open(folder.path()).is_err());
//!
//! let run = Run::open(folder.path())?;
//! assert_eq!(run.status()?.games, 0);
//! assert!(run.verify().problems.is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod codec;
mod disk;
mod error;
mod frame;
mod game;
mod game_log;
mod manifest;
mod metrics;
mod metrics_log;
mod model;
mod recovery;
mod retention;
mod run;
mod seal;
mod shard;
mod snapshot;
mod status;
mod stored_games;
mod tensorboard;
mod verify;
mod writer;

pub use disk::write_file;
pub use error::{Error, Fault};
pub use game::{InvalidGame, SelfPlayGame, Turn};
pub use game_log::GameLog;
pub use manifest::{Manifest, Start};
pub use metrics::{Metric, RatingMetric, TrainingMetric};
pub use metrics_log::MetricsLog;
pub use model::{Found, read_network, write_network};
pub use retention::SNAPSHOTS_KEPT;
pub use run::Run;
pub use shard::{SHARD_BYTES, stored_bytes};
pub use snapshot::{Progress, Snapshot, Tally};
pub use status::{Checkpoint, Saved, Status};
pub use verify::Report;
pub use writer::RunWriter;

/// The version of the run folder and of every file in it but the networks, which have their own.
const FORMAT_VERSION: u32 = 1;
