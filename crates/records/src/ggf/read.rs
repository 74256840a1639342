use std::{io::BufRead, iter, time::Duration};

use outflank_rules::{Color, Game, Move, Position};

use super::KOMI;
use crate::{
    Error, Fault, Note, Record, TimeControl,
    error::excerpt,
    lines::Lines,
    text::{MAX_LINE_BYTES, narrow},
};

const OPEN: &str = "(;";
const CLOSE: &str = ";)";

/// Reads the first game in `text`.
pub fn parse(text: &str) -> Result<Record, Error> {
    parse_all(text).next().unwrap_or(Err(Fault::NoGame.into()))
}

/// Reads each game in `text`. A faulty one does not stop those after it, so the caller can choose
/// to skip, say, the games that a server's archive has on other boards.
pub fn parse_all(text: &str) -> impl Iterator<Item = Result<Record, Error>> {
    let mut cursor = Cursor { rest: text, line: 1 };
    (1..).map_while(move |number| {
        cursor.advance(cursor.rest.find(OPEN)? + OPEN.len());
        Some(cursor.record().map_err(|error| error.on_line(cursor.line).in_game(number)))
    })
}

/// Reads `move[/eval[/seconds]]`, which is how a game holds a move, and how NBoard sends one.
pub fn parse_move(text: &str) -> Result<(Move, Note), Fault> {
    let mut fields = text.split('/').map(str::trim);
    let name = fields.next().unwrap_or_default();
    let mv = narrow(name).parse().map_err(|_| Fault::NotAMove(excerpt(name)))?;
    let eval = fields.next().and_then(parse_number);
    Ok((mv, Note { eval, seconds: fields.next().and_then(parse_seconds) }))
}

/// Whether `text` holds the opening of a game and a first key.
pub(crate) fn starts_a_game(text: &str) -> bool {
    text.split(OPEN).skip(1).any(|game| {
        let mut cursor = Cursor { rest: game, line: 1 };
        cursor.take_while(char::is_whitespace);
        !cursor.take_while(|c| c.is_ascii_alphabetic()).is_empty() && cursor.rest.starts_with('[')
    })
}

/// Reads the next game of a stream whose lines are cut before each `(`, so that a file without
/// line breaks is not held whole.
pub(crate) fn next_game(lines: &mut Lines<impl BufRead>) -> Option<Result<Record, Error>> {
    let first = lines.find(|piece| piece.text.starts_with(OPEN))?;
    let (mut text, mut line) = (first.text, first.number);
    while text.len() <= MAX_LINE_BYTES
        && let Some(piece) = lines.next_if(|piece| !piece.text.starts_with(OPEN))
    {
        text.extend(iter::repeat_n('\n', (piece.number - line).min(MAX_LINE_BYTES)));
        text += &piece.text;
        line = piece.number;
    }
    let mut cursor = Cursor { rest: &text[OPEN.len()..], line: first.number };
    Some(cursor.record().map_err(|error| error.on_line(cursor.line)))
}

