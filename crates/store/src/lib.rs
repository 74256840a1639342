//! The folder of a training run: its games, checkpoints, snapshots and metrics.
//!
//! A [`Run`] reads a folder, even while it is being trained in. A [`RunWriter`] is the one process
//! that may write to it. Every file appears whole or grows by checksummed frames, so a crash at
//! any moment leaves a folder that can be resumed. `docs/formats.md` describes the bytes.
//!
//! ```
//! use outflank_store::{Run, RunWriter};
//!
//! let folder = tempfile::tempdir()?;
//! let writer = RunWriter::open(folder.path())?;
//! assert!(RunWriter::open(folder.path()).is_err());
//! assert_eq!(Run::open(folder.path())?.status()?.games, 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod codec;
mod disk;
mod error;
mod frame;
mod game;
mod manifest;
mod metrics;
mod run;
mod shards;
mod snapshot;
mod status;
mod writer;

pub use error::{Error, Fault};
pub use game::{InvalidGame, SelfPlayGame, Turn};
pub use manifest::{Manifest, Start};
pub use metrics::{Metric, MetricsLog, RatingMetric, TrainingMetric};
pub use run::{Run, read_network};
pub use shards::{GameLog, StoredGames};
pub use snapshot::{Progress, Snapshot, Tally};
pub use status::{Checkpoint, Status};
pub use writer::{RunWriter, write_network};

/// The version of the run folder and of every file in it but the networks, which have their own.
const FORMAT_VERSION: u32 = 1;
