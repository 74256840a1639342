//! What the network sees of a board: for each feature and view, one row of its table.
//!
//! A view is the board after one of [`Symmetry::ALL`]. The features, in the table's order, are:
//!
//! | Feature | Index |
//! |---|---|
//! | each side's mobility | 32 · empty squares + its legal moves (at most 63 and 31) |
//! | each side's reach | its legal moves on [`TRIANGLE`], as bits |
//! | each of [`PATTERNS`] | its squares as base-3 digits: 0 empty, 1 mover, 2 opponent |
//!
//! The mover's side comes first, and the first square of a list is the lowest digit.

use std::{ops::Range, sync::LazyLock};

use outflank_rules::{
    Bitboard, Board, Square, Symmetry,
    kernel::{Kernel, Simd},
    with_kernel,
};

use crate::{
    Buffer,
    vectors::{Line, SHORTS, Vectors},
};

/// The symmetric views of a board.
pub const VIEWS: usize = 8;

/// The lines and blocks whose discs are looked up together, smallest first.
pub const PATTERNS: [&str; 11] = [
    "e1 f2 g3 h4",
    "d1 e2 f3 g4 h5",
    "c1 d2 e3 f4 g5 h6",
    "b1 c2 d3 e4 f5 g6 h7",
    "a1 b2 c3 d4 e5 f6 g7 h8",
    "a2 b2 c2 d2 e2 f2 g2 h2",
    "a3 b3 c3 d3 e3 f3 g3 h3",
    "a4 b4 c4 d4 e4 f4 g4 h4",
    "a1 b1 c1 a2 b2 c2 a3 b3 c3",
    "a1 b1 c1 d1 e1 a2 b2 c2 d2 e2",
    "a1 b1 c1 d1 e1 f1 g1 h1 b2 g2",
];

/// The squares on which legal moves are looked up: an eighth of the board.
pub const TRIANGLE: &str = "a1 b1 c1 d1 b2 c2 d2 c3 d3 d4";

/// The two mobilities come first. They are the same in every view.
pub(crate) const FIRST_REACH: usize = 2;
pub(crate) const FIRST_PATTERN: usize = 4;

/// The rows that each view adds up.
pub const FEATURES: usize = FIRST_PATTERN + PATTERNS.len();

/// Each feature's first row, and the end of the last.
pub const FIRST_ROW: [usize; FEATURES + 1] = {
    let mut first = [0; FEATURES + 1];
    let mut feature = 0;
    while feature < FEATURES {
        let rows = match feature {
            0..FIRST_REACH => 64 * 32,
            FIRST_REACH..FIRST_PATTERN => 1 << square_count(TRIANGLE),
            _ => 3_usize.pow(square_count(PATTERNS[feature - FIRST_PATTERN])),
        };
        first[feature + 1] = first[feature] + rows;
        feature += 1;
    }
    first
};

/// The rows of the table.
pub const ROWS: usize = FIRST_ROW[FEATURES];

const fn square_count(list: &str) -> u32 {
    list.len().div_ceil(3) as u32
}

/// The rows that belong to a feature.
pub const fn rows_of(feature: usize) -> Range<usize> {
    FIRST_ROW[feature]..FIRST_ROW[feature + 1]
}

/// The index of a mobility feature, for a side with this many legal moves.
#[inline(always)]
pub(crate) fn mobility_index(empties: usize, moves: usize) -> u16 {
    (32 * empties.min(63) + moves.min(31)) as u16
}

/// For each row, the one that stands for the same thing when the other side is the mover.
pub(crate) fn counterparts() -> &'static [u32] {
    static COUNTERPARTS: LazyLock<Vec<u32>> = LazyLock::new(|| {
        let swap_discs = |index: usize| {
            let places = (0..10).map(|digit| 3_usize.pow(digit));
            places.map(|place| [0, 2, 1][index / place % 3] * place).sum::<usize>()
        };
        let counterpart = move |feature: usize, index: usize| match feature {
            ..FIRST_PATTERN => FIRST_ROW[feature ^ 1] + index,
            _ => FIRST_ROW[feature] + swap_discs(index),
        };
        let of_feature =
            |feature| (0..rows_of(feature).len()).map(move |i| counterpart(feature, i));
        (0..FEATURES).flat_map(of_feature).map(|row| row as u32).collect()
    });
    &COUNTERPARTS
}

