//! The worker's side: it finds the runs on a server, and plays their jobs.

mod context;
mod download;
mod error;
mod jobs;
mod lease;
mod weights;

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use futures_util::StreamExt;
use outflank_arena::Stop;
use outflank_trainer::{Device, this_machine};
use tokio::{
    sync::{
        Semaphore,
        mpsc::{self, UnboundedReceiver, UnboundedSender},
    },
    task::{self, AbortHandle, JoinSet},
    time::{Instant, MissedTickBehavior, interval, sleep, timeout},
};

use self::{context::WorkerContext, jobs::JobRunner};
use crate::{
    ClusterError, Server, ServerEvent, WorkerEvent,
    link::{FAREWELL, Link, Reactor, unless},
    protocol::{self, BEAT, CALLS, Call, Id, Offer, Sender, VERSION, printable},
};

/// A trainer has gone when it has answered none of this many calls.
const UNANSWERED_CALLS: u32 = 5;
/// After a refusal, the trainer gets this many calls to hear of it, and others to make an offer.
const CALLS_AFTER_REFUSAL: u32 = 2;
/// Keeps a call within the least payload.
const DECLINED_A_CALL: usize = 4;
const MOST_THREADS: usize = 1024;

/// How a worker works.
#[derive(Clone, Debug)]
pub struct WorkerOptions {
    /// The server.
    pub server: Server,
    /// What trainers call it.
    pub name: String,
    /// The threads that play, from 1 to 1,024.
    pub threads: usize,
    /// Where a ResNet plays. A pattern network always plays on the CPU.
    pub device: Device,
    /// It ends when it has had no run to play for, or no server, for this long.
    pub max_idle: Option<Duration>,
    /// It hands its jobs back and ends as soon as this is raised.
    pub stop: Stop,
}

impl WorkerOptions {
    /// Named after the host and the process, with one thread a core, and with no end.
    pub fn new(server: Server) -> Self {
        let host = sysinfo::System::host_name().unwrap_or_else(|| "worker".to_owned());
        Self {
            server,
            name: format!("{host}-{}", std::process::id()),
            threads: std::thread::available_parallelism().map_or(1, usize::from),
            device: Device::default(),
            max_idle: None,
            stop: Stop::default(),
        }
    }
}

/// Plays for every run on a server, until it is stopped or has been idle for too long. It waits for
/// a server that is away. It fails if the server refuses it, or if all the runs there do.
pub fn work(
    options: &WorkerOptions,
    mut observer: impl FnMut(WorkerEvent),
) -> Result<(), ClusterError> {
    let threads = options.threads.clamp(1, MOST_THREADS);
    let call = Call {
        sender: Sender { version: VERSION, id: Id::random(), name: printable(&options.name) },
        machine: printable(&this_machine(&options.device).machine()),
        threads: threads as u32,
        declined: BTreeMap::new(),
        leaving: false,
    };
    let (events, mut inbox) = mpsc::unbounded_channel();
    Reactor::new(threads)?.run(async {
        let connecting = connect(options, &call.sender.name, &events, &mut observer);
        let Some(link) = unless(&options.stop, connecting).await.transpose()? else {
            return Ok(());
        };
        observer(WorkerEvent::Connected);
        let threads = Arc::new(Semaphore::new(threads));
        let (device, download) = (options.device.clone(), Default::default());
        let context = Arc::new(WorkerContext { link, call, device, threads, download, events });
        let mut worker = Worker { context, runs: BTreeMap::new(), runners: JoinSet::new() };
        let ending = unless(&options.stop, worker.serve(options, &mut inbox, &mut observer)).await;
        let _ = timeout(FAREWELL, worker.leave()).await;
        std::iter::from_fn(|| inbox.try_recv().ok()).for_each(observer);
        ending.unwrap_or(Ok(()))
    })
}

async fn connect(
    options: &WorkerOptions,
    name: &str,
    events: &UnboundedSender<WorkerEvent>,
    observer: &mut impl FnMut(WorkerEvent),
) -> Result<Link, ClusterError> {
    let (start, name, mut has_told) = (Instant::now(), format!("outflank worker {name}"), false);
    loop {
        let events = events.clone();
        let tell = move |event| _ = events.send(WorkerEvent::Server(event));
        match Link::connect(&options.server, &name, tell).await {
            Err(error @ ClusterError::Unreachable { .. })
                if options.max_idle.is_none_or(|most| start.elapsed() < most) =>
            {
                if !std::mem::replace(&mut has_told, true) {
                    observer(WorkerEvent::Server(ServerEvent::Trouble(error.to_string())));
                }
                sleep(BEAT).await;
            }
            result => return result,
        }
    }
}

