//! Writing games as text.

use std::path::Path;

use outflank_rules::Position;

use crate::{Fault, Record, pgn};

/// A text format that games can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// One game a line: its squares in lower case, without passes or names.
    Transcript,
    /// Names, date and result as tags, then the squares in numbered pairs.
    Pgn,
    /// One game a line, with all that a [`Record`] holds.
    Ggf,
}

impl Format {
    /// The one that a file's name asks for, if it ends in `.ggf` or `.pgn`, in either case.
    pub fn of_name(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "ggf" => Some(Self::Ggf),
            "pgn" => Some(Self::Pgn),
            _ => None,
        }
    }

    /// A game as it stands in a file, line ending included. Only a transcript can fail.
    ///
    /// ```
    /// use outflank_records::{Format, Record, transcript};
    ///
    /// let record = Record::new(transcript::parse("f5d6c3")?);
    /// assert!(Format::Pgn.write(&record)?.ends_with("1. F5 D6\n2. C3\n\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write(self, record: &Record) -> Result<String, Fault> {
        match self {
            Self::Transcript if record.game.start() != Position::START => Err(Fault::OtherStart),
            Self::Transcript => Ok(record.game.transcript() + "\n"),
            Self::Pgn => Ok(pgn::write(record)),
            Self::Ggf => Ok(format!("{record}\n")),
        }
    }
}
