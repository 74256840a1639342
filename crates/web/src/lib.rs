//! A web page to watch training runs, browse their games and play their checkpoints.
//!
//! [`Runs`] names the folders to show, which are only ever read. A [`Server`] serves them live, and
//! [`Runs::report`] puts their charts in one HTML file. The page is built in, and needs no network.
//! `docs/watching.md` describes it and its routes.
//!
//! ```
//! use std::net::Ipv4Addr;
//!
//! use outflank_web::{Runs, Server};
//!
//! # let folder = tempfile::tempdir()?;
//! # outflank_store::RunWriter::open(folder.path())?;
//! let runs = Runs::open([&folder])?;
//! assert!(runs.report().html.starts_with("<!doctype html>"));
//!
//! let server = Server::bind(runs, (Ipv4Addr::LOCALHOST, 0).into())?;
//! println!("{}", server.url());
//! std::thread::spawn(|| server.run());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod curves;
mod duel;
mod game_file;
mod groups;
mod guard;
mod job_queue;
mod limits;
mod models;
mod overview;
mod page;
mod positions;
mod refusal;
mod report;
mod routes;
mod runs;
mod search;
mod selfplay;
mod server;
mod upload;

pub use report::Report;
pub use runs::Runs;
pub use server::Server;
