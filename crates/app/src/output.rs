//! The one way in which a job writes a user's file.
//!
//! A file is never taken over: not one of a run's own, not an input of the job, not a saved match,
//! and not one that another process is adding to.

mod appender;
mod guard;
mod replacer;

pub(crate) use appender::GameAppender;
pub(crate) use guard::{check_name_for_games, resume_file};
pub use replacer::{OutputFile, write_file};