struct Worker {
    context: Arc<WorkerContext>,
    runs: BTreeMap<Id, Run>,
    /// Each ends with the reason why it cannot go on.
    runners: JoinSet<(Id, String)>,
}

/// Time is counted in calls, so that neither a pause of this process nor a server that is away
/// makes a trainer seem dead.
#[derive(Default)]
struct Run {
    unanswered_calls: u32,
    runner: Option<AbortHandle>,
    /// The reason, and the calls since.
    refusal: Option<(String, u32)>,
}

impl Worker {
    async fn serve(
        &mut self,
        options: &WorkerOptions,
        events: &mut UnboundedReceiver<WorkerEvent>,
        observer: &mut impl FnMut(WorkerEvent),
    ) -> Result<(), ClusterError> {
        let link = self.context.link.clone();
        let reply = link.client.new_inbox();
        let mut offers = link.client.subscribe(reply.clone()).await.map_err(|error| {
            ClusterError::Unfit { server: options.server.to_string(), cause: error.to_string() }
        })?;
        let (mut beats, mut needed) = (interval(BEAT), Instant::now());
        beats.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            tokio::select! {
                Some(event) = events.recv() => observer(event),
                Some(offer) = offers.next() => {
                    // With no trainer, the server itself answers, and with an empty message.
                    protocol::decode(&offer.payload).into_iter().for_each(|o| self.consider(o));
                }
                Some(Ok((run, reason))) = self.runners.join_next() => self.refuse(run, &reason),
                _ = beats.tick() => {
                    if link.is_connected() {
                        self.review()?;
                        let call = protocol::encode(&self.call()).into();
                        // Another follows in a second.
                        let _ = link.client.publish_with_reply(CALLS, reply.clone(), call).await;
                    }
                    if link.is_connected() && !self.runs.is_empty() {
                        needed = Instant::now();
                    } else if options.max_idle.is_some_and(|most| needed.elapsed() >= most) {
                        return Ok(());
                    }
                }
            }
        }
    }

    fn call(&self) -> Call {
        let declined = self.runs.iter().filter_map(|(id, run)| Some((*id, run.refusal.clone()?.0)));
        Call { declined: declined.take(DECLINED_A_CALL).collect(), ..self.context.call.clone() }
    }

    fn consider(&mut self, Offer { version, run: id, refusal }: Offer) {
        let run = self.runs.entry(id).or_default();
        run.unanswered_calls = 0;
        let mismatch = (version != VERSION).then(|| protocol::mismatch(VERSION, version));
        if let Some(reason) = mismatch.or(refusal) {
            self.refuse(id, &reason);
        } else if run.runner.is_none() && run.refusal.is_none() {
            let context = self.context.clone();
            run.runner =
                Some(self.runners.spawn(async move { (id, JobRunner::run(context, id).await) }));
            self.context.tell(WorkerEvent::Joined(id.to_string()));
        }
    }

    fn refuse(&mut self, id: Id, reason: &str) {
        if let Some(run) = self.runs.get_mut(&id).filter(|run| run.refusal.is_none()) {
            run.runner.take().inspect(|runner| runner.abort());
            run.refusal = Some((printable(reason), 0));
            self.context
                .tell(WorkerEvent::Refused { run: id.to_string(), reason: printable(reason) });
        }
    }

    /// Before a call: drops the runs that have gone, and fails if all the others refuse.
    fn review(&mut self) -> Result<(), ClusterError> {
        for (id, run) in self.runs.extract_if(.., |_, run| run.unanswered_calls >= UNANSWERED_CALLS)
        {
            if let Some(runner) = run.runner {
                runner.abort();
                self.context.tell(WorkerEvent::Left(id.to_string()));
            }
        }
        for run in self.runs.values_mut() {
            run.unanswered_calls += 1;
            run.refusal.iter_mut().for_each(|(_, calls)| *calls += 1);
        }
        let settled = |run: &Run| run.refusal.as_ref().is_some_and(|r| r.1 >= CALLS_AFTER_REFUSAL);
        match self.call().declined.pop_first().filter(|_| self.runs.values().all(settled)) {
            Some((run, reason)) => {
                let worker = self.context.call.sender.name.clone();
                Err(ClusterError::Refused { worker, run: run.to_string(), reason })
            }
            None => Ok(()),
        }
    }

    /// Hands back the jobs in hand, so that they need not time out.
    async fn leave(&mut self) {
        self.runners.shutdown().await;
        // Each job holds the context until it has been dropped.
        while Arc::strong_count(&self.context) > 1 {
            task::yield_now().await;
        }
        let client = &self.context.link.client;
        if self.context.link.is_connected() {
            let farewell = protocol::encode(&Call { leaving: true, ..self.call() });
            let _ = client.publish(CALLS, farewell.into()).await;
            let _ = client.flush().await;
        }
    }
}
