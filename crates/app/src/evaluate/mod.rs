//! Measuring one player: by matches, or by its moves in solved positions.

mod ladder;
mod positions;
mod result;

pub use ladder::Strength;
use outflank_arena::Summary;
pub use positions::{ExamResult, examine};
pub use result::{MatchResult, SprtResult};
use serde::Serialize;

use crate::{
    Error, OnProgress, Progress,
    contest::{Contest, Terms, check_ending},
    player::PlayerSpec,
};

/// A player's matches.
#[derive(Debug, Serialize)]
pub struct Evaluation {
    /// The player, with every option spelt out.
    pub player: String,
    /// Its short name.
    pub name: String,
    /// The seed of the matches.
    pub seed: u64,
    /// The time that each side had for a game.
    pub clock: Option<ClockSeconds>,
    /// In the order of the opponents.
    pub matches: Vec<MatchResult>,
    /// Where it stands on the ladder, if it was given no opponents.
    pub strength: Option<Strength>,
}

/// A clock, in seconds.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct ClockSeconds {
    /// For the game.
    pub seconds: f64,
    /// More after each move.
    pub increment: f64,
}

/// An evaluation that ended early.
#[derive(Debug, thiserror::Error)]
#[error("{error}")]
pub struct Unfinished {
    /// Why.
    pub error: Error,
    /// What had been played, if the matches had begun.
    pub so_far: Option<Box<Evaluation>>,
}

impl From<Error> for Unfinished {
    fn from(error: Error) -> Self {
        Self { error, so_far: None }
    }
}

impl From<Unfinished> for Error {
    fn from(unfinished: Unfinished) -> Self {
        unfinished.error
    }
}

/// Plays a match against each opponent. With none, it finds the player's place on a ladder of
/// baselines and of the built-in model.
pub fn evaluate(
    player: &PlayerSpec,
    opponents: &[PlayerSpec],
    terms: &Terms,
    on_progress: OnProgress,
) -> Result<Evaluation, Unfinished> {
    let mut contest = Contest::begin(terms, on_progress)?;
    contest.rout = opponents.is_empty().then_some(ladder::ROUT);
    let mut matches: Vec<MatchResult> = Vec::new();
    let mut play = |opponent: &PlayerSpec| {
        if let Some(MatchResult { wins, draws, losses, opponent_name, .. }) = matches.last() {
            let result = format!("+{wins} ={draws} -{losses} against {opponent_name}");
            on_progress(Progress::Note(result));
        }
        on_progress(Progress::Stage(contest.games().into(), "games"));
        let report = contest.play([player, opponent], terms.seed, |_| {}, on_progress)?;
        warn_of_repeats(&report.summary, on_progress);
        if report.summary.games() > 0 {
            matches.push(MatchResult::new(opponent, &report, terms.sprt));
        }
        check_ending(&report, [player, opponent]).map(|()| report.summary)
    };
    let mut rungs = Vec::new();
    let outcome = match opponents {
        [] => ladder::climb(|number, rung| {
            rungs.push(number);
            play(&terms.load(rung)?)
        })
        .map(Some),
        _ => opponents.iter().try_for_each(|opponent| play(opponent).map(drop)).map(|()| None),
    };
    let mut numbered = Vec::from_iter(matches.into_iter().enumerate());
    numbered.sort_by_key(|&(index, _)| rungs.get(index));
    let matches = numbered.into_iter().map(|(_, result)| result).collect();

    let clock = terms.clock.map(|clock| ClockSeconds {
        seconds: clock.main.as_secs_f64(),
        increment: clock.increment.as_secs_f64(),
    });
    let (name, player) = (player.short_name().to_owned(), player.name.clone());
    let so_far = Evaluation { player, name, seed: terms.seed, clock, matches, strength: None };
    match outcome {
        Ok(strength) => Ok(Evaluation { strength, ..so_far }),
        Err(error) => Err(Unfinished { error, so_far: Some(Box::new(so_far)) }),
    }
}

fn warn_of_repeats(summary: &Summary, on_progress: OnProgress) {
    let (pairs, distinct) = (summary.pairs.pairs(), summary.distinct_pairs.pairs());
    if distinct < pairs {
        on_progress(Progress::Warning(format!(
            "the openings ran out, and only {distinct} of {pairs} pairs differ; \
             the interval rests on those"
        )));
    }
}
