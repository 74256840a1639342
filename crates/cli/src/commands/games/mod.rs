pub mod samples;

use std::{
    io::{self, IsTerminal},
    ops::Range,
    path::{Path, PathBuf},
};

use outflank_app::{
    Error,
    game_file::{Entry, GameSource},
    output::OutputFile,
};
use outflank_records::{Format, npz};
use samples::{Generations, samples};

use crate::{
    input::{Decoding, parse_range},
    output::{count, note, warn},
    signals::impatient_stop,
};

/// Convert a file of games, or a run's own
#[derive(clap::Args)]
pub struct Args {
    /// Transcripts, CSV, PGN, GGF, SGF, WTHOR, or Othello Quest's or Egaroucid's JSON (told from
    /// the content), - for standard input, or a run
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

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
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
        self.check_output()?;
        let mut source =
            GameSource::open(&self.source, self.range.clone(), self.decoding.encoding)?;
        let first = source.first(&mut warn)?;
        if self.out.is_some() {
            // Sudden death would leave the unfinished file behind.
            source.stop = impatient_stop()?;
        }
        let mut out = self
            .out
            .as_deref()
            .map_or(Ok(OutputFile::stdout()), |out| OutputFile::create(out, &[]))?;
        match self.to {
            Target::Transcript => write_text(Format::Transcript, first, &mut source, &mut out),
            Target::Ggf => write_text(Format::Ggf, first, &mut source, &mut out),
            Target::Pgn => write_text(Format::Pgn, first, &mut source, &mut out),
            Target::Npz => write_npz(first, &mut source, &mut out),
        }?;
        if source.good() == 0 {
            return source.finish();
        }
        out.finish()?;
        if let Some(out) = &self.out {
            let games = if source.good() == 1 { "game" } else { "games" };
            note!("Wrote {} {games} to {}", count(source.good()), out.display());
        }
        source.finish()
    }

    fn check_output(&self) -> Result<(), Error> {
        let is_source = |out: &Path| {
            out.canonicalize().is_ok_and(|out| self.source.canonicalize().ok() == Some(out))
        };
        match &self.out {
            Some(out) if is_source(out) => {
                Err(Error::file(out, "it is the input: choose another name"))
            }
            None if self.to == Target::Npz && io::stdout().is_terminal() => {
                Err(Error::input("npz is not text: name a file with --out"))
            }
            _ => Ok(()),
        }
    }
}

fn write_text(
    format: Format,
    first: Entry,
    source: &mut GameSource,
    out: &mut OutputFile,
) -> Result<(), Error> {
    let mut next = Some(first);
    while let Some(entry) = next {
        match format.write(&entry.record) {
            Ok(text) => out.write(|out| out.write_all(text.as_bytes()))?,
            Err(fault) => source.reject(&entry, fault, &mut warn),
        }
        next = source.next(&mut warn)?;
    }
    Ok(())
}

fn write_npz(first: Entry, source: &mut GameSource, out: &mut OutputFile) -> Result<(), Error> {
    let cannot_spool = |error| Error::writing("a temporary file", error);
    let generations = source.run.as_ref().map(Generations::of).transpose()?;
    let (mut writer, mut next) = (npz::Writer::new().map_err(cannot_spool)?, Some(first));
    while let Some(entry) = next {
        for sample in samples(&entry, generations.as_ref()) {
            writer.push(&sample).map_err(cannot_spool)?;
        }
        next = source.next(&mut warn)?;
    }
    out.write(|out| writer.finish(out).map(drop))
}
