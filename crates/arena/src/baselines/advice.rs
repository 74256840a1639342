//! The classic advice to beginners, as the value of a board.
//!
//! The weights are round numbers that follow the advice's own order: a corner is worth ten moves,
//! and an X-square risks half a corner. They are not tuned, and changing one would move every
//! rating that was measured against these baselines.

use outflank_rules::{Bitboard, Board};

const CORNER: i32 = 100;
const X_SQUARE: i32 = -50;
const C_SQUARE: i32 = -20;
const STABLE_EDGE_DISC: i32 = 15;
const LEGAL_MOVE: i32 = 10;
const ODD_REGION: i32 = 10;

/// With more empty squares than this, they seldom fall into separate regions.
const PARITY_EMPTIES: usize = 16;

/// A disc of final margin. The least win, by two, outweighs any unfinished game.
const FINAL_DISC: i32 = 1_000;

/// What `board` is worth to its mover.
pub(super) fn value(board: Board) -> i32 {
    let other = board.swapped();
    let (own_moves, other_moves) = (board.legal_moves(), other.legal_moves());
    if own_moves.is_empty() && other_moves.is_empty() {
        return FINAL_DISC * board.final_margin().discs();
    }
    holdings(board) - holdings(other)
        + LEGAL_MOVE * (count(own_moves) - count(other_moves))
        + ODD_REGION * odd_regions_open_to(own_moves, board)
}

/// What the mover's discs on and beside the border are worth.
fn holdings(board: Board) -> i32 {
    let corners = board.mover() & Bitboard::CORNERS;
    let risky = board.mover() & (board.empty() & Bitboard::CORNERS).neighbours();
    // Stable edges grow from corners, and most boards of a search have none taken.
    let stable = if corners.is_empty() { Bitboard::EMPTY } else { board.stable_discs() };
    CORNER * count(corners)
        + X_SQUARE * count(risky & !Bitboard::EDGES)
        + C_SQUARE * count(risky & Bitboard::EDGES)
        + STABLE_EDGE_DISC * count(stable & Bitboard::EDGES)
}

/// In how many regions the mover can play first and so expect to play last.
fn odd_regions_open_to(moves: Bitboard, board: Board) -> i32 {
    if board.empties() > PARITY_EMPTIES {
        return 0;
    }
    let is_open = |region: &Bitboard| region.len() % 2 == 1 && !(*region & moves).is_empty();
    board.empty_regions().filter(is_open).count() as i32
}

fn count(squares: Bitboard) -> i32 {
    squares.len() as i32
}

#[cfg(test)]
mod tests {
    use super::*;

    fn board(mover: &str, opponent: &str) -> Board {
        let discs = |names: &str| names.split_whitespace().map(|s| s.parse().unwrap()).collect();
        Board::new(discs(mover), discs(opponent)).unwrap()
    }

    #[test]
    fn squares_beside_a_corner_are_risky_only_while_it_is_empty() {
        assert_eq!(holdings(board("b2 b1", "")), X_SQUARE + C_SQUARE);
        assert_eq!(holdings(board("b2 b1", "a1")), 0);
        assert_eq!(holdings(board("a1 b2 b1", "")), CORNER + 2 * STABLE_EDGE_DISC);
    }

    #[test]
    fn a_finished_game_is_worth_its_margin() {
        assert_eq!(value(board("", "b2")), -64 * FINAL_DISC);
        assert_eq!(value(board("a1", "g7")), 0);
    }
}
