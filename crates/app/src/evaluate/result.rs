//! One match's figures.

use outflank_arena::{Ending, Report};
use outflank_stats::{Decision, Elo, PairTally, Sprt};
use serde::Serialize;

use crate::player::PlayerSpec;

/// A match, from the side of the player that is measured. A time is `None` where the games that it
/// would rest on were read from a file that has no times.
#[derive(Clone, Debug, Serialize)]
#[allow(missing_docs, reason = "docs/evaluation.md has the keys of the JSON")]
pub struct MatchResult {
    pub opponent: String,
    pub opponent_name: String,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    pub score: f64,
    #[serde(flatten)]
    pub lead: Elo,
    pub mean_margin: f64,
    pub distinct_games: usize,
    pub pairs: PairTally,
    pub ms_per_move: Option<f64>,
    pub opponent_ms_per_move: Option<f64>,
    pub seconds_used: Option<f64>,
    pub opponent_seconds_used: Option<f64>,
    pub clock_used: Option<f64>,
    pub opponent_clock_used: Option<f64>,
    pub time_losses: u32,
    pub opponent_time_losses: u32,
    pub resignations: u32,
    pub opponent_resignations: u32,
    pub ending: &'static str,
    pub sprt: Option<SprtResult>,
}

/// How a match's test stands.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct SprtResult {
    /// The lead of H0.
    pub low: f64,
    /// The lead of H1.
    pub high: f64,
    /// The log-likelihood ratio.
    pub llr: f64,
    /// `H0` or `H1`, once it has decided.
    pub accepted: Option<&'static str>,
}

impl MatchResult {
    pub(super) fn new(opponent: &PlayerSpec, report: &Report, sprt: Option<Sprt>) -> Self {
        let (summary, evidence) = (&report.summary, report.summary.evidence());
        let ms = summary.thinking.map(|it| Some(1e3 * it.per_move()?.as_secs_f64()));
        let seconds =
            summary.thinking.map(|it| summary.is_timed().then_some(it.time.as_secs_f64()));
        let test = |sprt: Sprt| SprtResult {
            low: sprt.bounds().0,
            high: sprt.bounds().1,
            llr: sprt.log_likelihood_ratio(evidence),
            accepted: sprt.decide(evidence).map(|it| if it == Decision::Low { "H0" } else { "H1" }),
        };
        Self {
            opponent: opponent.name.clone(),
            opponent_name: opponent.short_name().to_owned(),
            wins: summary.wins,
            draws: summary.draws,
            losses: summary.losses,
            score: summary.score(),
            lead: evidence.elo(),
            mean_margin: summary.mean_margin(),
            distinct_games: summary.distinct_games(),
            pairs: summary.pairs,
            ms_per_move: ms[0],
            opponent_ms_per_move: ms[1],
            seconds_used: seconds[0],
            opponent_seconds_used: seconds[1],
            clock_used: summary.thinking[0].share_of_clock(),
            opponent_clock_used: summary.thinking[1].share_of_clock(),
            time_losses: summary.time_losses[0],
            opponent_time_losses: summary.time_losses[1],
            resignations: summary.resignations[0],
            opponent_resignations: summary.resignations[1],
            ending: match report.ending {
                Ending::Complete => "complete",
                Ending::Decided(_) => "decided",
                Ending::Stopped => "stopped",
                Ending::Failed(_) => "failed",
            },
            sprt: sprt.map(test),
        }
    }
}
