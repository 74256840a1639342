//! Where self-play jobs are run.

use std::{
    collections::{BTreeSet, VecDeque},
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Arc,
        mpsc::{self, Receiver, TryRecvError},
    },
};

use outflank_arena::Stop;
use outflank_infer::Network;
use outflank_mcts::Evaluator;
use outflank_net::Device;
use outflank_store::SelfPlayGame;

use super::job::Job;
use crate::{Error, Event, error::Halt};

/// The loop's only way to games. Jobs are pure functions, so it does not matter who plays them.
pub(crate) trait Workers: Send {
    fn submit(&mut self, job: Job, network: Arc<Network>);

    /// Waits for the games of the oldest job. A wait that may have no end is broken off, with no
    /// games, so that the caller can save or stop.
    fn collect(&mut self, observer: &mut dyn FnMut(Event)) -> Result<Played, Halt>;
}

/// A job's games.
#[derive(Default)]
pub(crate) struct Played {
    pub(crate) games: Vec<SelfPlayGame>,
    /// The types of machine of the remote workers that played them.
    #[cfg_attr(not(feature = "cluster"), expect(dead_code))]
    pub(crate) machines: BTreeSet<String>,
}

/// Plays on the current rayon pool, whose threads the learner shares.
pub(crate) struct LocalWorkers {
    results: VecDeque<Receiver<Result<Played, Halt>>>,
    device: Device,
    /// The last job's network, and its copy on the device.
    placed: Option<(Arc<Network>, Arc<dyn Evaluator>)>,
    stop: Stop,
    dropped: Stop,
}

impl LocalWorkers {
    pub(crate) fn new(device: Device, stop: Stop) -> Self {
        Self { results: VecDeque::new(), device, placed: None, stop, dropped: Stop::default() }
    }

    fn evaluator(&mut self, network: Arc<Network>) -> Arc<dyn Evaluator> {
        self.placed.take_if(|(last, _)| !Arc::ptr_eq(last, &network));
        let place = || (network.clone(), self.device.evaluator(network));
        self.placed.get_or_insert_with(place).1.clone()
    }

    fn spawn(&mut self, job: Job, evaluator: Arc<dyn Evaluator>) {
        let (sender, receiver) = mpsc::sync_channel(1);
        let (stop, dropped) = (self.stop.clone(), self.dropped.clone());
        self.results.push_back(receiver);
        rayon::spawn_fifo(move || {
            let play = || job.play(&evaluator, || stop.is_raised() || dropped.is_raised());
            // Rayon would answer a panic here by aborting the process, which may be a user's own.
            let result = match catch_unwind(AssertUnwindSafe(play)) {
                Ok(games) => games
                    .map(|games| Played { games, machines: BTreeSet::new() })
                    .ok_or(Halt::Stopped),
                Err(panic) => {
                    let text = panic.downcast_ref::<String>().map(String::as_str);
                    let text = text.or(panic.downcast_ref().copied()).unwrap_or("no message");
                    Err(Error::SelfPlay { games: job.games, cause: text.to_owned() }.into())
                }
            };
            // Nobody listens once the run has ended.
            let _ = sender.send(result);
        });
    }
}

impl Workers for LocalWorkers {
    fn submit(&mut self, job: Job, network: Arc<Network>) {
        let evaluator = self.evaluator(network);
        self.spawn(job, evaluator);
    }

    fn collect(&mut self, _: &mut dyn FnMut(Event)) -> Result<Played, Halt> {
        let result = self.results.pop_front().ok_or(Halt::Stopped)?;
        loop {
            match result.try_recv() {
                Err(TryRecvError::Empty) if rayon::yield_now() == Some(rayon::Yield::Executed) => {}
                Err(_) => return result.recv().unwrap_or(Err(Halt::Stopped)),
                Ok(played) => return played,
            }
        }
    }
}

impl Drop for LocalWorkers {
    fn drop(&mut self) {
        self.dropped.raise();
    }
}

#[cfg(test)]
mod tests {
    use outflank_mcts::Evaluation;
    use outflank_rules::Board;

    use super::*;
    use crate::Config;

    #[test]
    fn a_panic_in_a_job_is_an_error_that_names_its_games_and_its_cause() {
        struct Broken;

        impl Evaluator for Broken {
            fn evaluate(&self, _: &[Board], _: &mut [Evaluation]) {
                panic!("the device is lost");
            }
        }
        let mut workers = LocalWorkers::new(Device::default(), Stop::default());
        let job = Job { seed: 1, games: 8..16, config: Config::default().selfplay };
        workers.spawn(job, Arc::new(Broken));
        let Err(Halt::Failed(error)) = workers.collect(&mut |_| {}) else { panic!("no error") };
        assert_eq!(error.to_string(), "self-play has failed in games 8 to 15: the device is lost");
    }
}
