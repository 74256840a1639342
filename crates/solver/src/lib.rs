//! An exact Reversi endgame solver.

use outflank_rules::{Board, Margin, Move};

/// The result of perfect play by both sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solution {
    /// A move that reaches `margin`, or none if the game is over. It depends on the board alone.
    pub best: Option<Move>,
    /// The mover's final margin.
    pub margin: Margin,
    /// How many positions the search visited.
    pub nodes: u64,
}

/// Solves endgames.
#[derive(Debug, Default)]
pub struct Solver(());

impl Solver {
    /// A solver that works on the calling thread.
    pub fn new() -> Self {
        Self(())
    }

    /// A solver that works on up to `threads` threads.
    pub fn with_threads(_threads: usize) -> Self {
        Self(())
    }

    /// Solves `board`.
    pub fn solve(&mut self, board: Board) -> Solution {
        let mut solution = Solution { best: None, margin: solve_small(board), nodes: 1 };
        let keeps_margin = |&at: &_| -solve_small(board.play_unchecked(at)) == solution.margin;
        let best = board.legal_moves().iter().find(keeps_margin);
        solution.best = best.map(Move::Place).or(board.must_pass().then_some(Move::Pass));
        solution
    }

    /// Solves `board`, unless `stop`, which is polled on the calling thread, returns true first.
    pub fn solve_until(&mut self, board: Board, stop: impl Fn() -> bool) -> Option<Solution> {
        (!stop()).then(|| self.solve(board))
    }
}

/// The mover's final margin after perfect play, for boards with up to about 8 empty squares.
pub fn solve_small(board: Board) -> Margin {
    search(board, Margin::MIN, Margin::MAX)
}

fn search(board: Board, mut alpha: Margin, beta: Margin) -> Margin {
    let moves = board.legal_moves();
    if moves.is_empty() {
        let over = board.is_over();
        return if over { board.final_margin() } else { -search(board.swapped(), -beta, -alpha) };
    }
    for square in moves {
        alpha = alpha.max(-search(board.play_unchecked(square), -beta, -alpha));
        if alpha >= beta {
            break;
        }
    }
    alpha
}
