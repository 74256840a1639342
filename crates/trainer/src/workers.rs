//! Where self-play jobs are run.

use std::{
    collections::{BTreeSet, VecDeque},
    sync::{
        Arc,
        mpsc::{self, Receiver, TryRecvError},
    },
};

use outflank_arena::Stop;
use outflank_infer::Network;
use outflank_mcts::Evaluator;
use outflank_net::Device;
use outflank_rules::kernel::Simd;
use outflank_store::{SelfPlayGame, Start};

use crate::{Event, cpu_name, error::Halt, selfplay::Job};

/// The loop's only way to games. Jobs are pure functions, so it does not matter who plays them.
pub(crate) trait Workers: Send {
    fn submit(&mut self, job: Job, network: Arc<Network>);

    /// Waits for the games of the oldest job. A wait that may have no end is broken off, with no
    /// games, so that the caller can save or stop.
    fn collect(&mut self, observer: &mut dyn FnMut(Event)) -> Result<Option<Played>, Halt>;
}

/// A job's games.
pub(crate) struct Played {
    pub(crate) games: Vec<SelfPlayGame>,
    /// The types of machine of the remote workers that played them.
    pub(crate) machines: BTreeSet<String>,
}

/// A start that says only what type of machine this is.
pub(crate) fn this_machine(device: &Device) -> Start {
    let mut start = Start::default();
    start.program_version = env!("CARGO_PKG_VERSION").to_owned();
    (start.cpu, start.simd) = (cpu_name(), Simd::active().to_string());
    start.gpu = (!device.is_cpu()).then(|| device.to_string());
    start
}

/// Plays on the current rayon pool, whose threads the learner shares.
pub(crate) struct LocalWorkers {
    results: VecDeque<Receiver<Option<Vec<SelfPlayGame>>>>,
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
}

impl Workers for LocalWorkers {
    fn submit(&mut self, job: Job, network: Arc<Network>) {
        let evaluator = self.evaluator(network);
        let (sender, receiver) = mpsc::sync_channel(1);
        let (stop, dropped) = (self.stop.clone(), self.dropped.clone());
        self.results.push_back(receiver);
        rayon::spawn_fifo(move || {
            let games = job.play(&evaluator, || stop.is_raised() || dropped.is_raised());
            // Nobody listens once the run has ended.
            let _ = sender.send(games);
        });
    }

    fn collect(&mut self, _: &mut dyn FnMut(Event)) -> Result<Option<Played>, Halt> {
        let result = self.results.pop_front().ok_or(Halt::Stopped)?;
        let games = loop {
            match result.try_recv() {
                Err(TryRecvError::Empty) if rayon::yield_now() == Some(rayon::Yield::Executed) => {}
                Err(_) => break result.recv().ok().flatten(),
                Ok(games) => break games,
            }
        };
        Ok(Some(Played { games: games.ok_or(Halt::Stopped)?, machines: BTreeSet::new() }))
    }
}

impl Drop for LocalWorkers {
    fn drop(&mut self) {
        self.dropped.raise();
    }
}
