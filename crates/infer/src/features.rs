//! What the network sees of a board: for each feature and view, one row of its table.
//!
//! A view is the board after one of [`Symmetry::ALL`]. The features, in the table's order, are:
//!
//! | Feature | Index |
//! |---|---|
//! | stage | 32 · empty squares + the mover's legal moves (at most 63 and 31) |
//! | each side's reach | its legal moves on [`TRIANGLE`], as bits |
//! | each of [`PATTERNS`] | its squares as base-3 digits: 0 empty, 1 mover, 2 opponent |
//!
//! The first square of a list is the lowest digit.

use std::{ops::Range, sync::LazyLock};

use outflank_rules::{Bitboard, Board, Square, Symmetry, kernel::Kernel};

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

/// The stage and the two reaches come before the patterns.
const FIRST_PATTERN: usize = 3;

/// The rows that each view adds up.
pub const FEATURES: usize = FIRST_PATTERN + PATTERNS.len();

/// Each feature's first row, and the end of the last.
pub const FIRST_ROW: [usize; FEATURES + 1] = {
    let mut first = [0; FEATURES + 1];
    let mut feature = 0;
    while feature < FEATURES {
        let rows = match feature {
            0 => 64 * 32,
            1 | 2 => 1 << square_count(TRIANGLE),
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

/// For each feature and view, a row counted from that feature's first.
pub type Indices = [[u16; VIEWS]; FEATURES];

/// Finds a board's [`Indices`].
///
/// An index is a sum over squares, so what each row of the board adds to every pattern in every
/// view is tabulated, and a board takes a few dozen vector additions.
pub struct Indexer {
    discs: Box<[[Lanes; 256]]>,
    moves: Box<[[[u16; VIEWS]; 256]]>,
}

/// All patterns' indices, padded to whole cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Lanes([u16; LANES]);

const LANES: usize = (PATTERNS.len() * VIEWS).next_multiple_of(32);

impl Indexer {
    /// The one that the process shares.
    pub fn get() -> &'static Self {
        static INDEXER: LazyLock<Indexer> = LazyLock::new(Indexer::new);
        &INDEXER
    }

    fn new() -> Self {
        let mut discs = vec![[Lanes([0; LANES]); 256]; 8].into_boxed_slice();
        let mut moves = vec![[[0; VIEWS]; 256]; 8].into_boxed_slice();
        for (view, symmetry) in Symmetry::ALL.into_iter().enumerate() {
            for (pattern, squares) in PATTERNS.into_iter().enumerate() {
                for (row, byte, digit) in digits(squares, symmetry) {
                    discs[row][byte].0[pattern * VIEWS + view] += 3_u16.pow(digit);
                }
            }
            for (row, byte, digit) in digits(TRIANGLE, symmetry) {
                moves[row][byte][view] += 1 << digit;
            }
        }
        Self { discs, moves }
    }

    /// A board's indices and its mover's legal moves.
    #[inline(always)]
    pub fn indices(&self, kernel: impl Kernel, board: Board) -> (Indices, Bitboard) {
        let (discs, moves) = (&self.discs[..8], &self.moves[..8]);
        let bytes = |squares: Bitboard| squares.0.to_le_bytes().map(usize::from);
        let (mover, opponent) = (bytes(board.mover()), bytes(board.opponent()));
        let (mut ones, mut twos) = ([0_u16; LANES], [0_u16; LANES]);
        for row in 0..8 {
            add(&mut ones, &discs[row][mover[row]].0);
            add(&mut twos, &discs[row][opponent[row]].0);
        }
        add(&mut ones, &twos);
        add(&mut ones, &twos);

        let mut indices = [[0; VIEWS]; FEATURES];
        indices[FIRST_PATTERN..].copy_from_slice(&ones.as_chunks().0[..PATTERNS.len()]);
        let legal = kernel.legal_moves(board);
        indices[0] = [(32 * board.empties().min(63) + legal.len().min(31)) as u16; VIEWS];
        for (feature, reach) in [(1, legal), (2, kernel.legal_moves(board.swapped()))] {
            for (row, byte) in bytes(reach).into_iter().enumerate() {
                add(&mut indices[feature], &moves[row][byte]);
            }
        }
        (indices, legal)
    }
}

#[inline(always)]
fn add<const N: usize>(sum: &mut [u16; N], term: &[u16; N]) {
    for lane in 0..N {
        sum[lane] = sum[lane].wrapping_add(term[lane]);
    }
}

/// Each row of the board and content of that row which sets a digit of a list in a view.
fn digits(list: &str, view: Symmetry) -> impl Iterator<Item = (usize, usize, u32)> {
    list.split(' ').zip(0..).flat_map(move |(name, digit)| {
        let square = view.inverse().square(name.parse::<Square>().expect("the lists are valid"));
        let bytes = (0..256).filter(move |byte| byte >> square.column() & 1 == 1);
        bytes.map(move |byte| (square.row(), byte, digit))
    })
}
