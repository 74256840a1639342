use std::path::PathBuf;

use outflank_app::{
    Error,
    runs::{self, Verification},
};
use outflank_trainer::Bytes;

use crate::output::{print_json, say};

/// Check every stored byte of a run
#[derive(clap::Args)]
pub struct Args {
    /// The run's folder. It is only read, and a trainer may be using it
    run: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<(), Error> {
        let report = runs::verify(&self.run)?;
        let printed = if self.json { print_json(&report) } else { print_lines(&report) };
        // The verdict stands even if nobody reads the list to its end.
        match report.problems.len() {
            0 => printed,
            1 => Err(Error::other(format!("{}: 1 file is at fault", self.run.display()))),
            count => {
                Err(Error::other(format!("{}: {count} files are at fault", self.run.display())))
            }
        }
    }
}

fn print_lines(report: &Verification) -> Result<(), Error> {
    for problem in &report.problems {
        say!("{}: {}", problem.path, problem.fault)?;
    }
    for path in &report.set_aside {
        say!("{path}: it was damaged, and has been set aside; the run does not use it")?;
    }
    let verdict = if report.problems.is_empty() { ": all are intact" } else { "" };
    say!("Checked {} files, {}{verdict}", report.files, Bytes(report.bytes))
}
