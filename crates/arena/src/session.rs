//! A player as people and their GUIs use one.

use std::time::Duration;

use outflank_rules::{Board, Game, Move};
use outflank_search::{Analysis, Choice};

use crate::{Clock, Player, PlayerError, Stopwatch, derive_seed};

/// A [`Player`] that can be asked about any position, in any order.
pub struct Session {
    player: Box<dyn Player>,
    seed: u64,
    /// How many games the player has begun.
    games: u64,
    /// The empty squares at the player's last move of this game.
    empties: Option<usize>,
}

impl Session {
    /// One whose games each draw a seed of their own from `seed`.
    pub fn new(player: Box<dyn Player>, seed: u64) -> Self {
        Self { player, seed, games: 0, empties: None }
    }

    /// As [`Player::analyze_until`].
    pub fn analyze_until(
        &mut self,
        board: Board,
        stop: &dyn Fn() -> bool,
        on_round: &mut dyn FnMut(&Analysis),
    ) -> Option<Analysis> {
        self.player.analyze_until(board, stop, on_round)
    }

    /// As [`Player::set_depth`].
    pub fn set_depth(&mut self, depth: u32) -> bool {
        self.player.set_depth(depth)
    }

    /// [`Self::choose`] in the time that `clock` allows, or until it is `cancelled`. Also gives the
    /// time that it took.
    pub fn choose_by(
        &mut self,
        game: &Game,
        clock: &Clock,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<(Choice, Duration), PlayerError> {
        let stopwatch = Stopwatch::start();
        let spent = clock.start_move(game.position().board.empties(), &stopwatch, cancelled);
        self.player.set_clock(clock);
        Ok((self.choose(game, &spent)?, stopwatch.elapsed()))
    }

    /// Makes the next move the first of a game.
    pub fn new_game(&mut self) {
        self.empties = None;
    }

    /// A legal move, or a pass if there is none. `spent` is as in [`Player::choose_within`].
    ///
    /// NBoard never says that a game is new, so a board with more empty squares than the last
    /// begins one too.
    pub fn choose(&mut self, game: &Game, spent: &dyn Fn() -> f32) -> Result<Choice, PlayerError> {
        let board = game.position().board;
        if board.legal_moves().is_empty() {
            return Ok(Move::Pass.into());
        }
        if self.empties.take().is_none_or(|last| board.empties() > last) {
            self.player.new_game(derive_seed(self.seed, self.games))?;
            self.games += 1;
        }
        let choice = self.player.choose_within(game, spent)?;
        board.try_play(choice.mv)?;
        self.empties = Some(board.empties());
        Ok(choice)
    }
}
