//! What comes in from workers: their calls and their games.

use std::{sync::Arc, time::Duration};

use async_nats::Subscriber;
use futures_util::{FutureExt, StreamExt};
use tokio::time::sleep;

use super::shared::{Shared, State};
use crate::{
    link::{Link, Trouble},
    protocol::{self, BEAT, CALLS, Call, Id, Offer, Receipt, Sender, VERSION},
};

const PARCELS_A_PULL: usize = 32;

pub(super) struct Listener {
    link: Link,
    run: Id,
    shared: Arc<Shared>,
    calls: Subscriber,
    probes: Subscriber,
}

impl Listener {
    /// From now on, other trainers take this one for alive.
    pub(super) async fn subscribe(
        link: Link,
        run: Id,
        shared: Arc<Shared>,
    ) -> Result<Self, Trouble> {
        let calls = link.client.subscribe(CALLS).await?;
        let probes = link.client.subscribe(run.alive_subject()).await?;
        Ok(Self { link, run, shared, calls, probes })
    }

    /// Never ends.
    pub(super) async fn run(self, worker_timeout: Duration) {
        let Self { link, run, shared, mut calls, mut probes } = self;
        let answer_calls = async {
            while let Some(call) = calls.next().await {
                let offer = shared.lock().answer(&call.payload, run);
                if let Some((reply, offer)) = call.reply.zip(offer) {
                    // The worker will call again.
                    let _ = link.client.publish(reply, protocol::encode(&offer).into()).await;
                }
            }
        };
        let answer_probes = async {
            while let Some(probe) = probes.next().await {
                if let Some(reply) = probe.reply {
                    let _ = link.client.publish(reply, Default::default()).await;
                }
            }
        };
        let expire_workers = async {
            loop {
                sleep(BEAT).await;
                let mut state = shared.lock();
                let left = state.roster.expire(worker_timeout.max(3 * BEAT));
                state.tell(left);
            }
        };
        tokio::join!(answer_calls, answer_probes, expire_workers, receive(&link, run, &shared));
    }
}

async fn receive(link: &Link, run: Id, shared: &Shared) {
    let [_, games, _] = run.streams();
    let consumer = link.consumer(&games).await;
    loop {
        link.pull(&consumer, PARCELS_A_PULL, |parcel| {
            let accepted = shared.lock().accept(&parcel.payload);
            if let Err(fault) = accepted {
                link.complain("dropped games that name no worker", fault);
            }
            let state = shared.lock();
            if state.ledger.oldest_is_complete() {
                shared.arrived.notify_one();
            }
            if state.ledger.has_unsent() {
                shared.unsent.notify_one();
            }
            // Without the acknowledgement it comes again, which does no harm.
            let _ = parcel.ack().now_or_never();
        })
        .await;
    }
}

impl State {
    fn answer(&mut self, call: &[u8], run: Id) -> Option<Offer> {
        let sender: Sender = protocol::decode(call).ok()?;
        let heard = read::<Call>(&sender, call).and_then(|call| match call.declined.get(&run) {
            Some(reason) => Err(reason.clone()),
            None => Ok(call),
        });
        let event = match heard {
            Ok(_) if self.roster.refusal(sender.id).is_some() => None,
            Ok(call) => self.roster.hear(&call),
            Err(reason) => self.roster.refuse(&sender, &reason),
        };
        self.tell(event);
        let refusal = self.roster.refusal(sender.id).cloned();
        self.open.then_some(Offer { version: VERSION, run, refusal })
    }

    /// Fails if the parcel does not even say who sent it.
    fn accept(&mut self, parcel: &[u8]) -> Result<(), String> {
        let (receipt, games) = protocol::unwrap(parcel);
        let sender: Sender = protocol::decode(receipt)?;
        let accepted =
            read(&sender, receipt).and_then(|Receipt { machine, first, count, .. }| {
                let new = match self.roster.refusal(sender.id) {
                    Some(reason) => Err(reason.clone()),
                    None => {
                        self.ledger.receive(first, count, games, &protocol::printable(&machine))
                    }
                };
                // The worker has taken the job off the queue.
                new.inspect_err(|_| self.ledger.resend(first))
            });
        match accepted {
            Ok(new) => self.roster.credit(sender.id, new),
            Err(reason) => {
                let event = self.roster.refuse(&sender, &reason);
                self.tell(event);
            }
        }
        Ok(())
    }
}

/// The whole of a message, or else why its sender is refused.
fn read<T: serde::de::DeserializeOwned>(sender: &Sender, message: &[u8]) -> Result<T, String> {
    if sender.version != VERSION {
        return Err(protocol::mismatch(sender.version, VERSION));
    }
    protocol::decode(message).map_err(|fault| format!("its message is unreadable: {fault}"))
}
