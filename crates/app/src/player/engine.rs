//! Another program with its options.

use std::{path::Path, time::Duration};

use outflank_arena::{Player, Stop};
use outflank_protocols::{GtpEngine, NBoardEngine, Program};

use super::options::Options;

/// The depth that an NBoard engine is set to, unless it is given one.
const DEPTH: u32 = 8;
/// The same under a clock, where it should be no limit.
const MAX_DEPTH: u32 = 60;

#[derive(Clone)]
pub(super) struct Engine {
    pub program: Program,
    /// What it is set to if it speaks NBoard, and not GTP.
    depth: Option<u32>,
    has_depth: bool,
    pub alias: Option<String>,
    /// The options but for the depth, spelt out.
    other_options: String,
}

impl Engine {
    /// Reads what follows `gtp` or `nboard`.
    pub fn parse(protocol: &str, rest: &str, stop: &Stop) -> Result<Self, String> {
        let (options, command_line) = split_command_line(rest).ok_or_else(|| {
            format!("a colon and a command line must follow, as in {protocol}:./engine")
        })?;
        let is_nboard = protocol == "nboard";
        let known = &["depth", "cwd", "timeout"][usize::from(!is_nboard)..];
        let mut options = Options::parse(options, known)?;
        let depth = options.optional_number("depth", 1..=MAX_DEPTH)?;
        options.spelt.clear();
        let folder = options.text("cwd").map(Path::new);
        if let Some(folder) = folder.filter(|folder| !folder.is_dir()) {
            return Err(format!("cwd: there is no folder {folder:?}"));
        }
        let seconds =
            options.number("timeout", Program::DEFAULT_TIMEOUT.as_secs_f64(), 0.01..=1e6)?;
        let program = Program {
            folder: folder.map(Path::to_owned),
            timeout: Duration::from_secs_f64(seconds),
            stop: stop.clone(),
            ..Program::parse(command_line).map_err(|error| error.to_string())?
        };
        Ok(Self {
            program,
            depth: is_nboard.then_some(depth.unwrap_or(DEPTH)),
            has_depth: depth.is_some(),
            alias: options.short_name()?,
            other_options: options.spelt,
        })
    }

    pub fn under_clock(self) -> Self {
        let depth = self.depth.map(|depth| if self.has_depth { depth } else { MAX_DEPTH });
        Self { depth, ..self }
    }

    pub fn name(&self) -> String {
        let protocol = self.depth.map_or("gtp".to_owned(), |depth| format!("nboard,depth={depth}"));
        format!("{protocol}{}:{}", self.other_options, self.program.command_line())
    }

    pub fn player(&self) -> Box<dyn Player> {
        match self.depth {
            Some(depth) => Box::new(NBoardEngine::new(self.program.clone(), depth)),
            None => Box::new(GtpEngine::new(self.program.clone())),
        }
    }
}

/// Parts an engine's options from its command line. On Windows, the colon of `cwd=C:\x` is not the one.
fn split_command_line(text: &str) -> Option<(&str, &str)> {
    let is_drive = |at: usize| {
        let before = text[..at].strip_suffix(|letter: char| letter.is_ascii_alphabetic());
        before.is_some_and(|before| before.ends_with(",cwd="))
            && text[at + 1..].starts_with(['\\', '/'])
    };
    let (at, _) = text.match_indices(':').find(|&(at, _)| !(cfg!(windows) && is_drive(at)))?;
    Some((&text[..at], &text[at + 1..]))
}
