use std::{
    io,
    path::{Path, PathBuf},
};

use outflank_infer::FileError;

/// A file or folder, and what is wrong with it.
#[derive(Debug, thiserror::Error)]
#[error("{}: {fault}", path.display())]
pub struct Error {
    /// The file or folder.
    pub path: PathBuf,
    /// What is wrong.
    pub fault: Fault,
}

/// What is wrong with a file or folder.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    /// The system refused to read it.
    #[error("cannot read it: {0}")]
    Read(io::Error),
    /// The system refused to write it.
    #[error("cannot write it: {0}")]
    Write(io::Error),
    /// Its bytes are not those that were written.
    #[error("it is damaged: {0}")]
    Damaged(String),
    /// The run's status lists it, and it is not there.
    #[error("it is missing")]
    Missing,
    /// It was written by a later release.
    #[error("it has format version {0}, which this Outflank is too old to read: upgrade")]
    Newer(u32),
    /// It should be a network, and is not.
    #[error(transparent)]
    Network(FileError),
    /// It should be a run, and is not.
    #[error("it is not a training run: it has no run.json")]
    NotARun,
    /// A new run was asked for where other files are.
    #[error("it holds files that are not a training run: choose an empty or new folder")]
    Occupied,
    /// Another trainer holds the run.
    #[error("another trainer is using this run")]
    Locked,
    /// The folder is no longer the one that the trainer took.
    #[error(
        "this run's folder has been moved, deleted or taken by another trainer, so training has \
        stopped without writing to it"
    )]
    Displaced,
    /// It was copied in from another run.
    #[error("it belongs to another run: move it away, and put this run's own file back if you can")]
    Foreign,
    /// It is from an earlier state of the run than other files are.
    #[error(
        "it is older than the run's other files, as when a backup is copied over a newer run: \
        restore the backup into an empty folder"
    )]
    Outdated,
    /// The run would be pruned, and has not spent its budget.
    #[error("this run has not finished, and could not go on once it is pruned")]
    Unfinished,
    /// The run has no such checkpoint.
    #[error("it has no checkpoint {wanted}; it has {}", list(kept))]
    NoCheckpoint {
        /// The number asked for.
        wanted: u32,
        /// The numbers there are.
        kept: Vec<u32>,
    },
}

fn list(numbers: &[u32]) -> String {
    match numbers {
        [] => "none yet".to_owned(),
        _ => numbers.iter().map(u32::to_string).collect::<Vec<_>>().join(", "),
    }
}

/// Every release reads all versions of a format, up to the `newest` that it writes.
pub(crate) fn check_version(version: u32, newest: u32) -> Result<u32, Fault> {
    match version {
        0 => Err(Fault::damaged("there is no format version 0")),
        _ if version <= newest => Ok(version),
        newer => Err(Fault::Newer(newer)),
    }
}

impl Fault {
    pub(crate) fn damaged(how: impl ToString) -> Self {
        Self::Damaged(how.to_string())
    }

    pub(crate) fn at(self, path: &Path) -> Error {
        Error { path: path.to_owned(), fault: self }
    }
}

impl Error {
    /// Whether the file's content is at fault, and not the system or the release.
    pub fn is_damage(&self) -> bool {
        match &self.fault {
            Fault::Network(error) => !matches!(error, FileError::Newer(_)),
            fault => matches!(fault, Fault::Damaged(_)),
        }
    }

    /// Whether the file is not there.
    pub fn is_missing(&self) -> bool {
        match &self.fault {
            Fault::Read(error) => error.kind() == io::ErrorKind::NotFound,
            fault => matches!(fault, Fault::Missing | Fault::NoCheckpoint { .. }),
        }
    }

    /// Whether a write found no room.
    pub(crate) fn is_disk_full(&self) -> bool {
        use io::ErrorKind::{QuotaExceeded, StorageFull};
        matches!(&self.fault, Fault::Write(error) if [StorageFull, QuotaExceeded].contains(&error.kind()))
    }

    /// Whether the content is gone for good, so that it is right to fall back on something else.
    /// After any other error, a second try or a later release may yet read it.
    pub fn is_loss(&self) -> bool {
        self.is_damage() || self.is_missing()
    }
}
