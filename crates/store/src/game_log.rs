//! Appending games to a run.

use std::{
    fs::File,
    io::Write,
    path::PathBuf,
    time::{Duration, Instant},
};

use crate::{Error, RunWriter, SHARD_BYTES, SelfPlayGame, disk, layout::SHARDS, shard};

const SYNC_INTERVAL: Duration = Duration::from_secs(1);

/// Appends games to a run. After an error it must not be used again: a resume mends what is left.
#[derive(Debug)]
pub struct GameLog {
    next_game: u64,
    shard: Option<OpenShard>,
    synced: Instant,
}

#[derive(Debug)]
pub(crate) struct OpenShard {
    path: PathBuf,
    file: File,
    bytes: u64,
}

impl OpenShard {
    /// Goes on after the first `bytes` of a shard.
    pub(crate) fn new(path: PathBuf, bytes: u64) -> Result<Self, Error> {
        Ok(Self { file: disk::append_from(&path, bytes)?, path, bytes })
    }
}

impl GameLog {
    pub(crate) fn new(next_game: u64, shard: Option<OpenShard>) -> Self {
        Self { next_game, shard, synced: Instant::now() }
    }

    /// The number that the next game will have.
    pub fn next_game(&self) -> u64 {
        self.next_game
    }

    /// Adds games as one frame. They outlive the process at once, and are synced to the disk about
    /// once a second.
    pub fn append(&mut self, run: &RunWriter, games: &[SelfPlayGame]) -> Result<(), Error> {
        run.claim.check()?;
        let frame = shard::frame(self.next_game, games);
        let shard = match &mut self.shard {
            Some(shard) if shard.bytes < SHARD_BYTES => shard,
            _ => self.begin_shard(run)?,
        };
        shard.file.write_all(&frame).map_err(disk::writing(&shard.path))?;
        shard.bytes += frame.len() as u64;
        self.next_game += games.len() as u64;
        if self.synced.elapsed() >= SYNC_INTERVAL { self.sync() } else { Ok(()) }
    }

    /// Puts all games on the disk.
    pub fn sync(&mut self) -> Result<(), Error> {
        if let Some(OpenShard { path, file, .. }) = &self.shard {
            file.sync_data().map_err(disk::writing(path))?;
        }
        self.synced = Instant::now();
        Ok(())
    }

    fn begin_shard(&mut self, run: &RunWriter) -> Result<&mut OpenShard, Error> {
        self.sync()?;
        let path = run.path(SHARDS, self.next_game);
        let header = shard::header(self.next_game, run.run_id());
        run.claim.replace(&path, &[&header])?;
        run.claim.check()?;
        Ok(self.shard.insert(OpenShard::new(path, header.len() as u64)?))
    }
}
