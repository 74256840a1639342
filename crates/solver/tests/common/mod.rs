//! Endgames from seeds.

use outflank_rules::{Bitboard, Board};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

/// A board with this many empty squares, on which the mover has a move.
///
/// Both sides keep the other's mobility low, with some noise, since random play gives lopsided
/// boards that are much easier than real ones.
pub fn endgame(seed: u64, empties: usize) -> Board {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut board = Board::START;
    while board.empties() > empties || board.legal_moves().is_empty() {
        if board.is_over() || board.empties() < empties {
            board = Board::START;
        }
        let children = board.legal_moves().iter().map(|square| board.play_unchecked(square));
        let chosen = children.min_by_key(|child| {
            let untaken = !child.opponent() & Bitboard::CORNERS;
            let gifts = child.legal_moves() & Bitboard::CORNERS;
            child.mobility() + 4 * (untaken.len() + gifts.len()) + rng.random_range(0..5)
        });
        board = chosen.unwrap_or(board.swapped());
    }
    board
}
