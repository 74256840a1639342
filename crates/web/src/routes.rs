//! The routes. They take numbers and moves, and never a path.

use std::sync::Arc;

use axum::{
    Json, Router,
    body::{Body, to_bytes},
    extract::{DefaultBodyLimit, Path, Query, State},
    http::{Uri, header::CONTENT_TYPE},
    middleware::{from_fn_with_state, map_response},
    response::IntoResponse,
    routing::{get, post},
};
use outflank_infer::Network;
use serde::{Deserialize, Serialize};

use crate::{
    Runs,
    duel::{self, Duel, DuelRequest},
    game_file::{self, GameFile},
    guard::{Hosts, guard},
    job_queue::JobQueue,
    limits::{MAX_BODY_BYTES, MAX_FILE_BYTES},
    models::{Models, Source},
    overview::{self, Overview},
    page,
    positions::{self, GameView},
    refusal::{self, Refusal},
    search::{self, Analysis, AnalysisRequest, MoveRequest, Reply},
    selfplay::{self, GameList, ListRequest},
};

/// Two, so that a game's move does not wait for its graph, and the trainer keeps its other cores.
const AT_ONCE: usize = 2;
const WAITING: usize = 32;

struct App {
    runs: Runs,
    models: Models,
    /// Apart from searches, so that the charts never wait for one.
    reads: JobQueue,
    searches: JobQueue,
    /// One at a time, since each keeps a core for seconds.
    duels: JobQueue,
}

impl App {
    /// The run in a route's path, or the built-in model if it has none.
    fn source(&self, run: Option<Path<usize>>) -> Result<Source<'_>, Refusal> {
        run.map_or(Ok(Source::Builtin), |Path(run)| Ok(Source::Run(&self.runs.get(run)?.run)))
    }
}

type Shared = State<Arc<App>>;
type Answer<T> = Result<Json<T>, Refusal>;

pub(crate) fn router(runs: Runs, hosts: Hosts) -> Router {
    let [reads, searches] = [(); 2].map(|()| JobQueue::new(AT_ONCE, WAITING));
    let duels = JobQueue::new(1, 1);
    Router::new()
        .route("/api/runs", get(overviews))
        .route("/api/runs/{run}/games", get(stored_games))
        .route("/api/runs/{run}/games/{number}", get(stored_game))
        .route("/api/runs/{run}/move", post(reply))
        .route("/api/runs/{run}/analysis", post(analysis))
        .route("/api/builtin/move", post(reply))
        .route("/api/builtin/analysis", post(analysis))
        .route("/api/game", post(game))
        .route("/api/file", post(games_of_file))
        .route("/api/match", post(duel))
        .fallback(get(file))
        .with_state(Arc::new(App { runs, models: Models::default(), reads, searches, duels }))
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .layer(map_response(refusal::as_json))
        .layer(from_fn_with_state(Arc::new(hosts), guard))
}

async fn file(uri: Uri) -> Result<impl IntoResponse, Refusal> {
    let (media_type, text) = page::file(uri.path()).ok_or(Refusal::NoPage)?;
    Ok(([(CONTENT_TYPE, media_type)], text))
}

#[derive(Serialize)]
struct Overviews {
    runs: Vec<Overview>,
    /// The server's clock, to which the runs' times are compared.
    now: u64,
    /// The name of the built-in model.
    builtin: &'static str,
}

async fn overviews(State(app): Shared) -> Answer<Overviews> {
    let own = app.clone();
    let builtin = Network::BUILTIN_NAME;
    let job = move || Ok(Overviews { runs: own.runs.overviews(), now: overview::now(), builtin });
    app.reads.run(job).await.map(Json)
}

async fn stored_games(
    State(app): Shared,
    Path(run): Path<usize>,
    Query(request): Query<ListRequest>,
) -> Answer<GameList> {
    let own = app.clone();
    app.reads.run(move || selfplay::list(own.runs.get(run)?, &request).map(Json)).await
}

async fn stored_game(
    State(app): Shared,
    Path((run, number)): Path<(usize, u64)>,
) -> Answer<GameView> {
    let own = app.clone();
    app.reads.run(move || selfplay::game(&own.runs.get(run)?.run, number).map(Json)).await
}

async fn reply(
    State(app): Shared,
    run: Option<Path<usize>>,
    Json(request): Json<MoveRequest>,
) -> Answer<Reply> {
    let own = app.clone();
    let job = move || search::reply(own.source(run)?, &own.models, &request);
    app.searches.run(job).await.map(Json)
}

async fn analysis(
    State(app): Shared,
    run: Option<Path<usize>>,
    Json(request): Json<AnalysisRequest>,
) -> Answer<Analysis> {
    let own = app.clone();
    let job = move || search::analyze(own.source(run)?, &own.models, &request);
    app.searches.run(job).await.map(Json)
}

async fn duel(State(app): Shared, Json(request): Json<DuelRequest>) -> Answer<Duel> {
    let own = app.clone();
    app.duels.run(move || duel::play(&own.runs, &own.models, &request)).await.map(Json)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GameRequest {
    board: Option<String>,
    moves: String,
}

async fn game(Json(request): Json<GameRequest>) -> Answer<GameView> {
    Ok(Json(GameView::new(&positions::parse(request.board.as_deref(), &request.moves)?)))
}

async fn games_of_file(State(app): Shared, body: Body) -> Answer<GameFile> {
    let bytes = to_bytes(body, MAX_FILE_BYTES).await.map_err(|_| Refusal::LargeFile)?;
    app.reads.run(move || game_file::read(&bytes)).await.map(Json)
}
