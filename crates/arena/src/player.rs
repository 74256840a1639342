//! What it takes to play in the arena.

use outflank_rules::{Board, Game, Move, Square};
use outflank_search::{Analysis, Choice, Effort, Search};

use crate::Clock;

/// Anything that chooses moves: a baseline, any [`Search`], or another program.
///
/// The moves of a game should depend on nothing but that game and its seed. Then a match has the
/// same result however its games are shared among threads.
pub trait Player {
    /// Forgets earlier games, and draws this game's random choices from `seed`.
    fn new_game(&mut self, seed: u64) -> Result<(), PlayerError>;

    /// Chooses a move for the side to move, which has at least one: the caller plays the passes.
    fn choose(&mut self, game: &Game) -> Result<Square, PlayerError>;

    /// [`Self::choose`] against a clock: `spent` gives the share of the move's time that has gone.
    /// A player that cannot hurry ignores it.
    fn choose_within(
        &mut self,
        game: &Game,
        spent: &dyn Fn() -> f32,
    ) -> Result<Choice, PlayerError> {
        let _ = spent;
        Ok(Move::from(self.choose(game)?).into())
    }

    /// [`Search::analyze_until`], for a player that scores moves.
    fn analyze_until(
        &mut self,
        board: Board,
        stop: &dyn Fn() -> bool,
        on_round: &mut dyn FnMut(&Analysis),
    ) -> Option<Analysis> {
        let _ = (board, stop, on_round);
        None
    }

    /// Offers it a GUI's depth as its effort, and says whether it takes that.
    fn set_depth(&mut self, depth: u32) -> bool {
        let _ = depth;
        false
    }

    /// Shows it its clock before [`Self::choose_within`], for a player that plans its own time.
    fn set_clock(&mut self, clock: &Clock) {
        let _ = clock;
    }
}

/// Why a player could not go on. Each kind of player has errors of its own.
pub type PlayerError = Box<dyn std::error::Error + Send + Sync>;

/// The [`PlayerError`] of one that gives its game up. In a match, that is its loss and no fault.
#[derive(Debug, thiserror::Error)]
#[error("it resigned")]
pub struct Resignation;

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

impl<S: Search> Player for S {
    fn new_game(&mut self, seed: u64) -> Result<(), PlayerError> {
        Search::new_game(self, seed);
        Ok(())
    }

    fn choose(&mut self, game: &Game) -> Result<Square, PlayerError> {
        let mv = Search::choose(self, game.position().board);
        Ok(mv.square().expect("a search passes only when it must"))
    }

    fn choose_within(
        &mut self,
        game: &Game,
        spent: &dyn Fn() -> f32,
    ) -> Result<Choice, PlayerError> {
        Ok(Search::choose_within(self, game.position().board, spent))
    }

    fn analyze_until(
        &mut self,
        board: Board,
        stop: &dyn Fn() -> bool,
        on_round: &mut dyn FnMut(&Analysis),
    ) -> Option<Analysis> {
        Some(Search::analyze_until(self, board, stop, on_round))
    }

    fn set_depth(&mut self, depth: u32) -> bool {
        self.set_effort(Effort::Depth(depth));
        true
    }
}
