use std::{fmt, ops::Not, str::FromStr};

use crate::{Bitboard, Board, IllegalMove, Margin, Move, Square};

/// A side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Color {
    /// Moves first.
    Black,
    /// Moves second.
    White,
}

impl Not for Color {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Black => "black",
            Self::White => "white",
        })
    }
}

/// A board and the colour of its mover.
///
/// As text it is 64 cells from a1 to h8 (`X` black, `O` white, `-` empty), a space and the side
/// to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// The discs, as `turn` sees them.
    pub board: Board,
    /// The side to move.
    pub turn: Color,
}

impl Position {
    /// The start of a game.
    pub const START: Self = Self { board: Board::START, turn: Color::Black };

    /// One side's discs.
    pub fn discs(self, color: Color) -> Bitboard {
        if color == self.turn { self.board.mover() } else { self.board.opponent() }
    }

    /// The colour of the disc on `square`, if there is one.
    pub fn disc_at(self, square: Square) -> Option<Color> {
        [Color::Black, Color::White].into_iter().find(|&color| self.discs(color).contains(square))
    }

    /// The position after a move.
    pub fn try_play(self, mv: Move) -> Result<Self, IllegalMove> {
        Ok(Self { board: self.board.try_play(mv)?, turn: !self.turn })
    }

    /// The tournament score of `color` if the game ended here.
    pub fn final_margin(self, color: Color) -> Margin {
        let margin = self.board.final_margin();
        if color == self.turn { margin } else { -margin }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbol = |cell: Option<Color>| match cell {
            Some(Color::Black) => 'X',
            Some(Color::White) => 'O',
            None => '-',
        };
        let cells: String = Square::all().map(|square| symbol(self.disc_at(square))).collect();
        write!(f, "{cells} {}", symbol(Some(self.turn)))
    }
}

/// Why text is not a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParsePositionError {
    /// A character that stands for no cell.
    #[error("{0:?} is not a cell: use X for black, O for white and - for empty")]
    Cell(char),
    /// Too few or too many cells.
    #[error("a position is 64 cells and the side to move, 65 characters, but this has {0}")]
    Length(usize),
    /// The last character is an empty cell.
    #[error("the side to move must be X or O")]
    Turn,
}

impl FromStr for Position {
    type Err = ParsePositionError;

    /// Ignores case and white space. Also takes `*` or `B` for black, `W` for white, and `.` for
    /// an empty square.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let cell = |symbol: char| match symbol.to_ascii_uppercase() {
            'X' | '*' | 'B' => Ok(Some(Color::Black)),
            'O' | 'W' => Ok(Some(Color::White)),
            '-' | '.' => Ok(None),
            _ => Err(ParsePositionError::Cell(symbol)),
        };
        let cells: Vec<Option<Color>> =
            text.chars().filter(|c| !c.is_whitespace()).map(cell).collect::<Result<_, _>>()?;
        if cells.len() != 65 {
            return Err(ParsePositionError::Length(cells.len()));
        }
        let turn = cells[64].ok_or(ParsePositionError::Turn)?;
        let discs = |color| Square::all().filter(|s| cells[s.index()] == Some(color)).collect();
        let board = Board::new(discs(turn), discs(!turn)).expect("a cell has one colour");
        Ok(Self { board, turn })
    }
}
