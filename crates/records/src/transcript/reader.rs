//! Finding the moves in a line of text.

use std::ops::Range;

use outflank_rules::{Game, Move, Position, Square};

use crate::{Error, Fault, error::excerpt, text::narrow};

/// A game being read.
#[derive(Clone)]
pub(crate) struct Reader {
    pub(crate) game: Game,
    /// Unlike the game's own count, this leaves out the passes that the text does.
    moves_read: usize,
}

impl Default for Reader {
    fn default() -> Self {
        Self::new(Position::START)
    }
}

impl Reader {
    pub(crate) fn new(start: Position) -> Self {
        Self { game: Game::new(start), moves_read: 0 }
    }

    /// Plays the moves of `text`, of which there may be none.
    pub(crate) fn play(&mut self, text: &str) -> Result<(), Error> {
        moves(&narrow(text)).try_for_each(|mv| {
            self.moves_read += 1;
            let played = mv.and_then(|mv| match mv {
                Move::Place(square) => Ok(self.game.place(square)?),
                // Some programs close a game with passes.
                Move::Pass if self.game.is_over() => Ok(()),
                Move::Pass => Ok(self.game.play(mv)?),
            });
            played.map_err(|fault| Error::from(fault).at_move(self.moves_read))
        })
    }

    /// Plays the moves of `text`, and returns the remark after them, such as `resigns` or `1-0`.
    pub(crate) fn play_up_to_remark<'a>(&mut self, text: &'a str) -> Result<&'a str, Error> {
        let (moves, remark) = text.split_at(move_like_words(text).last().map_or(0, |it| it.end));
        self.play(moves)?;
        // While the game goes on, words of one or two letters are moves that were mistyped.
        let mut words = remark.split(|c: char| !c.is_alphabetic());
        let is_score = remark.trim_start().get(1..2) == Some("+");
        if !self.game.is_over() && !is_score && words.all(|word| word.len() <= 2) {
            self.play(remark)?;
        }
        Ok(remark)
    }
}

/// Whether `text` has no word that is not a move, legal or not.
pub(crate) fn is_only_moves(text: &str) -> bool {
    moves(&narrow(text)).all(|mv| mv.is_ok())
}

/// Whether a line is a title or the like, and not a game with a mistake in it: no move follows
/// another, and it starts with a square only if a word comes after, as in `C4 openings`.
pub(crate) fn is_heading(line: &str) -> bool {
    let line = narrow(line);
    let squares = |text| moves(text).take_while(|mv| matches!(mv, Ok(Move::Place(_))));
    let is_square = |at: &usize| line.get(*at..at + 2).is_some_and(|n| n.parse::<Square>().is_ok());
    let has_word = line.split(|c: char| !c.is_alphabetic()).any(|word| word.len() > "pass".len());
    (has_word || squares(&line).next().is_none())
        && (0..line.len()).filter(is_square).all(|at| squares(&line[at..]).nth(1).is_none())
}

/// The moves of `text`, up to and including the first word that is none.
pub(super) fn moves(mut text: &str) -> impl Iterator<Item = Result<Move, Fault>> {
    std::iter::from_fn(move || {
        // Separators, move numbers and a final score have no letters.
        let start = text.trim_start_matches(|c: char| !c.is_alphabetic());
        let Some((mv, rest)) = split_move(start) else {
            text = "";
            return Some(Err(Fault::NotAMove(
                excerpt(start).split_whitespace().next()?.to_owned(),
            )));
        };
        text = rest;
        Some(Ok(mv))
    })
}

/// The words that are moves, or start as one does with a letter and a digit.
pub(super) fn move_like_words(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    let words = text.split_inclusive(|c: char| !c.is_ascii_alphanumeric()).map(move |piece| {
        let start = end;
        end += piece.len();
        // The point of `f52.d6` tells a move number from a typing error.
        start
            ..start + piece.trim_end_matches(|c: char| !c.is_ascii_alphanumeric() && c != '.').len()
    });
    words.filter(|word| match text[word.clone()].as_bytes() {
        [letter, b'0'..=b'9', ..] if letter.is_ascii_alphabetic() => true,
        word_bytes => {
            word_bytes.iter().any(u8::is_ascii_alphabetic) && is_only_moves(&text[word.clone()])
        }
    })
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
