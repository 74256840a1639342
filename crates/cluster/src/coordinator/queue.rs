//! A run's streams on the server. Each has a limit, and none outlives its trainer for long.

use std::{
    collections::{BTreeSet, VecDeque},
    time::Duration,
};

use async_nats::{
    Request, RequestErrorKind,
    jetstream::{
        ErrorCode,
        consumer::{self, AckPolicy, pull},
        context::{ConsumerInfoErrorKind, GetStreamErrorKind},
        object_store::{self, ObjectMetadata, ObjectStore},
        stream::{self, ConsumerErrorKind, DiscardPolicy, RetentionPolicy, Stream},
    },
};
use futures_util::{TryStreamExt, future::join_all};

use super::ledger::Weights;
use crate::{
    ServerEvent,
    link::{Link, Trouble},
    protocol::{BEAT, CONSUMER, Id},
};

/// The most jobs on the queue, and the most requests for them.
pub(super) const MOST_JOBS: usize = 16_384;
const JOBS_BYTES: i64 = 1024 * MOST_JOBS as i64;
/// Games wait here only until the trainer reads them. When it is full, workers wait.
const GAMES_BYTES: i64 = 64 << 20;
/// What a killed trainer has left is freed after this long, even if no other comes to sweep.
const LONGEST_STAY: Duration = Duration::from_secs(24 * 3600);
const CHUNK_BYTES: usize = 128 << 10;

pub(super) struct Queue {
    link: Link,
    run: Id,
    jobs: Stream,
    games: Stream,
    store: ObjectStore,
    /// The stream behind `store`.
    chunks: Stream,
    /// Oldest first.
    stored: VecDeque<Stored>,
}

/// A set of weights in the store.
struct Stored {
    number: u64,
    messages: u64,
}

impl Queue {
    /// Makes the streams afresh, with room for this many bytes of weights.
    pub(super) async fn create(
        link: &Link,
        run: Id,
        weights_bytes: u64,
        ack_wait: Duration,
    ) -> Result<Self, Trouble> {
        delete(link, run).await;
        let [jobs, games, chunks] = run.streams();
        let work_queue = async |name, subject, max_bytes| {
            let config = stream::Config {
                name,
                subjects: vec![subject],
                retention: RetentionPolicy::WorkQueue,
                discard: DiscardPolicy::New,
                max_bytes,
                max_age: LONGEST_STAY,
                ..Default::default()
            };
            let stream = link.jetstream.create_stream(config).await?;
            add_consumer(link, &stream, ack_wait).await?;
            Ok::<_, Trouble>(stream)
        };
        let bucket = object_store::Config {
            bucket: run.bucket(),
            max_bytes: weights_bytes as i64,
            max_age: LONGEST_STAY,
            ..Default::default()
        };
        Ok(Self {
            store: link.jetstream.create_object_store(bucket).await?,
            chunks: link.jetstream.get_stream(chunks).await?,
            games: work_queue(games, run.games_subject(), GAMES_BYTES).await?,
            jobs: work_queue(jobs, run.jobs_subject(), JOBS_BYTES).await?,
            link: link.clone(),
            run,
            stored: VecDeque::new(),
        })
    }

    /// Stores `weights` unless they are there, in place of those before number `oldest`.
    pub(super) async fn store(&mut self, weights: &Weights, oldest: u64) -> Result<(), Trouble> {
        if self.stored.iter().any(|stored| stored.number == weights.number) {
            return Ok(());
        }
        // The store's own way to delete leaves a marker for each set, and those would pile up.
        if self.stored.front().is_some_and(|stored| stored.number < oldest) {
            self.stored.retain(|stored| stored.number >= oldest);
            self.chunks.purge().keep(self.messages()).await?;
        }
        let metadata = ObjectMetadata {
            name: weights.number.to_string(),
            chunk_size: Some(CHUNK_BYTES.min(self.link.client.max_payload())),
            ..Default::default()
        };
        let info = self.store.put(metadata, &mut &weights.network.to_safetensors()[..]).await?;
        self.stored.push_back(Stored { number: weights.number, messages: info.chunks as u64 + 1 });
        Ok(())
    }

    fn messages(&self) -> u64 {
        self.stored.iter().map(|stored| stored.messages).sum()
    }

    /// The state of the jobs, or none if a stream, a consumer or a part of the weights is gone.
    pub(super) async fn inspect(&self) -> Result<Option<consumer::Info>, Trouble> {
        let [.., chunks] = self.run.streams();
        let messages = match self.link.jetstream.get_stream(chunks).await {
            Ok(chunks) => Some(chunks.cached_info().state.messages),
            Err(error) => match error.kind() {
                GetStreamErrorKind::JetStream(e) if e.kind() == ErrorCode::STREAM_NOT_FOUND => None,
                _ => return Err(error.into()),
            },
        };
        let (jobs, games) = (consumer_of(&self.jobs).await?, consumer_of(&self.games).await?);
        Ok(jobs.filter(|_| games.is_some() && messages == Some(self.messages())))
    }
}

/// On a server that allows fewer unacknowledged messages than there may be jobs, it takes what it gets.
async fn add_consumer(link: &Link, stream: &Stream, ack_wait: Duration) -> Result<(), Trouble> {
    let mut config = pull::Config {
        durable_name: Some(CONSUMER.to_owned()),
        ack_policy: AckPolicy::Explicit,
        ack_wait,
        max_ack_pending: MOST_JOBS as i64,
        max_waiting: MOST_JOBS as i64,
        ..Default::default()
    };
    let Err(error) = stream.create_consumer(config.clone()).await else { return Ok(()) };
    let too_many = ErrorCode::CONSUMER_MAX_PENDING_ACK_EXCESS;
    if !matches!(error.kind(), ConsumerErrorKind::JetStream(e) if e.kind() == too_many) {
        return Err(error.into());
    }
    // Zero leaves it to the server.
    config.max_ack_pending = 0;
    let most = stream.create_consumer(config).await?.cached_info().config.max_ack_pending;
    link.tell(ServerEvent::Limited(most));
    Ok(())
}

async fn consumer_of(stream: &Stream) -> Result<Option<consumer::Info>, Trouble> {
    use ConsumerInfoErrorKind::{NotFound, StreamNotFound};
    match stream.consumer_info(CONSUMER).await {
        Ok(info) => Ok(Some(info)),
        Err(error) if matches!(error.kind(), NotFound | StreamNotFound) => Ok(None),
        Err(error) => Err(error.into()),
    }
}

/// Deletes those of a run's streams that exist.
pub(super) async fn delete(link: &Link, run: Id) {
    join_all(run.streams().map(|name| link.jetstream.delete_stream(name))).await;
}

/// Deletes the streams of the runs whose trainers are not connected. One that was only cut off
/// makes them again.
pub(super) async fn sweep(link: &Link) -> Result<(), Trouble> {
    let names: Vec<String> = link.jetstream.stream_names().try_collect().await?;
    let runs: BTreeSet<Id> = names.iter().filter_map(|name| Id::of_stream(name)).collect();
    let clear = async |run: Id| {
        let probe = Request::new().timeout(Some(BEAT));
        let answer = link.client.send_request(run.alive_subject(), probe).await;
        if answer.is_err_and(|error| error.kind() == RequestErrorKind::NoResponders) {
            delete(link, run).await;
        }
    };
    join_all(runs.into_iter().map(clear)).await;
    Ok(())
}
