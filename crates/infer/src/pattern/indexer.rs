//! From a board to its rows of the embedding table.
//!
//! An index is a sum over squares. So what each rank of the board adds to every pattern in every
//! view is tabulated, and a board takes a few dozen vector additions.
//!
//! A file has *rows*, in the table's own order. Playing and learning use *slots*, in the order of
//! [`FeatureSet::slots`](super::FeatureSet::slots), where each row lies beside its counterpart.

use std::{array, mem::MaybeUninit};

use outflank_rules::{
    Bitboard, Board, Square, Symmetry,
    kernel::{Kernel, Simd},
    with_kernel,
};

use super::features::{MOST_PATTERNS, Patterns, VIEWS, mobility_index};
use crate::{
    Buffer, SIDES,
    vectors::{Line, SHORTS, Vectors},
};

/// A feature's row of the table in each view.
pub type ViewRows = [u32; VIEWS];

/// What a rank of the board adds to some indices, by its bits and then by its number. The other way
/// round, the entries of the empty ranks would compete for one set of the CPU's cache.
type ByRank<T> = [[T; 8]; 256];

/// The base-3 digits that a 16-bit lane holds. A longer pattern takes a second lane.
const LANE_DIGITS: usize = 10;
/// The most squares in a pattern.
pub(super) const MOST_SQUARES: usize = 2 * LANE_DIGITS;
/// The vectors that are added up side by side.
const LINES: usize = 3;
/// The lanes, each in all views, that fill them.
const LANES: usize = LINES * SHORTS / VIEWS;

/// Room for the features that differ between views, and for the unused lanes of the last group.
pub(crate) const MOST_FEATURES: usize = MOST_PATTERNS + LANES;

/// The rows of a group of patterns. Its lanes need not all be in use.
pub(crate) type GroupRows = [ViewRows; LANES];

/// Finds the rows that boards look up. The features come in this order: each side's mobility, each
/// move pattern for each side, and the groups of patterns of discs.
pub struct Indexer {
    /// The first row of each side's mobility.
    mobility: [u32; SIDES],
    /// For each move pattern.
    moves: Buffer<ByRank<ViewRows>>,
    first_move_rows: Vec<[u32; SIDES]>,
    /// For each group of [`LANES`] patterns, their first digits.
    low_digits: Buffer<ByRank<[Line; LINES]>>,
    /// Their other digits, up to the last group that has any.
    high_digits: Buffer<ByRank<[Line; LINES]>>,
    /// For each group, the rows and the slots of its patterns when they are empty.
    first_disc_rows: Vec<[Group<u32>; 2]>,
    patterns: usize,
}

impl Indexer {
    /// `first_rows` has each feature's first row.
    pub(super) fn new(patterns: &Patterns, first_rows: &[usize]) -> Self {
        let mut moves = Buffer::<ByRank<ViewRows>>::zeroed(patterns.moves.len());
        for (by_rank, squares) in moves.iter_mut().zip(&patterns.moves) {
            for (digit, square) in squares.iter().enumerate() {
                for_each_view(by_rank, square, |rows, view| rows[view] += 1 << digit);
            }
        }
        let first_rows = Vec::from_iter(first_rows.iter().map(|&row| row as u32));
        let (by_side, discs) = first_rows.split_at(SIDES * (1 + patterns.moves.len()));
        let by_side = by_side.as_chunks().0;
        let spread = |(group, rows): (usize, &[u32])| {
            let first = |at: usize| *rows.get(at / VIEWS).unwrap_or(&0);
            // Each pattern has one slot more than it has rows.
            let empty_board = |at: usize| first(at) + (group * LANES + at / VIEWS + 1) as u32;
            [array::from_fn(first), array::from_fn(empty_board)]
        };
        Self {
            mobility: by_side[0],
            moves,
            first_move_rows: by_side[1..].to_vec(),
            low_digits: tabulate(&patterns.discs, 0),
            high_digits: tabulate(&patterns.discs, LANE_DIGITS),
            first_disc_rows: discs[..patterns.discs.len()]
                .chunks(LANES)
                .enumerate()
                .map(spread)
                .collect(),
            patterns: patterns.discs.len(),
        }
    }

