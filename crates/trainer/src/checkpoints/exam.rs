//! Measuring a checkpoint on the solved suite.

use std::sync::Arc;

use outflank_arena::{Quality, Stop, Stopwatch, Suite};
use outflank_mcts::{Effort, Evaluator, PlayerSettings, SearchPlayer};
use outflank_net::tasks::{Part, shared};
use outflank_store::Status;

/// The threads that an exam is taken to keep busy: each has some dozens of positions.
const SHARES: u32 = 64;

/// Sets the exams, and learns from them how fast the network is.
#[derive(Default)]
pub(super) struct Examiner {
    /// The seconds that a simulation took in the fastest exam, which self-play disturbed least.
    pub(super) pace: Option<f64>,
}

impl Examiner {
    /// Measures the newest checkpoint, which has this network, unless `stop` goes up first.
    pub(super) fn examine(
        &mut self,
        network: &Arc<dyn Evaluator>,
        status: &mut Status,
        stop: &Stop,
    ) {
        let Some(newest) = status.checkpoints.last_mut().filter(|one| one.accuracy.is_none())
        else {
            return;
        };
        let settings = PlayerSettings::new(Effort::Simulations(Suite::SIMULATIONS));
        let mut exam = Suite::built_in().exam();
        (exam.threads, exam.stop) = (rayon::current_num_threads(), stop.clone());

        let (started, mut positions) = (Stopwatch::start(), 0);
        let quality = shared(Part::Rating, SHARES, || {
            exam.run(&|| SearchPlayer::new(network.clone(), settings), |_| positions += 1)
        });
        let pace = started.elapsed().as_secs_f64() / exam_simulations(positions.max(1));
        self.pace = Some(self.pace.map_or(pace, |fastest| fastest.min(pace)));
        newest.accuracy = quality.ok().and_then(Quality::accuracy);
    }
}

/// The root of each search counts as one.
pub(super) fn exam_simulations(positions: usize) -> f64 {
    positions as f64 * f64::from(Suite::SIMULATIONS + 1)
}
