use outflank_rules::{Color, Move, Position};

use crate::{Forfeit, Record, result};

/// The tags, the squares in numbered pairs, and an empty line.
pub(crate) fn write(record: &Record) -> String {
    let Record { event, date, black, white, game, .. } = record;
    let mut text = String::new();
    for (key, value) in [("Event", event), ("Date", date), ("Black", black), ("White", white)] {
        text += &tag(key, value.as_deref().unwrap_or("?"));
    }
    text += &tag("Result", &result::write(record));
    if let Some((_, Forfeit::Time)) = record.forfeit() {
        text += &tag("Termination", "time forfeit");
    }
    if let [Some(clock), white] = record.clocks
        && white == Some(clock)
    {
        let [main, increment] = [clock.main, clock.increment].map(|time| time.as_secs_f32());
        let increment = if increment > 0.0 { format!("+{increment}") } else { String::new() };
        text += &tag("TimeControl", &format!("{main}{increment}"));
        for (key, color) in [("BlackSeconds", Color::Black), ("WhiteSeconds", Color::White)] {
            text.extend(record.seconds_used(color).map(|used| tag(key, &format!("{used:.3}"))));
        }
    }
    if game.start() != Position::START {
        text += &tag("Position", &game.start().to_string());
    }
    let name = |(index, mv): (usize, &Move)| {
        let square = mv.square()?.to_string().to_uppercase();
        Some(match record.comments.get(&index) {
            Some(comment) => format!("{square} {{{}}}", comment.replace(['{', '}', '\n'], " ")),
            None => square,
        })
    };
    let names: Vec<_> = game.moves().iter().enumerate().filter_map(name).collect();
    for (number, pair) in (1..).zip(names.chunks(2)) {
        text += &format!("{number}. {}\n", pair.join(" "));
    }
    text + "\n"
}

fn tag(key: &str, value: &str) -> String {
    let value = value.replace('\\', r"\\").replace('"', "\\\"").replace(char::is_control, " ");
    format!("[{key} \"{value}\"]\n")
}
