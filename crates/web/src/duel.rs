//! A quick match between two checkpoints. Those of two runs have ratings that share no scale.

use std::time::Duration;

use outflank_app::{
    Error,
    contest::Terms,
    evaluate::{MatchResult, Unfinished, evaluate},
    player::PlayerSpec,
};
use outflank_stats::Elo;
use serde::{Deserialize, Serialize};

use crate::{models::Model, refusal::Refusal, runs::RunName};

/// Gives an interval of about ±35 Elo between equals.
const GAMES: u32 = 400;
/// As in `rate` and `compare`.
const SIMULATIONS: u32 = 100;
/// Slow networks play as many games as fit.
const TIME: Duration = Duration::from_secs(15);

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct DuelRequest {
    pub(crate) runs: [RunName; 2],
    /// By default, each run's best.
    #[serde(default)]
    pub(crate) checkpoints: [Option<u32>; 2],
    #[serde(default)]
    pub(crate) seed: u64,
}

/// From the first run's side.
#[derive(Debug, Serialize)]
pub(crate) struct Duel {
    checkpoints: [u32; 2],
    simulations: u32,
    wins: u32,
    draws: u32,
    losses: u32,
    #[serde(flatten)]
    lead: Elo,
}

/// Plays on one thread.
pub(crate) fn play(sides: [Model; 2], seed: u64) -> Result<Duel, Refusal> {
    let checkpoints = sides.each_ref().map(|(number, _)| *number);
    let options = format!(",sims={SIMULATIONS}");
    let [first, second] = sides.map(|(_, network)| PlayerSpec::search("model", network, &options));
    let terms = Terms { games: Some(GAMES), seed, threads: Some(1), ..Terms::default() };
    let _alarm = terms.stop.raise_after(TIME);
    let evaluation = match evaluate(&first?, &[second?], &terms, &mut |_| {}) {
        Err(Unfinished { error: Error::Interrupted, so_far }) => so_far.map(|so_far| *so_far),
        finished => Some(finished.map_err(Error::from)?),
    };
    let played = evaluation.and_then(|mut evaluation| evaluation.matches.pop());
    let MatchResult { wins, draws, losses, lead, .. } = played.ok_or(Refusal::TooSlow(TIME))?;
    Ok(Duel { checkpoints, simulations: SIMULATIONS, wins, draws, losses, lead })
}
