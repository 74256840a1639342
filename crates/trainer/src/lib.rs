//! Outflank's training loop: play, store, learn, publish, rate.
//!
//! A run is a pure function of its [`Config`]. Each game draws from a random stream of its own,
//! each generation is played by a network that the config names, and the learner adds its
//! gradients in a fixed order. So with a budget in games, the result has the same bytes on any
//! number of threads, and after any number of stops.
//!
//! ```
//! use outflank_trainer::{ConfigBuilder, TrainOptions, train};
//!
//! let config = ConfigBuilder::load("smoke")?.set("budget.games=64")?.build()?;
//! let folder = tempfile::tempdir()?;
//! let status = train(&config, folder.path(), TrainOptions::default(), |_event| {})?;
//! assert_eq!(status.games, 64);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bench;
mod bytes;
mod checkpoints;
pub mod config;
mod deadline;
mod error;
mod event;
mod identity;
mod learning;
mod machine;
mod needs;
mod options;
mod plan;
mod prelude;
mod recorder;
mod replay;
mod schedule;
mod selfplay;
mod start;
mod stream;
mod targets;
mod trainer;
mod value_targets;

pub use bench::{Scaling, Speeds, bench};
pub use bytes::Bytes;
pub use config::{Config, ConfigBuilder, ConfigError};
pub use error::Error;
pub use event::Event;
pub use machine::{cpu_name, machine_memory, this_machine};
pub use needs::{Needs, SIMULATION_MEMORY};
pub use options::TrainOptions;
pub use outflank_net::{Device, DeviceError};
pub use plan::{Plan, plan};
pub use prelude::Sources;
pub use selfplay::{Job, Played, Remote, Workers};
pub use start::train;
pub use value_targets::value_targets;
