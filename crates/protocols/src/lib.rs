//! The two protocols of Reversi programs, GTP and NBoard, from both ends.
//!
//! A [`GtpEngine`] or an [`NBoardEngine`] is another [`Program`] as a player. A [`GtpServer`] or an
//! [`NBoardServer`] offers any player to other programs.

mod gtp_server;
mod lines;
mod nboard_server;
mod outside;

pub use gtp_server::GtpServer;
pub use nboard_server::NBoardServer;
pub use outside::{CommandLineError, EngineError, GtpEngine, NBoardEngine, Program};
