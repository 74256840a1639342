//! A fixed-depth search over the positional player's values.

use outflank_rules::{Bitboard, Board, Game, Move, Square};
use outflank_solver::Solver;

use super::{Dice, advice};
use crate::{Player, PlayerError};

/// Above any value, and safe to negate.
const INFINITY: i32 = 1_000_000;

/// Looks a fixed number of moves ahead, judges what it sees as [`Positional`] does, and plays the
/// end of the game perfectly.
///
/// [`Positional`]: super::Positional
pub struct AlphaBeta {
    depth: u32,
    exact: usize,
    dice: Dice,
    solver: Solver,
}

impl AlphaBeta {
    /// A player that searches `depth` moves (at least one; passes are free), and to the end once
    /// no more than `exact` squares are empty.
    pub fn new(depth: u32, exact: usize) -> Self {
        Self { depth: depth.max(1), exact, dice: Dice::default(), solver: Solver::new() }
    }
}

impl Player for AlphaBeta {
    fn new_game(&mut self, seed: u64) -> Result<(), PlayerError> {
        self.dice = Dice::new(seed);
        Ok(())
    }

    fn choose(&mut self, game: &Game) -> Result<Square, PlayerError> {
        let board = game.position().board;
        if board.empties() <= self.exact
            && let Some(Move::Place(square)) = self.solver.solve(board).best
        {
            return Ok(square);
        }
        let (depth, mut highest) = (self.depth, -INFINITY);
        Ok(self.dice.pick_best(board.legal_moves(), |square| {
            // The window opens just below the best value, so that a tie is told from a worse move.
            let value = -search(board.play_unchecked(square), depth - 1, -INFINITY, 1 - highest);
            highest = highest.max(value);
            value
        }))
    }
}

/// The mover's value if it lies between `alpha` and `beta`, and otherwise a bound beyond them.
fn search(board: Board, depth: u32, alpha: i32, beta: i32) -> i32 {
    if depth == 0 {
        return advice::value(board);
    }
    let moves = board.legal_moves();
    if moves.is_empty() {
        let depth = if board.is_over() { 0 } else { depth };
        return -search(board.swapped(), depth, -beta, -alpha);
    }
    let mut best = -INFINITY;
    let cuts_off = |child| {
        best = best.max(-search(child, depth - 1, -beta, -alpha.max(best)));
        best >= beta
    };
    if depth == 1 {
        // Ordering leaves would cost as much as visiting them all.
        moves.iter().map(|square| board.play_unchecked(square)).any(cuts_off);
    } else {
        promising_first(board, moves).any(cuts_off);
    }
    best
}

/// The boards after `moves`, from the worst for the opponent to the best.
fn promising_first(board: Board, moves: Bitboard) -> impl Iterator<Item = Board> {
    let children = moves.iter().map(|square| board.play_unchecked(square));
    let mut ranked: Vec<_> = children.map(|child| (advice::value(child), child)).collect();
    ranked.sort_unstable();
    ranked.into_iter().map(|(_, child)| child)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn minimax(board: Board, depth: u32) -> i32 {
        if depth == 0 || board.is_over() {
            return advice::value(board);
        }
        let values =
            board.legal_moves().iter().map(|s| -minimax(board.play_unchecked(s), depth - 1));
        values.max().unwrap_or_else(|| -minimax(board.swapped(), depth))
    }

    #[test]
    fn pruning_changes_no_choice() {
        let mut dice = Dice::new(1);
        for depth in [1, 2, 3, 4, 3, 3] {
            let (mut game, mut player) = (Game::default(), AlphaBeta::new(depth, 0));
            while !game.is_over() {
                game.pass_if_forced();
                let board = game.position().board;
                let chosen = board.play_unchecked(player.choose(&game).unwrap());
                assert_eq!(-minimax(chosen, depth - 1), minimax(board, depth));
                game.place(dice.pick(board.legal_moves())).unwrap();
            }
        }
    }
}
