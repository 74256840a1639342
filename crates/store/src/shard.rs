//! A file of games: reading what is intact in it, and writing that anew.

use std::{ops::Range, path::Path};

use crate::{
    Error, Fault, RunId, SelfPlayGame, codec, disk,
    frame::{Format, Frames, check_header, file_header, frame_header},
};

/// Version 2 begins with a label.
const FORMAT: Format = Format { magic: *b"OFLKGAME", version: 2 };
/// A file's header and a label's frame.
const HEAD_BYTES: u64 = 52;
/// A shard takes no more games once it is this long. Retention drops whole shards.
pub const SHARD_BYTES: u64 = 8 << 20;
const MAX_BYTES: u64 = 128 << 20;

/// The bytes that some games take in a shard, as one frame.
pub fn stored_bytes(games: &[SelfPlayGame]) -> usize {
    frame(0, games).len()
}

/// The payload of a frame without games, and then the id of the shard's run.
type Label = (u64, [u64; 2]);

/// A shard without games. That of a run without an id stays at version 1.
pub(crate) fn header(first: u64, run: Option<RunId>) -> Vec<u8> {
    let Some(RunId(id)) = run else { return file_header(Format { version: 1, ..FORMAT }) };
    let label = codec::encode(&(first, [0, id]));
    [file_header(FORMAT), frame_header(&label), label].concat()
}

fn label(payload: &[u8]) -> Option<RunId> {
    match codec::decode::<Label>(payload) {
        Ok((_, [0, id])) => Some(RunId(id)),
        _ => None,
    }
}

