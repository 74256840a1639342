//! Where self-play jobs are run.

use std::{
    collections::VecDeque,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{self, Receiver, TryRecvError},
    },
};

use outflank_infer::Network;
use outflank_store::SelfPlayGame;

use crate::selfplay::Job;

/// The loop's only way to games. Jobs are pure functions, so it does not matter who plays them.
pub(crate) trait Workers: Send {
    fn submit(&mut self, job: Job, network: Arc<Network>);

    /// Waits for the games of the oldest job. There are none if the run has been told to stop.
    fn collect(&mut self) -> Option<Vec<SelfPlayGame>>;
}

/// Plays on the current rayon pool, whose threads the learner shares.
pub(crate) struct LocalWorkers {
    results: VecDeque<Receiver<Option<Vec<SelfPlayGame>>>>,
    stop: Arc<AtomicBool>,
    dropped: Arc<AtomicBool>,
}

impl LocalWorkers {
    pub(crate) fn new(stop: Arc<AtomicBool>) -> Self {
        Self { results: VecDeque::new(), stop, dropped: Arc::default() }
    }
}

impl Workers for LocalWorkers {
    fn submit(&mut self, job: Job, network: Arc<Network>) {
        let (sender, receiver) = mpsc::sync_channel(1);
        let (stop, dropped) = (self.stop.clone(), self.dropped.clone());
        self.results.push_back(receiver);
        rayon::spawn_fifo(move || {
            let games = job.play(&network, || stop.load(Relaxed) || dropped.load(Relaxed));
            // Nobody listens once the run has ended.
            let _ = sender.send(games);
        });
    }

    fn collect(&mut self) -> Option<Vec<SelfPlayGame>> {
        let result = self.results.pop_front()?;
        loop {
            match result.try_recv() {
                Err(TryRecvError::Empty) if rayon::yield_now() == Some(rayon::Yield::Executed) => {}
                Err(_) => return result.recv().ok()?,
                Ok(games) => return games,
            }
        }
    }
}

impl Drop for LocalWorkers {
    fn drop(&mut self) {
        self.dropped.store(true, Relaxed);
    }
}
