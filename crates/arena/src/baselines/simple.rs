//! Baselines that look no further than their own move.

use outflank_rules::{Game, Square};

use super::{Dice, advice};
use crate::{Player, PlayerError};

/// Plays any legal move.
#[derive(Clone, Debug, Default)]
pub struct Random(Dice);

impl Random {
    /// A random player.
    pub fn new() -> Self {
        Self::default()
    }
}

impl Player for Random {
    fn new_game(&mut self, seed: u64) -> Result<(), PlayerError> {
        self.0 = Dice::new(seed);
        Ok(())
    }

    fn choose(&mut self, game: &Game) -> Result<Square, PlayerError> {
        Ok(self.0.pick(game.position().board.legal_moves()))
    }
}

/// Flips as many discs as it can.
#[derive(Clone, Debug, Default)]
pub struct Greedy(Dice);

impl Greedy {
    /// A greedy player.
    pub fn new() -> Self {
        Self::default()
    }
}

impl Player for Greedy {
    fn new_game(&mut self, seed: u64) -> Result<(), PlayerError> {
        self.0 = Dice::new(seed);
        Ok(())
    }

    fn choose(&mut self, game: &Game) -> Result<Square, PlayerError> {
        let board = game.position().board;
        Ok(self.0.pick_best(board.legal_moves(), |square| board.flips(square).len() as i32))
    }
}

/// Follows the classic advice: take corners, stay off the X- and C-squares beside an empty
/// corner, build stable edges, keep mobility, and mind parity.
#[derive(Clone, Debug, Default)]
pub struct Positional(Dice);

impl Positional {
    /// A positional player.
    pub fn new() -> Self {
        Self::default()
    }
}

impl Player for Positional {
    fn new_game(&mut self, seed: u64) -> Result<(), PlayerError> {
        self.0 = Dice::new(seed);
        Ok(())
    }

    fn choose(&mut self, game: &Game) -> Result<Square, PlayerError> {
        let board = game.position().board;
        let value = |square| -advice::value(board.play_unchecked(square));
        Ok(self.0.pick_best(board.legal_moves(), value))
    }
}
