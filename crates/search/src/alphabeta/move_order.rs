//! The order in which a node tries its moves.

use outflank_rules::{Bitboard, Square};

use super::{cache::Opinion, score::Score};

/// A move whose turn has come.
pub(super) struct Candidate {
    pub square: Square,
    /// What the policy expects it to lose against the best.
    pub loss: Score,
    /// Whether it has not been postponed yet.
    pub may_wait: bool,
}

/// A node's moves in the order to try them: the table's hint, the rest by the policy, and last
/// those that another thread was busy with.
pub(super) struct MoveOrder {
    /// From the highest bit: the group of those three, the loss, and the square.
    keys: [u32; 64],
    len: usize,
}

impl MoveOrder {
    const BY_POLICY: u32 = 1 << 20;
    const POSTPONED: u32 = 2 << 20;

    #[inline(always)]
    pub fn new(opinion: Opinion, moves: Bitboard, hint: Option<Square>) -> Self {
        let mut order = Self { keys: [0; 64], len: 0 };
        for (square, loss) in opinion.losses(moves) {
            order.push(if hint == Some(square) { 0 } else { Self::BY_POLICY }, square, loss);
        }
        order
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn postpone(&mut self, square: Square, loss: Score) {
        self.push(Self::POSTPONED, square, loss);
    }

    fn push(&mut self, group: u32, square: Square, loss: Score) {
        self.keys[self.len] = group | (loss as u32) << 6 | square.index() as u32;
        self.len += 1;
    }
}

impl Iterator for MoveOrder {
    type Item = Candidate;

    /// Most nodes need only one move, so the list is never sorted.
    #[inline(always)]
    fn next(&mut self) -> Option<Candidate> {
        self.len = self.len.checked_sub(1)?;
        let mut first = self.keys[self.len];
        for key in &mut self.keys[..self.len] {
            (first, *key) = (first.min(*key), first.max(*key));
        }
        let loss = ((first % Self::BY_POLICY) >> 6) as Score;
        Some(Candidate { square: Square::wrapping(first), loss, may_wait: first < Self::POSTPONED })
    }
}
