//! A client that follows `docs/cluster.md`, to look at the server and to stand in for a faulty
//! worker or trainer.

use std::time::Duration;

use async_nats::{
    Client,
    jetstream::{self, consumer::PullConsumer, stream},
};
use futures_util::{StreamExt, TryStreamExt};
use serde_json::Value;
use tokio::runtime::{Builder, Runtime};

use crate::process::wait_for;

const CALLS: &str = "outflank.workers";

pub struct Peer {
    client: Client,
    jetstream: jetstream::Context,
    runtime: Runtime,
}

impl Peer {
    pub fn connect(address: &str) -> Self {
        let runtime = Builder::new_multi_thread().worker_threads(1).enable_all().build().unwrap();
        let (client, jetstream) = runtime.block_on(async {
            let client = async_nats::connect(address).await.unwrap();
            (client.clone(), jetstream::new(client))
        });
        Self { client, jetstream, runtime }
    }

    pub fn streams(&self) -> Vec<stream::Info> {
        self.runtime.block_on(self.jetstream.streams().try_collect()).unwrap()
    }

    pub fn add_stream(&self, name: &str) {
        self.runtime.block_on(self.jetstream.create_stream(name)).unwrap();
    }

    fn jobs(&self, run: &str) -> PullConsumer {
        let stream = format!("OUTFLANK_JOBS_{run}");
        self.runtime.block_on(self.jetstream.get_consumer_from_stream("outflank", stream)).unwrap()
    }

    /// Whether a job is being played. The first does not count, since it begins with a download.
    pub fn is_playing(&self, run: &str) -> bool {
        let jobs = self.jobs(run);
        jobs.cached_info().ack_floor.stream_sequence > 0 && jobs.cached_info().num_ack_pending > 0
    }

    /// Takes the next job off the queue for good.
    pub fn take_job(&self, run: &str) -> Value {
        let jobs = self.jobs(run);
        let fetch = async || {
            let batch = jobs.batch().max_messages(1).expires(Duration::from_secs(1));
            let message = batch.messages().await.unwrap().next().await?.unwrap();
            message.double_ack().await.unwrap();
            Some(serde_json::from_slice(&message.payload).unwrap())
        };
        wait_for(|| self.runtime.block_on(fetch())).expect("there is a job")
    }

    /// Puts a message on a run's stream of `jobs` or `games`.
    pub fn publish(&self, run: &str, stream: &str, message: Vec<u8>) {
        let subject = format!("outflank.{run}.{stream}");
        let publish = async { self.jetstream.publish(subject, message.into()).await?.await };
        self.runtime.block_on(publish).unwrap();
    }

    /// Calls as a worker, and returns the first trainer's offer.
    pub fn call(&self, call: &Value) -> Value {
        let offer = self.runtime.block_on(self.client.request(CALLS, call.to_string().into()));
        serde_json::from_slice(&offer.unwrap().payload).unwrap()
    }

    /// From now on, answers every worker's call with this.
    pub fn offer(&self, offer: Value) {
        let client = self.client.clone();
        let mut calls = self.runtime.block_on(client.subscribe(CALLS)).unwrap();
        self.runtime.spawn(async move {
            while let Some(call) = calls.next().await {
                if let Some(reply) = call.reply {
                    client.publish(reply, offer.to_string().into()).await.unwrap();
                }
            }
        });
    }
}
