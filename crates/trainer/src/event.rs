use outflank_stats::Accuracy;
use outflank_store::{RatingMetric, Status, TrainingMetric};

use crate::config::Change;

/// What a run tells its caller as it goes.
#[derive(Debug)]
pub enum Event<'a> {
    /// A file was damaged or missing. The run goes on without what was lost.
    Damage(&'a outflank_store::Error),
    /// The file system cannot lock the run, for this reason. A second trainer would not be refused,
    /// but would take the run over.
    Unlocked(&'a std::io::Error),
    /// The run has been opened.
    Started {
        /// Where it goes on from.
        status: &'a Status,
        /// The games that are stored, and will not be played again.
        stored_games: u64,
        /// How the config differs from the one that it had.
        changes: &'a [Change],
    },
    /// A generation has been learnt.
    Progress {
        /// The totals.
        status: &'a Status,
        /// The share of the budget that is spent, from 0 to 1.
        spent: f64,
    },
    /// A line of metrics has been written.
    Metrics(&'a TrainingMetric),
    /// A checkpoint has been rated.
    Rated(&'a RatingMetric),
    /// Games from this type of machine, which is not the trainer's, are about to be stored. The
    /// run has been marked as not repeatable.
    OtherMachine(&'a str),
    /// The network that the run starts from has been measured on the solved suite.
    FirstExam(Accuracy),
}
