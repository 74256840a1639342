use std::{cmp::Ordering, fmt, ops::Neg};

/// One side's discs less the other's, from −64 to 64. Whatever returns one says whose it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Margin(i8);

impl Margin {
    /// Losing every disc.
    pub const MIN: Self = Self(-64);
    /// Equal discs.
    pub const DRAW: Self = Self(0);
    /// Winning every disc.
    pub const MAX: Self = Self(64);

    /// A margin of `discs`, if that is from −64 to 64.
    pub const fn new(discs: i32) -> Option<Self> {
        if -64 <= discs && discs <= 64 { Some(Self(discs as i8)) } else { None }
    }

    /// The margin nearest to `discs`.
    #[inline(always)]
    pub fn saturating(discs: i32) -> Self {
        Self(discs.clamp(-64, 64) as i8)
    }

    /// The margin as a number.
    #[inline(always)]
    pub const fn discs(self) -> i32 {
        self.0 as i32
    }

    /// What ending a game on this margin means for its side.
    pub fn outcome(self) -> Outcome {
        match self.cmp(&Self::DRAW) {
            Ordering::Greater => Outcome::Win,
            Ordering::Equal => Outcome::Draw,
            Ordering::Less => Outcome::Loss,
        }
    }
}

impl Neg for Margin {
    type Output = Self;

    /// The other side's margin.
    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl From<Margin> for f32 {
    #[inline(always)]
    fn from(margin: Margin) -> Self {
        margin.0.into()
    }
}

impl fmt::Display for Margin {
    /// Always signed: `+4`, `+0`, `-12`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{:+}", self.0))
    }
}

/// How a game ended for one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// More discs than the other side.
    Win,
    /// As many.
    Draw,
    /// Fewer.
    Loss,
}
