//! A file of games: reading what is intact in it, and writing that anew.

use std::path::Path;

use crate::{
    Error, Fault, SelfPlayGame, codec, disk,
    frame::{Frames, Magic, check_header, file_header, frame_header},
};

const MAGIC: Magic = *b"OFLKGAME";
/// A shard takes no more games once it is this long. Retention drops whole shards.
pub const SHARD_BYTES: u64 = 8 << 20;
const MAX_BYTES: u64 = 128 << 20;

/// The bytes that some games take in a shard, as one frame.
pub fn stored_bytes(games: &[SelfPlayGame]) -> usize {
    frame(0, games).len()
}

/// A shard without games.
pub(crate) fn header() -> Vec<u8> {
    file_header(MAGIC)
}

/// The games from number `first` on. A frame without games says that those between the frame
/// before it and `first` are known to be lost.
pub(crate) fn frame(first: u64, games: &[SelfPlayGame]) -> Vec<u8> {
    let payload = codec::encode(&(first, games));
    [frame_header(&payload), payload].concat()
}

/// Where a shard's games should end.
#[derive(Clone, Copy)]
pub(crate) enum End {
    /// At the next shard's first.
    Exactly(u64),
    /// The last shard may hold more games than were vouched for, and the beginning of a frame.
    AtLeast(u64),
}

/// What could be read of a shard.
pub(crate) struct Shard {
    first: u64,
    /// The games of each intact frame, after the number of the first.
    frames: Vec<(u64, Vec<SelfPlayGame>)>,
    /// The number after its last game.
    pub(crate) end: u64,
    /// The file's length without a torn tail.
    pub(crate) whole_bytes: u64,
    /// Whether it ends with the beginning of a frame.
    pub(crate) torn: bool,
    /// The first thing that is wrong with it.
    pub(crate) damage: Option<Error>,
}

impl Shard {
    /// Reads the shard that starts at game `first`, passing over what is damaged.
    pub(crate) fn read(path: &Path, first: u64, end: End) -> Result<Self, Error> {
        let mut faults = Vec::new();
        let bytes = match disk::read(path, MAX_BYTES) {
            Err(error) if error.is_damage() => {
                faults.push(error.fault);
                Vec::new()
            }
            bytes => bytes?,
        };
        match check_header(&bytes, MAGIC) {
            Err(newer @ Fault::Newer(_)) => return Err(newer.at(path)),
            result => faults.extend(result.err()),
        }
        let (least, most) = match end {
            End::Exactly(end) => (end, end),
            End::AtLeast(end) => (end, u64::MAX),
        };
        let mut shard =
            Self { first, frames: vec![], end: first, whole_bytes: 0, torn: false, damage: None };
        let mut frames = Frames::new(&bytes);
        while let Some(payload) = frames.next().transpose() {
            if let Err(fault) = payload.and_then(|payload| shard.add(payload, most)) {
                faults.push(fault);
            }
        }
        (shard.whole_bytes, shard.torn) = (frames.offset() as u64, frames.offset() < bytes.len());
        if shard.end < least {
            faults.push(missing(shard.end, least));
        } else if shard.torn && matches!(end, End::Exactly(_)) {
            faults.push(Fault::damaged("there are bytes after its last frame"));
        }
        shard.damage = faults.into_iter().next().map(|fault| fault.at(path));
        Ok(shard)
    }

    /// Takes a frame's games, if they are legal and belong here.
    fn add(&mut self, payload: &[u8], most: u64) -> Result<(), Fault> {
        let (first, games): (u64, Vec<SelfPlayGame>) = codec::decode(payload)?;
        let end = first.checked_add(games.len() as u64);
        let Some(end) = end.filter(|&end| first >= self.end && end <= most) else {
            return Err(Fault::damaged(format!("game {first} is out of place")));
        };
        for (number, game) in (first..end).zip(&games) {
            game.replay().map_err(|error| Fault::damaged(format!("game {number}: {error}")))?;
        }
        let expected = std::mem::replace(&mut self.end, end);
        if games.is_empty() {
            return Ok(());
        }
        self.frames.push((first, games));
        if first > expected { Err(missing(expected, first)) } else { Ok(()) }
    }

    /// Its intact games, with their numbers.
    pub(crate) fn games(&self) -> impl Iterator<Item = (u64, &SelfPlayGame)> {
        self.frames.iter().flat_map(|(first, games)| (*first..).zip(games))
    }

    /// Writes its intact games anew, and marks all others before number `end` as lost.
    pub(crate) fn rewrite(&mut self, path: &Path, end: u64) -> Result<(), Error> {
        let (mut parts, mut next) = (vec![header()], self.first);
        for (first, games) in &self.frames {
            parts.extend((*first > next).then(|| frame(*first, &[])));
            parts.push(frame(*first, games));
            next = first + games.len() as u64;
        }
        parts.extend((end > next).then(|| frame(end, &[])));
        self.end = end.max(next);
        self.whole_bytes = parts.iter().map(|part| part.len() as u64).sum();
        disk::replace(path, &parts)
    }
}

/// The games from number `first` to just before `end` are not where they should be.
pub(crate) fn missing(first: u64, end: u64) -> Fault {
    Fault::damaged(format!("games {first} to {} are missing", end - 1))
}
