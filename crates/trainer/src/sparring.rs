//! The games by which checkpoints are judged. They can be given up at any time.

use std::ops::Range;

use outflank_arena::{
    Entrant, Openings, Pair, Player, PlayerError, Stop,
    baselines::{AlphaBeta, Positional},
    play_pair,
};
use outflank_mcts::{Effort, Evaluator, PlayerSettings, SearchPlayer};
use outflank_rules::{Game, Square};
use rayon::prelude::*;

use crate::error::Halt;

/// The rungs of the ladder that tell a young network's progress, and cost next to nothing.
pub(crate) const BASELINES: [(&str, &dyn Entrant); 3] = [
    ("positional", &Positional::new),
    ("alphabeta,depth=2,exact=6", &|| AlphaBeta::new(2, 6)),
    ("alphabeta,depth=4,exact=10", &|| AlphaBeta::new(4, 10)),
];

pub(crate) enum Opponent<'a> {
    Network(&'a dyn Evaluator),
    Baseline(&'a dyn Entrant),
}

/// A checkpoint's match against one opponent.
pub(crate) struct Sparring<'a> {
    network: &'a dyn Evaluator,
    opponent: Opponent<'a>,
    settings: PlayerSettings,
    openings: Openings,
    seed: u64,
}

impl<'a> Sparring<'a> {
    pub(crate) fn new(
        network: &'a dyn Evaluator,
        opponent: Opponent<'a>,
        simulations: u32,
        seed: u64,
    ) -> Self {
        let effort = Effort::Simulations(simulations);
        let settings = PlayerSettings::new(effort);
        Self { network, opponent, settings, openings: Openings::built_in().shuffled(seed), seed }
    }

    /// Another game from the same opening would be the same game.
    pub(crate) fn most_pairs(&self) -> u32 {
        self.openings.count() as u32
    }

    /// Plays the pairs with these numbers, on the current rayon pool.
    pub(crate) fn play(&self, pairs: Range<u32>, stop: &Stop) -> Result<Vec<Pair>, Halt> {
        let play = |index: u32| {
            let player = SearchPlayer::new(self.network, self.settings);
            let mut second: Box<dyn Player> = match self.opponent {
                Opponent::Network(network) => Box::new(SearchPlayer::new(network, self.settings)),
                Opponent::Baseline(baseline) => baseline.player(),
            };
            let opening = self.openings.get(index as usize);
            // These players make no illegal moves, so only a stop ends a game early.
            play_pair(&mut Stoppable { player, stop }, &mut second, opening, self.seed).ok()
        };
        pairs.into_par_iter().map(play).collect::<Option<_>>().ok_or(Halt::Stopped)
    }
}

struct Stoppable<'a, P> {
    player: P,
    stop: &'a Stop,
}

impl<P: Player> Player for Stoppable<'_, P> {
    fn new_game(&mut self, seed: u64) -> Result<(), PlayerError> {
        self.player.new_game(seed)
    }

    fn choose(&mut self, game: &Game) -> Result<Square, PlayerError> {
        // The flag stands for a clock that runs out at once.
        let choice = self.player.choose_within(game, &|| self.stop.is_raised().into())?;
        choice.mv.square().filter(|_| !self.stop.is_raised()).ok_or_else(|| "stopped".into())
    }
}
