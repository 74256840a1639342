use std::{ops::Range, path::PathBuf};

use outflank_infer::Architecture;
use outflank_store::Source;

use crate::{Bytes, ConfigError, config::Change};

/// Why training could not start or go on.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A file of the run could not be read or written.
    #[error(transparent)]
    Store(#[from] outflank_store::Error),
    /// The run's stored config could not be read.
    #[error(transparent)]
    Config(#[from] ConfigError),
    /// The config differs from the run's in keys that cannot change.
    #[error("{}: a run cannot go on with these changes: {}; undo them, or train in a new folder",
        folder.display(), list(changes))]
    Changed {
        /// The run.
        folder: PathBuf,
        /// The changes that it cannot take.
        changes: Vec<Change>,
    },
    /// The config differs from the run's, which has no training left to apply the changes to.
    #[error("{}: this run has spent its budget, so nothing would be trained with these changes: \
        {}; give a larger budget too, or train in a new folder", folder.display(), list(changes))]
    Spent {
        /// The run.
        folder: PathBuf,
        /// The changes.
        changes: Vec<Change>,
    },
    /// A run that has not finished was given a budget that it has already passed.
    #[error("{}: this run has already passed that budget, with {games} games in {minutes:.2} \
        minutes: give a larger one, or a budget of {games} games to end it now", folder.display())]
    Overspent {
        /// The run.
        folder: PathBuf,
        /// The games that it has learnt from.
        games: u64,
        /// Its running time.
        minutes: f64,
    },
    /// A network of another shape has no games by which to tell how long to distil it.
    #[error(
        "the network to start from has another shape than the config's, and has learnt from no \
        games: to distil it all the same, set distillation.games"
    )]
    UntrainedTeacher,
    /// The device cannot run the config's kind of network.
    #[error("a {0} runs only on the CPU: other devices need network.kind=resnet")]
    Device(Architecture),
    /// A network to start from was given for a run that started from another.
    #[error("{}: this run started from another network; resume it without one, or train in a \
        new folder", .0.display())]
    InitialDiffers(PathBuf),
    /// Sources were given for a run that began with others, or with none.
    #[error("{}: this run began with {}; resume it without sources, or train in a new folder",
        folder.display(), names(recorded))]
    SourcesDiffer {
        /// The run.
        folder: PathBuf,
        /// Its own.
        recorded: Vec<Source>,
    },
    /// A source no longer has the games that the run took from it.
    #[error("{}: {name} has changed since this run took its games; resume it without sources, \
        since it has its own copy, or train in a new folder", folder.display())]
    SourceChanged {
        /// The run.
        folder: PathBuf,
        /// The source.
        name: String,
    },
    /// A source could not be read.
    #[error(transparent)]
    Source(Box<dyn std::error::Error + Send + Sync>),
    /// The run needs its copy of its sources' games or of its teacher, and that is lost.
    #[error("{file}; resume with the {original} that the run began from, to restore it")]
    CopyLost {
        /// What is wrong with the copy.
        file: outflank_store::Error,
        /// What it was made from: `sources` or `model`.
        original: &'static str,
    },
    /// The run would not fit in this machine's memory.
    #[error(
        "this run needs up to {needed} of memory, and the machine has {available}: lower \
        replay.window_games, generation.games, learning.batch_size, the size of the \
        network or the budget"
    )]
    Memory {
        /// What it would take.
        needed: Bytes,
        /// What there is.
        available: Bytes,
    },
    /// The run would not fit on its disk.
    #[error("{}: this run needs up to {needed} more of the disk, and {free} are free: make room, \
        or set storage.keep_games or storage.keep_checkpoints to keep less", folder.display())]
    Disk {
        /// The run.
        folder: PathBuf,
        /// What it would take beyond what it has.
        needed: Bytes,
        /// What there is.
        free: Bytes,
    },
    /// No snapshot is intact, and the games to learn again from are gone.
    #[error("{}: no snapshot is intact and the first games are gone, so the run cannot go on; \
        start a new one with this run as its initial model", .0.display())]
    Unrecoverable(PathBuf),
    /// The run would be extended, and what that needs has been deleted.
    #[error("{}: this run has been pruned, so it cannot be extended; start a new one with this \
        run as its initial model", .0.display())]
    Pruned(PathBuf),
    /// Learning has blown up.
    #[error(
        "{}: learning has diverged after {games} games: the loss is not finite, or a weight is \
        huge. The checkpoints and the state at {saved_games} games are intact. Lower \
        learning.dense_rate and learning.table_rate, and resume",
        folder.display()
    )]
    Diverged {
        /// The run.
        folder: PathBuf,
        /// The games that had been learnt from.
        games: u64,
        /// The games from which a resume goes on.
        saved_games: u64,
    },
    /// The remote workers cannot be used.
    #[error(transparent)]
    Remote(Box<dyn std::error::Error + Send + Sync>),
    /// There is no folder for a run that is only measured.
    #[error("cannot make a temporary folder: {0}")]
    Scratch(std::io::Error),
    /// The system would not start the threads.
    #[error("cannot start the threads: {0}")]
    Threads(String),
    /// Self-play has panicked. The folder is as a kill would have left it.
    #[error("self-play has failed in games {} to {}: {cause}", games.start, games.end - 1)]
    SelfPlay {
        /// The games that were being played.
        games: Range<u64>,
        /// The panic's message.
        cause: String,
    },
}

fn list(changes: &[Change]) -> String {
    Vec::from_iter(changes.iter().map(Change::to_string)).join(", ")
}

fn names(sources: &[Source]) -> String {
    let names = Vec::from_iter(sources.iter().map(|source| &*source.name)).join(", ");
    if sources.is_empty() {
        "no source of games".to_owned()
    } else {
        format!("the games of {names}")
    }
}

/// Why the loop ends early.
pub(crate) enum Halt {
    /// It was asked to.
    Stopped,
    /// Learning has blown up.
    Diverged,
    Failed(Error),
}

impl<E: Into<Error>> From<E> for Halt {
    fn from(error: E) -> Self {
        Self::Failed(error.into())
    }
}