/// For each feature and view, a row counted from that feature's first.
pub type Indices = [[u16; VIEWS]; FEATURES];

/// Finds a board's [`Indices`].
///
/// An index is a sum over squares, so what each row of the board adds to every pattern in every
/// view is tabulated, and a board takes a few dozen vector additions.
pub struct Indexer {
    /// By row of the board and its content.
    discs: Buffer<[Line; LINES]>,
    /// Likewise, for the views as the 16-bit lanes of two words.
    moves: Vec<[u64; 2]>,
}

/// The vectors that hold all patterns' indices.
const LINES: usize = (PATTERNS.len() * VIEWS).div_ceil(SHORTS);

impl Indexer {
    /// The one that the process shares.
    pub fn get() -> &'static Self {
        static INDEXER: LazyLock<Indexer> = LazyLock::new(Indexer::new);
        &INDEXER
    }

    fn new() -> Self {
        let mut discs = Buffer::<[Line; LINES]>::zeroed(8 * 256);
        let mut moves = vec![[0; 2]; 8 * 256];
        for (view, symmetry) in Symmetry::ALL.into_iter().enumerate() {
            for (pattern, squares) in PATTERNS.into_iter().enumerate() {
                for (entry, digit) in digits(squares, symmetry) {
                    discs[entry].as_flattened_mut()[pattern * VIEWS + view] += 3_i16.pow(digit);
                }
            }
            for (entry, digit) in digits(TRIANGLE, symmetry) {
                moves[entry][view / 4] += 1 << digit << (16 * (view % 4));
            }
        }
        Self { discs, moves }
    }

    /// Each board's indices.
    pub fn indices(&self, boards: &[Board]) -> Vec<Indices> {
        let mut indices = Vec::with_capacity(boards.len());
        with_kernel!(Simd::active(), |kernel| kernel.run(
            #[inline(always)]
            || {
                for &board in boards {
                    indices.push(self.indices_with(kernel, board).0);
                }
            }
        ));
        indices
    }

    /// A board's indices and its mover's legal moves.
    #[inline(always)]
    pub(crate) fn indices_with(&self, v: impl Vectors, board: Board) -> (Indices, Bitboard) {
        let (discs, moves) = (&self.discs[..8 * 256], &self.moves[..8 * 256]);
        let entry =
            |squares: Bitboard, row: usize| 256 * row + (squares.0 >> (8 * row)) as usize % 256;

        let mut sums = [v.load(&[0; SHORTS]); LINES];
        for squares in [board.opponent(), board.mover()] {
            for sum in &mut sums {
                *sum = v.wrapping_add(*sum, *sum);
            }
            for row in 0..8 {
                for (sum, line) in sums.iter_mut().zip(&discs[entry(squares, row)]) {
                    *sum = v.wrapping_add(*sum, v.load(line));
                }
            }
        }
        let mut lines = [[0; SHORTS]; LINES];
        for (line, sum) in lines.iter_mut().zip(sums) {
            *line = v.store(sum);
        }
        let mut indices = [[0; VIEWS]; FEATURES];
        indices[FIRST_PATTERN..].copy_from_slice(&bytemuck::cast_slice(&lines)[..PATTERNS.len()]);

        let legal = v.legal_moves(board);
        for (side, reach) in [(0, legal), (1, v.legal_moves(board.swapped()))] {
            indices[side] = [mobility_index(board.empties(), reach.len()); VIEWS];
            let mut sum = [0; 2];
            for row in 0..8 {
                let [low, high] = moves[entry(reach, row)];
                sum = [sum[0] | low, sum[1] | high];
            }
            indices[FIRST_REACH + side] = bytemuck::cast(sum);
        }
        (indices, legal)
    }
}

/// Each row of the board and content of that row, as 256 · row + content, which sets a digit of a
/// list in a view.
fn digits(list: &str, view: Symmetry) -> impl Iterator<Item = (usize, u32)> {
    list.split(' ').zip(0..).flat_map(move |(name, digit)| {
        let square = view.inverse().square(name.parse::<Square>().expect("the lists are valid"));
        let bytes = (0..256).filter(move |byte| byte >> square.column() & 1 == 1);
        bytes.map(move |byte| (256 * square.row() + byte, digit))
    })
}
