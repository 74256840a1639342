//! One thread's share of a search. `midgame` and `endgame` give it its two ways to score a board.

use outflank_rules::{Bitboard, Board, kernel::Simd};
use outflank_solver::Team;

use super::{
    cache::Opinion,
    memory::Memory,
    meter::Meter,
    pruning::Pruning,
    score::{Score, estimated},
    tuning::Tuning,
};
use crate::{Evaluation, Evaluator};

/// Why a search gave up.
#[derive(Clone, Copy)]
pub(super) enum Interrupt {
    /// Its time or its nodes are spent.
    Stopped,
    /// Another thread has found this score for the node that far down the shared path.
    Settled(usize, Score),
}

/// A question of the search. Inside the window the answer is a score, and outside it a bound.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub board: Board,
    /// The moves to look ahead, less what reductions take. A pass does not count.
    pub depth: f32,
    /// Alpha and beta.
    pub window: [Score; 2],
    /// The score that its parent's value and policy expect of it.
    pub expected: Option<Score>,
}

impl Node {
    /// Asks only whether the score reaches `bar`: a null window.
    pub fn test(self, depth: f32, bar: Score) -> Self {
        Self { depth, window: [bar - 1, bar], ..self }
    }

    /// Whether it wants a score, and not just a bound: whether it is on the principal variation.
    pub fn is_principal(self) -> bool {
        self.window[0] + 1 < self.window[1]
    }
}

/// All that one thread needs to search.
pub(super) struct Worker<'a> {
    pub evaluator: &'a dyn Evaluator,
    pub simd: Simd,
    pub memory: &'a Memory,
    pub pruning: &'a Pruning,
    /// Whether the midgame search prunes and reduces.
    pub selective: bool,
    pub team: Option<&'a Team>,
    pub meter: Meter<'a>,
    /// The open questions that other threads may answer first, from the root down.
    pub shared_path: Vec<Node>,
}

impl<'a> Worker<'a> {
    #[inline(always)]
    pub fn tuning(&self) -> &'a Tuning {
        &self.pruning.tuning
    }

    /// The evaluator's score of a board whose mover has a move.
    #[inline(always)]
    pub fn estimate(&self, board: Board) -> Score {
        self.memory.evaluations.score(
            board,
            #[inline(always)]
            || estimated(self.evaluator.margin(board)),
        )
    }

    /// Its score and its policy, given the board's legal moves.
    #[inline(always)]
    pub fn opinion(&self, board: Board, moves: Bitboard) -> Opinion {
        self.memory.evaluations.opinion(
            board,
            #[inline(always)]
            || {
                let mut evaluation = [Evaluation::default()];
                self.evaluator.evaluate(&[board], &mut evaluation);
                Opinion::new(&evaluation[0], moves, self.pruning.discs_per_logit(board.empties()))
            },
        )
    }
}
