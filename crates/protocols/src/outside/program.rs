//! How to run a program.

use std::{path::PathBuf, time::Duration};

use outflank_arena::Stop;

use super::quoting::{CommandLineError, Quoting};

/// How to run a program.
#[derive(Clone, Debug)]
pub struct Program {
    /// Its name or path.
    pub command: String,
    /// Its arguments.
    pub arguments: Vec<String>,
    /// The folder to run it in, which is also where a relative `command` such as `./engine` is.
    pub folder: Option<PathBuf>,
    /// How long it may take over one answer. Under a clock, a move may take the time that is left.
    pub timeout: Duration,
    /// Ends any wait for an answer.
    pub stop: Stop,
}

impl Program {
    /// The [`Self::timeout`] of a program that is not given another.
    pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(60);

    /// Splits a command line into words, with a shell's quoting but none of its expansions. On
    /// Windows only double quotes are special.
    pub fn parse(command_line: &str) -> Result<Self, CommandLineError> {
        let mut words = Quoting::NATIVE.split(command_line)?.into_iter();
        Ok(Self {
            command: words.next().ok_or(CommandLineError::Empty)?,
            arguments: words.collect(),
            folder: None,
            timeout: Self::DEFAULT_TIMEOUT,
            stop: Stop::default(),
        })
    }

    /// The command line that [`Self::parse`] reads as this command and these arguments.
    pub fn command_line(&self) -> String {
        Quoting::NATIVE.join(std::iter::once(&self.command).chain(&self.arguments))
    }
}
