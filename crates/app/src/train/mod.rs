//! Training: one run, or one for each of several seeds and of a sweep's values.
//!
//! ```
//! use outflank_app::train::{Budget, Training};
//!
//! let folder = tempfile::tempdir()?;
//! let (run, budget) = (Some(folder.path().into()), Some(Budget::Games(64)));
//! let runs = Training { run, budget, ..Training::new("smoke") }.train(|_task, _event| {})?;
//! assert_eq!(runs[0].status.games, 64);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod folder;
mod job;
mod sources;
mod sweep;

pub use job::{Event, SweepPart, Task, Trained, Training};
pub use outflank_trainer::{Device, config::Budget};
