use std::path::PathBuf;

use outflank_app::Error;
use outflank_store::{Report, Run};
use outflank_trainer::Bytes;
use serde_json::json;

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
        let report = Run::open(&self.run)?.verify();
        let printed = if self.json { print_document(&report) } else { print_lines(&report) };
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

fn print_lines(report: &Report) -> Result<(), Error> {
    for problem in &report.problems {
        say!("{problem}")?;
    }
    for path in &report.set_aside {
        say!(
            "{}: it was damaged, and has been set aside; the run does not use it",
            path.display()
        )?;
    }
    let verdict = if report.problems.is_empty() { ": all are intact" } else { "" };
    say!("Checked {} files, {}{verdict}", report.files, Bytes(report.bytes))
}

fn print_document(report: &Report) -> Result<(), Error> {
    let problems = report.problems.iter().map(
        |outflank_store::Error { path, fault, .. }| json!({"path": path.to_string_lossy(), "fault": fault.to_string()}),
    );
    let set_aside = report.set_aside.iter().map(|path| path.to_string_lossy());
    print_json(&json!({
        "files": report.files,
        "bytes": report.bytes,
        "problems": problems.collect::<Vec<_>>(),
        "set_aside": set_aside.collect::<Vec<_>>(),
    }))
}