/// The text that is still to be read, and the line on which it starts.
struct Cursor<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Cursor<'a> {
    fn advance(&mut self, bytes: usize) -> &'a str {
        let (passed, rest) = self.rest.split_at(bytes);
        self.line += passed.matches('\n').count();
        self.rest = rest;
        passed
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        self.advance(self.rest.len() - self.rest.trim_start_matches(wanted).len())
    }

    /// Reads from just after a game's opening to its end.
    fn record(&mut self) -> Result<Record, Error> {
        let mut record = Record::default();
        let mut moves_read = 0;
        while let Some((key, value)) = self.property()? {
            let color = match key.to_ascii_uppercase().as_str() {
                "B" => Color::Black,
                "W" => Color::White,
                key => {
                    record.set(key, value)?;
                    continue;
                }
            };
            moves_read += 1;
            let played = parse_move(value).and_then(|(mv, note)| record.play(color, mv, note));
            played.map_err(|fault| Error::from(fault).at_move(moves_read))?;
        }
        Ok(record)
    }

    /// The next key and its value, or nothing at the end of the game.
    fn property(&mut self) -> Result<Option<(&'a str, &'a str)>, Fault> {
        self.take_while(char::is_whitespace);
        let start = self.rest;
        if start.starts_with(CLOSE) {
            self.advance(CLOSE.len());
            return Ok(None);
        }
        let key = self.take_while(|c| c.is_ascii_alphanumeric());
        self.take_while(char::is_whitespace);
        if self.rest.is_empty() || self.rest.starts_with(OPEN) {
            return Err(Fault::CutOff);
        }
        if key.is_empty() || !self.rest.starts_with('[') {
            return Err(Fault::NotAProperty(excerpt(start)));
        }
        // Stopping at the next opening keeps a cut-off game from swallowing the one after it.
        let end = self.rest.match_indices([']', '(']).find_map(|(at, symbol)| {
            (symbol == "]" || self.rest[at..].starts_with(OPEN)).then_some((at, symbol))
        });
        let Some((end, "]")) = end else { return Err(Fault::CutOff) };
        Ok(Some((key, self.advance(end + 1)[1..end].trim())))
    }
}

impl Record {
    /// Takes in a property that is not a move.
    fn set(&mut self, key: &str, value: &str) -> Result<(), Fault> {
        let text = || (!value.is_empty()).then(|| value.to_owned());
        match key {
            "GM" if !is_reversi(value) => return Err(Fault::Variant(excerpt(value))),
            "TY" if value.contains(['a', 'A']) => return Err(Fault::Variant(excerpt(value))),
            "BO" if !self.game.moves().is_empty() => return Err(Fault::LateBoard),
            "BO" => self.game = Game::new(parse_board(value)?),
            "PB" => self.black = text(),
            "PW" => self.white = text(),
            "PC" => self.event = text(),
            "DT" => self.date = text(),
            "KM" => self.komi = text(),
            "CO" if let Some(komi) = value.strip_prefix(KOMI) => self.komi = Some(komi.to_owned()),
            "TI" => self.clocks = [parse_clock(value); 2],
            "TB" => self.clocks[0] = parse_clock(value),
            "TW" => self.clocks[1] = parse_clock(value),
            "RE" => self.result = text().filter(|result| result != "?"),
            _ => {}
        }
        Ok(())
    }
}

fn is_reversi(name: &str) -> bool {
    ["othello", "reversi"].iter().any(|known| name.eq_ignore_ascii_case(known))
}

/// Reads the size, the cells and the side to move.
fn parse_board(value: &str) -> Result<Position, Fault> {
    let cells = value.trim_start_matches(|c: char| c.is_ascii_digit());
    match &value[..value.len() - cells.len()] {
        "8" | "" => Ok(cells.parse()?),
        size => Err(Fault::Variant(excerpt(&format!("{size}x{size}")))),
    }
}

fn parse_number(text: &str) -> Option<f32> {
    text.replace(',', ".").parse().ok().filter(|number: &f32| number.is_finite())
}

/// Reads `time[/increment[/grace]]`. NBoard writes a time of 0 for a game without a clock.
fn parse_clock(text: &str) -> Option<TimeControl> {
    let mut times = text.split('/').map(|time| {
        parse_seconds(time).and_then(|seconds| Duration::try_from_secs_f32(seconds).ok())
    });
    let main = times.next()?.filter(|main| !main.is_zero())?;
    let increment = times.next().flatten().unwrap_or_default();
    Some(TimeControl { main, increment, grace: times.next().flatten() })
}

/// Reads `[[hours:]minutes:]seconds`.
fn parse_seconds(text: &str) -> Option<f32> {
    text.split(':').try_fold(0.0, |larger, part| Some(60.0 * larger + parse_number(part)?))
}
