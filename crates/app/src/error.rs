//! Why a job did not succeed.

use std::{fmt::Display, io, path::Path};

use outflank_cluster::ClusterError;
use outflank_store::Fault;

/// Why a job did not succeed. The kind says who can mend it, and the message names the cause.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// An argument, a config or an input file is wrong.
    #[error("{0}")]
    Input(String),
    /// Anything else, such as a full disk or an engine that crashed.
    #[error("{0}")]
    Other(String),
    /// The job's stop flag was raised. What it had done is saved.
    #[error("interrupted")]
    Interrupted,
    /// Whoever read the output has gone, as `head` does.
    #[error("the output was closed")]
    OutputClosed,
}

impl Error {
    /// An [`Error::Input`].
    pub fn input(message: impl Display) -> Self {
        Self::Input(message.to_string())
    }

    /// An [`Error::Other`].
    pub fn other(message: impl Display) -> Self {
        Self::Other(message.to_string())
    }

    /// An [`Error::Input`] about a file or a folder.
    pub fn file(path: &Path, problem: impl Display) -> Self {
        Self::input(format!("{}: {problem}", path.display()))
    }

    /// A failure to write to `what`, which is none if its reader has gone.
    pub fn writing(what: impl Display, error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::OutputClosed,
            _ => Self::other(format!("cannot write to {what}: {error}")),
        }
    }
}

impl From<outflank_store::Error> for Error {
    fn from(error: outflank_store::Error) -> Self {
        use io::ErrorKind::{
            AlreadyExists, InvalidFilename, IsADirectory, NotADirectory, NotFound,
        };
        let bad_path = [AlreadyExists, InvalidFilename, IsADirectory, NotADirectory, NotFound];
        match &error.fault {
            Fault::Write(cause) if !bad_path.contains(&cause.kind()) => Self::other(error),
            Fault::Displaced => Self::other(error),
            _ => Self::input(error),
        }
    }
}

impl From<outflank_trainer::ConfigError> for Error {
    fn from(error: outflank_trainer::ConfigError) -> Self {
        Self::input(error)
    }
}

impl From<ClusterError> for Error {
    fn from(error: ClusterError) -> Self {
        match error {
            ClusterError::Unreachable { .. } | ClusterError::Thread(_) => Self::other(error),
            _ => Self::input(error),
        }
    }
}

impl From<outflank_trainer::Error> for Error {
    fn from(error: outflank_trainer::Error) -> Self {
        use outflank_trainer::Error::{
            Diverged, Remote, SelfPlay, Source, Store, Threads, Unrecoverable,
        };
        match error {
            Store(error) => error.into(),
            Remote(error) => {
                error.downcast::<ClusterError>().map_or_else(Self::other, |it| (*it).into())
            }
            Source(error) => error.downcast::<Self>().map_or_else(Self::other, |it| *it),
            Diverged { .. } | SelfPlay { .. } | Threads(_) | Unrecoverable(_) => Self::other(error),
            _ => Self::input(error),
        }
    }
}
