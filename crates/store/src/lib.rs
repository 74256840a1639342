//! The folder of a training run: its games, checkpoints, snapshots and metrics.
//!
//! A [`Run`] reads a folder, even while it is being trained in. Every file appears whole or grows
//! by checksummed pieces, so a crash at any moment leaves a folder that can be resumed, and
//! [`Run::verify`] can check every byte. `docs/formats.md` describes the bytes.
//!
//! ```
//! use outflank_store::Run;
//!
//! # let folder = tempfile::tempdir()?;
//! # let folder = folder.path();
//! # let writer = outflank_store::RunWriter::open(folder)?;
//! # assert!(outflank_store::RunWriter::open(folder).is_err());
//! let run = Run::open(folder)?;
//! assert_eq!(run.status()?.games, 0);
//! for stored in run.games(0..10)? {
//!     let (number, game) = stored?;
//!     println!("game {number} took {} simulations", game.simulations());
//! }
//! assert!(run.verify().problems.is_empty());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod backfill;
mod claim;
mod codec;
mod disk;
mod error;
mod foreign;
mod frame;
mod game;
mod game_log;
mod history;
mod id;
mod imports;
mod layout;
mod leads;
mod manifest;
mod metrics;
mod metrics_log;
mod model;
mod ownership;
mod prune;
mod recovery;
mod retention;
mod run;
mod seal;
mod shard;
mod shell;
mod snapshot;
mod source;
mod status;
mod stored_games;
mod teacher;
mod tensorboard;
mod verify;
mod writer;

pub use error::{Error, Fault};
pub use game::{InvalidGame, SelfPlayGame, Turn};
pub use game_log::GameLog;
pub use history::{
    ConfigSource, Distillation, History, Origin, Parent, ParentRun, SettingChange, Source,
    path_crc32, shareable_name,
};
pub use id::RunId;
pub use imports::IMPORT_FILE_GAMES;
pub use leads::Trend;
pub use manifest::{Manifest, Start};
pub use metrics::{Metric, RatingMetric, TrainingMetric};
pub use metrics_log::MetricsLog;
pub use model::{Found, read_network};
pub use ownership::owning_run;
pub use prune::{Files, Pruning};
pub use retention::SNAPSHOTS_KEPT;
pub use run::Run;
pub use shard::{SHARD_BYTES, stored_bytes};
pub use shell::shell_word;
pub use snapshot::{LearnerState, LossSums, Progress, RatingMatch, Snapshot};
pub use status::{Checkpoint, Doubling, Saved, Status};
pub use verify::Report;
pub use writer::RunWriter;
