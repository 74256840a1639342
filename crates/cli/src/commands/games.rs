use std::{
    io::{self, IsTerminal},
    ops::Range,
    path::PathBuf,
};

use outflank_app::{
    Error,
    convert::{self, convert},
    game_file::GameSource,
};
use outflank_records::Format;

use crate::{
    input::{Decoding, parse_range},
    output::{count, note, warn},
    signals::impatient_stop,
};

/// Convert a file of games, or a run's own
#[derive(clap::Args)]
pub struct Args {
    /// Transcripts, PGN, GGF, SGF, WTHOR or Othello Quest's JSON (told from the content), - for
    /// standard input, or a run
    #[arg(value_name = "FILE|RUN")]
    source: PathBuf,
    /// What to write
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Target,
    /// Leave out the first A games, and stop after B: 0..10 is the first ten
    #[arg(long, value_name = "A..B", value_parser = parse_range)]
    range: Option<Range<u64>>,
    #[command(flatten)]
    decoding: Decoding,
    /// The file to write [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Target {
    /// One game a line, in lower case, without passes
    Transcript,
    /// One game a line, with names, passes and evaluations
    Ggf,
    /// Tags and numbered moves
    Pgn,
    /// Training data for numpy
    Npz,
}

impl Args {
    pub fn run(self) -> Result<(), Error> {
        let target = match self.to {
            Target::Transcript => convert::Target::Text(Format::Transcript),
            Target::Ggf => convert::Target::Text(Format::Ggf),
            Target::Pgn => convert::Target::Text(Format::Pgn),
            Target::Npz if self.out.is_none() && io::stdout().is_terminal() => {
                return Err(Error::input("npz is not text: name a file with --out"));
            }
            Target::Npz => convert::Target::Npz,
        };
        let mut source = GameSource::open(&self.source, self.range, self.decoding.encoding)?;
        if self.out.is_some() {
            // Sudden death would leave the unfinished file behind.
            source.stop = impatient_stop()?;
        }
        convert(&mut source, &self.source, target, self.out.as_deref(), &mut warn)?;
        if let (Some(out), good @ 1..) = (&self.out, source.good()) {
            let games = if good == 1 { "game" } else { "games" };
            note!("Wrote {} {games} to {}", count(good), out.display());
        }
        source.finish()
    }
}
