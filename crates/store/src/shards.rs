//! The games of a run, in files named after their first game.

use std::{
    fs::File,
    io::Write,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use crate::{
    Error, Fault, SelfPlayGame, codec, disk,
    frame::{Frames, Magic, file_header, frame_header},
};

const MAGIC: Magic = *b"OFLKGAME";
pub(crate) const EXTENSION: &str = "shard";
/// A shard takes no more frames once it is this long. Retention drops whole shards.
const FULL_BYTES: u64 = 8 << 20;
const MAX_BYTES: u64 = 128 << 20;
const SYNC_INTERVAL: Duration = Duration::from_secs(1);

/// What could be read of a shard.
pub(crate) struct Shard {
    pub(crate) games: Vec<SelfPlayGame>,
    /// The file, of which the first `good_bytes` hold those games.
    bytes: Vec<u8>,
    good_bytes: usize,
    /// Why the rest could not be read, unless it is just the beginning of a frame.
    pub(crate) damage: Option<Error>,
}

impl Shard {
    /// Reads the shard that starts at game `first`, and should reach game `end`.
    pub(crate) fn read(path: &Path, first: u64, end: u64) -> Result<Self, Error> {
        let bytes = disk::read(path, MAX_BYTES)?;
        let (mut games, mut good_bytes) = (Vec::new(), 0);
        let mut parse = || {
            let mut frames = Frames::new(&bytes, MAGIC)?;
            good_bytes = frames.offset();
            while let Some(payload) = frames.next()? {
                let (number, more): (u64, Vec<SelfPlayGame>) = codec::decode(payload)?;
                if number != first + games.len() as u64 {
                    return Err(Fault::damaged(format!("game {number} is out of place")));
                }
                for (game, number) in more.iter().zip(number..) {
                    game.replay().map_err(|e| Fault::damaged(format!("game {number}: {e}")))?;
                }
                games.extend(more);
                good_bytes = frames.offset();
            }
            match first + games.len() as u64 {
                found if found < end => {
                    Err(Fault::damaged(format!("games {found} to {} are missing", end - 1)))
                }
                _ => Ok(()),
            }
        };
        match parse().map_err(|fault| fault.at(path)) {
            Err(error) if !error.is_damage() => Err(error),
            result => Ok(Self { games, bytes, good_bytes, damage: result.err() }),
        }
    }

    /// Leaves the file with its good frames only. A damaged original is set aside.
    fn repair(&self, path: &Path) -> Result<(), Error> {
        if self.good_bytes == self.bytes.len() && self.good_bytes > 0 {
            return Ok(());
        }
        if self.damage.is_none() {
            return disk::append_from(path, self.good_bytes as u64).map(drop);
        }
        disk::set_aside(path)?;
        if self.games.is_empty() {
            Ok(())
        } else {
            disk::replace(path, &[&self.bytes[..self.good_bytes]])
        }
    }
}

/// What a resume found in the shards.
#[derive(Debug)]
pub struct StoredGames {
    /// Appends after the last of them.
    pub log: GameLog,
    /// The shards that have lost games.
    pub damage: Vec<Error>,
}

/// Appends games to a run.
#[derive(Debug)]
pub struct GameLog {
    folder: PathBuf,
    next_game: u64,
    shard: Option<OpenShard>,
    synced: Instant,
}

#[derive(Debug)]
struct OpenShard {
    path: PathBuf,
    file: File,
    bytes: u64,
}

impl GameLog {
    /// Shows `each` the games from number `from` on, and mends what a crash or damage has left.
    /// The games before number `promised` were synced, so it is damage if they are missing.
    pub(crate) fn recover(
        folder: &Path,
        from: u64,
        promised: u64,
        mut each: impl FnMut(u64, SelfPlayGame),
    ) -> Result<StoredGames, Error> {
        let shards = disk::numbered(folder, EXTENSION)?;
        let (mut next_game, mut damage) = (promised, Vec::new());
        let oldest = shards.first().map_or(promised, |(first, _)| *first);
        if oldest > from {
            damage.push(
                Fault::damaged(format!("games {from} to {} are missing", oldest - 1)).at(folder),
            );
        }
        for (index, (first, path)) in shards.iter().enumerate() {
            let following = shards.get(index + 1).map(|(first, _)| *first);
            if following.is_some_and(|following| following <= from) {
                continue;
            }
            let shard = Shard::read(path, *first, following.unwrap_or(promised))?;
            shard.repair(path)?;
            damage.extend(shard.damage);
            next_game = next_game.max(first + shard.games.len() as u64);
            (*first..)
                .zip(shard.games)
                .filter(|(number, _)| *number >= from)
                .for_each(|(n, g)| each(n, g));
        }
        let log =
            Self { folder: folder.to_owned(), next_game, shard: None, synced: Instant::now() };
        Ok(StoredGames { log, damage })
    }

    /// The number that the next game will have.
    pub fn next_game(&self) -> u64 {
        self.next_game
    }

    /// Adds games as one frame. They reach the disk within about a second.
    pub fn append(&mut self, games: &[SelfPlayGame]) -> Result<(), Error> {
        let payload = codec::encode(&(self.next_game, games));
        let frame = [frame_header(&payload), payload].concat();
        let shard = match &mut self.shard {
            Some(shard) if shard.bytes < FULL_BYTES => shard,
            _ => self.begin_shard()?,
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

    fn begin_shard(&mut self) -> Result<&mut OpenShard, Error> {
        self.sync()?;
        let path = self.folder.join(format!("{:012}.{EXTENSION}", self.next_game));
        let header = file_header(MAGIC);
        disk::replace(&path, &[&header])?;
        let bytes = header.len() as u64;
        let file = disk::append_from(&path, bytes)?;
        Ok(self.shard.insert(OpenShard { path, file, bytes }))
    }
}
