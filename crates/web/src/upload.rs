//! Bounds the memory and the time that requests' bodies take.

use std::sync::Arc;

use axum::{
    body::{HttpBody, to_bytes},
    extract::{Request, State},
    middleware::Next,
    response::Response,
};
use tokio::{sync::Semaphore, time::timeout};

use crate::{
    limits::{BODY_TIME, MAX_BODY_BYTES, MAX_FILE_BYTES},
    refusal::Refusal,
};

/// Passes a request on once its body is here. A large body takes one of the `places` until it has
/// been answered, and a small one needs none, so that stalled uploads stop no game.
pub(crate) async fn receive(
    State(places): State<Arc<Semaphore>>,
    request: Request,
    next: Next,
) -> Result<Response, Refusal> {
    let (head, body) = request.into_parts();
    let is_file = head.uri.path() == "/api/file";
    let is_small = body.size_hint().upper().is_some_and(|size| size <= MAX_BODY_BYTES as u64);
    let place = (is_file && !is_small).then(|| places.try_acquire());
    let _place = place.transpose().map_err(|_| Refusal::Busy)?;
    let (limit, too_large) = match is_file {
        true => (MAX_FILE_BYTES, Refusal::LargeFile),
        false => (MAX_BODY_BYTES, Refusal::LargeRequest),
    };
    let bytes = timeout(BODY_TIME, to_bytes(body, limit)).await.map_err(|_| Refusal::Stalled)?;
    Ok(next.run(Request::from_parts(head, bytes.map_err(|_| too_large)?.into())).await)
}
