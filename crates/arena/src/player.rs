//! What it takes to play in the arena.

use outflank_mcts::{Evaluator, SearchPlayer};
use outflank_rules::{Game, Square};

/// Anything that chooses moves: a baseline, a search over a network, or another program.
///
/// The moves of a game should depend on nothing but that game and its seed. Then a match has the
/// same result however its games are shared among threads.
pub trait Player {
    /// Forgets earlier games, and draws this game's random choices from `seed`.
    fn new_game(&mut self, seed: u64) -> Result<(), PlayerError>;

    /// Chooses a move for the side to move, which has at least one: the caller plays the passes.
    fn choose(&mut self, game: &Game) -> Result<Square, PlayerError>;
}

/// Why a player could not go on. Each kind of player has errors of its own.
pub type PlayerError = Box<dyn std::error::Error + Send + Sync>;

/// A source of like players, one for each thread that needs one. Any closure that returns a
/// [`Player`] is one.
pub trait Entrant: Sync {
    /// A fresh player.
    fn player(&self) -> Box<dyn Player>;
}

impl<P: Player + 'static, F: Fn() -> P + Sync> Entrant for F {
    fn player(&self) -> Box<dyn Player> {
        Box::new(self())
    }
}

impl<P: Player + ?Sized> Player for Box<P> {
    fn new_game(&mut self, seed: u64) -> Result<(), PlayerError> {
        (**self).new_game(seed)
    }

    fn choose(&mut self, game: &Game) -> Result<Square, PlayerError> {
        (**self).choose(game)
    }
}

impl<E: Evaluator> Player for SearchPlayer<E> {
    fn new_game(&mut self, seed: u64) -> Result<(), PlayerError> {
        SearchPlayer::new_game(self, seed);
        Ok(())
    }

    fn choose(&mut self, game: &Game) -> Result<Square, PlayerError> {
        let mv = SearchPlayer::choose(self, game.position().board);
        Ok(mv.square().expect("a search passes only when it must"))
    }
}
