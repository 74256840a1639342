//! The transposition table, which all threads share.
//!
//! An entry holds the whole board and bounds proved to the end of the game. So it can neither be
//! mistaken for another board's nor go stale, and the table is never cleared.

use std::sync::atomic::{
    AtomicU32, AtomicU64,
    Ordering::{Acquire, Relaxed, Release},
    fence,
};

use outflank_rules::{Board, Square};

use crate::kernel::prefetch;

/// What is proved about a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    /// The score is at least this.
    pub lower: i8,
    /// The score is at most this.
    pub upper: i8,
    /// The move to try first.
    pub hint: Square,
}

impl Entry {
    /// What a search has proved by returning `score` when asked about `bar`.
    #[inline(always)]
    pub fn new(score: i32, bar: i32, hint: Square) -> Self {
        let (lower, upper) = if score > bar { (score as i8, 64) } else { (-64, score as i8) };
        Self { lower, upper, hint }
    }

    /// A bound that says on which side of `bar` the score is, if there is one.
    #[inline(always)]
    pub fn settles(self, bar: i32) -> Option<i32> {
        let (lower, upper) = (self.lower.into(), self.upper.into());
        if lower > bar { Some(lower) } else { (upper < bar).then_some(upper) }
    }

    /// Both entries' bounds, with the move that proved the higher lower one.
    #[inline(always)]
    fn merged(self, newer: Self) -> Self {
        let stronger = if self.lower > newer.lower { self } else { newer };
        Self { upper: self.upper.min(newer.upper), ..stronger }
    }

    #[inline(always)]
    fn pack(self, age: u8) -> u32 {
        u32::from_le_bytes([self.lower as u8, self.upper as u8, self.hint.index() as u8, age])
    }

    #[inline(always)]
    fn unpack(bits: u32) -> (Self, u8) {
        let [lower, upper, hint, age] = bits.to_le_bytes();
        (Self { lower: lower as i8, upper: upper as i8, hint: Square::wrapping(hint.into()) }, age)
    }
}

const SLOTS: usize = 3;

/// One cache line, under a sequence lock. Nobody waits for it: whoever meets a writer goes without.
#[derive(Default)]
#[repr(align(64))]
struct Bucket {
    /// Odd during a write.
    version: AtomicU32,
    entries: [AtomicU32; SLOTS],
    /// An unused slot holds the board without discs, and its score of 0.
    boards: [[AtomicU64; 2]; SLOTS],
}

impl Bucket {
    #[inline(always)]
    fn discs(&self, slot: usize) -> [u64; 2] {
        [self.boards[slot][0].load(Relaxed), self.boards[slot][1].load(Relaxed)]
    }

    #[inline(always)]
    fn entry(&self, slot: usize) -> (Entry, u8) {
        Entry::unpack(self.entries[slot].load(Relaxed))
    }

    #[inline(always)]
    fn find(&self, board: Board) -> Option<usize> {
        (0..SLOTS).find(|&slot| self.discs(slot) == [board.mover().0, board.opponent().0])
    }

    /// The slot that is least worth keeping: from an earlier solve, or else nearest to the end.
    #[inline(always)]
    fn victim(&self, age: u8) -> usize {
        let worth = |slot| {
            let [mover, opponent] = self.discs(slot);
            // The modulus makes an unused slot worthless.
            let empties = (mover | opponent).count_zeros() % 64;
            (self.entry(slot).1 == age, empties)
        };
        (0..SLOTS).min_by_key(|&slot| worth(slot)).unwrap_or(0)
    }
}

/// Bounds on the scores of boards. It has no room until it is [prepared](Self::prepare).
#[derive(Default)]
pub(crate) struct Table {
    /// A power of two of them.
    buckets: Vec<Bucket>,
    /// Counts solves, and wraps.
    age: u8,
}

impl Table {
    /// Gets ready to solve a board with this many empty squares.
    pub fn prepare(&mut self, empties: usize) {
        // From 4 kB to 128 MB, with 4 MB at 20 empty squares. More saves hardly a node (tuned).
        let buckets = 1 << (empties.clamp(10, 25) - 4);
        if self.buckets.len() < buckets {
            // Free the old table first, so that the two are never held together.
            self.buckets = Vec::new();
            self.buckets.resize_with(buckets, Bucket::default);
        }
        self.age = self.age.wrapping_add(1);
    }

    #[inline(always)]
    fn bucket(&self, board: Board) -> &Bucket {
        &self.buckets[hash(board) as usize & (self.buckets.len() - 1)]
    }

    /// Starts to load what [`Self::get`] will need.
    #[inline(always)]
    pub fn prefetch(&self, board: Board) {
        prefetch(self.bucket(board));
    }

    #[inline(always)]
    pub fn get(&self, board: Board) -> Option<Entry> {
        let bucket = self.bucket(board);
        let version = bucket.version.load(Acquire);
        let (entry, _) = bucket.entry(bucket.find(board)?);
        fence(Acquire);
        (version.is_multiple_of(2) && bucket.version.load(Relaxed) == version).then_some(entry)
    }

    /// Adds `entry` to what is known of `board`.
    #[inline(always)]
    pub fn insert(&self, board: Board, entry: Entry) {
        let bucket = self.bucket(board);
        let idle = bucket.version.load(Relaxed) & !1;
        if bucket.version.compare_exchange(idle, idle + 1, Acquire, Relaxed).is_err() {
            return;
        }
        fence(Release);
        let (slot, entry) = match bucket.find(board) {
            Some(slot) => (slot, bucket.entry(slot).0.merged(entry)),
            None => (bucket.victim(self.age), entry),
        };
        bucket.boards[slot][0].store(board.mover().0, Relaxed);
        bucket.boards[slot][1].store(board.opponent().0, Relaxed);
        bucket.entries[slot].store(entry.pack(self.age), Relaxed);
        bucket.version.store(idle.wrapping_add(2), Release);
    }
}

/// Mixes both sides' discs into every bit, by one wide product.
#[inline(always)]
pub(crate) fn hash(board: Board) -> u64 {
    // The fractional parts of the golden ratio and of the square root of 3.
    let product = u128::from(board.mover().0 ^ 0x9e37_79b9_7f4a_7c15)
        * u128::from(board.opponent().0 ^ 0xbb67_ae85_84ca_a73b);
    (product >> 64) as u64 ^ product as u64
}
