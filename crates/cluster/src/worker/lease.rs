//! The hold on a job.

use std::{pin::pin, time::Duration};

use async_nats::jetstream::{AckKind, Message};
use futures_util::FutureExt;
use tokio::time::{Instant, Interval, MissedTickBehavior, interval_at};

/// A job that the server gives to nobody else for now. Dropping it hands it back at once.
pub(super) struct Lease {
    message: Message,
    renewals: Interval,
    verdict: AckKind,
}

impl Lease {
    /// `term` is how long the server waits for a sign of life.
    pub(super) fn new(message: Message, term: Duration) -> Self {
        let period = (term / 4).clamp(Duration::from_millis(100), Duration::from_secs(60));
        let mut renewals = interval_at(Instant::now() + period, period);
        renewals.set_missed_tick_behavior(MissedTickBehavior::Delay);
        Self { message, renewals, verdict: AckKind::Nak(None) }
    }

    pub(super) fn order(&self) -> &[u8] {
        &self.message.payload
    }

    /// Awaits `future`, and renews the lease for as long as `is_advancing` says so.
    pub(super) async fn during<T>(
        &mut self,
        future: impl Future<Output = T>,
        is_advancing: impl Fn() -> bool,
    ) -> T {
        let mut future = pin!(future);
        loop {
            tokio::select! {
                output = &mut future => return output,
                _ = self.renewals.tick() => if is_advancing() {
                    self.send(AckKind::Progress);
                },
            }
        }
    }

    /// Takes the job off the queue.
    pub(super) fn settle(mut self) {
        self.verdict = AckKind::Ack;
    }

    /// It only has to reach the client's buffer. If it does not, the job is played twice.
    fn send(&self, kind: AckKind) {
        let _ = tokio::task::unconstrained(self.message.ack_with(kind)).now_or_never();
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.send(self.verdict);
    }
}
