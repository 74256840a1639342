//! What the solver keeps in its table.

use outflank_rules::Square;

use crate::table::TableEntry;

/// What is known of a board's score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// The score is at least this.
    pub lower: i8,
    /// The score is at most this.
    pub upper: i8,
    /// The move to try first.
    pub hint: Square,
}

impl Bounds {
    /// What a search has shown by returning `score` when asked about `bar`.
    #[inline(always)]
    pub(crate) fn new(score: i32, bar: i32, hint: Square) -> Self {
        let (lower, upper) = if score > bar { (score as i8, 64) } else { (-64, score as i8) };
        Self { lower, upper, hint }
    }

    /// A bound that says on which side of `bar` the score is, if there is one.
    #[inline(always)]
    pub(crate) fn settles(self, bar: i32) -> Option<i32> {
        let (lower, upper) = (self.lower.into(), self.upper.into());
        if lower > bar { Some(lower) } else { (upper < bar).then_some(upper) }
    }
}

impl TableEntry for Bounds {
    #[inline(always)]
    fn pack(self) -> u32 {
        let (lower, upper) = (self.lower as u8, self.upper as u8);
        u32::from_le_bytes([lower, upper, self.hint.index() as u8, 0])
    }

    #[inline(always)]
    fn unpack(bits: u32) -> Self {
        let [lower, upper, hint, _] = bits.to_le_bytes();
        let hint = Square::wrapping(hint.into());
        Self { lower: lower as i8, upper: upper as i8, hint }
    }

    /// The hint is the move that showed the higher lower bound.
    #[inline(always)]
    fn merged(self, newer: Self) -> Self {
        let stronger = if self.lower > newer.lower { self } else { newer };
        Self { upper: self.upper.min(newer.upper), ..stronger }
    }

    #[inline(always)]
    fn worth(self, empties: u32) -> u32 {
        empties
    }
}
