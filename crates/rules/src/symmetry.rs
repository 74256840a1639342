use crate::{Bitboard, Board, Square};

/// One of the eight rotations and reflections of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry(u8);

// A symmetry is a choice of these three steps, taken in this order.
const MIRROR_COLUMNS: u8 = 1;
const MIRROR_ROWS: u8 = 2;
const TRANSPOSE: u8 = 4;

impl Symmetry {
    /// All eight, starting with the one that changes nothing.
    pub const ALL: [Self; 8] =
        [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];

    /// The symmetry that undoes this one.
    #[must_use]
    pub const fn inverse(self) -> Self {
        // Only the two quarter turns are not their own inverse.
        match self.0 {
            5 => Self(6),
            6 => Self(5),
            _ => self,
        }
    }

    /// Where a square goes.
    pub const fn square(self, square: Square) -> Square {
        Square::wrapping(self.squares(Bitboard(1 << square.index())).0.trailing_zeros())
    }

    /// Where a set of squares goes.
    pub const fn squares(self, squares: Bitboard) -> Bitboard {
        let mut bits = squares.0;
        if self.0 & MIRROR_COLUMNS != 0 {
            bits = bits.reverse_bits().swap_bytes();
        }
        if self.0 & MIRROR_ROWS != 0 {
            bits = bits.swap_bytes();
        }
        if self.0 & TRANSPOSE != 0 {
            bits = swap_bits(bits, 0x00aa_00aa_00aa_00aa, 7);
            bits = swap_bits(bits, 0x0000_cccc_0000_cccc, 14);
            bits = swap_bits(bits, 0x0000_0000_f0f0_f0f0, 28);
        }
        Bitboard(bits)
    }

    /// The board with every disc moved.
    pub fn board(self, board: Board) -> Board {
        board.permuted(|discs| self.squares(discs))
    }
}

/// Exchanges each bit in `mask` with the one `distance` above it.
const fn swap_bits(bits: u64, mask: u64, distance: u32) -> u64 {
    let differing = (bits ^ bits >> distance) & mask;
    bits ^ differing ^ differing << distance
}

impl Board {
    /// The least of the board's eight images: equal for boards that differ only by a symmetry.
    #[must_use]
    pub fn canonical(self) -> Self {
        Symmetry::ALL.iter().fold(self, |least, symmetry| least.min(symmetry.board(self)))
    }
}
