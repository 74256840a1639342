//! The runs that arguments name, where a folder stands for the runs in it.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use outflank_store::{Fault, Run};

use crate::{Error, OnProgress, Progress};

/// How many folders down runs are looked for: enough for `runs/experiment/variant/seed1`.
const DEPTH: usize = 3;

/// The runs at `path`: itself, or those below it in the order of their names. There is at least one.
pub fn at(path: &Path, progress: OnProgress) -> Result<Vec<Run>, Error> {
    match Run::open(path) {
        Err(error @ outflank_store::Error { fault: Fault::NotARun, .. }) => {
            match below(path, progress) {
                runs if runs.is_empty() => Err(Error::input(format!("{error}, and holds none"))),
                runs => Ok(runs),
            }
        }
        run => Ok(vec![run?]),
    }
}

/// The runs at all of `paths`, each once.
pub fn all(paths: &[impl AsRef<Path>], progress: OnProgress) -> Result<Vec<Run>, Error> {
    let mut runs = Vec::new();
    for path in paths {
        runs.extend(at(path.as_ref(), progress)?);
    }
    Ok(distinct(runs))
}

/// The same for every path that leads to a run.
pub fn real_path(run: &Run) -> PathBuf {
    run.folder().canonicalize().unwrap_or_else(|_| run.folder().to_owned())
}

fn distinct(mut runs: Vec<Run>) -> Vec<Run> {
    let mut seen = HashSet::new();
    runs.retain(|run| seen.insert(real_path(run)));
    runs
}

/// The runs below a folder, if there is such a folder.
pub fn below(folder: &Path, progress: OnProgress) -> Vec<Run> {
    within(folder, DEPTH, progress)
}

fn within(folder: &Path, depth: usize, progress: OnProgress) -> Vec<Run> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let shown = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut folders = Vec::from_iter(shown.map(|entry| entry.path()).filter(|path| path.is_dir()));
    // A link such as `latest` gives way to the folder that it leads to.
    folders.sort_by_key(|path| (path.is_symlink(), path.clone()));
    let mut runs = Vec::new();
    for folder in folders {
        match Run::open(&folder) {
            Ok(run) => runs.push(run),
            Err(outflank_store::Error { fault: Fault::NotARun, .. }) if depth == 1 => {}
            Err(outflank_store::Error { fault: Fault::NotARun, .. }) => {
                runs.extend(within(&folder, depth - 1, progress))
            }
            Err(error) => progress(Progress::Warning(format!("{error}; it is left out"))),
        }
    }
    distinct(runs)
}
