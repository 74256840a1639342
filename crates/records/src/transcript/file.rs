//! Telling where one game of a text file ends and the next begins.

use std::io::BufRead;

use super::{Reader, is_heading, parse};
use crate::{
    Error, Record,
    lines::{Line, Lines},
    text::{content, narrow},
};

/// What spreadsheets put between cells.
const DELIMITERS: [char; 3] = [',', ';', '\t'];

/// How a file's transcripts are spread over its lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    /// One game a line.
    List,
    /// A game runs over several lines, as on a score sheet.
    Wrapped,
}

impl Layout {
    /// A file is wrapped if its first lines, played one after the other, lead to a line that makes
    /// sense only as their sequel. None if no line has moves.
    pub(crate) fn of(sample: &str) -> Option<Self> {
        let mut lines = sample.lines().filter_map(moves_of).skip_while(|line| is_heading(line));
        let mut reader = Reader::default();
        if reader.play(lines.next()?).is_err() {
            return Some(Self::List);
        }
        let mut sequels = lines.take_while(|line| !is_heading(line) && reader.play(line).is_ok());
        Some(if sequels.any(|line| !is_a_game(line)) { Self::Wrapped } else { Self::List })
    }

    /// Reads the next game. Headings may stand above the first game, and between wrapped ones.
    /// Elsewhere in a list a line of words is a faulty game, so that none is lost in silence.
    pub(crate) fn next_game(
        self,
        lines: &mut Lines<impl BufRead>,
        is_first: bool,
    ) -> Option<Result<Record, Error>> {
        let skips_headings = is_first || self == Self::Wrapped;
        let first = lines.find(|line| {
            moves_of(&line.text).is_some_and(|text| !(skips_headings && is_heading(text)))
        })?;
        let game = match self {
            Self::List => {
                parse(moves_of(&first.text)?).map_err(|error| error.on_line(first.number))
            }
            Self::Wrapped => read_wrapped(first, lines).map(|reader| reader.game),
        };
        Some(game.map(Record::new))
    }
}

fn read_wrapped(first: Line, lines: &mut Lines<impl BufRead>) -> Result<Reader, Error> {
    let play = |mut reader: Reader, line: &Line| {
        let played = reader.play(moves_of(&line.text).unwrap_or_default());
        played.map(|()| reader).map_err(|error| error.on_line(line.number))
    };
    let mut read = play(Reader::default(), &first);
    while let Some(line) = lines.next_if(|line| !ends_game(line, read.as_ref().ok())) {
        read = read.and_then(|reader| play(reader, &line));
    }
    read
}

/// Whether a line is no part of the game so far, which is unknown after a fault.
fn ends_game(line: &Line, so_far: Option<&Reader>) -> bool {
    let Some(text) = moves_of(&line.text) else { return false };
    let is_sequel = || so_far.is_some_and(|reader| reader.clone().play(text).is_ok());
    match move_number(text) {
        Some(number) => number == 1,
        None if so_far.is_some_and(|reader| reader.game.is_over()) => true,
        None => (is_heading(text) || is_a_game(text)) && !is_sequel(),
    }
}

/// A line without its comment, unless it is blank or only a rule of dashes.
fn moves_of(line: &str) -> Option<&str> {
    game_cell(line).or(content(line)).filter(|text| text.contains(char::is_alphanumeric))
}

/// In a spreadsheet's row, the one cell that has moves, run together. The others may hold anything
/// else, such as names or `#N/A`.
fn game_cell(row: &str) -> Option<&str> {
    const SHORTEST: usize = "f5d6c3".len();
    let is_comment = ["# ", "%", "//"].iter().any(|mark| row.trim_start().starts_with(mark));
    if is_comment || !row.contains(DELIMITERS) {
        return None;
    }
    let cells = row.split(DELIMITERS).map(|cell| cell.trim_matches([' ', '"']));
    let mut games = cells.filter(|cell| !is_heading(cell));
    let game = games.next().filter(|cell| cell.chars().all(char::is_alphanumeric))?;
    (game.len() >= SHORTEST && games.next().is_none()).then_some(game)
}

/// `2. e6 f4` is legal from the start, but it is a row of a score sheet, not a game of a list.
fn is_a_game(line: &str) -> bool {
    parse(line).is_ok_and(|game| game.moves().len() > 2 || move_number(line).is_none())
}

/// The number in front of a line's first move.
fn move_number(line: &str) -> Option<u32> {
    let line = narrow(line);
    let before = &line[..line.find(char::is_alphabetic)?];
    before.trim_matches(|c: char| !c.is_ascii_digit()).parse().ok()
}
