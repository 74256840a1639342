use std::{fmt, io};

use outflank_rules::{Color, IllegalMove, Move, ParsePositionError};

use crate::text::TextError;

const FORMATS: &str = "the formats that are read are transcripts (alone, in a table or after a \
    board), PGN, GGF, SGF, WTHOR, and the JSON of Othello Quest and of Egaroucid";

/// Why a file cannot be read, or not read further. The caller knows its name, and adds it.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    /// It cannot be read as text.
    #[error(transparent)]
    Text(#[from] TextError),
    /// It is in a known format that is not one of 8x8 games.
    #[error("it is not a file of 8x8 games: it holds {0}; {FORMATS}")]
    NotGames(&'static str),
    /// It is JSON, but damaged or another program's.
    #[error("it is JSON, but not of games ({0}); {FORMATS}")]
    Json(String),
    /// It is empty, or in no known format.
    #[error("it holds no game, only other text or none; {FORMATS}")]
    NoGames,
}

impl From<io::Error> for FileError {
    fn from(error: io::Error) -> Self {
        Self::Text(error.into())
    }
}

/// A fault in a record, and where it is. All counts start at 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// The line, unless the text is a single game on a single line.
    pub line: Option<usize>,
    /// The game, in a file of games.
    pub game: Option<usize>,
    /// The move, counting those that are written.
    pub move_number: Option<usize>,
    /// What is wrong there.
    pub fault: Fault,
}

/// What is wrong with a record.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// Text where a move should be.
    #[error("{0:?} is not a move: write a square from a1 to h8, or pass")]
    NotAMove(String),
    /// A move against the rules.
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    /// A move by the side whose turn it is not.
    #[error("it is not {0}'s turn")]
    OutOfTurn(Color),
    /// A board that cannot be read.
    #[error(transparent)]
    Position(#[from] ParsePositionError),
    /// A board of 64 cells and no more.
    #[error("the side to move is missing: write X or O after the 64 cells")]
    NoSide,
    /// JSON where one of Egaroucid's positions should be.
    #[error("{0:?} is not a position as Egaroucid saves one")]
    NotAPosition(String),
    /// Text where a move's score should be.
    #[error("{0:?} is not a move with a score from -64 to +64, such as g8:+18")]
    NotAScore(String),
    /// A move listed twice with different scores.
    #[error("{0} has two different scores")]
    TwoScores(Move),
    /// A game on another board, or by other rules.
    #[error("{0:?} is not standard 8x8 Reversi")]
    Variant(String),
    /// Text where a GGF property should be.
    #[error("expected KEY[value] or the closing \";)\", but found {0:?}")]
    NotAProperty(String),
    /// A GGF game without its end.
    #[error("the game is cut off before its closing \";)\"")]
    CutOff,
    /// A GGF board that comes after a move.
    #[error("the board (BO) must come before the moves")]
    LateBoard,
    /// Text without a GGF game.
    #[error("there is no game: a GGF game starts with \"(;\"")]
    NoGame,
    /// A line of PGN that starts like a tag and is none.
    #[error("{0:?} is not a tag such as [Black \"Name\"]")]
    NotATag(String),
    /// A comment, variation, quoted cell or SGF game without its end.
    #[error("a {0} is never closed")]
    Unclosed(char),
    /// A `FEN` tag that is not a Reversi position.
    #[error(
        "a FEN tag cannot be read unless it is 8 rows of discs and digits, and the side to move"
    )]
    Fen,
    /// A row with two different games.
    #[error("both {0:?} and {1:?} could be the game: keep one in the row")]
    Ambiguous(String, String),
    /// Text where an SGF property should be.
    #[error("expected KEY[value], \";\" or \")\", but found {0:?}")]
    NotSgf(String),
    /// A board that is edited after a move.
    #[error("discs are set up after the first move")]
    LateSetUp,
    /// A WTHOR file that is shorter or longer than it says.
    #[error("the file's length does not fit the {0} games that its header promises")]
    WrongLength(usize),
    /// A game that a transcript cannot hold.
    #[error("it does not begin at the standard start, which a transcript needs: use GGF or PGN")]
    OtherStart,
}

impl Error {
    pub(crate) fn on_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    /// The same fault, in the game with this number.
    #[must_use]
    pub fn in_game(self, game: usize) -> Self {
        Self { game: Some(game), ..self }
    }

    pub(crate) fn at_move(self, move_number: usize) -> Self {
        Self { move_number: Some(move_number), ..self }
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self { line: None, game: None, move_number: None, fault }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places: Vec<String> =
            [("line", self.line), ("game", self.game), ("move", self.move_number)]
                .into_iter()
                .filter_map(|(name, number)| Some(format!("{name} {}", number?)))
                .collect();
        if !places.is_empty() {
            write!(f, "{}: ", places.join(", "))?;
        }
        self.fault.fmt(f)
    }
}

impl std::error::Error for Error {}

/// As much of `text` as an error should quote.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 24;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
