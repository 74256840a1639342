//! What the network sees of a board: for each feature and view, one row of its embedding table.
//!
//! A view is the board after one of [`Symmetry::ALL`](outflank_rules::Symmetry::ALL). The features,
//! in the table's order, are:
//!
//! | Feature | Index |
//! |---|---|
//! | each side's mobility | 32 · empty squares + its legal moves (at most 63 and 31) |
//! | for each move pattern, each side's | its legal moves on those squares, as bits |
//! | each pattern | its squares as base-3 digits: 0 empty, 1 mover, 2 opponent |
//!
//! The mover's side comes first, and a pattern's first square from a1 to h8 is the lowest digit.

use outflank_rules::Bitboard;

use crate::SIDES;

/// The symmetric views of a board.
pub const VIEWS: usize = 8;

/// Bounds the indexer's tables, which a file could else make as large as it likes.
pub(super) const MOST_PATTERNS: usize = 46;

/// Something about a board that picks one row of the table in each view. Side 0 is the mover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Feature {
    /// A side's number of legal moves, with the number of empty squares. All views agree on it.
    Mobility { side: usize },
    /// A side's legal moves on some squares.
    Moves { side: usize, squares: Bitboard },
    /// The discs on some squares.
    Discs { squares: Bitboard },
}

impl Feature {
    /// How many values it has.
    pub(super) fn rows(self) -> u64 {
        match self {
            Self::Mobility { .. } => 64 * 32,
            Self::Moves { squares, .. } => 1 << squares.len(),
            Self::Discs { squares } => 3_u64.pow(squares.len() as u32),
        }
    }
}

/// The index of a mobility feature, for a side with this many legal moves.
#[inline(always)]
pub(crate) fn mobility_index(empties: usize, moves: usize) -> u32 {
    (32 * empties.min(63) + moves.min(31)) as u32
}

/// The patterns of a network.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Patterns {
    pub(crate) moves: Vec<Bitboard>,
    pub(crate) discs: Vec<Bitboard>,
}

impl Patterns {
    /// In the table's order.
    pub(crate) fn features(&self) -> impl Iterator<Item = Feature> {
        let moves = |&squares| (0..SIDES).map(move |side| Feature::Moves { side, squares });
        ((0..SIDES).map(|side| Feature::Mobility { side }))
            .chain(self.moves.iter().flat_map(moves))
            .chain(self.discs.iter().map(|&squares| Feature::Discs { squares }))
    }

    pub(crate) fn rows(&self) -> u64 {
        self.features().map(Feature::rows).sum()
    }
}
