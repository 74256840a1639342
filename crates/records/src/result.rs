//! A game's result: discs such as `28-36`, or for a game that ended early `1-0`, `0-1` or
//! `1/2-1/2`. Black's comes first.

use outflank_rules::{Color, Outcome};

use crate::{Forfeit, Record};

/// What the tags and the remarks of a game have said of its result. The first word counts.
#[derive(Default)]
pub(crate) struct StatedResult {
    /// Black's discs or points, and White's.
    score: Option<(u8, u8)>,
    is_agreed_draw: bool,
    forfeit: Option<Forfeit>,
    /// The side that the forfeit was said of.
    loser: Option<Color>,
}

impl StatedResult {
    /// Takes in a tag's value, or the words after the moves.
    pub(crate) fn hear(&mut self, text: &str) {
        let text = text.to_lowercase().replace(['–', ':'], "-").replace(" - ", "-");
        let mut words = text.split(|c: char| c.is_whitespace() || "*,;".contains(c));
        self.score = self.score.or_else(|| words.clone().find_map(parse_score));
        self.is_agreed_draw |= words.any(|word| ["1/2-1/2", "½-½", "0.5-0.5"].contains(&word));

        let says = |words: &[&str]| words.iter().any(|word| text.contains(word));
        let forfeit = if says(&["on time", "time forfeit", "timeout", "time out", "時間切れ"]) {
            Forfeit::Time
        } else if says(&["resign", "投了"]) {
            Forfeit::Resignation
        } else {
            return;
        };
        let named = [Color::Black, Color::White].into_iter().find(|c| says(&[&c.to_string()]));
        self.forfeit.get_or_insert(forfeit);
        self.loser = self.loser.or(named.map(|c| if says(&["win", "won"]) { !c } else { c }));
    }

    /// A finished game has its result on the board, unless a score out of 64 says otherwise.
    pub(crate) fn enter(self, record: &mut Record) {
        let how = self.forfeit.unwrap_or(Forfeit::Resignation);
        match self.score {
            Some((black, white)) if black + white == 64 => record.set_black_score(black),
            score if let Some(margin) = record.game.black_margin() => {
                let discs = |color| record.game.position().discs(color).len() as u8;
                let agrees = |&score: &(u8, u8)| match score {
                    (0, 0) => true,
                    (1, 0) => margin.outcome() == Outcome::Win,
                    (0, 1) => margin.outcome() == Outcome::Loss,
                    _ => score == (discs(Color::Black), discs(Color::White)),
                };
                let no_draw = self.is_agreed_draw && margin.outcome() != Outcome::Draw;
                let other = score.filter(|score| !agrees(score)).map(|(b, w)| format!("{b}-{w}"));
                record.overruled_result = other.or(no_draw.then(|| "1/2-1/2".to_owned()));
            }
            Some((1, 0)) => record.set_forfeit(Color::White, how),
            Some((0, 1)) => record.set_forfeit(Color::Black, how),
            _ if self.is_agreed_draw => record.set_agreed_draw(),
            _ if self.forfeit.is_some() => {
                record.set_forfeit(self.loser.unwrap_or(record.mover()), how);
            }
            Some((0, 0)) | None => {}
            Some((black, white)) => {
                record.result = Some(format!("{:+}", i32::from(black) - i32::from(white)));
            }
        }
    }
}

fn parse_score(word: &str) -> Option<(u8, u8)> {
    let (black, white) = word.split_once('-')?;
    let (black, white): (u8, u8) = (black.parse().ok()?, white.parse().ok()?);
    (black.checked_add(white)? <= 64).then_some((black, white))
}

/// The value of the `Result` tag.
pub(crate) fn write(record: &Record) -> String {
    let is_marked = record.result.as_ref().is_some_and(|result| result.contains(':'));
    // A forfeit or an agreed draw counts no discs.
    let is_nominal = |score: u8| is_marked && !record.game.is_over() && score.is_multiple_of(32);
    match (record.black_score(), record.recorded_discs()) {
        (Some(score), _) if !is_nominal(score) => format!("{score}-{}", 64 - score),
        (_, Some(discs)) if discs > 0.0 => "1-0".to_owned(),
        (_, Some(discs)) if discs < 0.0 => "0-1".to_owned(),
        (_, Some(_)) => "1/2-1/2".to_owned(),
        (_, None) => "*".to_owned(),
    }
}
