//! Self-play on other machines, over NATS JetStream.
//!
//! A trainer with a [`Coordinator`] puts its jobs on a work queue and its weights in an object
//! store. [`work`] plays the jobs of every run on a server. Jobs are pure functions, so one that is
//! lost is played again, and a second copy of a game is dropped. `docs/cluster.md` describes the
//! streams and the messages.
//!
//! ```no_run
//! use outflank_cluster::{Server, WorkerOptions, work};
//!
//! let options = WorkerOptions::new(Server::parse("nats://127.0.0.1:4222")?);
//! work(&options, |event| eprintln!("{event:?}"))?;
//! # Ok::<(), outflank_cluster::ClusterError>(())
//! ```

mod coordinator;
mod error;
mod event;
mod link;
mod protocol;
mod server;
mod worker;

pub use coordinator::{ClusterOptions, Coordinator};
pub use error::ClusterError;
pub use event::{ClusterEvent, ServerEvent, WorkerEvent, WorkerStatus};
pub use server::{Login, Server};
pub use worker::{WorkerOptions, work};
