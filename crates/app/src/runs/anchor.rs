//! Where a finished run stands against the built-in model, which is the same for everyone.

use std::{path::Path, sync::Arc, time::Duration};

use outflank_arena::{Match, Openings, Stop, Suite};
use outflank_infer::Network;
use outflank_mcts::{Effort, PlayerSettings, SearchPlayer};
use outflank_stats::Elo;
use outflank_store::Run;

const PAIRS: u32 = 100;
/// A pattern network needs a fraction of this, and a ResNet plays as many games as fit.
const TIME: Duration = Duration::from_secs(2);

/// A short match of a run's best checkpoint against the built-in model, from the checkpoint's side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AgainstBuiltin {
    /// The games played.
    pub games: u32,
    /// Its share of the points, from 0 to 1.
    pub score: f64,
    /// Its mean margin in discs.
    pub mean_margin: f64,
    /// Its lead.
    pub lead: Elo,
}

impl AgainstBuiltin {
    /// Both sides search as on the solved suite.
    pub const SIMULATIONS: u32 = Suite::SIMULATIONS;

    /// None if the best is the network that the run began with, or if no game ended in time.
    pub fn play(folder: &Path, threads: usize, stop: &Stop) -> Option<Self> {
        // A damaged checkpoint is for `verify` to report.
        let run = Run::open(folder).ok()?;
        let best = run.checkpoint(Some(run.status().ok()?.best).filter(|&best| best > 0)?).ok()?;
        let settings = PlayerSettings::new(Effort::Simulations(Self::SIMULATIONS));
        let [ours, builtin] = [best, Network::builtin()]
            .map(Arc::new)
            .map(|network| move || SearchPlayer::new(network.clone(), settings));

        let openings = Openings::built_in();
        let mut terms = Match::new(&openings, PAIRS);
        (terms.seed, terms.threads, terms.stop) = (1, threads, stop.child());
        let _alarm = terms.stop.raise_after(TIME);
        let summary = terms.play([&ours, &builtin], |_, _| {}).summary;
        (summary.games() > 0).then(|| Self {
            games: summary.games(),
            score: summary.score(),
            mean_margin: summary.mean_margin(),
            lead: summary.evidence().elo(),
        })
    }
}
