//! The routes. They take numbers, keys and moves, and never a path.

use std::sync::Arc;

use axum::{
    Json, Router,
    body::Bytes,
    extract::{DefaultBodyLimit, Path, Query, State},
    http::{Uri, header::CONTENT_TYPE},
    middleware::{from_fn_with_state, map_response},
    response::IntoResponse,
    routing::{get, post},
};
use outflank_app::model::BUILTIN;
use outflank_infer::Network;
use serde::{Deserialize, Serialize};
use tokio::sync::Semaphore;

use crate::{
    duel::{self, Duel, DuelRequest},
    game_file::{self, GameFile},
    groups::{self, GroupOverview},
    guard::{Hosts, guard},
    job_queue::JobQueue,
    limits::MAX_UPLOADS,
    models::{Model, Models},
    overview::{self, Overview},
    page,
    positions::{self, GameView},
    refusal::{self, Refusal},
    runs::{RunName, Runs},
    search::{self, Analysis, AnalysisRequest, MoveRequest, Reply},
    selfplay::{self, GameList, ListRequest},
    upload,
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
    /// A checkpoint of a run, or without one the built-in model.
    fn model(&self, run: Option<&RunName>, checkpoint: Option<u32>) -> Result<Model, Refusal> {
        let run = run.filter(|run| !matches!(run, RunName::Text(name) if name == BUILTIN));
        let watched = run.map(|run| self.runs.get(run)).transpose()?;
        Ok(self.models.get(watched.as_ref().map(|it| &it.run), checkpoint)?)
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
        .layer(DefaultBodyLimit::disable())
        .layer(from_fn_with_state(Arc::new(Semaphore::new(MAX_UPLOADS)), upload::receive))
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
    groups: Vec<GroupOverview>,
    /// The server's clock, to which the runs' times are compared.
    now: u64,
    /// The name of the built-in model.
    builtin: &'static str,
    /// The checksums of the checkpoints in memory.
    loaded: Vec<u32>,
}

async fn overviews(State(app): Shared) -> Answer<Overviews> {
    let own = app.clone();
    let job = move || {
        let (runs, loaded) = (own.runs.overviews(), own.models.loaded());
        let groups = groups::of(&runs);
        Ok(Overviews { runs, groups, now: overview::now(), builtin: Network::BUILTIN_NAME, loaded })
    };
    app.reads.run(job).await.map(Json)
}

async fn stored_games(
    State(app): Shared,
    Path(run): Path<String>,
    Query(request): Query<ListRequest>,
) -> Answer<GameList> {
    let own = app.clone();
    app.reads
        .run(move || selfplay::list(&*own.runs.get(&RunName::Text(run))?, &request).map(Json))
        .await
}

async fn stored_game(
    State(app): Shared,
    Path((run, number)): Path<(String, u64)>,
) -> Answer<GameView> {
    let own = app.clone();
    app.reads
        .run(move || selfplay::game(&own.runs.get(&RunName::Text(run))?.run, number).map(Json))
        .await
}

async fn reply(
    State(app): Shared,
    run: Option<Path<String>>,
    Json(request): Json<MoveRequest>,
) -> Answer<Reply> {
    let (own, run) = (app.clone(), run.map(|Path(run)| RunName::Text(run)));
    let job = move || search::reply(own.model(run.as_ref(), request.checkpoint)?, &request);
    app.searches.run(job).await.map(Json)
}

async fn analysis(
    State(app): Shared,
    run: Option<Path<String>>,
    Json(request): Json<AnalysisRequest>,
) -> Answer<Analysis> {
    let (own, run) = (app.clone(), run.map(|Path(run)| RunName::Text(run)));
    let job = move || search::analyze(own.model(run.as_ref(), request.checkpoint)?, &request);
    app.searches.run(job).await.map(Json)
}

async fn duel(State(app): Shared, Json(request): Json<DuelRequest>) -> Answer<Duel> {
    let own = app.clone();
    let job = move || {
        let side = |side: usize| own.model(Some(&request.runs[side]), request.checkpoints[side]);
        duel::play([side(0)?, side(1)?], request.seed)
    };
    app.duels.run(job).await.map(Json)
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

async fn games_of_file(State(app): Shared, bytes: Bytes) -> Answer<GameFile> {
    app.reads.run(move || game_file::read(&bytes)).await.map(Json)
}
