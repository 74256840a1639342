//! A checkpoint's move, and its opinion of every move, within bounds of effort and time.

use std::time::{Duration, Instant};

use outflank_infer::WinSlope;
use outflank_mcts::{Effort, Evaluator, Level, PlayerSettings, QUICK_SOLVE_EMPTIES, SearchPlayer};
use outflank_rules::Position;
use outflank_search::{AlphaBetaPlayer, AlphaBetaSettings, ScoredMove, Search};
use serde::{Deserialize, Serialize};

use crate::{
    limits::MAX_SIMULATIONS,
    models::{Models, Source},
    positions,
    refusal::Refusal,
};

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
    checkpoint: Option<u32>,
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
    checkpoint: Option<u32>,
    simulations: Option<u32>,
    /// Allows alpha-beta, with as many nodes as take the time of the simulations.
    #[serde(default)]
    alphabeta: bool,
}

#[derive(Debug, Serialize)]
pub(crate) struct Analysis {
    checkpoint: u32,
    turn: &'static str,
    simulations: u32,
    depth: u32,
    /// Best first.
    moves: Vec<Scored>,
}

#[derive(Debug, Serialize)]
struct Scored {
    r#move: String,
    margin: f32,
    exact: bool,
    win_chance: f32,
    line: Vec<String>,
}

pub(crate) fn reply(
    source: Source,
    models: &Models,
    request: &MoveRequest,
) -> Result<Reply, Refusal> {
    let level = Level::between(request.level).ok_or(Refusal::Level(request.level))?;
    let position = unfinished(request.board.as_deref(), &request.moves)?;
    let (checkpoint, network) = models.get(source, request.checkpoint)?;
    let started = Instant::now();
    let spent = || started.elapsed().div_duration_f32(TIME);
    let mv = level.choose_within(&network, position.board, request.seed, spent);
    Ok(Reply { checkpoint, r#move: mv.to_string() })
}

pub(crate) fn analyze(
    source: Source,
    models: &Models,
    request: &AnalysisRequest,
) -> Result<Analysis, Refusal> {
    let simulations = request.simulations.unwrap_or(SIMULATIONS);
    if !(1..=MAX_SIMULATIONS).contains(&simulations) {
        return Err(Refusal::Simulations(simulations));
    }
    let position = unfinished(request.board.as_deref(), &request.moves)?;
    let (checkpoint, network) = models.get(source, request.checkpoint)?;
    // A network that wants its boards in batches does better by tree search.
    let mut search: Box<dyn Search> = if request.alphabeta && network.batch_size() <= 1 {
        let effort = Effort::Nodes(NODES_A_SIMULATION * u64::from(simulations));
        let settings = AlphaBetaSettings::new(effort).with_exact(QUICK_SOLVE_EMPTIES);
        Box::new(AlphaBetaPlayer::new(network.clone(), settings))
    } else {
        let settings = PlayerSettings::new(Effort::Simulations(simulations));
        Box::new(SearchPlayer::new(network.clone(), settings.with_exact(QUICK_SOLVE_EMPTIES)))
    };
    let started = Instant::now();
    let is_late = || started.elapsed() >= TIME;
    let found = search.analyze_until(position.board, &is_late, &mut |_| {});
    let slope = WinSlope::fit(&network, position.board, &found.moves);
    Ok(Analysis {
        checkpoint,
        turn: positions::side(position.turn),
        simulations: found.simulations,
        depth: found.depth,
        moves: found.moves.iter().map(|scored| Scored::new(scored, slope)).collect(),
    })
}

fn unfinished(board: Option<&str>, moves: &str) -> Result<Position, Refusal> {
    let game = positions::parse(board, moves)?;
    if game.is_over() { Err(Refusal::GameOver) } else { Ok(game.position()) }
}

impl Scored {
    fn new(scored: &ScoredMove, slope: WinSlope) -> Self {
        Self {
            r#move: scored.mv.to_string(),
            margin: scored.margin,
            exact: scored.exact,
            win_chance: slope.chance(scored),
            line: scored.line.iter().map(ToString::to_string).collect(),
        }
    }
}
