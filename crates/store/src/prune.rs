//! Freeing the disk of a finished run.

use std::path::PathBuf;

use crate::{
    Error, Fault, Run, RunWriter, Status,
    layout::{CHECKPOINTS, IMPORTS, SHARDS, SNAPSHOTS, Series},
};

/// What pruning a run deletes. Its config, status and metrics stay, and so do its best and its last
/// checkpoint.
#[derive(Clone, Debug)]
pub struct Pruning {
    /// The shards with all its games, and any imports and teacher that it has for more.
    pub games: Files,
    /// The snapshots from which it could be extended.
    pub snapshots: Files,
    /// Its other checkpoints.
    pub checkpoints: Files,
    /// The numbers of the checkpoints that stay, rising.
    pub kept_checkpoints: Vec<u32>,
    /// Whether the run is marked as pruned, and has none of these files left.
    pub is_done: bool,
    status: Status,
}

/// Some files of a run.
#[derive(Clone, Debug)]
pub struct Files {
    /// Their paths.
    pub paths: Vec<PathBuf>,
    /// Their length together.
    pub bytes: u64,
}

impl Files {
    fn new(paths: Vec<PathBuf>) -> Self {
        let bytes = paths.iter().flat_map(|path| path.metadata()).map(|file| file.len()).sum();
        Self { paths, bytes }
    }
}

impl Run {
    /// What [`Self::prune`] would delete. It fails unless the run has finished, and the checkpoints
    /// that would stay are intact.
    pub fn pruning(&self) -> Result<Pruning, Error> {
        self.check_identity()?;
        // The snapshots hold the only spare copies of these two.
        let (_, mut status) = (self.manifest()?, self.status()?);
        let Some(last) = status.checkpoints.last().filter(|_| status.finished) else {
            return Err(Fault::Unfinished.at(&self.folder));
        };
        let mut kept = vec![status.best, last.number];
        kept.dedup();
        kept.iter().try_for_each(|&number| self.checkpoint(number).map(drop))?;

        let was_pruned = std::mem::replace(&mut status.pruned, true);
        (status.saved.snapshot, status.saved.games) = (None, status.games..status.games);
        status.checkpoints.iter_mut().for_each(|point| point.kept = kept.contains(&point.number));
        let paths = |series: Series, kept: &[u32]| {
            let mut files = self.files(series)?;
            files.retain(|(number, _)| !kept.iter().any(|&kept| u64::from(kept) == *number));
            Ok::<_, Error>(Vec::from_iter(files.into_iter().map(|(_, path)| path)))
        };
        let teacher = Vec::from_iter(Some(self.teacher_path()).filter(|path| path.exists()));
        let games = [paths(SHARDS, &[])?, paths(IMPORTS, &[])?, teacher].concat();
        let [games, snapshots, checkpoints] =
            [games, paths(SNAPSHOTS, &[])?, paths(CHECKPOINTS, &kept)?].map(Files::new);
        let is_done = was_pruned
            && [&games, &snapshots, &checkpoints].iter().all(|files| files.paths.is_empty());
        Ok(Pruning { games, snapshots, checkpoints, kept_checkpoints: kept, is_done, status })
    }

    /// Deletes all that only further training, or a look at the games or at earlier checkpoints,
    /// would need. It works on a full disk. If it is interrupted, a second call deletes the rest.
    pub fn prune(&self) -> Result<Pruning, Error> {
        let mut writer = RunWriter::open(&self.folder)?;
        let pruning = self.pruning()?;
        let mut paths = pruning.files().map(|files| files.paths.clone()).into_iter().flatten();
        // The status comes first, unless there is no room for it until something has been deleted.
        while let Err(error) = writer.write_status(&pruning.status) {
            let path = paths.next().filter(|_| error.is_disk_full()).ok_or(error)?;
            writer.retire(&path, None)?;
        }
        paths.try_for_each(|path| writer.retire(&path, None))?;
        Ok(pruning)
    }
}

impl Pruning {
    /// In the order of deletion: the older snapshot is needed least, and shards go oldest first so
    /// that those which are left still follow each other.
    fn files(&self) -> [&Files; 3] {
        [&self.snapshots, &self.games, &self.checkpoints]
    }

    /// The bytes that it frees.
    pub fn bytes(&self) -> u64 {
        self.files().iter().map(|files| files.bytes).sum()
    }
}
