//! A board written as its 64 cells, wherever it stands in a line.

use outflank_rules::{Move, ParsePositionError, Position};

use crate::{Fault, text::content};

/// So many of a board's symbols in a row are meant as one, and are an error if they are none.
const LEAST_SYMBOLS: usize = 56;
/// No line has more words than this in front of its board.
const MAX_WORDS: usize = 256;

/// The position in `text`, and the text after it.
pub(crate) fn read(text: &str) -> Result<(Position, &str), Fault> {
    match words(text).find_map(split_cells) {
        Some((cells, rest)) => with_side(&cells, rest),
        None => {
            let (first, rest) = text.split_once([';', ',']).unwrap_or((text, ""));
            Ok((first.trim_matches(is_gap).parse()?, rest))
        }
    }
}

/// [`read`] for a line that may have no board. A rule of dashes or of stars is none.
pub(crate) fn find(line: &str) -> Option<Result<(Position, &str), Fault>> {
    let has_both = |cells: &str| {
        cells.contains(['X', 'x', '*', 'B', 'b', '0']) && cells.contains(['O', 'o', 'W', 'w', '1'])
    };
    if let Some((cells, rest)) = words(line).filter_map(split_cells).find(|(c, _)| has_both(c)) {
        return Some(with_side(&cells, rest));
    }
    words(line).find_map(|text| {
        let symbols = text.split(|symbol| !is_cell(symbol) && symbol != ' ').next()?;
        let length: usize = symbols.split_whitespace().map(str::len).sum();
        (length >= LEAST_SYMBOLS && has_both(symbols)).then(|| read(text))
    })
}

/// Whether what follows a board is OBF's list of scores, `F5:+2;`, and no moves that were played.
pub(crate) fn are_scores(rest: &str) -> bool {
    let is_entry = |(name, score): (&str, &str)| {
        let name = name.trim_matches(|c: char| !c.is_alphanumeric());
        let score = score.trim_start_matches([' ', '+', '-', '−']);
        // Some programs pad the list with `--:-127`.
        (name.is_empty() || name.parse::<Move>().is_ok()) && score.starts_with(char::is_numeric)
    };
    rest.split_once(':').is_some_and(is_entry) || !rest.contains(char::is_alphabetic)
}

/// Whether a line has a board without moves after it.
pub(crate) fn is_position(line: &str) -> bool {
    matches!(content(line).and_then(find), Some(Ok((_, rest))) if are_scores(rest))
}

fn is_cell(symbol: char) -> bool {
    "XOBWxobw*-.".contains(symbol)
}

fn is_gap(symbol: char) -> bool {
    symbol.is_whitespace() || ",;|:\"[]".contains(symbol)
}

/// The text from each of its words on.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let later = text.match_indices(is_gap).map(|(at, gap)| &text[at + gap.len()..]);
    [text].into_iter().chain(later).filter(|text| !text.starts_with(is_gap)).take(MAX_WORDS)
}

/// The 64 cells that `text` starts with, in one word or in words of equal length, and the rest.
fn split_cells(text: &str) -> Option<(String, &str)> {
    if let Some((cells, rest)) = text.split_at_checked(64)
        && cells.contains('.')
        && cells.chars().all(|symbol| "01.".contains(symbol))
    {
        return Some((cells.to_owned(), rest));
    }
    let width = text.chars().take(64).take_while(|&symbol| is_cell(symbol)).count();
    let (mut cells, mut rest) = (String::new(), text);
    while cells.len() < 64 {
        let (row, after) = rest.trim_start_matches(is_gap).split_at_checked(width.max(1))?;
        cells += row;
        rest = after;
        if !row.chars().all(is_cell) || cells.len() < 64 && !rest.starts_with(is_gap) {
            return None;
        }
    }
    (cells.len() == 64).then_some((cells, rest))
}

/// Reads the side to move, which `rest` starts with.
fn with_side<'a>(cells: &str, rest: &'a str) -> Result<(Position, &'a str), Fault> {
    if cells.contains(['0', '1']) {
        // Egaroucid's openings have a name in place of the side, and no passes.
        let side = if cells.matches('.').count().is_multiple_of(2) { 'X' } else { 'O' };
        let cells = cells.replace('0', "X").replace('1', "O");
        return Ok((format!("{cells}{side}").parse()?, ""));
    }
    let mut symbols = rest.trim_start_matches(is_gap).chars();
    let (side, after) = (symbols.next().filter(|&side| is_cell(side)), symbols.as_str());
    // A board with cells too many has its side still to come.
    let extra = rest.chars().take_while(|&symbol| is_cell(symbol)).count();
    if extra > 0
        && (after.starts_with(['-', '.']) || after.trim_start().starts_with(['X', 'O', '*']))
    {
        return Err(ParsePositionError::Length(65 + extra).into());
    }
    // In `b3` and `-10`, the first symbol is no side.
    let side = side.filter(|_| !after.starts_with(char::is_numeric)).ok_or(Fault::NoSide)?;
    Ok((format!("{cells}{side}").parse()?, after))
}
