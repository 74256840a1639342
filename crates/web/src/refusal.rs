//! Why a request is not answered.

use std::time::Duration;

use axum::{
    Json,
    body::to_bytes,
    http::{StatusCode, header::CONTENT_TYPE},
    response::{IntoResponse, Response},
};
use outflank_mcts::Level;
use serde_json::json;

use crate::limits::{BODY_TIME, MAX_BODY_BYTES, MAX_FILE_BYTES, MAX_LISTED, MAX_SIMULATIONS};

#[derive(Debug, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("this server does not answer to the host {0:?}: start it with --allow-host NAME")]
    Host(String),
    #[error("requests from other sites are refused")]
    Origin,
    #[error("there is no such page")]
    NoPage,
    #[error("there is no run {wanted}: the server has {runs}, numbered from 0")]
    NoRun { wanted: usize, runs: usize },
    #[error("no run has the key {0:?}: it may have been replaced")]
    NoKey(String),
    #[error("game {0} is not stored: it has not been played yet, or has been dropped")]
    NoGame(u64),
    #[error("count must be from 1 to {MAX_LISTED}, not {0}")]
    Count(u64),
    #[error("level must be from {min} to {max}, not {0}", min = Level::MIN, max = Level::MAX)]
    Level(f32),
    #[error("simulations must be from 1 to {MAX_SIMULATIONS}, not {0}")]
    Simulations(u32),
    #[error("the game is over")]
    GameOver,
    #[error("these networks are too slow to finish two games in {0:?}: use outflank eval")]
    TooSlow(Duration),
    #[error(transparent)]
    Transcript(#[from] outflank_records::Error),
    #[error("board: {0}")]
    Board(#[from] outflank_rules::ParsePositionError),
    #[error(transparent)]
    File(#[from] outflank_records::FileError),
    #[error("{0}")]
    NoGoodGame(String),
    #[error("the file is over {} MiB: take a part of it with outflank games --range", MAX_FILE_BYTES >> 20)]
    LargeFile,
    #[error("the request is over {MAX_BODY_BYTES} bytes long")]
    LargeRequest,
    #[error("the request has not arrived in {BODY_TIME:?}")]
    Stalled,
    #[error(transparent)]
    Store(#[from] outflank_store::Error),
    #[error(transparent)]
    Job(#[from] outflank_app::Error),
    #[error("the server is busy: try again")]
    Busy,
    #[error("the server failed: {0}")]
    Failed(String),
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let status = match &self {
            Self::Host(_) | Self::Origin => StatusCode::FORBIDDEN,
            Self::NoPage | Self::NoRun { .. } | Self::NoKey(_) | Self::NoGame(_) => {
                StatusCode::NOT_FOUND
            }
            Self::Store(error) if error.is_missing() => StatusCode::NOT_FOUND,
            Self::Store(_) | Self::Job(_) | Self::Failed(_) => StatusCode::INTERNAL_SERVER_ERROR,
            Self::Busy | Self::TooSlow(_) => StatusCode::SERVICE_UNAVAILABLE,
            Self::LargeFile | Self::LargeRequest => StatusCode::PAYLOAD_TOO_LARGE,
            Self::Stalled => StatusCode::REQUEST_TIMEOUT,
            Self::Count(_)
            | Self::Board(_)
            | Self::File(_)
            | Self::NoGoodGame(_)
            | Self::Level(_)
            | Self::Simulations(_)
            | Self::GameOver
            | Self::Transcript(_) => StatusCode::BAD_REQUEST,
        };
        (status, Json(json!({ "error": self.to_string() }))).into_response()
    }
}

/// Gives axum's own refusals, which are plain text or empty, the form of ours.
pub(crate) async fn as_json(response: Response) -> Response {
    let is_json = response.headers().get(CONTENT_TYPE).is_some_and(|is| is == "application/json");
    if is_json || !response.status().is_client_error() {
        return response;
    }
    let (parts, body) = response.into_parts();
    let text = to_bytes(body, usize::MAX).await.unwrap_or_default();
    let error = if text.is_empty() {
        parts.status.to_string()
    } else {
        String::from_utf8_lossy(&text).into()
    };
    (parts.status, Json(json!({ "error": error }))).into_response()
}
