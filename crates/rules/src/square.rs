use std::{fmt, str::FromStr};

/// One of the 64 squares. Columns a–h run left to right and rows 1–8 top to bottom, so a1 has
/// index 0, h1 index 7 and h8 index 63.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The square with this index, if it is below 64.
    pub const fn new(index: usize) -> Option<Self> {
        if index < 64 { Some(Self(index as u8)) } else { None }
    }

    /// The square at a column and a row, both counted from 0, if they are below 8.
    pub const fn at(column: usize, row: usize) -> Option<Self> {
        if column < 8 && row < 8 { Self::new(8 * row + column) } else { None }
    }

    /// The square whose index is the low six bits of `index`.
    #[inline(always)]
    pub const fn wrapping(index: u32) -> Self {
        Self(index as u8 & 63)
    }

    /// All squares, by index.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..64).map(Self)
    }

    /// 8 · row + column.
    #[inline(always)]
    pub const fn index(self) -> usize {
        // The mask tells the compiler that a table of 64 needs no bounds check.
        (self.0 & 63) as usize
    }

    /// 0 for column a to 7 for column h.
    pub const fn column(self) -> usize {
        self.index() % 8
    }

    /// 0 for row 1 to 7 for row 8.
    pub const fn row(self) -> usize {
        self.index() / 8
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", char::from(b'a' + self.column() as u8), self.row() + 1))
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Text that names no square.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a square from a1 to h8")]
pub struct ParseSquareError(String);

impl FromStr for Square {
    type Err = ParseSquareError;

    /// Reads a name such as `f5`, in either case.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let square = match *text.as_bytes() {
            [column, row] => Self::at(
                column.to_ascii_lowercase().wrapping_sub(b'a').into(),
                row.wrapping_sub(b'1').into(),
            ),
            _ => None,
        };
        square.ok_or_else(|| ParseSquareError(text.to_owned()))
    }
}
