//! Fetching an object without filling the link.
//!
//! The object store's own reader has the server push megabytes at once. On a slow link all else then
//! waits behind them, the trainer's answers too, so that the trainer seems to have gone. Here chunks
//! are asked for a few at a time, as many as the link carries without delay.

use std::time::Duration;

use async_nats::jetstream::{object_store::ObjectInfo, stream::Stream};
use futures_util::future::try_join_all;
use tokio::time::Instant;

use crate::link::Trouble;

/// The window is sized so that its chunks hold other messages up for about this long.
const DELAY: Duration = Duration::from_millis(250);
/// Far fewer than would make the server drop a client as too slow.
const MOST_CHUNKS: u64 = 64;

/// The bytes of an object, from the stream behind its store. They are never more than it says.
pub(super) async fn download(stream: &Stream, object: &ObjectInfo) -> Result<Vec<u8>, Trouble> {
    let subject = format!("$O.{}.C.{}", object.bucket, object.nuid);
    let chunk_from = |sequence| stream.direct_get_next_for_subject(&subject, sequence);
    let started = Instant::now();
    let first = chunk_from(None).await?;
    let mut window = Window { chunks: 1, round_trip: started.elapsed() };
    // The trainer alone writes to the stream, so an object's chunks follow each other.
    let (mut next, end) = (first.sequence + 1, first.sequence.saturating_add(object.chunks as u64));
    let mut bytes = first.payload.to_vec();
    while next < end && bytes.len() < object.size {
        let (started, wanted) = (Instant::now(), next..end.min(next + window.chunks));
        next = wanted.end;
        let chunks = try_join_all(wanted.map(Some).map(chunk_from)).await?;
        chunks.iter().for_each(|chunk| bytes.extend_from_slice(&chunk.payload));
        window.adapt(started.elapsed());
    }
    if bytes.len() == object.size { Ok(bytes) } else { Err("the weights are not whole".into()) }
}

/// How many chunks are on their way at once.
struct Window {
    chunks: u64,
    /// The time of a single chunk, which no window can shorten.
    round_trip: Duration,
}

impl Window {
    fn adapt(&mut self, took: Duration) {
        self.round_trip = self.round_trip.min(took);
        if took > self.round_trip + DELAY {
            self.chunks = self.chunks.div_ceil(2);
        } else if took < self.round_trip + DELAY / 2 && self.round_trip < 4 * DELAY {
            self.chunks = (2 * self.chunks).min(MOST_CHUNKS);
        }
    }
}
