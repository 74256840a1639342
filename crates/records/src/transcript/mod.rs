//! Games written as their squares: `f5d6c3`. [`Game::transcript`] writes one.
//!
//! Case and width do not matter. Spaces, punctuation and move numbers may stand between the moves, and a
//! comment runs from `#`, `%` or `//` to the end of its line. A forced pass may be left out, or
//! written `pass`, `pa` or `ps`.

mod file;
mod reader;
mod row;
mod table;

pub(crate) use file::Layout;
use outflank_rules::{Game, Position};
pub(crate) use reader::{Reader, is_heading, is_only_moves};

use crate::{
    Error, Fault, board,
    error::excerpt,
    text::{content_lines, narrow},
};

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
        let place = |error| Error { line: several_lines.then_some(number), ..error };
        reader.play(line).map_err(place)?;
        // Moves written as numbers must not pass for a game without moves.
        if reader.game.moves().is_empty() {
            return Err(place(Fault::NotAMove(excerpt(line)).into()));
        }
    }
    Ok(reader.game)
}

/// Reads a board as OBF or GGF has it, and the moves that follow it, if any do. Scores are skipped.
///
/// ```
/// let line = format!("{}; f5d6", outflank_rules::Position::START);
/// assert_eq!(outflank_records::transcript::parse_with_board(&line)?.transcript(), "f5d6");
/// # Ok::<(), outflank_records::Error>(())
/// ```
pub fn parse_with_board(text: &str) -> Result<Game, Error> {
    let text = narrow(text);
    let (start, moves) = board::read(&text)?;
    if board::are_scores(moves) { Ok(Game::new(start)) } else { parse_from(start, moves) }
}

/// Reads one game a line, such as a list of openings. Blank lines and comments are skipped, so
/// the list may be empty. A whole game takes over 1 kB of memory: to go through millions, use
/// [`Games`](crate::Games) instead.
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
