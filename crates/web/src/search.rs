//! A checkpoint's move, and its opinion of every move, within bounds of effort and time.

use std::time::{Duration, Instant};

use outflank_app::{
    player::PlayerSpec,
    review::{self, Scores},
};
use outflank_mcts::{Effort, Level, Method, PlayerSettings, QUICK_SOLVE_EMPTIES};
use outflank_rules::Game;
use serde::{Deserialize, Serialize};

use crate::{limits::MAX_SIMULATIONS, models::Model, positions, refusal::Refusal};

/// For each legal move.
const SIMULATIONS: u32 = 1_000;
/// A position has about ten moves, and a simulation takes as long as three nodes.
const NODES_A_SIMULATION: u64 = 30;
/// A slow network ends its search early, and does not keep a person waiting.
const TIME: Duration = Duration::from_secs(3);

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct MoveRequest {
    board: Option<String>,
    moves: String,
    pub(crate) checkpoint: Option<u32>,
    level: f32,
    #[serde(default)]
    seed: u64,
}

#[derive(Debug, Serialize)]
pub(crate) struct Reply {
    checkpoint: u32,
    r#move: String,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct AnalysisRequest {
    board: Option<String>,
    moves: String,
    pub(crate) checkpoint: Option<u32>,
    simulations: Option<u32>,
    /// Allows alpha-beta, with as many nodes as take the time of the simulations.
    #[serde(default)]
    alphabeta: bool,
}

#[derive(Debug, Serialize)]
pub(crate) struct Analysis {
    checkpoint: u32,
    turn: &'static str,
    #[serde(flatten)]
    scores: Scores,
}

pub(crate) fn reply((checkpoint, network): Model, request: &MoveRequest) -> Result<Reply, Refusal> {
    let level = Level::between(request.level).ok_or(Refusal::Level(request.level))?;
    let game = unfinished(request.board.as_deref(), &request.moves)?;
    let mut session =
        PlayerSpec::search("model", network, "")?.at_level(level)?.session(request.seed);
    let started = Instant::now();
    let choice = session.choose(&game, &|| started.elapsed().div_duration_f32(TIME));
    Ok(Reply { checkpoint, r#move: choice.map_err(outflank_app::Error::other)?.mv.to_string() })
}

pub(crate) fn analyze(
    (checkpoint, network): Model,
    request: &AnalysisRequest,
) -> Result<Analysis, Refusal> {
    let simulations = request.simulations.unwrap_or(SIMULATIONS);
    if !(1..=MAX_SIMULATIONS).contains(&simulations) {
        return Err(Refusal::Simulations(simulations));
    }
    let position = unfinished(request.board.as_deref(), &request.moves)?.position();
    let method = match request.alphabeta {
        true => {
            Method::strongest(&network, NODES_A_SIMULATION * u64::from(simulations), simulations)
        }
        false => Method::Tree(PlayerSettings::new(Effort::Simulations(simulations))),
    };
    let player = PlayerSpec::search("model", network, "")?;
    let player = player.with_method(method.with_exact(QUICK_SOLVE_EMPTIES));
    let started = Instant::now();
    let scores = review::analyze(&player, position.board, &|| started.elapsed() >= TIME)?;
    Ok(Analysis { checkpoint, turn: positions::side(position.turn), scores })
}

fn unfinished(board: Option<&str>, moves: &str) -> Result<Game, Refusal> {
    Some(positions::parse(board, moves)?).filter(|game| !game.is_over()).ok_or(Refusal::GameOver)
}
