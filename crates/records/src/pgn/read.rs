use std::io::BufRead;

use outflank_rules::Game;

use crate::{
    Error, Fault, Record,
    error::excerpt,
    lines::Lines,
    text::narrow,
    transcript::{Reader, is_heading, is_only_moves},
};

/// More than any program writes for one game.
const MAX_TAGS: usize = 256;

/// Whether a line starts with a whole tag.
pub(crate) fn starts_with_tag(line: &str) -> bool {
    split_tag(line).is_some()
}

/// Reads the next game, which lasts until a tag follows its moves or is repeated.
pub(crate) fn next_game(lines: &mut Lines<impl BufRead>) -> Option<Result<Record, Error>> {
    let mut line = lines.find(|line| opens_tag(&line.text) || !is_heading(&line.text))?;
    let (mut draft, mut fault) = (Draft::default(), None);
    loop {
        // The lines after a fault are still read, to find where the game ends.
        let read = draft.read(&line.text).map_err(|error| error.on_line(line.number));
        fault = fault.or(read.err());
        match lines.next_if(|next| !draft.ends_before(&next.text)) {
            Some(next) => line = next,
            None => break,
        }
    }
    let unclosed = draft.aside.unclosed().map(|at| Error::from(at).on_line(line.number));
    Some(fault.or(unclosed).map_or(Ok(Record { game: draft.moves.game, ..draft.record }), Err))
}

/// A game being read.
#[derive(Default)]
struct Draft {
    record: Record,
    keys: Vec<String>,
    moves: Reader,
    is_past_tags: bool,
    aside: Aside,
}

impl Draft {
    fn ends_before(&self, line: &str) -> bool {
        split_tag(line).is_some_and(|(key, ..)| self.is_past_tags || self.keys.contains(&key))
    }

    fn read(&mut self, mut line: &str) -> Result<(), Error> {
        while self.moves.game.moves().is_empty() && !self.aside.in_comment && opens_tag(line) {
            let (key, value, rest) =
                split_tag(line).ok_or_else(|| Fault::NotATag(excerpt(line.trim())))?;
            self.set(&key, &value)?;
            self.keys.extend((self.keys.len() < MAX_TAGS).then_some(key));
            line = rest;
        }
        let text = self.aside.main_line(&narrow(line));
        self.is_past_tags |= text.contains(|c: char| c.is_alphanumeric() || c == '*');
        // Such as the title of the next game.
        if self.moves.game.is_over() && is_heading(&text) { Ok(()) } else { self.moves.play(&text) }
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), Fault> {
        let known = value.contains(|c| c != '?' && c != '.').then(|| value.to_owned());
        match key {
            "black" => self.record.black = known,
            "white" => self.record.white = known,
            "event" => self.record.event = known,
            "date" => self.record.date = known,
            "result" => black_score(value).into_iter().for_each(|s| self.record.set_black_score(s)),
            "position" => self.moves.game = Game::new(value.parse()?),
            "fen" => return Err(Fault::Fen),
            _ => {}
        }
        Ok(())
    }
}

/// Reads `28-36`. Chess's `1-0`, and counts that leave out empty squares, are not scores.
fn black_score(result: &str) -> Option<u8> {
    let result = narrow(result);
    let (black, white) = result.split_once(['-', '–', ':'])?;
    let [black, white] = [black, white].map(|discs| discs.trim().parse::<u8>().ok());
    black.filter(|&black| white.and_then(|white| white.checked_add(black)) == Some(64))
}

fn opens_tag(line: &str) -> bool {
    line.trim_start().starts_with('[')
}

/// The lower-case key and the value of the tag that `line` starts with, and what follows it.
fn split_tag(line: &str) -> Option<(String, String, &str)> {
    let tag = line.trim_start().strip_prefix('[')?;
    // Word processors curl quotes.
    let (key, rest) = tag.split_once(['"', '“'])?;
    let closing = if tag[key.len()..].starts_with('"') { '"' } else { '”' };
    let key = key.trim().to_ascii_lowercase();
    if key.is_empty() || !key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
        return None;
    }
    let (mut value, mut symbols) = (String::new(), rest.chars());
    loop {
        let symbol = symbols.next()?;
        // Not every program escapes a quote, so only one before the bracket ends the value.
        if symbol == closing
            && let Some(rest) = symbols.as_str().trim_start().strip_prefix(']')
        {
            return Some((key, value.trim().to_owned(), rest));
        }
        let escapes = symbol == '\\' && symbols.as_str().starts_with(['\\', '"']);
        value.push(if escapes { symbols.next()? } else { symbol });
    }
}

/// Where the text is among `{comments}` and `(variations)`, which may span lines.
#[derive(Default)]
struct Aside {
    in_comment: bool,
    variations: usize,
}

impl Aside {
    /// A line without its comments and variations.
    fn main_line(&mut self, line: &str) -> String {
        // A semicolon starts a comment, but people also put it between moves.
        let is_listed = is_only_moves(line) && !line.trim_start().starts_with(';');
        let mut text = String::new();
        for symbol in line.chars() {
            match symbol {
                '}' => self.in_comment = false,
                _ if self.in_comment => {}
                '{' => self.in_comment = true,
                '%' | '#' => break,
                ';' if !is_listed => break,
                '(' => self.variations += 1,
                ')' => self.variations = self.variations.saturating_sub(1),
                _ if self.variations == 0 => text.push(symbol),
                _ => {}
            }
        }
        text
    }

    fn unclosed(&self) -> Option<Fault> {
        let variation = (self.variations > 0).then_some('(');
        self.in_comment.then_some('{').or(variation).map(Fault::Unclosed)
    }
}
