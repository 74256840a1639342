//! Numbered checkpoints: when they are made, how they rate, and which are kept. None of it affects
//! training.

mod choice;
mod exam;
mod fit;
mod fixtures;
mod opponents;
mod rating;

use std::sync::Arc;

use outflank_arena::{Stop, Suite};
use outflank_infer::Network;
use outflank_net::Device;
use outflank_store::{RatingMatch, RatingMetric, Status};

pub(crate) use self::opponents::{MOST_OPPONENTS, MOST_OTHERS_KEPT, NEWEST_KEPT, newest};
use self::{
    choice::Contenders,
    exam::{Examiner, exam_simulations},
    fixtures::{FEWEST_PAIRS, Fixtures, work},
    opponents::{halfway, is_spared},
    rating::{BASELINES, Rating},
};
use crate::{Config, error::Halt, recorder::RunRecorder};

/// The matches between a run's checkpoints, which the status lists.
pub(crate) struct Checkpoints<'a> {
    config: &'a Config,
    device: Device,
    pub(crate) matches: Vec<RatingMatch>,
    examiner: Examiner,
}

impl<'a> Checkpoints<'a> {
    pub(crate) fn new(config: &'a Config, matches: Vec<RatingMatch>, device: Device) -> Self {
        Self { config, device, matches, examiner: Examiner::default() }
    }

    pub(crate) fn is_due(&self, status: &Status) -> bool {
        status.games >= self.config.checkpoint_after(newest(status).games)
    }

    /// Marks those that need not be kept.
    pub(crate) fn release_old(&self, status: &mut Status) {
        for number in 0..status.checkpoints.len() {
            status.checkpoints[number].kept = is_spared(self.config, status, number as u32);
        }
    }

    /// Measures the newest checkpoint, which has this network, on the solved suite, unless `stop`
    /// goes up first.
    pub(crate) fn examine(&mut self, network: Arc<Network>, status: &mut Status, stop: &Stop) {
        self.examiner.examine(&self.device.evaluator(network), status, stop);
    }

    /// About how many seconds it would take to end the run with a checkpoint that was made now.
    pub(crate) fn rating_seconds(&self, status: &Status) -> f64 {
        let work = work(status.games, status.simulations);
        let of_training = status.seconds / work as f64;
        // A run's own pace has learning in it, which takes about half the time.
        let pace = self.examiner.pace.or((work > 0).then_some(of_training / 2.0));
        let fixtures = Fixtures::new(self.config, &status.checkpoints, status);
        let matches = fixtures.simulations(self.config, BASELINES.len());
        pace.unwrap_or(0.0) * (exam_simulations(Suite::built_in().problems().len()) + matches)
    }

    /// What the newest checkpoint has to play: its own matches unless it has been rated, and the
    /// closing matches if it `is_last`.
    pub(crate) fn begin_rating(
        &self,
        network: impl FnOnce() -> Network,
        status: &Status,
        is_last: bool,
    ) -> Rating<'a> {
        let is_new = newest(status).rating.is_none();
        let network = is_new.then(|| self.device.evaluator(network().into()));
        Rating::new(self.config, self.device.clone(), network, status, is_last)
    }

    /// Takes a rating's next step.
    pub(crate) fn play_slice(
        &mut self,
        rating: &mut Rating,
        recorder: &mut RunRecorder,
        stop: &Stop,
    ) -> Result<(), Halt> {
        rating.play_slice(&mut self.matches, &mut self.examiner, recorder, stop)
    }

    /// Rates all checkpoints anew, and chooses the best. Returns a line of metrics if this is the
    /// newest one's first rating. If time ran out before it had played, it is left unrated, and
    /// only random weights give way to it.
    pub(crate) fn conclude(&self, rating: Rating, status: &mut Status) -> Option<RatingMetric> {
        let before = newest(status);
        let own = self.matches.iter().filter(|one| one.first == before.number as usize);
        let pairs: u32 = own.map(RatingMatch::pairs).sum();
        if pairs < FEWEST_PAIRS && !rating.is_over() {
            if status.best == 0 && status.inherited_games == 0 {
                status.best = before.number;
            }
            return None;
        }
        fit::rate_all(&self.matches, status, halfway(self.config, status));
        if pairs > 0 {
            status.best = Contenders::new(&self.matches, status).best();
        }
        let mut metric = RatingMetric::new(newest(status)).filter(|_| before.rating.is_none())?;
        (metric.rating_games, metric.best) = (2 * u64::from(pairs), status.best);
        metric.baselines = rating.baselines;
        Some(metric)
    }
}
