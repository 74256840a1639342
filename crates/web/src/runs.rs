//! The runs that are shown, and their names.

use std::{
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};

use outflank_store::Run;

use crate::{Error, curves::MetricsHistory, overview::Overview, refusal::Refusal};

/// The runs to show together. A trainer may be using them.
///
/// The default is none, with which the page only plays the built-in model.
#[derive(Debug, Default)]
pub struct Runs(Vec<WatchedRun>);

/// A run, and what has been read of its metrics.
#[derive(Debug)]
pub(crate) struct WatchedRun {
    pub(crate) run: Run,
    name: String,
    history: Mutex<MetricsHistory>,
}

impl Runs {
    /// Checks that each folder is a run. One that is given twice is shown once.
    ///
    /// A run goes by its folder's name, or by its path if another has the same name.
    pub fn open(folders: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self, Error> {
        let mut found: Vec<(Run, PathBuf)> = Vec::new();
        for folder in folders {
            let run = Run::open(folder.as_ref())?;
            let real = run.folder().canonicalize().unwrap_or_else(|_| run.folder().to_owned());
            if found.iter().all(|(_, other)| *other != real) {
                found.push((run, real));
            }
        }
        if found.is_empty() {
            return Err(Error::NoRuns);
        }
        let watched = found.iter().map(|(run, real)| {
            let namesakes = found.iter().filter(|(_, other)| other.file_name() == real.file_name());
            let short = real.file_name().filter(|_| namesakes.count() == 1);
            let name = short.unwrap_or(run.folder().as_os_str()).to_string_lossy().into_owned();
            WatchedRun { run: run.clone(), name, history: Mutex::default() }
        });
        Ok(Self(watched.collect()))
    }

    pub(crate) fn get(&self, id: usize) -> Result<&WatchedRun, Refusal> {
        self.0.get(id).ok_or(Refusal::NoRun { wanted: id, runs: self.0.len() })
    }

    pub(crate) fn overviews(&self) -> Vec<Overview> {
        self.0.iter().map(WatchedRun::overview).collect()
    }
}

impl WatchedRun {
    pub(crate) fn overview(&self) -> Overview {
        let mut history = self.history.lock().unwrap_or_else(PoisonError::into_inner);
        history.refresh(&self.run);
        Overview::read(&self.name, &self.run, &history)
    }
}
