//! Appending games to a run.

use std::{
    fs::File,
    io::{self, Write},
    path::PathBuf,
    thread::{self, JoinHandle},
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
    /// A sync that the run does not wait for.
    syncing: Option<JoinHandle<io::Result<()>>>,
}

impl OpenShard {
    /// Goes on after the first `bytes` of a shard.
    pub(crate) fn new(path: PathBuf, bytes: u64) -> Result<Self, Error> {
        Ok(Self { file: disk::append_from(&path, bytes)?, path, bytes, syncing: None })
    }

    /// Begins a sync, unless the last one still runs.
    fn begin_sync(&mut self) -> io::Result<()> {
        if self.syncing.as_ref().is_none_or(JoinHandle::is_finished) {
            self.end_sync()?;
            let file = self.file.try_clone()?;
            self.syncing = Some(thread::Builder::new().spawn(move || file.sync_data())?);
        }
        Ok(())
    }

    /// The system reports a failed write only once, so no sync's result may be lost.
    fn end_sync(&mut self) -> io::Result<()> {
        self.syncing.take().map_or(Ok(()), |sync| sync.join().expect("a sync does not panic"))
    }
}

impl Drop for OpenShard {
    fn drop(&mut self) {
        // Nothing records these games as being on the disk.
        let _ = self.end_sync();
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
        let sync_is_due = self.synced.elapsed() >= SYNC_INTERVAL;
        let shard = match &mut self.shard {
            Some(shard) if shard.bytes < SHARD_BYTES => shard,
            _ => self.begin_shard(run)?,
        };
        shard.file.write_all(&frame).map_err(disk::writing(&shard.path))?;
        shard.bytes += frame.len() as u64;
        if sync_is_due {
            shard.begin_sync().map_err(disk::writing(&shard.path))?;
            self.synced = Instant::now();
        }
        self.next_game += games.len() as u64;
        Ok(())
    }

    /// Puts all games on the disk.
    pub fn sync(&mut self) -> Result<(), Error> {
        if let Some(shard) = &mut self.shard {
            let synced = shard.end_sync().and_then(|()| shard.file.sync_data());
            synced.map_err(disk::writing(&shard.path))?;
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
