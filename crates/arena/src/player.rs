//! What it takes to play in the arena.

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

impl<P: Player + ?Sized> Player for Box<P> {
    fn new_game(&mut self, seed: u64) -> Result<(), PlayerError> {
        (**self).new_game(seed)
    }

    fn choose(&mut self, game: &Game) -> Result<Square, PlayerError> {
        (**self).choose(game)
    }
}
