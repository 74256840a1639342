//! Checking a run's files, and freeing its disk.

use std::path::{Path, PathBuf};

use outflank_store::{Pruning, Run};
use serde::Serialize;

use crate::Error;

/// What [`verify`] found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Verification {
    /// How many files were read.
    pub files: u64,
    /// Their length.
    pub bytes: u64,
    /// Each file that is at fault.
    pub problems: Vec<Problem>,
    /// The damaged files that a trainer has already set aside. The run does not use them.
    pub set_aside: Vec<String>,
}

/// A file that is at fault.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Problem {
    /// The file.
    pub path: String,
    /// What is wrong with it.
    pub fault: String,
}

/// Checks every stored byte of a run. It changes nothing, and works beside a live trainer.
pub fn verify(folder: &Path) -> Result<Verification, Error> {
    let report = Run::open(folder)?.verify();
    let name = |path: &PathBuf| path.display().to_string();
    let problem = |error: &outflank_store::Error| Problem {
        path: name(&error.path),
        fault: error.fault.to_string(),
    };
    Ok(Verification {
        files: report.files,
        bytes: report.bytes,
        problems: report.problems.iter().map(problem).collect(),
        set_aside: report.set_aside.iter().map(name).collect(),
    })
}

/// What [`Run::prune`] would delete of each run. It fails unless all of them can be pruned.
pub fn plan_pruning(folders: &[PathBuf]) -> Result<Vec<(Pruning, Run)>, Error> {
    let plan = |folder: &PathBuf| Run::open(folder).and_then(|run| Ok((run.pruning()?, run)));
    Ok(folders.iter().map(plan).collect::<Result<_, _>>()?)
}
