use std::{fmt, str::FromStr};

use crate::{ParseSquareError, Square};

/// What a side does on its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// Puts a disc on a square.
    Place(Square),
    /// Gives up the turn, which is legal only when no disc can be placed and the game goes on.
    Pass,
}

impl Move {
    /// The square played, unless this is a pass.
    pub const fn square(self) -> Option<Square> {
        match self {
            Self::Place(square) => Some(square),
            Self::Pass => None,
        }
    }
}

impl From<Square> for Move {
    fn from(square: Square) -> Self {
        Self::Place(square)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Place(square) => square.fmt(f),
            Self::Pass => f.pad("pass"),
        }
    }
}

impl FromStr for Move {
    type Err = ParseSquareError;

    /// Reads a square, or a pass written `pass`, `pa` or `ps`, in either case.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if ["pass", "pa", "ps"].iter().any(|pass| text.eq_ignore_ascii_case(pass)) {
            return Ok(Self::Pass);
        }
        text.parse().map(Self::Place)
    }
}

/// Why a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The square holds a disc.
    #[error("{0} is taken")]
    Occupied(Square),
    /// A disc on the square would outflank nothing.
    #[error("{0} flips no disc")]
    FlipsNothing(Square),
    /// A pass by a side that can place a disc.
    #[error("a side that has a move may not pass")]
    VoluntaryPass,
    /// Neither side can move.
    #[error("the game is over")]
    GameOver,
}
