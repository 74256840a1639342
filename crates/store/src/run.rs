//! Finding a run's files, and reading the small ones.

use std::path::{Path, PathBuf};

use crate::{
    Error, Fault, Manifest, Metric, Status, claim, disk,
    layout::{CHECKPOINTS, LOCK, MANIFEST, METRICS, SERIES, SHARDS, SNAPSHOTS, STATUS, Series},
    metrics_log, seal,
    snapshot::Contents,
};

/// A run's folder, to read from.
#[derive(Clone, Debug)]
pub struct Run {
    pub(crate) folder: PathBuf,
}

impl Run {
    /// Checks that a folder is a run, and not one of a later release. It may be damaged.
    pub fn open(folder: &Path) -> Result<Self, Error> {
        folder.read_dir().map_err(disk::reading(folder))?;
        let run = Self { folder: folder.to_owned() };
        match run.manifest() {
            Err(error) if error.is_missing() && run.files(SNAPSHOTS)?.is_empty() => {
                Err(Fault::NotARun.at(folder))
            }
            Err(error) if !error.is_loss() => Err(error),
            _ => Ok(run),
        }
    }

    /// The run in a folder, or none if a new one can be made there.
    pub fn open_unless_vacant(folder: &Path) -> Result<Option<Self>, Error> {
        // A crash while a run is being made can leave these. They are listed before the manifest is
        // looked for, since another trainer may be making the run just now.
        let unfinished = disk::add_extension(&folder.join(MANIFEST), disk::UNFINISHED);
        let leftovers = [folder.join(LOCK), unfinished];
        if disk::list(folder)?.iter().all(|path| leftovers.contains(path)) {
            return Ok(None);
        }
        match Self::open(folder) {
            Err(Error { fault: Fault::NotARun, .. }) => Err(Fault::Occupied.at(folder)),
            run => run.map(Some),
        }
    }

    /// The folder.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Whether a trainer, or another writer, has the run now. None if its file system cannot tell.
    pub fn is_in_use(&self) -> Option<bool> {
        claim::is_held(&self.folder)
    }

    /// Its config, and under what conditions it was trained.
    pub fn manifest(&self) -> Result<Manifest, Error> {
        seal::read_json(&self.manifest_path())
    }

    /// [`Self::manifest`], or a snapshot's copy if that is lost.
    pub fn manifest_or_spare(&self) -> Result<Manifest, Error> {
        self.manifest().or_else(|error| {
            let spare = error.is_loss().then(|| self.spare_copies()).flatten();
            spare.map(|spare| spare.manifest).ok_or(error)
        })
    }

    /// The file that [`Self::manifest`] reads.
    pub fn manifest_path(&self) -> PathBuf {
        self.folder.join(MANIFEST)
    }

    /// How far it had got at its last snapshot or checkpoint.
    pub fn status(&self) -> Result<Status, Error> {
        let stored = self.stored_status()?;
        // The file lags after a crash, or if an older copy has been put over it.
        let is_behind =
            self.files(SNAPSHOTS)?.last().is_some_and(|(games, _)| *games > stored.games);
        let spare =
            is_behind.then(|| self.spare_copies()).flatten().map(|copy| copy.progress.status);
        let is_later = |spare: &Status| spare.run_id == stored.run_id && spare.games > stored.games;
        Ok(spare.filter(is_later).unwrap_or(stored))
    }

    /// [`Self::status`], or a snapshot's copy if that is lost.
    pub(crate) fn status_or_spare(&self, damage: &mut Vec<Error>) -> Result<Status, Error> {
        self.status().or_else(|error| {
            let Some(spare) = error.is_loss().then(|| self.spare_copies()).flatten() else {
                return Err(error);
            };
            damage.push(error);
            Ok(spare.progress.status)
        })
    }

    /// What `status.json` says.
    pub(crate) fn stored_status(&self) -> Result<Status, Error> {
        // Asked first, since a live trainer writes the status before any such file.
        let has_trained = self.has_trained()?;
        match seal::read_json(&self.folder.join(STATUS)) {
            Err(error) if error.is_missing() && !has_trained => Ok(Status::default()),
            status => status,
        }
    }

    /// Its lines of metrics, without one that is still being written.
    pub fn metrics(&self) -> Result<Vec<Metric>, Error> {
        let lines = metrics_log::Lines::read(&self.folder.join(METRICS), 0)?;
        lines.damage.map_or(Ok(lines.intact.into_values().collect()), Err)
    }

    /// The numbers of the checkpoints whose files are there, rising.
    pub fn checkpoints(&self) -> Result<Vec<u32>, Error> {
        let files = self.files(CHECKPOINTS)?;
        Ok(files.into_iter().filter_map(|(number, _)| number.try_into().ok()).collect())
    }

    /// The number of the first game of the oldest shard.
    pub fn first_stored_game(&self) -> Result<Option<u64>, Error> {
        Ok(self.files(SHARDS)?.first().map(|(first, _)| *first))
    }

    /// Whether it holds a snapshot, or a checkpoint after the one that it started from.
    pub fn has_trained(&self) -> Result<bool, Error> {
        Ok(self.checkpoints()?.last() > Some(&0) || !self.files(SNAPSHOTS)?.is_empty())
    }

    /// The bytes in its files, about.
    pub fn size(&self) -> u64 {
        let files = self.folders().flat_map(|folder| disk::list(&folder).unwrap_or_default());
        let stored = files.filter(|path| !path.ends_with(LOCK));
        stored.filter_map(|path| path.metadata().ok()).map(|file| file.len()).sum()
    }

    /// The newest intact snapshot's copies of `run.json` and `status.json`.
    pub(crate) fn spare_copies(&self) -> Option<Contents> {
        self.files(SNAPSHOTS).ok()?.iter().rev().find_map(|(_, path)| Contents::read(path).ok())
    }

    /// The folder and its subfolders.
    pub(crate) fn folders(&self) -> impl Iterator<Item = PathBuf> + use<> {
        let inner = SERIES.map(|series| self.subfolder(series));
        [self.folder.clone()].into_iter().chain(inner)
    }

    pub(crate) fn subfolder(&self, series: Series) -> PathBuf {
        self.folder.join(series.folder)
    }

    pub(crate) fn path(&self, series: Series, number: impl Into<u64>) -> PathBuf {
        let Series { digits, extension, .. } = series;
        self.subfolder(series).join(format!("{:0digits$}.{extension}", number.into()))
    }

    /// The files of a series, by rising number. Files with other names are not ours.
    pub(crate) fn files(&self, series: Series) -> Result<Vec<(u64, PathBuf)>, Error> {
        let numbered = |path: PathBuf| {
            let number: u64 = path.file_stem()?.to_str()?.parse().ok()?;
            (path == self.path(series, number)).then_some((number, path))
        };
        let paths = disk::list(&self.subfolder(series))?;
        let mut files: Vec<_> = paths.into_iter().filter_map(numbered).collect();
        files.sort();
        Ok(files)
    }
}
