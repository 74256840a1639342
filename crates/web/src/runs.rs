//! The runs that are shown, their names, and the keys by which requests find them.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use outflank_app::{Error, runs};
use outflank_store::Run;
use serde::Deserialize;

use crate::{curves::MetricsHistory, overview::Overview, refusal::Refusal};

/// The runs to show together. A trainer may be using them.
#[derive(Debug, Default)]
pub struct Runs {
    /// It only grows, so that a run keeps its number.
    known: Mutex<Vec<Arc<WatchedRun>>>,
    /// Where more runs may begin.
    watched: Vec<PathBuf>,
}

/// A run, and what has been read of its metrics.
#[derive(Debug)]
pub(crate) struct WatchedRun {
    pub(crate) run: Run,
    real_path: PathBuf,
    history: Mutex<MetricsHistory>,
}

/// How a request names a run.
#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "a run's number or its key")]
pub(crate) enum RunName {
    Number(usize),
    /// A number too, if it comes from a URL.
    Text(String),
}

impl Runs {
    /// Checks that each folder is a run. One that is given twice is shown once.
    pub fn open(folders: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self, Error> {
        let runs = Self::default();
        for folder in folders {
            runs.add(Run::open(folder.as_ref())?);
        }
        Ok(runs)
    }

    /// Also shows the runs that begin later in these folders, which need not be there yet.
    #[must_use]
    pub fn watching(self, folders: Vec<PathBuf>) -> Self {
        Self { watched: folders, ..self }
    }

    fn add(&self, run: Run) {
        let (real_path, mut known) = (runs::real_path(&run), lock(&self.known));
        if known.iter().all(|other| other.real_path != real_path) {
            known.push(Arc::new(WatchedRun { run, real_path, history: Mutex::default() }));
        }
    }

    pub(crate) fn get(&self, name: &RunName) -> Result<Arc<WatchedRun>, Refusal> {
        let known = lock(&self.known).clone();
        let number = match name {
            RunName::Number(number) => *number,
            RunName::Text(text) if let Ok(number) = text.parse() => number,
            RunName::Text(key) => {
                let has_key =
                    |it: &Arc<WatchedRun>| key.starts_with(&it.place()) && *key == it.key();
                return known.into_iter().find(has_key).ok_or_else(|| Refusal::NoKey(key.clone()));
            }
        };
        known.get(number).cloned().ok_or(Refusal::NoRun { wanted: number, runs: known.len() })
    }

    pub(crate) fn overviews(&self) -> Vec<Overview> {
        for folder in &self.watched {
            let itself = Run::open(folder).map(|run| vec![run]);
            let found = itself.unwrap_or_else(|_| runs::below(folder, &mut |_| {}));
            found.into_iter().for_each(|run| self.add(run));
        }
        let known = lock(&self.known).clone();
        known.iter().map(|run| run.overview(&run.name_among(&known))).collect()
    }
}

impl WatchedRun {
    pub(crate) fn overview(&self, name: &str) -> Overview {
        let mut history = lock(&self.history);
        history.refresh(&self.run);
        Overview::read(name, self.key(), &self.run, &history)
    }

    /// Its folder's name, after as many of the folders above as tell it from its namesakes.
    fn name_among(&self, all: &[Arc<Self>]) -> String {
        let namesakes =
            all.iter().filter(|it| it.real_path.file_name() == self.real_path.file_name());
        let holds_all = |above: &&Path| namesakes.clone().all(|it| it.real_path.starts_with(above));
        let common = self.real_path.ancestors().skip(1).find(holds_all);
        let own = self.real_path.iter().skip(common.map_or(0, |above| above.iter().count()));
        Vec::from_iter(own.map(|part| part.to_string_lossy())).join("/")
    }

    /// Neither a copy of the run has the same, nor a later run in its folder.
    fn key(&self) -> String {
        let id = self.run.manifest().ok().and_then(|manifest| manifest.run_id);
        self.place() + &id.map_or(String::new(), |id| id.to_string())
    }

    fn place(&self) -> String {
        let mut hasher = DefaultHasher::new();
        self.real_path.hash(&mut hasher);
        format!("{:016x}-", hasher.finish())
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
