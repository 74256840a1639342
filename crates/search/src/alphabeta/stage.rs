//! The steps by which a search gets ever surer.
//!
//! Depth is a budget that reductions and ProbCut spend, so it goes on growing past the end of the
//! game: each round then follows more lines to the end, and hands larger subtrees to the solver.

use outflank_rules::Board;

use super::{
    score::{MOST_DEPTH, exp2},
    tuning::Tuning,
};

/// Each further empty square multiplies the nodes of an exact search by 2 to this power.
const COST_OF_AN_EMPTY: f32 = 1.2;
/// The solver takes over when the search has spent about this share of the nodes that it will need.
const AHEAD: f32 = 1.0 / 3.0;
/// The same for a search whose effort has no end, which only prepares the solver's order of moves.
const PREPARATION: f32 = 1.0 / 48.0;

/// One round of iterative deepening.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stage {
    /// To this depth.
    Selective(f32),
    /// To the end of the game, by the solver.
    Exact,
}

/// The stages of one search.
pub(super) struct Ladder {
    /// The depth that it was asked for, if that is short of the end of the game.
    limit: Option<f32>,
    /// The share of a round's depth that the next adds.
    deepening: f32,
    /// The depth from which some lines reach the solver.
    solving: f32,
    /// The depth after which the solver takes over.
    deepest: f32,
    /// The nodes after which it does.
    patience: u64,
    /// The nodes that it is expected to need.
    exact_nodes: u64,
}

impl Ladder {
    /// For a search that is to go to `depth`, if it is given one.
    pub fn new(board: Board, depth: Option<u32>, selective: bool, tuning: &Tuning) -> Self {
        let empties = board.empties() as f32;
        let exact_nodes = exp2(tuning.exact_nodes + COST_OF_AN_EMPTY * (empties - 16.0));
        let patience = exact_nodes * if depth.is_some() { PREPARATION } else { AHEAD };
        Self {
            limit: depth.map(|depth| depth as f32).filter(|&depth| depth < empties),
            deepening: if selective { tuning.deepening } else { 0.0 },
            solving: empties - tuning.solved_empties,
            deepest: if selective { MOST_DEPTH } else { empties - 1.0 },
            patience: if selective { patience as u64 } else { u64::MAX },
            exact_nodes: exact_nodes as u64,
        }
    }

    /// About how many nodes the solver will visit in a stage that begins after this many `nodes`.
    pub fn solver_nodes(&self, stage: Stage, nodes: u64) -> u64 {
        match stage {
            Stage::Selective(depth) if depth < self.solving => 0,
            Stage::Selective(_) => nodes,
            Stage::Exact => self.exact_nodes,
        }
    }

    /// The stage after `stage`, which ended after this many `nodes` in all.
    pub fn after(&self, stage: Stage, nodes: u64) -> Option<Stage> {
        let Stage::Selective(depth) = stage else { return None };
        let deeper = depth + (self.deepening * depth).max(1.0);
        match self.limit {
            Some(limit) => (depth < limit).then_some(Stage::Selective(deeper.min(limit))),
            None if deeper > self.deepest || nodes >= self.patience => Some(Stage::Exact),
            None => Some(Stage::Selective(deeper)),
        }
    }
}

impl Stage {
    pub const FIRST: Self = Self::Selective(1.0);

    /// How many moves it looks ahead from `board`.
    pub fn plies(self, board: Board) -> u32 {
        let empties = board.empties() as u32;
        if let Self::Selective(depth) = self { empties.min(depth as u32) } else { empties }
    }
}
