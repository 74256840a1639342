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
use outflank_net::{Device, tasks};
use outflank_store::SelfPlayGame;

use super::job::Job;
use crate::{Config, Error};

/// The loop's only way to games. Jobs are pure functions, so it does not matter who plays them.
pub trait Workers: Send {
    /// Has a job played by this network.
    fn submit(&mut self, job: Job, network: Arc<Network>);

    /// Waits for the games of the oldest job. There are none if the run has been stopped, or if a
    /// wait that may have no end is broken off so that the caller can save or stop.
    fn collect(&mut self) -> Result<Played, Error>;
}

/// A way to reach workers outside this process.
pub trait Remote: Sync {
    /// The workers for a run of this config, or none if `stop` is raised first.
    fn connect(&self, config: &Config, stop: &Stop)
    -> Result<Option<Box<dyn Workers + '_>>, Error>;
}

/// A job's games.
#[derive(Default)]
pub struct Played {
    /// In the order of their numbers.
    pub games: Vec<SelfPlayGame>,
    /// The types of machine of the remote workers that played them.
    pub machines: BTreeSet<String>,
}

/// Plays on the current rayon pool, whose threads the learner shares.
pub(crate) struct LocalWorkers {
    results: VecDeque<Receiver<Result<Played, Error>>>,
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
        tasks::spawn(move || {
            let play = || job.play(&evaluator, || stop.is_raised() || dropped.is_raised());
            // Rayon would answer a panic here by aborting the process, which may be a user's own.
            let result = match catch_unwind(AssertUnwindSafe(play)) {
                Ok(games) => Ok(Played { games: games.unwrap_or_default(), ..Played::default() }),
                Err(panic) => {
                    let text = panic.downcast_ref::<String>().map(String::as_str);
                    let text = text.or(panic.downcast_ref().copied()).unwrap_or("no message");
                    Err(Error::SelfPlay { games: job.games, cause: text.to_owned() })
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

    fn collect(&mut self) -> Result<Played, Error> {
        let result = self.results.pop_front().expect("only a submitted job is awaited");
        tasks::await_job();
        loop {
            match result.try_recv() {
                Err(TryRecvError::Empty) if rayon::yield_now() == Some(rayon::Yield::Executed) => {}
                Err(_) => return result.recv().expect("every job answers"),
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
        let Err(Error::SelfPlay { games, cause }) = workers.collect() else { panic!("no error") };
        assert_eq!((games, &*cause), (8..16, "the device is lost"));
    }
}
