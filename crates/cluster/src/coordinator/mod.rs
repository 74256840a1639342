//! The trainer's side. A thread of its own talks to the server, so that workers are served while
//! the learner is busy.

mod dispatch;
mod ledger;
mod listen;
mod queue;
mod roster;
mod shared;

use std::{
    sync::{Arc, PoisonError},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use outflank_arena::Stop;
use outflank_infer::Network;
use outflank_trainer::{Config, Error, Job, Played, Remote, Workers};
use tokio::{sync::oneshot, time::timeout};

use self::{
    dispatch::Dispatcher,
    listen::Listener,
    shared::{Shared, State},
};
use crate::{
    ClusterError, ClusterEvent, Server,
    link::{FAREWELL, Link, POLL, Reactor, unless},
    protocol::{BEAT, Id},
};

/// How a trainer uses a server.
#[derive(Clone, Debug)]
pub struct ClusterOptions {
    /// The server.
    pub server: Server,
    /// A job goes to another worker when its own has been silent for this long: at least a second.
    /// The job itself may take longer.
    pub worker_timeout: Duration,
}

impl ClusterOptions {
    /// With a timeout of 10 seconds.
    pub fn new(server: Server) -> Self {
        Self { server, worker_timeout: Duration::from_secs(10) }
    }
}

/// Has a trainer's games played by the workers of a server. Its errors are [`ClusterError`]s.
#[derive(Clone, Copy)]
pub struct Coordinator<'a> {
    options: &'a ClusterOptions,
    observer: &'a (dyn Fn(&ClusterEvent) + Sync),
}

impl<'a> Coordinator<'a> {
    /// It connects only when a run has games to play.
    pub fn new(options: &'a ClusterOptions, observer: &'a (dyn Fn(&ClusterEvent) + Sync)) -> Self {
        Self { options, observer }
    }
}

impl From<ClusterError> for Error {
    fn from(error: ClusterError) -> Self {
        Self::Remote(error.into())
    }
}

struct RemoteWorkers<'a> {
    observer: &'a (dyn Fn(&ClusterEvent) + Sync),
    shared: Arc<Shared>,
    /// Dropping the sender ends the thread.
    thread: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
    /// When the workers are next reported. They get time to call before the first report.
    next_report: Instant,
}

impl Remote for Coordinator<'_> {
    /// Logs in, and clears away what dead trainers have left. It stores nothing before the first
    /// job.
    fn connect(
        &self,
        config: &Config,
        stop: &Stop,
    ) -> Result<Option<Box<dyn Workers + '_>>, Error> {
        let Self { options, observer } = *self;
        let (run, shared, reactor) = (Id::random(), Arc::<Shared>::default(), Reactor::new(0)?);
        let connecting = async {
            let (name, told) = (format!("outflank trainer {run}"), shared.clone());
            let tell = move |event| told.lock().tell([ClusterEvent::Server(event)]);
            let link = Link::connect(&options.server, &name, tell).await?;
            let unfit = |trouble| ClusterError::Unfit {
                server: options.server.to_string(),
                cause: format!("JetStream does not answer ({trouble}); start the server with -js"),
            };
            let listener = Listener::subscribe(link.clone(), run, shared.clone()).await;
            queue::sweep(&link).await.map_err(unfit)?;
            Ok::<_, ClusterError>((link, listener.map_err(unfit)?))
        };
        let Some((link, listener)) = reactor.run(unless(stop, connecting)).transpose()? else {
            return Ok(None);
        };

        let patience = options.worker_timeout.max(BEAT);
        let dispatcher =
            Dispatcher::new(link.clone(), run, shared.clone(), config.generation, patience);
        let (server, state) = (options.server.to_string(), shared.clone());
        let (end, ended) = oneshot::channel();
        let serve = async move {
            tokio::select! {
                _ = ended => {}
                () = listener.run(patience) => {}
                cause = dispatcher.run() => {
                    state.lock().failure = Some(ClusterError::Unfit { server, cause });
                }
            }
            // If this fails, the next trainer on the server does it.
            if link.is_connected() {
                let _ = timeout(FAREWELL, queue::delete(&link, run)).await;
            }
        };
        let thread = thread::Builder::new().name("nats".into()).spawn(move || reactor.run(serve));
        let thread = Some((end, thread.map_err(ClusterError::Thread)?));
        let next_report = Instant::now() + 2 * BEAT;
        Ok(Some(Box::new(RemoteWorkers { observer, shared, thread, next_report })))
    }
}

impl Workers for RemoteWorkers<'_> {
    fn submit(&mut self, job: Job, network: Arc<Network>) {
        self.shared.lock().ledger.add(job, network);
        self.shared.unsent.notify_one();
    }

    fn collect(&mut self) -> Result<Played, Error> {
        let has_ended = self.thread.as_ref().is_none_or(|(_, thread)| thread.is_finished());
        let waiting = |state: &mut State| !state.ledger.oldest_is_complete();
        let waited = self.shared.arrived.wait_timeout_while(self.shared.lock(), POLL, waiting);
        let (mut state, _) = waited.unwrap_or_else(PoisonError::into_inner);
        if let Some(failure) = state.failure.take() {
            return Err(failure.into());
        }
        assert!(!has_ended, "the thread for NATS has panicked");
        let played = state.ledger.take_oldest();
        let mut events = std::mem::take(&mut state.events);
        if Instant::now() >= self.next_report || state.ledger.is_empty() {
            self.next_report = Instant::now() + BEAT;
            events.push(ClusterEvent::Workers(state.roster.statuses()));
        }
        drop(state);
        events.iter().for_each(self.observer);
        Ok(played.unwrap_or_default())
    }
}

impl Drop for RemoteWorkers<'_> {
    fn drop(&mut self) {
        if let Some((end, thread)) = self.thread.take() {
            drop(end);
            let _ = thread.join();
        }
    }
}