    /// The rows of each feature of each board, board after board.
    pub fn rows(&self, boards: &[Board]) -> Vec<ViewRows> {
        let mut rows = Vec::new();
        self.look_up::<false>(boards.iter().copied(), &mut rows);
        rows
    }

    /// Appends the rows, or the `SLOTS`, of each feature of each board.
    pub fn look_up<const SLOTS: bool>(
        &self,
        boards: impl Iterator<Item = Board>,
        all: &mut Vec<ViewRows>,
    ) {
        with_kernel!(Simd::active(), |v| v.run(
            #[inline(always)]
            || {
                for board in boards {
                    let legal = [v.legal_moves(board), v.legal_moves(board.swapped())];
                    all.extend(self.mobility_rows::<SLOTS>(board, legal).map(|row| [row; VIEWS]));
                    for pattern in 0..self.move_patterns() {
                        all.extend(self.move_rows::<SLOTS>(legal, pattern));
                    }
                    for group in 0..self.groups() {
                        all.extend(
                            &self.disc_rows::<SLOTS>(v, board, group)[..self.lanes_of(group)],
                        );
                    }
                }
            }
        ));
    }

    /// Each side's legal moves, and the slots of every feature but mobility, written into `room`.
    #[inline(always)]
    #[expect(unsafe_code, reason = "clearing the room would take as long as filling it")]
    pub(crate) fn slots<'a>(
        &self,
        v: impl Vectors,
        board: Board,
        room: &'a mut [MaybeUninit<ViewRows>; MOST_FEATURES],
    ) -> ([Bitboard; SIDES], &'a [ViewRows]) {
        let first_disc = SIDES * self.move_patterns();
        for group in 0..self.groups() {
            let slots = self.disc_rows::<true>(v, board, group);
            room[first_disc + group * LANES..][..LANES].write_copy_of_slice(&slots);
        }
        let legal = [v.legal_moves(board), v.legal_moves(board.swapped())];
        for pattern in 0..self.move_patterns() {
            room[SIDES * pattern..][..SIDES]
                .write_copy_of_slice(&self.move_rows::<true>(legal, pattern));
        }
        // SAFETY: The two loops have written all of these.
        (legal, unsafe { room[..first_disc + self.patterns].assume_init_ref() })
    }

    #[inline(always)]
    pub(crate) fn move_patterns(&self) -> usize {
        self.first_move_rows.len()
    }

    /// There is at least one.
    #[inline(always)]
    pub(crate) fn groups(&self) -> usize {
        self.first_disc_rows.len()
    }

    /// The patterns in a group.
    #[inline(always)]
    pub(crate) fn lanes_of(&self, group: usize) -> usize {
        LANES.min(self.patterns - group * LANES)
    }

    /// For each side, given the `legal` moves of each. All views share them.
    #[inline(always)]
    pub(crate) fn mobility_rows<const SLOTS: bool>(
        &self,
        board: Board,
        legal: [Bitboard; SIDES],
    ) -> [u32; SIDES] {
        let index = |side: usize| mobility_index(board.empties(), legal[side].len());
        [0, 1].map(|side| of_side::<SLOTS>(self.mobility, side, index(side)))
    }

    /// The rows of a move pattern, for each side.
    #[inline(always)]
    pub(crate) fn move_rows<const SLOTS: bool>(
        &self,
        legal: [Bitboard; SIDES],
        pattern: usize,
    ) -> [ViewRows; SIDES] {
        let planes = [legal[0].0.to_le_bytes(), legal[1].0.to_le_bytes()];
        let (by_rank, first) = (&self.moves[pattern], self.first_move_rows[pattern]);
        let mut rows = [[0; VIEWS]; SIDES];
        for (side, (total, plane)) in rows.iter_mut().zip(in_memory(&planes)).enumerate() {
            for (rank, &bits) in plane.iter().enumerate() {
                let added = &by_rank[usize::from(bits)][rank];
                (0..VIEWS).for_each(|view| total[view] += added[view]);
            }
            (0..VIEWS).for_each(|view| total[view] = of_side::<SLOTS>(first, side, total[view]));
        }
        rows
    }

    #[inline(always)]
    pub(crate) fn disc_rows<const SLOTS: bool>(
        &self,
        v: impl Vectors,
        board: Board,
        group: usize,
    ) -> GroupRows {
        let planes = [board.opponent().0.to_le_bytes(), board.mover().0.to_le_bytes()];
        let mut numbers = read_digits::<SLOTS>(v, &planes, &self.low_digits[group]);
        if let Some(by_rank) = self.high_digits.get(group) {
            for (number, high) in numbers.iter_mut().zip(read_digits::<SLOTS>(v, &planes, by_rank))
            {
                *number += 3_i32.pow(LANE_DIGITS as u32) * high;
            }
        }
        let mut rows = self.first_disc_rows[group][usize::from(SLOTS)];
        for (row, number) in rows.iter_mut().zip(numbers) {
            *row += if SLOTS { zigzag(number) } else { number as u32 };
        }
        bytemuck::cast(rows)
    }
}

