//! What a player remembers from move to move.

use outflank_solver::{Bounds, TranspositionTable};

use super::{cache::EvaluationCache, score::Finding};

/// The tables that all threads share. They grow with the work, so that a short search is quick to
/// start and stays in the CPU's cache.
#[derive(Default)]
pub(super) struct Memory {
    pub midgame: TranspositionTable<Finding>,
    pub endgame: TranspositionTable<Bounds>,
    pub evaluations: EvaluationCache,
}

impl Memory {
    pub fn clear(&mut self) {
        self.midgame.clear();
        self.endgame.clear();
        self.evaluations.clear();
    }

    pub fn begin_search(&mut self) {
        self.midgame.begin_search();
        self.endgame.begin_search();
    }

    /// Makes room, within `limit` bytes, for a search that has visited this many `nodes` so far, and
    /// whose next round may give this many to the solver.
    pub fn grow(&mut self, nodes: u64, solver_nodes: u64, limit: usize, stop: &dyn Fn() -> bool) {
        let bytes = |nodes: u64, each| nodes.saturating_mul(each).try_into().unwrap_or(usize::MAX);
        let nodes = nodes.max(1024);
        self.midgame.grow(bytes(nodes, 16).min(limit / 4), limit / 4, stop);
        self.evaluations.grow(bytes(nodes, 64).min(limit / 4), limit / 4, stop);
        self.endgame.grow(bytes(solver_nodes, 8).min(limit / 2), limit / 2, stop);
    }
}
