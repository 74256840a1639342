//! A quick match between two runs, whose own ratings share no scale.

use std::time::Duration;

use outflank_arena::{Match, Openings, Summary};
use outflank_mcts::{Effort, PlayerSettings, SearchPlayer};
use outflank_stats::Elo;
use serde::{Deserialize, Serialize};

use crate::{
    Runs,
    models::{Models, Source},
    refusal::Refusal,
};

/// Gives an interval of about ±35 Elo between equals.
const PAIRS: u32 = 200;
/// As in `rate` and `compare`.
const SIMULATIONS: u32 = 100;
/// Slow networks play as many games as fit.
const TIME: Duration = Duration::from_secs(15);

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct DuelRequest {
    runs: [usize; 2],
    #[serde(default)]
    seed: u64,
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

/// Plays the two runs' best checkpoints, on one thread.
pub(crate) fn play(runs: &Runs, models: &Models, request: &DuelRequest) -> Result<Duel, Refusal> {
    let best = |run| Ok::<_, Refusal>(models.get(Source::Run(&runs.get(run)?.run), None)?);
    let sides = [best(request.runs[0])?, best(request.runs[1])?];
    let settings = PlayerSettings::new(Effort::Simulations(SIMULATIONS));
    let [first, second] =
        sides.each_ref().map(|(_, network)| move || SearchPlayer::new(network.clone(), settings));

    let openings = Openings::built_in();
    let mut terms = Match::new(&openings, PAIRS);
    (terms.seed, terms.threads) = (request.seed, 1);
    let _alarm = terms.stop.raise_after(TIME);
    let summary = terms.play([&first, &second], |_, _| {}).summary;

    if summary.games() == 0 {
        return Err(Refusal::TooSlow(TIME));
    }
    let Summary { wins, draws, losses, .. } = summary;
    let (checkpoints, lead) = (sides.map(|(number, _)| number), summary.evidence().elo());
    Ok(Duel { checkpoints, simulations: SIMULATIONS, wins, draws, losses, lead })
}
