//! Which move to try first. An order depends on the board alone, and never changes a score.

use outflank_rules::{Bitboard, Board, Square, kernel::Kernel};

use crate::estimate::{self, DISC, beside_empty_corners};

/// The quarter of the board from a1 to d4.
const FIRST_QUADRANT: u64 = 0x0f0f_0f0f;

// What a move gains in merit, all tuned.
/// For each reply that it leaves.
const REPLY: i32 = -32;
/// More for each such reply on a corner.
const CORNER_REPLY: i32 = -32;
/// For each empty square beside the mover's discs, where a reply may arise later.
const OPEN_FLANK: i32 = -6;
const CORNER: i32 = 16;
/// For an X-square beside an empty corner.
const X_SQUARE: i32 = -16;
const ODD_QUADRANT: i32 = 8;
/// For each disc of its estimated score.
const ESTIMATED_DISC: i32 = 8;

/// Estimates further than this many discs from the bar count as certain (tuned). Among moves that
/// are sure to clear the bar, the one with the smallest tree is best.
const CERTAIN: i32 = 24;

/// Estimates pay from this many empty squares, and a ply deeper with every two more (tuned).
const ESTIMATE_EMPTIES: usize = 11;
/// Estimates cannot be interrupted, so their depth is limited.
const MAX_LOOKAHEAD: usize = 6;

/// The quarter of the board that holds `square`.
#[inline(always)]
pub(crate) fn quadrant(square: Square) -> Bitboard {
    // The top bits of a square's row and column are the index of its quadrant's first square.
    Bitboard(FIRST_QUADRANT << (square.index() & 0b100_100))
}

/// The quadrants with an odd number of empty squares: a cheap stand-in for odd regions.
#[inline(always)]
pub(crate) fn odd_quadrants(board: Board) -> Bitboard {
    let mut parity = board.empty().0;
    for shift in [1, 2, 8, 16] {
        parity ^= parity >> shift;
    }
    // Each quadrant's parity is now in its first square.
    Bitboard((parity & 0x0000_0011_0000_0011) * FIRST_QUADRANT)
}

/// Moves that come out by falling merit.
pub(crate) struct MoveList {
    /// 64 · merit + square, so that one comparison also breaks ties.
    /// Indexes are taken modulo 64 only to spare the bounds checks.
    keys: [i32; 64],
    len: usize,
}

impl MoveList {
    #[inline(always)]
    pub fn new() -> Self {
        Self { keys: [0; 64], len: 0 }
    }

    /// Adds `moves`, ranked by how little they leave the opponent.
    #[inline(always)]
    pub fn rank_quickly(&mut self, kernel: impl Kernel, board: Board, moves: Bitboard) {
        let odd = odd_quadrants(board);
        for square in moves {
            self.push(square, quick_merit(kernel, kernel.play(board, square), square, odd));
        }
    }

    /// Adds `moves`, ranked with as much care as the size of their trees is worth, for a search
    /// that asks whether the score is above `bar`.
    #[inline(always)]
    pub fn rank(&mut self, kernel: impl Kernel, board: Board, moves: Bitboard, bar: i32) {
        let Some(depth) = lookahead(board).filter(|_| moves.len() > 1) else {
            return self.rank_quickly(kernel, board, moves);
        };
        let (low, high) = (DISC * (bar - CERTAIN), DISC * (bar + CERTAIN));
        let odd = odd_quadrants(board);
        for square in moves {
            let child = kernel.play(board, square);
            let outlook = (-estimate::search(kernel, child, depth, -high, -low)).clamp(low, high);
            let merit = quick_merit(kernel, child, square, odd) + ESTIMATED_DISC * outlook / DISC;
            self.push(square, merit);
        }
    }

    #[inline(always)]
    fn push(&mut self, square: Square, merit: i32) {
        self.keys[self.len % 64] = 64 * merit + square.index() as i32;
        self.len += 1;
    }

    /// Takes out the best move. Most nodes need only one, so the list is never sorted.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<Square> {
        self.len = self.len.checked_sub(1)?;
        let mut best = self.keys[self.len % 64];
        for key in &mut self.keys[..self.len % 64] {
            (best, *key) = (best.max(*key), best.min(*key));
        }
        Some(Square::wrapping(best as u32))
    }
}

/// How many plies past each move of `board` to estimate, if any estimate pays.
#[inline(always)]
pub(crate) fn lookahead(board: Board) -> Option<usize> {
    Some((board.empties().checked_sub(ESTIMATE_EMPTIES)? / 2).min(MAX_LOOKAHEAD))
}

/// The merit of the move on `square` that gave `child`.
#[inline(always)]
fn quick_merit(kernel: impl Kernel, child: Board, square: Square, odd: Bitboard) -> i32 {
    let count = |squares: Bitboard| squares.len() as i32;
    let replies = kernel.legal_moves(child);
    let (x_squares, _) = beside_empty_corners(child);
    CORNER * i32::from(Bitboard::CORNERS.contains(square))
        + ODD_QUADRANT * i32::from(odd.contains(square))
        + X_SQUARE * i32::from(x_squares.contains(square))
        + REPLY * count(replies)
        + CORNER_REPLY * count(replies & Bitboard::CORNERS)
        + OPEN_FLANK * count(child.opponent().neighbours() & child.empty())
}

/// A node's moves in the order to try them: the table's hint, the rest by rank, and last those
/// that another thread was busy with. Ranking waits until the hint has failed.
pub(crate) struct Turns {
    hint: Option<Square>,
    unranked: Bitboard,
    ranked: MoveList,
    postponed: Bitboard,
}

impl Turns {
    #[inline(always)]
    pub fn new(moves: Bitboard, hint: Option<Square>) -> Self {
        let unranked = moves ^ hint.map_or(Bitboard::EMPTY, Bitboard::from);
        Self { hint, unranked, ranked: MoveList::new(), postponed: Bitboard::EMPTY }
    }

    /// Gives a move a second turn after all the others.
    #[inline(always)]
    pub fn postpone(&mut self, square: Square) {
        self.postponed |= square.into();
    }

    /// The next move, and whether this is its first turn.
    #[inline(always)]
    pub fn next(&mut self, kernel: impl Kernel, board: Board, bar: i32) -> Option<(Square, bool)> {
        if let Some(square) = self.hint.take() {
            return Some((square, true));
        }
        if !self.unranked.is_empty() {
            self.ranked.rank(kernel, board, std::mem::take(&mut self.unranked), bar);
        }
        if let Some(square) = self.ranked.pop() {
            return Some((square, true));
        }
        let square = self.postponed.first()?;
        self.postponed ^= square.into();
        Some((square, false))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::common::endgame;

    #[test]
    fn odd_quadrants_agree_with_counting() {
        for board in (0..100).map(|seed| endgame(seed, 12)) {
            let is_odd = |&square: &Square| (quadrant(square) & board.empty()).len() % 2 == 1;
            assert_eq!(odd_quadrants(board), Square::all().filter(is_odd).collect());
        }
    }
}
