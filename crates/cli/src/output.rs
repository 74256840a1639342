//! Printing. Unlike `println!`, nothing here panics when a stream is closed.

use std::{
    fmt::{Arguments, Display},
    io::{self, Write},
};

use outflank_app::{Error, game_file::NAME_THE_ENCODING};
use outflank_stats::Elo;
use serde::Serialize;

/// Prints a line of the result to standard output.
macro_rules! say {
    ($($format:tt)*) => { $crate::output::print_line(format_args!($($format)*)) };
}

/// Prints a line of progress or a warning to standard error.
macro_rules! note {
    ($($format:tt)*) => { $crate::output::print_note(format_args!($($format)*)) };
}

pub(crate) use {note, say};

pub fn print_line(line: Arguments) -> Result<(), Error> {
    print_styled(&harmless(line))
}

/// Prints a line as it is, with its colours. It must hold no text from outside.
pub fn print_styled(line: &str) -> Result<(), Error> {
    writeln!(io::stdout(), "{line}").map_err(|error| Error::writing("standard output", error))
}

pub fn print_note(line: Arguments) {
    let line = harmless(line);
    let flag = if line.ends_with(NAME_THE_ENCODING) { " with --encoding" } else { "" };
    // There is nowhere left to report a failure.
    let _ = writeln!(io::stderr(), "{line}{flag}");
}

/// Prints a library's warning.
pub fn warn(warning: String) {
    note!("warning: {warning}");
}

/// Takes the progress of a job that has nothing to tell but warnings.
pub fn only_warnings(progress: outflank_app::Progress) {
    if let outflank_app::Progress::Warning(warning) = progress {
        warn(warning);
    }
}

/// A name from a file or a folder may hold codes that a terminal would obey. They are spelt out, as
/// JSON does it.
pub fn harmless(line: impl Display) -> String {
    let mut text = String::new();
    for c in line.to_string().chars() {
        match c {
            '\n' | '\t' => text.push(c),
            _ if c.is_control() => text += &format!("\\u{:04x}", u32::from(c)),
            _ => text.push(c),
        }
    }
    text
}

/// Prints a command's one JSON document.
pub fn print_json(document: &impl Serialize) -> Result<(), Error> {
    say!("{}", serde_json::to_string_pretty(document).map_err(Error::other)?)
}

/// A count with commas: `1,234,567`.
pub fn count(number: u64) -> indicatif::HumanCount {
    indicatif::HumanCount(number)
}

/// A number and its noun: `1 job`, `2 jobs`.
pub fn plural(number: u32, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// A time as `m:ss`, or `h:mm:ss`.
pub fn clock(seconds: f64) -> String {
    match seconds as u64 {
        whole @ ..3600 => format!("{}:{:02}", whole / 60, whole % 60),
        whole => format!("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60),
    }
}

/// An Elo as a signed whole number. Only a player that won or lost every game has none.
pub fn elo_text(elo: f64) -> String {
    match elo {
        f64::INFINITY => "won every game".to_owned(),
        f64::NEG_INFINITY => "lost every game".to_owned(),
        // Adding zero turns the -0 that a small deficit rounds to into 0.
        _ => format!("{:+}", elo.round() + 0.0),
    }
}

/// A lead with half the width of its interval, as in `+36 ± 63`, or else its one bound.
pub fn lead_text(lead: Elo) -> String {
    match (lead.high - lead.low) / 2.0 {
        radius if radius.is_finite() => format!("{} ± {radius:.0}", elo_text(lead.elo)),
        _ => lead.interval(),
    }
}
