//! Deleting old files. Each snapshot's status says which games and checkpoints it needs, and a file
//! goes only when no snapshot needs it: so falling back on the older one always works.

use crate::{
    Error, RunWriter, Status,
    layout::{CHECKPOINTS, SHARDS, SNAPSHOTS},
    model::read_checkpoint,
    shard::{End, Shard},
    snapshot::Contents,
};

/// How many snapshots a run keeps: the newest, and one to fall back on.
pub const SNAPSHOTS_KEPT: usize = 2;

impl RunWriter {
    /// Drops what neither `status`, which is the newest snapshot's, nor an older snapshot needs.
    /// Readers must have been given `status` first.
    pub fn drop_unneeded(&mut self, status: &Status) -> Result<(), Error> {
        let mut needs = vec![status.clone()];
        for (_, path) in self.files(SNAPSHOTS)?.iter().rev().skip(1) {
            match Contents::read(path) {
                Ok(older) if needs.len() < SNAPSHOTS_KEPT => needs.push(older.progress.status),
                older => self.retire(path, older.err())?,
            }
        }

        for [(first, path), (end, _)] in self.files(SHARDS)?.array_windows() {
            if needs.iter().all(|status| *end <= status.saved.games.start) {
                self.retire(path, Shard::read(path, *first, End::Exactly(*end))?.damage)?;
            }
        }

        self.drop_imports(needs.iter().map(|status| status.games).min().unwrap_or(0))?;

        for (number, path) in self.files(CHECKPOINTS)? {
            let index = number as usize;
            let keeps = |status: &Status| status.checkpoints.get(index).is_some_and(|c| c.kept);
            // A checkpoint from after the snapshot will be made again, unless the run ends first.
            let awaited = index >= status.checkpoints.len() && !status.finished;
            if !awaited && !needs.iter().any(keeps) {
                self.retire(&path, read_checkpoint(&path, number, status).err())?;
            }
        }
        Ok(())
    }
}
