//! Scores, and what the transposition table keeps of them.

use outflank_rules::{Board, Square};
pub(super) use outflank_solver::DISC;
use outflank_solver::TableEntry;

/// The mover's final margin, expected or known, in parts of a disc: [`DISC`] to one.
pub(super) type Score = i32;

/// Winning every disc.
pub(super) const WIPE_OUT: Score = 64 * DISC;
/// Above every score.
pub(super) const INFINITY: Score = WIPE_OUT + 2 * DISC;

/// A board with less depth than this is a leaf.
pub(super) const LEAF_DEPTH: f32 = 0.5;
/// The most depth that a [`Finding`] holds.
pub(super) const MOST_DEPTH: f32 = 30_000.0;
/// A finding's depth is a float that is rounded up by dropping these bits, which leaves 16 steps to
/// each doubling.
const DROPPED_BITS: u32 = 19;

/// A score that is `share` of the way from one to another.
#[inline(always)]
pub(super) fn towards(from: Score, to: Score, share: f32) -> Score {
    (from + (share * (to - from) as f32) as Score).clamp(1 - WIPE_OUT, WIPE_OUT - 1)
}

/// An evaluator's margin. No estimate is as good as a wipe-out, and what is no number is a draw.
pub(super) fn estimated(margin: f32) -> Score {
    // Adding a half rounds, which a cast does not.
    let score = margin * DISC as f32 + 0.5_f32.copysign(margin);
    (score as Score).clamp(1 - WIPE_OUT, WIPE_OUT - 1)
}

/// The score of a finished game.
pub(super) fn final_score(board: Board) -> Score {
    DISC * board.final_margin().discs()
}

pub(super) fn discs(score: Score) -> f32 {
    score as f32 / DISC as f32
}

/// The binary logarithm, in straight lines between the powers of two. Unlike `f32::log2`, it is the
/// same on every platform.
#[inline(always)]
pub(super) fn log2(x: f32) -> f32 {
    x.to_bits() as f32 / (1 << 23) as f32 - 127.0
}

/// The inverse of [`log2`].
pub(super) fn exp2(x: f32) -> f32 {
    f32::from_bits(((x.clamp(-100.0, 100.0) + 127.0) * (1 << 23) as f32) as u32)
}

/// What a search to some depth found.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Finding {
    pub score: Score,
    /// The true score may be higher.
    pub at_least: bool,
    /// The true score may be lower.
    pub at_most: bool,
    pub depth: f32,
    /// The move to try first.
    pub hint: Square,
}

impl Finding {
    /// The finding of a search that failed soft in the window from `alpha` to `beta`.
    pub fn new(score: Score, [alpha, beta]: [Score; 2], depth: f32, hint: Square) -> Self {
        Self { score, at_least: score >= beta, at_most: score <= alpha, depth, hint }
    }

    /// Whether its score would do as the result of a search in this window.
    pub fn settles(self, [alpha, beta]: [Score; 2]) -> bool {
        (!self.at_least || self.score >= beta) && (!self.at_most || self.score <= alpha)
    }
}

impl TableEntry for Finding {
    fn pack(self) -> u32 {
        let depth = (self.depth.to_bits() - LEAF_DEPTH.to_bits()).div_ceil(1 << DROPPED_BITS);
        (self.score + WIPE_OUT) as u32
            | u32::from(self.at_least) << 12
            | u32::from(self.at_most) << 13
            | depth << 14
            | (self.hint.index() as u32) << 22
    }

    fn unpack(bits: u32) -> Self {
        Self {
            score: (bits % (1 << 12)) as Score - WIPE_OUT,
            at_least: bits >> 12 & 1 == 1,
            at_most: bits >> 13 & 1 == 1,
            depth: f32::from_bits(LEAF_DEPTH.to_bits() + ((bits >> 14 & 0xff) << DROPPED_BITS)),
            hint: Square::wrapping(bits >> 22),
        }
    }

    /// The newer one, unless it is far shallower. A search in which every move failed has no opinion of them.
    fn merged(self, newer: Self) -> Self {
        if newer.depth + 3.0 < self.depth {
            self
        } else {
            Self { hint: if newer.at_most { self.hint } else { newer.hint }, ..newer }
        }
    }

    fn worth(self, _: u32) -> u32 {
        self.depth.to_bits()
    }
}
