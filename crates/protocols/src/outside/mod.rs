//! Other programs as players, over GTP or NBoard.
//!
//! A program is started by the first game that needs it and serves the games after it. It ends,
//! with every process that it started, when it fails, when its player is dropped, and when this
//! process ends in any way.

mod answer;
mod group;
mod gtp;
mod nboard;
mod process;
mod program;
mod quoting;

pub use answer::EngineError;
pub use gtp::GtpEngine;
pub use nboard::NBoardEngine;
pub use program::Program;
pub use quoting::CommandLineError;
