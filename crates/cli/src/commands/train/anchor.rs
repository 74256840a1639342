//! Where a finished run stands against the built-in model, which is the same for everyone.

use std::{sync::Arc, time::Duration};

use outflank_app::Error;
use outflank_arena::{Match, Openings, Stop};
use outflank_infer::Network;
use outflank_mcts::{Effort, PlayerSettings, SearchPlayer};
use outflank_store::{Run, Status};

use crate::output::{elo_text, interval_text, say};

const PAIRS: u32 = 100;
/// As on the solved suite.
const SIMULATIONS: u32 = 16;
/// A pattern network needs a fraction of this, and a ResNet plays as many games as fit.
const TIME: Duration = Duration::from_secs(2);

/// Plays the run's best checkpoint against the built-in model, and prints the result.
pub fn print(run: &Run, status: &Status, threads: usize, stop: &Stop) -> Result<(), Error> {
    // A damaged checkpoint is for `verify` to report.
    let (1.., Ok(best)) = (status.best, run.checkpoint(status.best)) else { return Ok(()) };
    let settings = PlayerSettings::new(Effort::Simulations(SIMULATIONS));
    let [ours, builtin] = [best, Network::builtin()]
        .map(Arc::new)
        .map(|network| move || SearchPlayer::new(network.clone(), settings));

    let openings = Openings::built_in();
    let mut terms = Match::new(&openings, PAIRS);
    (terms.seed, terms.threads, terms.stop) = (1, threads, stop.child());
    let _alarm = terms.stop.raise_after(TIME);
    let summary = terms.play([&ours, &builtin], |_, _| {}).summary;
    if summary.games() == 0 {
        return Ok(());
    }
    let lead = summary.evidence().elo();
    say!(
        "Against {}, in {} games at {SIMULATIONS} simulations: {:.1}%, {:+.1} discs, {} Elo ({}).",
        Network::BUILTIN_NAME,
        summary.games(),
        100.0 * summary.score(),
        summary.mean_margin(),
        elo_text(lead.elo),
        interval_text(lead),
    )
}