/// A number for each view of each lane of a group.
type Group<T> = [T; LANES * VIEWS];

/// The row or the slot of a feature that each side has, given the `first` row of each.
#[inline(always)]
fn of_side<const SLOTS: bool>(first: [u32; SIDES], side: usize, index: u32) -> u32 {
    if SLOTS { first[0] + 2 * index + side as u32 } else { first[side] + index }
}

/// Numbers 0, −1, 1, −2, … as 0, 1, 2, 3, …
#[inline(always)]
pub(super) fn zigzag(number: i32) -> u32 {
    (number << 1 ^ number >> 31) as u32
}

/// What each rank adds to the patterns' digits, from the `first` on, for as many as a lane holds.
fn tabulate(patterns: &[Bitboard], first: usize) -> Buffer<ByRank<[Line; LINES]>> {
    let last = patterns.iter().rposition(|squares| squares.len() > first);
    let mut groups = Buffer::zeroed(last.map_or(0, |last| last / LANES + 1));
    for (lane, squares) in patterns.iter().enumerate() {
        for (square, digit) in squares.iter().skip(first).zip(0..LANE_DIGITS as u32) {
            for_each_view(&mut groups[lane / LANES], square, |lines: &mut [Line; LINES], view| {
                lines.as_flattened_mut()[lane % LANES * VIEWS + view] += 3_i16.pow(digit);
            });
        }
    }
    groups
}

/// A group of patterns as numbers in base 3. A disc of the second plane is 1, and one of the first
/// is 2, or −1 if the digits are `BALANCED`.
#[inline(always)]
fn read_digits<const BALANCED: bool>(
    v: impl Vectors,
    planes: &[[u8; 8]; SIDES],
    by_rank: &ByRank<[Line; LINES]>,
) -> Group<i32> {
    let zero = v.load(&[0; SHORTS]);
    let mut sums = [zero; LINES];
    for plane in in_memory(planes) {
        for sum in &mut sums {
            *sum = if BALANCED { v.wrapping_sub(zero, *sum) } else { v.wrapping_add(*sum, *sum) };
        }
        for (rank, &bits) in plane.iter().enumerate() {
            for (sum, line) in sums.iter_mut().zip(&by_rank[usize::from(bits)][rank]) {
                *sum = v.wrapping_add(*sum, v.load(line));
            }
        }
    }
    let (mut lines, mut numbers) = ([[0; SHORTS]; LINES], [0; LANES * VIEWS]);
    for (line, sum) in lines.iter_mut().zip(sums) {
        *line = v.store(sum);
    }
    for (number, &short) in numbers.iter_mut().zip(lines.as_flattened()) {
        *number = if BALANCED { short.into() } else { (short as u16).into() };
    }
    numbers
}

/// Reading a byte costs less than what the compiler would do: work out every address before a loop
/// that mostly runs once, and keep them all on the stack.
#[inline(always)]
fn in_memory(planes: &[[u8; 8]; SIDES]) -> &[[u8; 8]; SIDES] {
    std::hint::black_box(planes)
}

/// Visits each entry in which a view sees `square` taken.
fn for_each_view<T>(by_rank: &mut ByRank<T>, square: Square, visit: impl Fn(&mut T, usize)) {
    for (view, symmetry) in Symmetry::ALL.into_iter().enumerate() {
        let square = symmetry.inverse().square(square);
        for bits in (0..256).filter(|bits| bits >> square.column() & 1 == 1) {
            visit(&mut by_rank[bits][square.row()], view);
        }
    }
}
