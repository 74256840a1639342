use outflank_rules::Position;

use crate::Record;

/// The tags, the squares in numbered pairs, and an empty line.
pub(crate) fn write(record: &Record) -> String {
    let Record { event, date, black, white, game, .. } = record;
    let mut text = String::new();
    for (key, value) in [("Event", event), ("Date", date), ("Black", black), ("White", white)] {
        text += &tag(key, value.as_deref().unwrap_or("?"));
    }
    let result = record.black_score().map(|score| format!("{score}-{}", 64 - score));
    text += &tag("Result", result.as_deref().unwrap_or("*"));
    if game.start() != Position::START {
        text += &tag("Position", &game.start().to_string());
    }
    let squares = game.moves().iter().filter_map(|mv| mv.square());
    let names: Vec<_> = squares.map(|square| square.to_string().to_uppercase()).collect();
    for (number, pair) in (1..).zip(names.chunks(2)) {
        text += &format!("{number}. {}\n", pair.join(" "));
    }
    text + "\n"
}

fn tag(key: &str, value: &str) -> String {
    let value = value.replace('\\', r"\\").replace('"', "\\\"").replace(char::is_control, " ");
    format!("[{key} \"{value}\"]\n")
}
