//! Reading a GUI's lines.

use outflank_records::{Record, ggf};
use outflank_rules::Move;

use crate::lines::Line;

/// A line that calls for something.
pub(super) enum Request {
    Greeting,
    SetDepth(u32),
    SetGame(Box<Record>),
    /// With the seconds that it took, if they are given.
    Move(Move, Option<f32>),
    Go,
    Hint(usize),
    /// With the text to send back.
    Ping(String),
    Learn,
    Analyze,
    Quit,
    /// A known command that is malformed, and how.
    Malformed(String),
}

impl Request {
    /// None for a line that is not known, which the protocol says to ignore.
    pub(super) fn parse(line: &Line) -> Option<Self> {
        if line.is_cut {
            return Some(Self::Malformed("the line is too long".to_owned()));
        }
        let text = line.text.to_ascii_lowercase().replace('/', " ");
        let words: Vec<&str> = text.split_whitespace().collect();
        let request = match words[..] {
            ["nboard", ..] => Ok(Self::Greeting),
            ["set", "depth", depth] => number(depth).map(Self::SetDepth),
            ["set", "game", ..] => {
                ggf::parse(&line.text).map(|r| Self::SetGame(r.into())).map_err(|e| e.to_string())
            }
            ["move", mv, ..] => {
                let fields = line.text.split_whitespace().nth(1).map(ggf::parse_move);
                let seconds = fields.and_then(|fields| fields.ok()?.1.seconds);
                mv.parse().map(|mv| Self::Move(mv, seconds)).map_err(|error| error.to_string())
            }
            ["go"] => Ok(Self::Go),
            ["hint"] => Ok(Self::Hint(1)),
            ["hint", count] => number(count).map(|count| Self::Hint(count as usize)),
            ["ping", ..] => Ok(Self::Ping(words.get(1).copied().unwrap_or_default().to_owned())),
            ["learn"] => Ok(Self::Learn),
            ["analyze"] => Ok(Self::Analyze),
            ["quit"] => Ok(Self::Quit),
            _ => return None,
        };
        Some(request.unwrap_or_else(Self::Malformed))
    }
}

fn number(word: &str) -> Result<u32, String> {
    word.parse().map_err(|_| format!("{word:?} is not a count"))
}
