//! Games written as their squares: `f5d6c3`. [`Game::transcript`] writes one.
//!
//! Case does not matter. Spaces, punctuation and move numbers may stand between the moves, and a
//! comment runs from `#`, `%` or `//` to the end of its line. A forced pass may be left out, or
//! written `pass`, `pa` or `ps`.

use outflank_rules::{Game, Move, Position};

use crate::{Error, Fault, error::excerpt, text::content_lines};

/// Reads one game from the standard start. It may run over several lines, and may be empty.
///
/// A pass that is due after the last move is played only if it is written.
///
/// ```
/// let game = outflank_records::transcript::parse("1. F5 d6, 2. c3")?;
/// assert_eq!(game.transcript(), "f5d6c3");
/// # Ok::<(), outflank_records::Error>(())
/// ```
pub fn parse(text: &str) -> Result<Game, Error> {
    parse_from(Position::START, text)
}

/// [`parse`] for a game that begins at `start`.
pub fn parse_from(start: Position, text: &str) -> Result<Game, Error> {
    let several_lines = text.trim_end().contains('\n');
    let mut reader = Reader::new(start);
    for (number, line) in content_lines(text) {
        reader
            .play_line(line)
            .map_err(|error| Error { line: several_lines.then_some(number), ..error })?;
    }
    Ok(reader.game)
}

/// Reads one game a line, such as a list of openings. Blank lines and comments are skipped, so
/// the list may be empty. A whole game takes over 1 kB of memory: to go through millions, call
/// [`parse`] on each line instead.
///
/// ```
/// let openings = outflank_records::transcript::parse_list("# Two openings\nf5d6\n\nF5 F6\n")?;
/// assert_eq!(openings.len(), 2);
/// # Ok::<(), outflank_records::Error>(())
/// ```
pub fn parse_list(text: &str) -> Result<Vec<Game>, Error> {
    content_lines(text)
        .map(|(number, line)| parse(line).map_err(|error| error.on_line(number)))
        .collect()
}

/// A game being read.
struct Reader {
    game: Game,
    /// Unlike the game's own count, this leaves out the passes that the text does.
    moves_read: usize,
}

impl Reader {
    fn new(start: Position) -> Self {
        Self { game: Game::new(start), moves_read: 0 }
    }

    fn play_line(&mut self, line: &str) -> Result<(), Error> {
        let mut rest = line.trim_start_matches(is_filler);
        while !rest.is_empty() {
            self.moves_read += 1;
            rest = self
                .play_next(rest)
                .map_err(|fault| Error::from(fault).at_move(self.moves_read))?
                .trim_start_matches(is_filler);
        }
        // Moves written as numbers must not pass for a game without moves.
        if self.moves_read == 0 {
            return Err(Fault::NotAMove(excerpt(line)).into());
        }
        Ok(())
    }

    /// Plays the move that `text` starts with, and returns what follows it.
    fn play_next<'a>(&mut self, text: &'a str) -> Result<&'a str, Fault> {
        let (mv, rest) = split_move(text).ok_or_else(|| {
            Fault::NotAMove(excerpt(text.split_whitespace().next().unwrap_or(text)))
        })?;
        match mv {
            Move::Place(square) => self.game.place(square)?,
            Move::Pass => self.game.play(mv)?,
        }
        Ok(rest)
    }
}

/// Whether `symbol` is part of a separator or of a move number.
fn is_filler(symbol: char) -> bool {
    symbol.is_ascii_digit() || !symbol.is_alphanumeric()
}

/// The move that `text` starts with, and what follows it.
fn split_move(text: &str) -> Option<(Move, &str)> {
    let (mv, rest) = ["pass".len(), "f5".len()].into_iter().find_map(|length| {
        let (name, rest) = text.split_at_checked(length)?;
        Some((name.parse().ok()?, rest))
    })?;
    // `a10` is no square, but `1.f52.d6` is two of them.
    let after_digits = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    (after_digits.len() == rest.len() || after_digits.starts_with('.')).then_some((mv, rest))
}
