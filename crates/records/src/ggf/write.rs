use std::{
    fmt::{self, Write},
    time::Duration,
};

use outflank_rules::{Color, Move, Position, Square};

use super::KOMI;
use crate::{Note, Record, TimeControl};

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let result = match (&self.result, self.game.black_margin()) {
            (Some(result), _) => result.clone(),
            (None, Some(margin)) if self.komi.is_none() => margin.to_string(),
            (None, _) => "?".to_owned(),
        };
        let komi = self.komi.as_ref().map(|komi| format!("{KOMI}{komi}"));
        // NBoard takes no comment among the moves.
        let comments = Vec::from_iter(self.comments.values().map(String::as_str)).join(" ");
        let [black, white] = self.clocks.map(|clock| clock.and_then(clock_text));
        let is_shared = black == white;
        f.write_str("(;GM[Othello]")?;
        for (key, value) in [
            ("PC", self.event.as_deref()),
            ("DT", self.date.as_deref()),
            ("PB", self.black.as_deref()),
            ("PW", self.white.as_deref()),
            ("TI", black.as_deref().filter(|_| is_shared)),
            ("TB", black.as_deref().filter(|_| !is_shared)),
            ("TW", white.as_deref().filter(|_| !is_shared)),
            ("TY", Some("8")),
            ("CO", komi.as_deref()),
            ("CO", Some(comments.as_str()).filter(|text| !text.is_empty())),
            ("RE", Some(&result)),
        ] {
            if let Some(value) = value {
                write!(f, "{key}[{}]", harmless(value))?;
            }
        }
        write_board(f, self.game.start())?;
        for (index, (position, mv)) in self.game.turns().enumerate() {
            write_move(f, position.turn, mv, self.notes.get(index).copied().unwrap_or_default())?;
        }
        f.write_str(";)")
    }
}

/// GGF has no escapes, so whatever would end the value or the line, or start a game, is replaced.
fn harmless(value: &str) -> String {
    value.replace('[', "{").replace(']', "}").replace("(;", "( ;").replace(char::is_control, " ")
}

/// `m:ss`, and the same after a `/` for an increment and for grace, unless that would drop a fraction of a second.
fn clock_text(clock: TimeControl) -> Option<String> {
    let text = |time: Duration| {
        let seconds = time.as_secs();
        (time.subsec_nanos() == 0).then(|| format!("{}:{:02}", seconds / 60, seconds % 60))
    };
    let increment =
        (!clock.increment.is_zero() || clock.grace.is_some()).then_some(clock.increment);
    let times = [Some(clock.main), increment, clock.grace].into_iter().flatten();
    Some(times.map(text).collect::<Option<Vec<_>>>()?.join("/"))
}

fn write_board(f: &mut fmt::Formatter<'_>, position: Position) -> fmt::Result {
    let symbol = |cell| match cell {
        Some(Color::Black) => '*',
        Some(Color::White) => 'O',
        None => '-',
    };
    f.write_str("BO[8")?;
    for square in Square::all() {
        if square.column() == 0 {
            f.write_char(' ')?;
        }
        f.write_char(symbol(position.disc_at(square)))?;
    }
    write!(f, " {}]", symbol(Some(position.turn)))
}

fn write_move(f: &mut fmt::Formatter<'_>, color: Color, mv: Move, note: Note) -> fmt::Result {
    f.write_str(if color == Color::Black { "B[" } else { "W[" })?;
    match mv {
        Move::Place(square) => f.write_str(&square.to_string().to_uppercase())?,
        Move::Pass => f.write_str("PA")?,
    }
    match (note.eval, note.seconds) {
        (None, None) => f.write_str("]"),
        (Some(eval), None) => write!(f, "/{eval}]"),
        (None, Some(seconds)) => write!(f, "//{seconds}]"),
        (Some(eval), Some(seconds)) => write!(f, "/{eval}/{seconds}]"),
    }
}