/// The run that a shard names, unless that part of it is damaged.
pub(crate) fn owner(path: &Path) -> Option<Option<RunId>> {
    let head = disk::read_head(path, HEAD_BYTES)?;
    match check_header(&head, FORMAT).ok()? {
        1 => Some(None),
        _ => label(Frames::new(&head).next().ok()??).map(Some),
    }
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
    /// The last shard may hold more games than a snapshot records, and the beginning of a frame.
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
        Self::read_some(path, first, end, &(0..u64::MAX))
    }

    /// [`Self::read`], but a frame without any `wanted` game is only held to its checksum and its
    /// place. Decoding and replaying are nearly all of the work.
    pub(crate) fn read_some(
        path: &Path,
        first: u64,
        end: End,
        wanted: &Range<u64>,
    ) -> Result<Self, Error> {
        let mut faults = Vec::new();
        let bytes = match disk::read(path, MAX_BYTES) {
            Err(error) if error.is_damage() => {
                faults.push(error.fault);
                Vec::new()
            }
            bytes => bytes?,
        };
        match check_header(&bytes, FORMAT) {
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
            if let Err(fault) = payload.and_then(|payload| shard.add(payload, most, wanted)) {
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
    fn add(&mut self, payload: &[u8], most: u64, wanted: &Range<u64>) -> Result<(), Fault> {
        if label(payload).is_some() {
            return Ok(());
        }
        let (first, count): (u64, u64) = codec::decode_start(payload)?;
        let end = first.checked_add(count);
        let Some(end) = end.filter(|&end| first >= self.end && end <= most) else {
            return Err(Fault::damaged(format!("game {first} is out of place")));
        };
        if count > 0 && first < wanted.end && wanted.start < end {
            let (_, games): (u64, Vec<SelfPlayGame>) = codec::decode(payload)?;
            for (number, game) in (first..end).zip(&games) {
                game.replay().map_err(|error| Fault::damaged(format!("game {number}: {error}")))?;
            }
            self.frames.push((first, games));
        }
        let expected = std::mem::replace(&mut self.end, end);
        if count > 0 && first > expected { Err(missing(expected, first)) } else { Ok(()) }
    }

    /// Its intact games, with their numbers.
    pub(crate) fn games(&self) -> impl Iterator<Item = (u64, &SelfPlayGame)> {
        self.frames.iter().flat_map(|(first, games)| (*first..).zip(games))
    }

    /// Its intact games from number `from` on.
    pub(crate) fn into_games(self, from: u64) -> impl Iterator<Item = SelfPlayGame> {
        let games = self.frames.into_iter().flat_map(|(first, games)| (first..).zip(games));
        games.filter_map(move |(number, game)| (number >= from).then_some(game))
    }

    /// Forgets the frames from game `end` on.
    pub(crate) fn truncate(&mut self, end: u64) {
        self.frames.retain(|(first, _)| *first < end);
    }

    /// The parts of a new file with its intact games, in which all others before number `end` are
    /// marked as lost.
    pub(crate) fn rewritten(&mut self, end: u64, run: Option<RunId>) -> Vec<Vec<u8>> {
        let (mut parts, mut next) = (vec![header(self.first, run)], self.first);
        for (first, games) in &self.frames {
            parts.extend((*first > next).then(|| frame(*first, &[])));
            parts.push(frame(*first, games));
            next = first + games.len() as u64;
        }
        parts.extend((end > next).then(|| frame(end, &[])));
        self.end = end.max(next);
        self.whole_bytes = parts.iter().map(|part| part.len() as u64).sum();
        parts
    }
}

/// The games from number `first` to just before `end` are not where they should be.
pub(crate) fn missing(first: u64, end: u64) -> Fault {
    Fault::damaged(format!("games {first} to {} are missing", end - 1))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    const RUN: Option<RunId> = Some(RunId(7));

    fn header() -> Vec<u8> {
        super::header(10, RUN)
    }

    /// Games 10 to 12, one a frame, and the length of a frame.
    fn three_frames() -> (Vec<u8>, usize) {
        let moves = ["d3", "c3", "b3", "d2", "e1", "d6", "d7", "e3", "f4"];
        let games = [SelfPlayGame::opening(&moves.map(|name| name.parse().unwrap()))];
        let frames = [10, 11, 12].map(|first| frame(first, &games));
        ([header(), frames.concat()].concat(), frames[0].len())
    }

    fn read(bytes: &[u8], end: End) -> Shard {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, bytes).unwrap();
        Shard::read(file.path(), 10, end).unwrap()
    }

    fn numbers(shard: &Shard) -> Vec<u64> {
        shard.games().map(|(number, _)| number).collect()
    }

    #[test]
    fn every_flipped_bit_is_noticed_and_costs_only_its_frame() {
        let (bytes, frame_bytes) = three_frames();
        for bit in 0..8 * bytes.len() {
            let mut flipped = bytes.clone();
            flipped[bit / 8] ^= 1 << (bit % 8);
            let lost =
                (bit / 8).checked_sub(header().len()).map(|at| 10 + (at / frame_bytes) as u64);
            let shard = read(&flipped, End::AtLeast(10));
            assert!(shard.damage.is_some(), "bit {bit}");
            assert_eq!(numbers(&shard), Vec::from_iter((10..13).filter(|&n| Some(n) != lost)));
        }
    }

    #[test]
    fn a_cut_is_a_torn_tail_unless_it_takes_games_that_a_snapshot_records() {
        let (bytes, frame_bytes) = three_frames();
        for length in header().len()..bytes.len() {
            let whole = ((length - header().len()) / frame_bytes) as u64;
            let shard = read(&bytes[..length], End::AtLeast(12));
            assert_eq!((shard.end, shard.damage.is_some()), (10 + whole, whole < 2));
            assert!(read(&bytes[..length], End::Exactly(13)).damage.is_some());
        }
    }

    #[test]
    fn version_1_is_read_and_names_no_run() {
        let (bytes, file) = (three_frames().0, tempfile::NamedTempFile::new().unwrap());
        let old = [&super::header(10, None), &bytes[header().len()..]].concat();
        assert_eq!(old[..12], *b"OFLKGAME\x01\0\0\0");
        let shard = read(&old, End::Exactly(13));
        assert!(shard.damage.is_none() && numbers(&shard) == [10, 11, 12]);
        fs::write(&file, old).unwrap();
        assert_eq!(owner(file.path()), Some(None));
    }

    #[test]
    fn games_that_are_illegal_or_out_of_place_are_damage() {
        let (bytes, _) = three_frames();
        assert_eq!(numbers(&read(&bytes, End::Exactly(12))), [10, 11]);
        let again = bytes[header().len()..].to_vec();
        for extra in [again, frame(13, &[SelfPlayGame::default()])] {
            let shard = read(&[&bytes[..], &extra].concat(), End::AtLeast(13));
            assert!(shard.damage.is_some() && numbers(&shard) == [10, 11, 12]);
        }
    }

    #[test]
    fn only_the_frames_of_wanted_games_are_decoded() {
        let illegal = frame(13, &[SelfPlayGame::default()]);
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, [three_frames().0, illegal].concat()).unwrap();
        let shard = Shard::read_some(file.path(), 10, End::Exactly(14), &(11..12)).unwrap();
        assert!(shard.damage.is_none() && numbers(&shard) == [11]);
    }

    #[test]
    fn a_rewritten_shard_is_intact_and_keeps_its_numbers() {
        let (mut bytes, frame_bytes) = three_frames();
        bytes[header().len() + frame_bytes] ^= 1;
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("mended");
        fs::write(&path, read(&bytes, End::Exactly(20)).rewritten(20, RUN).concat()).unwrap();
        assert_eq!(owner(&path), Some(RUN));
        let shard = Shard::read(&path, 10, End::Exactly(20)).unwrap();
        assert!(shard.damage.is_none() && numbers(&shard) == [10, 12]);
    }
}
