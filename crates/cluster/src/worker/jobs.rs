//! The work for one run: take a job, play it, hand its games in.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use outflank_mcts::Evaluator;
use outflank_store::SelfPlayGame;
use outflank_trainer::Job;
use tokio::{
    sync::{OwnedSemaphorePermit, oneshot},
    task::{JoinSet, spawn_blocking},
    time::sleep,
};

use super::{
    context::WorkerContext,
    error::JobError,
    lease::Lease,
    weights::{LoadedNetwork, WeightsCache},
};
use crate::{
    WorkerEvent,
    link::{RETRY, Trouble},
    protocol::{self, Call, Id, Order},
};

/// After this many failures to hand games in, their job is left to another worker.
const ATTEMPTS: u32 = 8;

pub(super) struct JobRunner {
    context: Arc<WorkerContext>,
    run: Id,
    weights: WeightsCache,
}

impl JobRunner {
    /// Ends only with the reason why the run's jobs cannot be played. Dropping it hands back the
    /// jobs in hand.
    pub(super) async fn run(context: Arc<WorkerContext>, run: Id) -> String {
        let [jobs, ..] = run.streams();
        let consumer = context.link.consumer(&jobs).await;
        let term = consumer.cached_info().config.ack_wait;
        let runner =
            Arc::new(Self { context: context.clone(), run, weights: WeightsCache::default() });
        let mut tasks = JoinSet::new();
        loop {
            // No thread is held while asking, or a run with no jobs would keep it from the others.
            drop(context.threads.acquire().await);
            while let Some(outcome) = tasks.try_join_next() {
                if let Err(reason) = outcome.unwrap_or_else(|panic| Err(panic.to_string())) {
                    return reason;
                }
            }
            let free = context.threads.available_permits().max(1);
            (context.link.pull(&consumer, free, |message| {
                let thread = context.threads.clone().try_acquire_owned().ok();
                tasks.spawn(runner.clone().play_or_hand_back(Lease::new(message, term), thread));
            }))
            .await;
        }
    }

    async fn play_or_hand_back(
        self: Arc<Self>,
        mut lease: Lease,
        mut thread: Option<OwnedSemaphorePermit>,
    ) -> Result<(), String> {
        match self.attempt(&mut lease, &mut thread).await {
            Ok(()) | Err(JobError::Stale) => lease.settle(),
            Err(JobError::Unplayable(reason)) => return Err(reason),
            Err(JobError::Passing(trouble)) => {
                self.context.link.complain("a job was handed back", trouble);
                drop(lease);
                // The thread is still held, so that the job goes to another worker.
                sleep(RETRY).await;
            }
        }
        Ok(())
    }

    async fn attempt(
        &self,
        lease: &mut Lease,
        thread: &mut Option<OwnedSemaphorePermit>,
    ) -> Result<(), JobError> {
        let unusable = |fault| JobError::Unplayable(format!("its job is unusable: {fault}"));
        let order: Order = protocol::decode(lease.order()).map_err(unusable)?;
        let job = order.job().map_err(unusable)?;
        if thread.is_none() {
            *thread =
                Some(lease.during(self.context.threads.clone().acquire_owned(), || true).await?);
        }
        let LoadedNetwork { evaluator, machine } =
            lease.during(self.weights.get(&self.context, self.run, &order), || true).await?;
        let first = job.games.start;
        let games = play(job, evaluator, thread.take(), lease).await?;
        lease.during(self.hand_in(machine, first, &games), || true).await?;
        self.context.tell(WorkerEvent::Played(games.len() as u64));
        Ok(())
    }

    async fn hand_in(
        &self,
        machine: String,
        first: u64,
        games: &[SelfPlayGame],
    ) -> Result<(), Trouble> {
        let WorkerContext { link, call, .. } = &*self.context;
        let (call, mut failures) = (&Call { machine, ..call.clone() }, 0);
        for parcel in protocol::parcels(call, first, games, link.client.max_payload()) {
            loop {
                link.connected().await;
                let (subject, parcel) = (self.run.games_subject(), parcel.clone().into());
                match async { link.jetstream.publish(subject, parcel).await?.await }.await {
                    Ok(_) => break,
                    Err(error) if failures == ATTEMPTS => return Err(error.into()),
                    Err(_) => failures += 1,
                }
                sleep(RETRY * failures).await;
            }
        }
        Ok(())
    }
}

/// Plays on a thread of its own, which gives up when this future is dropped. The lease is renewed
/// only while the games advance, so a thread that hangs loses its job.
async fn play(
    job: Job,
    network: Arc<dyn Evaluator>,
    thread: Option<OwnedSemaphorePermit>,
    lease: &mut Lease,
) -> Result<Vec<SelfPlayGame>, JobError> {
    let (sender, receiver) = oneshot::channel();
    let advanced = Arc::new(AtomicBool::new(true));
    let pulse = advanced.clone();
    spawn_blocking(move || {
        let games = job.play(&network, || {
            pulse.store(true, Relaxed);
            sender.is_closed()
        });
        drop(thread);
        let _ = sender.send(games);
    });
    let games = lease.during(receiver, || advanced.swap(false, Relaxed)).await;
    games.ok().flatten().ok_or_else(|| JobError::Unplayable("playing has panicked".to_owned()))
}
