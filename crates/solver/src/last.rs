//! The last empty square, where flips need only be counted.
//!
//! On a board that is otherwise full, one side's discs say what each line holds. So each of the
//! four lines through the square is gathered into a byte and looked up.

use outflank_rules::{Bitboard, Board, Square};

const COLUMN_A: u64 = 0x0101_0101_0101_0101;
/// A product with this has column a in its top byte.
const COLUMN_TO_BYTE: u64 = 0x0102_0408_1020_4080;

/// The discs flipped in a full line, by the place played and the player's discs.
static FLIPS_IN_LINE: [[u8; 256]; 8] = {
    let mut flips = [[0; 256]; 8];
    let mut i = 0usize;
    while i < 8 * 256 {
        let (place, own) = (i / 256, i % 256);
        let (above, below) = (own >> (place + 1), own % (1 << place));
        let up = if above == 0 { 0 } else { above.trailing_zeros() };
        let down = if below == 0 { 0 } else { place as u32 - 1 - below.ilog2() };
        flips[place][own] = (up + down) as u8;
        i += 1;
    }
    flips
};

/// The two diagonals through each square.
static DIAGONALS: [[u64; 2]; 64] = {
    let mut diagonals = [[0; 2]; 64];
    let mut i = 0usize;
    while i < 64 * 64 {
        let (from, to) = (i / 64, i % 64);
        diagonals[from][0] |= ((from / 8 + to % 8 == to / 8 + from % 8) as u64) << to;
        diagonals[from][1] |= ((from / 8 + from % 8 == to / 8 + to % 8) as u64) << to;
        i += 1;
    }
    diagonals
};

/// The score of a board on which only `square` is empty.
#[inline(always)]
pub(crate) fn score(board: Board, square: Square) -> i32 {
    let lead = 2 * board.mover().len() as i32 - 63;
    match count_flips(board.mover(), square) {
        0 => match count_flips(board.opponent(), square) {
            0 => lead + lead.signum(),
            flips => lead - 2 * flips - 1,
        },
        flips => lead + 2 * flips + 1,
    }
}

#[inline(always)]
fn count_flips(Bitboard(own): Bitboard, square: Square) -> i32 {
    let (column, row) = (square.column(), square.row());
    let top_byte = |bits: u64, gather: u64| (bits.wrapping_mul(gather) >> 56) as usize;
    let [falling, rising] = DIAGONALS[square.index()];
    let flips = FLIPS_IN_LINE[column][usize::from((own >> (8 * row)) as u8)]
        + FLIPS_IN_LINE[column][top_byte(own & falling, COLUMN_A)]
        + FLIPS_IN_LINE[column][top_byte(own & rising, COLUMN_A)]
        + FLIPS_IN_LINE[row][top_byte(own >> column & COLUMN_A, COLUMN_TO_BYTE)];
    flips.into()
}
