//! How threads share a search, after Weill's ABDADA.
//!
//! Every thread runs the same search over the same table. A thread claims each large position as
//! it enters it, and the others leave that one until they have tried its siblings.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use outflank_rules::Board;

use crate::table::hash;

/// Far more than the threads can hold at once, so that two claims seldom meet.
const CLAIMS: usize = 1 << 12;

/// What the threads of one solve tell each other. It steers them, and never changes a score.
pub(crate) struct Team {
    /// The hashes of the boards being searched.
    claims: Vec<AtomicU64>,
    dismissed: AtomicBool,
}

/// A thread's mark on a board, until it is dropped.
pub(crate) struct Claim<'a>(&'a AtomicU64);

impl Team {
    pub fn new() -> Self {
        let claims = (0..CLAIMS).map(|_| AtomicU64::new(0)).collect();
        Self { claims, dismissed: AtomicBool::new(false) }
    }

    /// Claims `board`, unless another thread has.
    pub fn claim(&self, board: Board) -> Option<Claim<'_>> {
        let key = hash(board);
        let slot = &self.claims[key as usize % CLAIMS];
        (slot.swap(key, Relaxed) != key).then(|| Claim(slot))
    }

    /// Tells the helping threads that their work is no longer wanted.
    pub fn dismiss(&self) {
        self.dismissed.store(true, Relaxed);
    }

    pub fn is_dismissed(&self) -> bool {
        self.dismissed.load(Relaxed)
    }
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}
