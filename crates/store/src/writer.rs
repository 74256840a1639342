use std::{
    fs::{self, File, TryLockError},
    ops::Deref,
    path::Path,
};

use outflank_infer::Network;

use crate::{
    Error, Fault, GameLog, Manifest, MetricsLog, Run, SelfPlayGame, Snapshot, Start, Status,
    StoredGames,
    disk::{self, UNFINISHED},
    read_network,
    run::{CHECKPOINTS, GAMES, MANIFEST, METRICS, SNAPSHOTS, STATUS},
    shards::{self, Shard},
};

const LOCK: &str = "lock";
/// The newest, and one to fall back on.
const SNAPSHOTS_KEPT: usize = 2;

/// Writes a network as a `.safetensors` file, which appears whole or not at all.
pub fn write_network(path: &Path, network: &Network) -> Result<(), Error> {
    disk::replace(path, &[&network.to_safetensors()])
}

/// The sole right to write to a run. The system takes it back if the process dies.
#[derive(Debug)]
pub struct RunWriter {
    run: Run,
    _lock: File,
}

impl Deref for RunWriter {
    type Target = Run;

    fn deref(&self) -> &Run {
        &self.run
    }
}

impl RunWriter {
    /// Takes a run, or makes one in a new or empty folder.
    pub fn open(folder: &Path) -> Result<Self, Error> {
        let manifest = folder.join(MANIFEST);
        if !manifest.exists() {
            fs::create_dir_all(folder).map_err(disk::writing(folder))?;
            // A crash while the run was being made can leave these.
            let ours = [LOCK.to_owned(), MANIFEST.to_owned(), format!("{MANIFEST}{UNFINISHED}")];
            let mut entries = folder.read_dir().map_err(disk::reading(folder))?.flatten();
            if entries.any(|entry| !ours.iter().any(|name| entry.file_name() == **name)) {
                return Err(Fault::Occupied.at(folder));
            }
        } else {
            Run::open(folder)?;
        }
        let lock = lock(folder)?;
        if !manifest.exists() {
            disk::write_json(&manifest, &Manifest::default())?;
        }
        for name in [GAMES, CHECKPOINTS, SNAPSHOTS] {
            let inner = folder.join(name);
            fs::create_dir_all(&inner).map_err(disk::writing(&inner))?;
            for entry in inner.read_dir().map_err(disk::reading(&inner))?.flatten() {
                if entry.file_name().to_string_lossy().ends_with(UNFINISHED) {
                    remove(&entry.path())?;
                }
            }
        }
        Ok(Self { run: Run::open(folder)?, _lock: lock })
    }

    /// Records a start of the trainer, unless it is under the same conditions as the last.
    pub fn record_start(&mut self, start: Start) -> Result<(), Error> {
        let starts = &mut self.run.manifest.starts;
        let as_before =
            |last: &Start| Start { games: start.games, changes: vec![], ..last.clone() } == start;
        if starts.last().is_some_and(as_before) {
            return Ok(());
        }
        starts.push(start);
        disk::write_json(&self.folder.join(MANIFEST), &self.manifest)
    }

    /// Stores the resolved config.
    pub fn write_config(&self, toml: &str) -> Result<(), Error> {
        disk::replace(&self.config_path(), &[toml.as_bytes()])
    }

    /// Tells readers how far the run has got.
    pub fn write_status(&self, status: &Status) -> Result<(), Error> {
        disk::write_json(&self.folder.join(STATUS), status)
    }

    /// Stores a checkpoint.
    pub fn write_checkpoint(&self, number: u32, network: &Network) -> Result<(), Error> {
        write_network(&self.checkpoint_path(number), network)
    }

    /// Stores a snapshot, and drops those that are no longer needed to fall back on.
    pub fn write_snapshot(&self, snapshot: &Snapshot) -> Result<(), Error> {
        let games = snapshot.progress.status.games;
        snapshot.write(&self.folder.join(SNAPSHOTS).join(format!("{games:012}.snapshot")))?;
        let snapshots = self.snapshots()?;
        let old = &snapshots[..snapshots.len().saturating_sub(SNAPSHOTS_KEPT)];
        old.iter().try_for_each(|(_, path)| retire(path, Snapshot::read(path).err()))
    }

    /// The newest snapshot that is intact, and what is wrong with any newer, which are set aside.
    pub fn recover_snapshot(&self) -> Result<(Option<Snapshot<'static>>, Vec<Error>), Error> {
        let mut damage = Vec::new();
        for (_, path) in self.snapshots()?.iter().rev() {
            match Snapshot::read(path) {
                Ok(snapshot) => return Ok((Some(snapshot), damage)),
                Err(error) if error.is_damage() => {
                    disk::set_aside(path)?;
                    damage.push(error);
                }
                Err(error) => return Err(error),
            }
        }
        Ok((None, damage))
    }

    /// The games that the oldest snapshot has learnt from: no resume starts from further back.
    pub fn oldest_snapshot_games(&self) -> Result<u64, Error> {
        Ok(self.snapshots()?.first().map_or(0, |(games, _)| *games))
    }

    /// Shows `each` every stored game from number `from` on, with its number, and drops a torn
    /// tail. The games before number `promised` are known to have been stored.
    pub fn recover_games(
        &self,
        from: u64,
        promised: u64,
        each: impl FnMut(u64, SelfPlayGame),
    ) -> Result<StoredGames, Error> {
        GameLog::recover(&self.folder.join(GAMES), from, promised, each)
    }

    /// Cuts the metrics back to `bytes`, to go on from there.
    pub fn rewind_metrics(&self, bytes: u64) -> Result<MetricsLog, Error> {
        MetricsLog::rewind(&self.folder.join(METRICS), bytes)
    }

    /// Drops the shards that hold only games before number `game`.
    pub fn drop_games_before(&self, game: u64) -> Result<(), Error> {
        let shards = disk::numbered(&self.folder.join(GAMES), shards::EXTENSION)?;
        for [(first, path), (end, _)] in shards.array_windows() {
            if *end <= game {
                retire(path, Shard::read(path, *first, *first)?.damage)?;
            }
        }
        Ok(())
    }

    /// Drops a checkpoint's file.
    pub fn drop_checkpoint(&self, number: u32) -> Result<(), Error> {
        let path = self.checkpoint_path(number);
        retire(&path, read_network(&path).err())
    }
}

fn lock(folder: &Path) -> Result<File, Error> {
    let path = folder.join(LOCK);
    let file =
        File::options().append(true).create(true).open(&path).map_err(disk::writing(&path))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(Fault::Locked.at(folder)),
        Err(TryLockError::Error(error)) => Err(disk::writing(&path)(error)),
    }
}

/// Deletes a file that has had its time, unless it has a fault: that is evidence, and is kept.
fn retire(path: &Path, fault: Option<Error>) -> Result<(), Error> {
    if fault.is_some() { disk::set_aside(path) } else { remove(path) }
}

fn remove(path: &Path) -> Result<(), Error> {
    fs::remove_file(path).map_err(disk::writing(path))
}
