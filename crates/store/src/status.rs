use outflank_arena::stats::Elo;
use serde::{Deserialize, Serialize};

/// `status.json`: how far a run has got.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Status {
    /// The generations learnt from.
    pub generations: u64,
    /// The games in them.
    pub games: u64,
    /// The searched moves in those.
    pub positions: u64,
    /// The simulations of those searches.
    pub simulations: u64,
    /// The samples learnt from, counting each use.
    pub samples: u64,
    /// The running time, over all resumes.
    pub seconds: f64,
    /// Whether the budget is spent.
    pub finished: bool,
    /// Every checkpoint made, by number, whether or not its file has been kept.
    pub checkpoints: Vec<Checkpoint>,
    /// The number of the checkpoint with the highest rating.
    pub best: u32,
}

/// A numbered network. Number 0 is the one that the run started from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Checkpoint {
    /// Its number.
    pub number: u32,
    /// The games of this run that it has learnt from.
    pub games: u64,
    /// The self-play simulations of those games.
    pub simulations: u64,
    /// The running time when it was made.
    pub seconds: f64,
    /// Its lead over checkpoint 0, once it has been rated.
    pub rating: Option<Elo>,
}
