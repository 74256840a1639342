//! Keeps the server's queue in step with the ledger.

use std::{error::Error, iter, sync::Arc, time::Duration};

use async_nats::jetstream::{
    context::{CreateStreamError, CreateStreamErrorKind},
    stream::{ConsumerError, ConsumerErrorKind},
};
use futures_util::future::join_all;
use outflank_trainer::config::GenerationConfig;
use tokio::time::{Instant, sleep, timeout_at};

use super::{
    ledger::Shipment,
    queue::{self, MOST_JOBS, Queue},
    shared::Shared,
};
use crate::{
    ClusterEvent,
    link::{Link, RETRY, Trouble},
    protocol::{self, BEAT, Id, Order},
};

const JOBS_A_SHIPMENT: usize = 256;
/// Jobs count as lost when this many audits in a row find nobody playing and nothing coming in.
const IDLE_AUDITS: u32 = 3;
const SWEEP_INTERVAL: Duration = Duration::from_secs(600);

pub(super) struct Dispatcher {
    link: Link,
    run: Id,
    shared: Arc<Shared>,
    /// The sets of weights that can be in use at once, and one for the server's overhead.
    room_for_sets: u64,
    worker_timeout: Duration,
    /// None when the streams must be made.
    queue: Option<Queue>,
    next_audit: Instant,
    next_sweep: Instant,
    idle_audits: u32,
    /// The ledger's count of games at the last audit.
    received: u64,
}

impl Dispatcher {
    pub(super) fn new(
        link: Link,
        run: Id,
        shared: Arc<Shared>,
        generation: GenerationConfig,
        worker_timeout: Duration,
    ) -> Self {
        Self {
            link,
            run,
            shared,
            room_for_sets: generation.lag.div_ceil(generation.publish_every) + 2,
            worker_timeout,
            queue: None,
            next_audit: Instant::now() + BEAT,
            next_sweep: Instant::now() + SWEEP_INTERVAL,
            idle_audits: 0,
            received: 0,
        }
    }

    /// Ends only if the server refuses the run from the start, and says why. Later, any failure is
    /// taken to pass: it must not end a run of days.
    pub(super) async fn run(mut self) -> String {
        loop {
            self.link.connected().await;
            let Err(trouble) = self.step().await else { continue };
            if let Some(cause) = refusal(&*trouble).filter(|_| !self.shared.lock().open) {
                return format!(
                    "it will not make the streams and their consumers: {}",
                    protocol::printable(&cause)
                );
            }
            self.link.complain("cannot queue jobs", trouble);
            sleep(RETRY).await;
        }
    }

    async fn step(&mut self) -> Result<(), Trouble> {
        if self.queue.is_none() {
            return self.open().await;
        }
        if Instant::now() >= self.next_audit {
            return self.audit().await;
        }
        let shipment = {
            let ledger = &mut self.shared.lock().ledger;
            ledger.ship(MOST_JOBS.saturating_sub(ledger.sent_jobs()).min(JOBS_A_SHIPMENT))
        };
        match shipment {
            Some(shipment) => self.send(shipment).await,
            None => {
                let _ = timeout_at(self.next_audit, self.shared.unsent.notified()).await;
                Ok(())
            }
        }
    }

    async fn open(&mut self) -> Result<(), Trouble> {
        let weights = self.shared.lock().ledger.newest_weights();
        let Some(weights) = weights else {
            self.shared.unsent.notified().await;
            return Ok(());
        };
        let bytes = self.room_for_sets * weights.network.to_safetensors().len() as u64;
        self.queue = Some(Queue::create(&self.link, self.run, bytes, self.worker_timeout).await?);
        self.requeue();
        let mut state = self.shared.lock();
        if !std::mem::replace(&mut state.open, true) {
            state.tell([ClusterEvent::Opened(self.run.to_string())]);
        }
        Ok(())
    }

    fn requeue(&mut self) {
        self.idle_audits = 0;
        let mut state = self.shared.lock();
        let jobs = state.ledger.resend_all();
        state.tell((jobs > 0).then_some(ClusterEvent::Requeued(jobs)));
    }

    async fn send(&mut self, shipment: Shipment) -> Result<(), Trouble> {
        // If the weights are stored only in part, the streams are made afresh.
        let Some(mut queue) = self.queue.take() else { return Ok(()) };
        queue.store(&shipment.weights, shipment.oldest_weights).await?;
        self.queue = Some(queue);

        let publish = async |order: &Order| {
            let (subject, order) = (self.run.jobs_subject(), protocol::encode(order));
            self.link.jetstream.publish(subject, order.into()).await?.await
        };
        let answers = join_all(shipment.orders.iter().map(|(_, order)| publish(order))).await;
        let mut result = Ok(());
        for ((first, _), answer) in shipment.orders.iter().zip(answers) {
            if let Err(error) = answer {
                self.shared.lock().ledger.resend(*first);
                result = Err(error.into());
            }
        }
        result
    }

    /// Finds what JetStream cannot: that the server has lost its disk or its last writes, or that
    /// a worker has taken a job off the queue and given nothing for it.
    async fn audit(&mut self) -> Result<(), Trouble> {
        self.next_audit = Instant::now() + BEAT;
        let Some(queue) = &self.queue else { return Ok(()) };
        let Some(jobs) = queue.inspect().await? else {
            self.queue = None;
            return Ok(());
        };
        let (sent, received) = {
            let ledger = &self.shared.lock().ledger;
            (ledger.sent_jobs(), ledger.received)
        };
        let is_dry = jobs.num_ack_pending == 0 && (jobs.num_pending == 0 || jobs.num_waiting > 0);
        let is_idle = std::mem::replace(&mut self.received, received) == received;
        self.idle_audits = if sent > 0 && is_dry && is_idle { self.idle_audits + 1 } else { 0 };
        if self.idle_audits >= IDLE_AUDITS {
            self.requeue();
        }
        if Instant::now() >= self.next_sweep {
            self.next_sweep = Instant::now() + SWEEP_INTERVAL;
            queue::sweep(&self.link).await?;
        }
        Ok(())
    }
}

/// The server's words, if it has answered a request for a stream or a consumer with a no.
fn refusal(trouble: &(dyn Error + 'static)) -> Option<String> {
    iter::successors(Some(trouble), |&cause| cause.source()).find_map(|cause| {
        let stream = cause.downcast_ref().map(CreateStreamError::kind);
        match (stream, cause.downcast_ref().map(ConsumerError::kind)) {
            (Some(CreateStreamErrorKind::JetStream(error)), _)
            | (_, Some(ConsumerErrorKind::JetStream(error))) => Some(error.to_string()),
            _ => None,
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_no_to_a_consumer_is_a_refusal_and_silence_is_not() {
        let no = r#"{"code": 400, "err_code": 10026, "description": "too many consumers"}"#;
        let refused = ConsumerErrorKind::JetStream(serde_json::from_str(no).unwrap());
        assert!(refusal(&ConsumerError::from(refused)).unwrap().contains("too many consumers"));
        assert_eq!(refusal(&ConsumerError::from(ConsumerErrorKind::TimedOut)), None);
    }
}
