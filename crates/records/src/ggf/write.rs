use std::fmt::{self, Write};

use outflank_rules::{Color, Move, Position, Square};

use crate::{Note, Record};

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let result = match (&self.result, self.game.black_margin()) {
            (Some(result), _) => result.clone(),
            (None, Some(margin)) if self.komi.is_none() => margin.to_string(),
            (None, _) => "?".to_owned(),
        };
        f.write_str("(;GM[Othello]")?;
        for (key, value) in [
            ("PC", self.event.as_deref()),
            ("DT", self.date.as_deref()),
            ("PB", self.black.as_deref()),
            ("PW", self.white.as_deref()),
            ("TY", Some(if self.komi.is_some() { "8k" } else { "8" })),
            ("KM", self.komi.as_deref()),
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
