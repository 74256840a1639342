use std::ops::Range;

use outflank_stats::{Accuracy, Elo};
use serde::{Deserialize, Serialize};

use crate::RunId;

/// `status.json`: how far a run has got.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Status {
    /// The run's id, unless 0.1.0 began it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub run_id: Option<RunId>,
    /// The generations learnt from.
    pub generations: u64,
    /// The games in them.
    pub games: u64,
    /// The games of other runs that checkpoint 0 had learnt from.
    #[serde(default)]
    pub inherited_games: u64,
    /// The searched moves in the run's own games.
    pub positions: u64,
    /// The simulations of those searches.
    pub simulations: u64,
    /// The samples learnt from, counting each use.
    pub samples: u64,
    /// The running time, over all resumes.
    pub seconds: f64,
    /// Whether the budget is spent.
    pub finished: bool,
    /// Whether its games and snapshots have been deleted, so that it cannot be extended.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub pruned: bool,
    /// What was left of a budget in minutes, if the last rating took less time than was kept for it.
    #[serde(default)]
    pub unspent_seconds: f64,
    /// Every checkpoint made, by number, whether or not its file has been kept.
    pub checkpoints: Vec<Checkpoint>,
    /// The number of the strongest checkpoint, as far as the matches can tell.
    pub best: u32,
    /// What was on the disk at the last snapshot.
    pub saved: Saved,
}

/// What was on the disk when a snapshot was taken. It tells a file that was cut or lost from one
/// that a crash left unfinished, or that retention dropped.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Saved {
    /// The games that the snapshot has learnt from, which name it. None before the first.
    pub snapshot: Option<u64>,
    /// The numbers of the stored games that retention must keep.
    pub games: Range<u64>,
    /// The lines of `metrics.jsonl`.
    pub metrics_lines: u64,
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
    /// Its lead over the checkpoint before. The first matches are so lopsided that every `rating`
    /// has a wide interval, which this does not share.
    pub gain: Option<Elo>,
    /// Its gain over the last doubling of games. [`Status::doubling`] also knows older runs'.
    pub doubling: Option<Doubling>,
    /// Its lead over the latest rated checkpoint. A long run has this for only some.
    pub over_latest: Option<Elo>,
    /// How far it is from perfect play in the solved suite, once it has been measured.
    #[serde(flatten)]
    pub accuracy: Option<Accuracy>,
    /// The CRC-32 of its whole file.
    pub crc32: u32,
    /// Whether retention must keep its file.
    pub kept: bool,
}

/// What a checkpoint has gained since the run had half as many games.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Doubling {
    /// The checkpoint that is nearest to half.
    pub from: u32,
    /// The lead over that one.
    #[serde(flatten)]
    pub gain: Elo,
}

impl Status {
    /// Lists the checkpoint of these totals, whose file has this checksum.
    pub fn add_checkpoint(&mut self, crc32: u32) -> &mut Checkpoint {
        let Self { games, simulations, seconds, .. } = *self;
        self.checkpoints.push_mut(Checkpoint {
            number: self.checkpoints.len() as u32,
            games,
            simulations,
            seconds,
            rating: None,
            gain: None,
            doubling: None,
            over_latest: None,
            accuracy: None,
            crc32,
            kept: true,
        })
    }
}
