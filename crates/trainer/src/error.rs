use std::path::PathBuf;

use crate::{ConfigError, config::Change};

/// Why training could not start or go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file of the run could not be read or written.
    #[error(transparent)]
    Store(#[from] outflank_store::Error),
    /// The run's stored config could not be read.
    #[error(transparent)]
    Config(#[from] ConfigError),
    /// The config differs from the run's in keys that cannot change.
    #[error("{}: a run cannot go on with these changes: {}; undo them, or train in a new folder",
        folder.display(), changes.iter().map(Change::to_string).collect::<Vec<_>>().join(", "))]
    Changed {
        /// The run.
        folder: PathBuf,
        /// The changes that it cannot take.
        changes: Vec<Change>,
    },
    /// The network to start from does not have the config's size.
    #[error("the network to start from has rows of {found}, but network.width is {wanted}")]
    InitialWidth {
        /// The network's width.
        found: usize,
        /// The config's.
        wanted: usize,
    },
    /// A network to start from was given for a run that started from another.
    #[error("{}: this run started from another network; train in a new folder", .0.display())]
    InitialDiffers(PathBuf),
    /// No snapshot is intact, and the games to learn again from are gone.
    #[error("{}: no snapshot is intact and the first games are gone, so the run cannot go on; \
        start a new one from its best checkpoint with --init", .0.display())]
    Unrecoverable(PathBuf),
    /// Learning has blown up.
    #[error(
        "the loss is no longer a finite number after {games} games; the last snapshot is \
        intact: lower learning.head_rate and learning.table_rate, and run again"
    )]
    Diverged {
        /// The games that had been learnt from.
        games: u64,
    },
    /// The system would not start the threads.
    #[error("cannot start the threads: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
}

/// Why the loop ends early.
pub(crate) enum Halt {
    /// It was asked to.
    Stopped,
    Failed(Error),
}

impl<E: Into<Error>> From<E> for Halt {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}
