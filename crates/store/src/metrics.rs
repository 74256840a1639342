use std::collections::BTreeMap;

use outflank_stats::Accuracy;
use serde::{Deserialize, Serialize};

use crate::{Checkpoint, Doubling, Status};

/// A line of `metrics.jsonl`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Metric {
    /// Self-play and learning.
    Training(TrainingMetric),
    /// A checkpoint's rating.
    Rating(RatingMetric),
    /// Stands for a line that was damaged.
    Lost,
}

/// The run's totals, and means over the generations since the line before.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TrainingMetric {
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
    /// The root mean square error of the margin, in discs.
    pub margin_error: f64,
    /// The policy's cross-entropy.
    pub policy_loss: f64,
    /// The cross-entropy of win, draw and loss.
    pub wdl_loss: f64,
    /// The share of the configured learning rates in use.
    pub rate_share: f64,
    /// The games in the replay window.
    pub window_games: u64,
    /// The share of distinct positions, up to symmetry, in the latest generation's first 100 games.
    pub variety: f64,
}

impl TrainingMetric {
    /// A line with a run's totals, and nothing else yet.
    pub fn new(status: &Status) -> Self {
        let Status { generations, games, positions, simulations, samples, seconds, .. } = *status;
        Self { generations, games, positions, simulations, samples, seconds, ..Self::default() }
    }
}

/// A checkpoint's lead over checkpoint 0 when it was first rated, and its other measures.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RatingMetric {
    /// Its number.
    pub checkpoint: u32,
    /// The games that it has learnt from.
    pub games: u64,
    /// Their simulations.
    pub simulations: u64,
    /// The running time when it was made.
    pub seconds: f64,
    /// The lead.
    pub elo: f64,
    /// The lower end of its 95% interval.
    pub elo_low: f64,
    /// The upper end.
    pub elo_high: f64,
    /// Its lead over the checkpoint before.
    pub gain: f64,
    /// The lower end of that lead's 95% interval.
    pub gain_low: f64,
    /// The upper end.
    pub gain_high: f64,
    /// Its gain over the last doubling of games, if a checkpoint was made about halfway.
    pub doubling: Option<Doubling>,
    /// How far it is from perfect play in the solved suite.
    #[serde(flatten)]
    pub accuracy: Option<Accuracy>,
    /// The games that it played to be rated.
    pub rating_games: u64,
    /// The best checkpoint so far.
    pub best: u32,
    /// Its score, from 0 to 1, in a short match against each of some baselines.
    pub baselines: BTreeMap<String, f64>,
}

impl RatingMetric {
    /// A line with a checkpoint's own figures, if it has been rated.
    pub fn new(checkpoint: Checkpoint) -> Option<Self> {
        let (rating, gain) = checkpoint.rating.zip(checkpoint.gain)?;
        Some(Self {
            checkpoint: checkpoint.number,
            games: checkpoint.games,
            simulations: checkpoint.simulations,
            seconds: checkpoint.seconds,
            elo: rating.elo,
            elo_low: rating.low,
            elo_high: rating.high,
            gain: gain.elo,
            gain_low: gain.low,
            gain_high: gain.high,
            doubling: checkpoint.doubling,
            accuracy: checkpoint.accuracy,
            ..Self::default()
        })
    }
}
