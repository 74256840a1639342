//! Telling where one game of a text file ends and the next begins.

use std::io::BufRead;

use super::{
    reader::{Reader, is_heading, is_only_moves},
    row,
    table::Table,
};
use crate::{
    Error, Record, board,
    lines::{Line, Lines},
    text::{content, narrow},
};

/// How a file's transcripts are spread over its lines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    /// One game a line.
    List,
    /// One game a row, under a header.
    Table(Table),
    /// A game runs over several lines, as on a score sheet.
    Wrapped,
}

impl Layout {
    /// None if no line has moves, and there is no header.
    pub(crate) fn of(sample: &str) -> Option<Self> {
        // A header may start as a comment does, with the column `#`.
        let is_above = |line: &&str| row::is_blank(line) || is_title(line);
        let games = sample.lines().skip_while(is_above).filter(|line| !row::is_blank(line));
        let games = Vec::from_iter(games);
        match sample.lines().take_while(is_above).find_map(Table::with_header) {
            _ if is_wrapped(&games) => Some(Self::Wrapped),
            Some(table) => Some(Self::Table(table)),
            None => (!games.is_empty()).then_some(Self::List),
        }
    }

    /// Reads the next game.
    pub(crate) fn next_game(
        &mut self,
        lines: &mut Lines<impl BufRead>,
        is_first: bool,
    ) -> Option<Result<Record, Error>> {
        match self {
            Self::List => next_listed(lines, is_first),
            Self::Table(table) => table.next_game(lines),
            Self::Wrapped => next_wrapped(lines),
        }
    }
}

/// Whether lines, played one after the other, lead to one that makes more sense as their sequel
/// than as a game. A mistake may come before that, but then many lines still begin no game.
fn is_wrapped(lines: &[&str]) -> bool {
    let Some((first, later)) = lines.split_first() else { return false };
    let alone = |line| gain(&mut Reader::default(), line);
    if let Ok(mut reader) = row::read(first) {
        for line in later {
            let (played, is_whole) = gain(&mut reader, line);
            // `2. e6 f4` is legal from the start, but it is a row of a score sheet.
            let is_row = is_whole && played <= 2 && move_number(line).is_some();
            if played > alone(line).0 || played > 0 && (is_row || board::is_position(first)) {
                return true;
            } else if played == 0 || !is_whole {
                break;
            }
        }
    }
    let has_moves = |line: &str| line.contains(char::is_alphabetic) && is_only_moves(line);
    let sequels = later.iter().filter(|line| has_moves(line) && alone(line).0 == 0).count();
    sequels > 1 && 3 * sequels > later.len()
}

/// Text may stand above the first game and below the last. Between games, it is a faulty game, so
/// that none is lost in silence.
fn next_listed(lines: &mut Lines<impl BufRead>, is_first: bool) -> Option<Result<Record, Error>> {
    let has_no_game = |line: &Line| row::is_blank(&line.text) || is_title(&line.text);
    let line = lines
        .find(|line| if is_first { !has_no_game(line) } else { !row::is_blank(&line.text) })?;
    let game = row::read(&line.text).map_err(|error| error.on_line(line.number));
    if game.is_err() && is_title(&line.text) && line.text.contains(char::is_alphabetic) {
        while lines.next_if(has_no_game).is_some() {}
        lines.peek()?;
    }
    let players = lines.peek().and_then(|next| players(&next.text));
    if players.is_some() {
        lines.next();
    }
    let (black, white) = players.unzip();
    Some(game.map(|reader| Record { black, white, ..Record::new(reader.game) }))
}

/// The names in the line with which Reversatile closes a game: `Ann (B) 27:37 (W) Bo`.
fn players(line: &str) -> Option<(String, String)> {
    let (black, rest) = line.split_once(" (B) ").filter(|_| is_title(line))?;
    Some((black.trim().to_owned(), rest.split_once(" (W) ")?.1.trim().to_owned()))
}

fn next_wrapped(lines: &mut Lines<impl BufRead>) -> Option<Result<Record, Error>> {
    let first = lines.find(|line| !row::is_blank(&line.text) && !is_title(&line.text))?;
    let mut game = row::read(&first.text).map_err(|error| error.on_line(first.number));
    let mut last = first.number;
    while let Some(line) = lines.next_if(|line| !ends_game(line, last, game.as_ref().ok())) {
        last = line.number;
        game = game.and_then(|mut reader| {
            play_line(&mut reader, &line.text).map_err(|error| error.on_line(line.number))?;
            Ok(reader)
        });
    }
    Some(game.map(|reader| Record::new(reader.game)))
}

fn is_title(line: &str) -> bool {
    let text = content(line).unwrap_or_default();
    is_heading(text) && board::find(text).is_none() && row::read(line).is_err()
}

fn play_line(reader: &mut Reader, line: &str) -> Result<(), Error> {
    reader.play_up_to_remark(&narrow(content(line).unwrap_or_default())).map(drop)
}

/// Plays a line, and says how many of its moves were legal, and whether that was all of them.
fn gain(reader: &mut Reader, line: &str) -> (usize, bool) {
    let before = reader.game.moves().len();
    let is_whole = play_line(reader, line).is_ok();
    (reader.game.moves().len() - before, is_whole)
}

/// Whether a line is no part of the game so far, which reaches to line `last`, and is unknown after
/// a fault.
fn ends_game(line: &Line, last: usize, so_far: Option<&Reader>) -> bool {
    let Some(text) = content(&line.text).filter(|_| !row::is_blank(&line.text)) else {
        return false;
    };
    let is_sequel = || so_far.is_some_and(|it| matches!(gain(&mut it.clone(), text), (1.., true)));
    // Two moves of a sheet may be legal from the start by chance.
    let is_apart = |game: Reader| game.game.moves().len() > 2 || line.number > last + 1;
    let has_moves = so_far.is_none_or(|reader| !reader.game.moves().is_empty());
    match move_number(text) {
        _ if board::find(text).is_some() => true,
        Some(number) => number == 1 && has_moves,
        None if so_far.is_some_and(|reader| reader.game.is_over()) => true,
        None => (is_heading(text) || row::read(text).is_ok_and(is_apart)) && !is_sequel(),
    }
}

/// The number in front of a line's first move.
fn move_number(line: &str) -> Option<u32> {
    let line = narrow(line);
    let before = &line[..line.find(char::is_alphabetic)?];
    before.trim_matches(|c: char| !c.is_ascii_digit()).parse().ok()
}
