//! Numbered checkpoints: when they are made, how they rate, and which are kept. None of it affects
//! training.

mod fit;
mod opponents;
mod rating;

use std::{sync::Arc, time::Instant};

use outflank_arena::{Quality, Stop, Suite};
use outflank_infer::Network;
use outflank_mcts::{Effort, PlayerSettings, SearchPlayer};
use outflank_net::Device;
use outflank_store::{Checkpoint, RatingMatch, RatingMetric, Status};

pub(crate) use self::opponents::{MOST_OTHERS_KEPT, NEWEST_KEPT};
use self::{
    opponents::milestones,
    rating::{Fixtures, Rating},
};
use crate::Config;

/// The matches between a run's checkpoints, which the status lists.
pub(crate) struct Checkpoints<'a> {
    config: &'a Config,
    device: Device,
    pub(crate) matches: Vec<RatingMatch>,
    /// The seconds that a simulation took in the fastest exam, which self-play disturbed least.
    pace: Option<f64>,
}

pub(crate) fn newest(status: &Status) -> Checkpoint {
    *status.checkpoints.last().expect("a run starts with a checkpoint")
}

impl<'a> Checkpoints<'a> {
    pub(crate) fn new(config: &'a Config, matches: Vec<RatingMatch>, device: Device) -> Self {
        Self { config, device, matches, pace: None }
    }

    pub(crate) fn is_due(&self, status: &Status) -> bool {
        status.games >= self.config.checkpoint_after(newest(status).games)
    }

    /// Marks those that need not be kept: never the first, the best, the newest, or any that has
    /// yet to be played.
    pub(crate) fn release_old(&self, status: &mut Status) {
        let (keep, all) = (self.config.storage.keep_checkpoints, &status.checkpoints);
        if keep > 0 {
            let to_play = milestones(all).chain(milestones(&all[..all.len() - 1]));
            let needed: Vec<u32> = to_play.chain([0, status.best]).collect();
            let old = status.checkpoints.iter_mut().rev().skip(keep.max(NEWEST_KEPT) as usize);
            old.for_each(|point| point.kept &= needed.contains(&point.number));
        }
    }

    /// Measures the newest checkpoint, which has this network, on the solved suite, unless `stop`
    /// goes up first.
    pub(crate) fn examine(&mut self, network: Arc<Network>, status: &mut Status, stop: &Stop) {
        let Some(newest) = status.checkpoints.last_mut().filter(|one| one.accuracy.is_none())
        else {
            return;
        };
        let evaluator = self.device.evaluator(network);
        let settings = PlayerSettings::new(Effort::Simulations(Suite::SIMULATIONS));
        let mut exam = Suite::built_in().exam();
        (exam.threads, exam.stop) = (rayon::current_num_threads(), stop.clone());

        let (started, mut positions) = (Instant::now(), 0);
        let quality =
            exam.run(&|| SearchPlayer::new(evaluator.clone(), settings), |_| positions += 1);
        let pace = started.elapsed().as_secs_f64() / exam_simulations(positions.max(1));
        self.pace = Some(self.pace.map_or(pace, |fastest| fastest.min(pace)));
        newest.accuracy = quality.ok().and_then(Quality::accuracy);
    }

    /// About how many seconds it would take to examine and rate a checkpoint that was made now.
    pub(crate) fn rating_seconds(&self, status: &Status) -> f64 {
        let of_training = status.seconds / status.simulations as f64;
        // A run's own pace has learning in it, which takes about half the time.
        let pace = self.pace.or((status.simulations > 0).then_some(of_training / 2.0));
        let matches =
            Fixtures::new(self.config, &status.checkpoints, status).simulations(self.config);
        pace.unwrap_or(0.0) * (exam_simulations(Suite::built_in().problems().len()) + matches)
    }

    /// The matches of the newest checkpoint, which has this network.
    pub(crate) fn begin_rating(&self, network: Arc<Network>, status: &Status) -> Rating<'a> {
        Rating::new(self.config, network, self.device.clone(), status)
    }

    /// Rates all checkpoints anew once the newest has played its matches, and chooses the best.
    pub(crate) fn conclude(&self, rating: Rating, status: &mut Status) -> RatingMetric {
        let mut metric = fit::rate_all(&self.matches, status);
        metric.baselines = rating.baselines;
        metric
    }
}

/// The root of each search counts as one.
fn exam_simulations(positions: usize) -> f64 {
    positions as f64 * f64::from(Suite::SIMULATIONS + 1)
}
