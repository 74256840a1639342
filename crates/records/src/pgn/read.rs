use std::io::BufRead;

use super::fen;
use crate::{
    Error, Fault, Record,
    error::excerpt,
    lines::{Line, Lines},
    result::StatedResult,
    text::narrow,
    transcript::{Reader, is_heading, is_only_moves},
};

/// Whether a line starts with a whole tag.
pub(crate) fn starts_with_tag(line: &str) -> bool {
    split_tag(line).is_some()
}

/// Reads the next game, which lasts until a tag follows its moves.
pub(crate) fn next_game(lines: &mut Lines<impl BufRead>) -> Option<Result<Record, Error>> {
    let mut line = lines.find(|line| opens_tag(&line.text) || !is_heading(&line.text))?;
    let (mut draft, mut fault) = (Draft::new(), None);
    loop {
        // The lines after a fault are still read, to find where the game ends.
        let read = draft.read(&line.text).map_err(|error| error.on_line(line.number));
        fault = fault.or(read.err());
        match lines.next_if(|next| !draft.ends_between(&line, next)) {
            Some(next) => line = next,
            None => break,
        }
    }
    let unclosed = draft.aside.unclosed().map(|at| Error::from(at).on_line(line.number));
    Some(fault.or(unclosed).map_or_else(|| Ok(draft.finish()), Err))
}

/// A game being read.
struct Draft {
    record: Record,
    first_key: Option<String>,
    /// The moves from each start that they fit so far, the likeliest first. There is at least one.
    readings: Vec<Reader>,
    result: StatedResult,
    is_past_tags: bool,
    aside: Aside,
}

impl Draft {
    fn new() -> Self {
        Self {
            record: Record::default(),
            first_key: None,
            readings: vec![Reader::default()],
            result: StatedResult::default(),
            is_past_tags: false,
            aside: Aside::default(),
        }
    }

    /// A game without moves ends where its first tag comes again after an empty line.
    fn ends_between(&self, line: &Line, next: &Line) -> bool {
        let starts_again = |key| next.number > line.number + 1 && self.first_key == Some(key);
        split_tag(&next.text).is_some_and(|(key, ..)| self.is_past_tags || starts_again(key))
    }

    fn read(&mut self, mut line: &str) -> Result<(), Error> {
        while self.readings[0].game.moves().is_empty() && !self.aside.in_comment && opens_tag(line)
        {
            let (key, value, rest) =
                split_tag(line).ok_or_else(|| Fault::NotATag(excerpt(line.trim())))?;
            self.set(&key, &value)?;
            self.first_key.get_or_insert(key);
            line = rest;
        }
        let text = self.aside.main_line(&narrow(line));
        self.is_past_tags |= text.contains(|c: char| c.is_alphanumeric() || c == '*');
        // Such as the title of the next game.
        if self.readings[0].game.is_over() && is_heading(&text) {
            return Ok(());
        }
        self.play(&text)
    }

    /// Drops the readings that the moves do not fit, unless they fit none.
    fn play(&mut self, text: &str) -> Result<(), Error> {
        let mut errors = Vec::new();
        self.readings.retain_mut(|reader| {
            let played = reader.play_up_to_remark(text).map(|remark| self.result.hear(remark));
            played.map_err(|error| errors.push(error)).is_ok()
        });
        match errors.into_iter().rev().max_by_key(|error| error.move_number) {
            Some(furthest) if self.readings.is_empty() => {
                self.readings.push(Reader::default());
                Err(furthest)
            }
            _ => Ok(()),
        }
    }

    /// Of a repeated tag, the last value that says anything is kept.
    fn set(&mut self, key: &str, value: &str) -> Result<(), Fault> {
        let keep = |field: &mut Option<String>| {
            if value.contains(|c| c != '?' && c != '.') {
                *field = Some(value.to_owned());
            }
        };
        match key {
            "black" => keep(&mut self.record.black),
            "white" => keep(&mut self.record.white),
            "event" => keep(&mut self.record.event),
            "date" => keep(&mut self.record.date),
            "result" => self.result.hear(&narrow(value)),
            "termination" => self.result.hear(value),
            "position" => self.readings = vec![Reader::new(value.parse()?)],
            "fen" => self.readings = fen::readings(value)?.into_iter().map(Reader::new).collect(),
            _ => {}
        }
        Ok(())
    }

    fn finish(mut self) -> Record {
        self.record.game = self.readings.swap_remove(0).game;
        self.result.enter(&mut self.record);
        self.record
    }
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
