//! What a search with a network can tell the solver.

use outflank_rules::{Bitboard, Board};

/// Says when one thread of the solver is to stop, and may advise it. No advice can make it wrong.
pub trait Guide {
    /// Counts nodes that the solver has visited. Returns how many more it may visit before it
    /// reports again, or nothing if it is to stop.
    fn report(&mut self, nodes: u64) -> Option<u64>;

    /// For each of `moves`, by its square, the mover's estimated score in [`DISC`](crate::DISC)s.
    /// The solver is asking whether the score is above `bar` discs.
    fn estimates(&mut self, board: Board, moves: Bitboard, bar: i32) -> Option<[i16; 64]> {
        let _ = (board, moves, bar);
        None
    }
}

/// Gives no advice.
pub(crate) struct Unguided<'a> {
    pub stop: &'a dyn Fn() -> bool,
    pub nodes: u64,
}

/// The nodes between two looks at the world outside: about a tenth of a millisecond.
pub const POLL_NODES: u64 = 2048;

impl Guide for Unguided<'_> {
    fn report(&mut self, nodes: u64) -> Option<u64> {
        self.nodes += nodes;
        (!(self.stop)()).then_some(POLL_NODES)
    }
}
