//! The container of shards and snapshots: a header, then checksummed frames.

use crate::{FORMAT_VERSION, Fault, disk::check_version};

/// The first eight bytes of a file, which say what it holds.
pub(crate) type Magic = [u8; 8];

/// The magic, the format version, and a checksum of both.
pub(crate) fn file_header(magic: Magic) -> Vec<u8> {
    let header = [&magic[..], &FORMAT_VERSION.to_le_bytes()].concat();
    [&header[..], &crc32fast::hash(&header).to_le_bytes()].concat()
}

/// The payload's length, a checksum of that length, and one of the payload. The first checksum
/// tells a damaged length from a frame that was cut short by a crash.
pub(crate) fn frame_header(payload: &[u8]) -> Vec<u8> {
    let length = (payload.len() as u32).to_le_bytes();
    [length, crc32fast::hash(&length).to_le_bytes(), crc32fast::hash(payload).to_le_bytes()]
        .concat()
}

/// Reads a file's frames in turn.
pub(crate) struct Frames<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl<'a> Frames<'a> {
    pub(crate) fn new(bytes: &'a [u8], magic: Magic) -> Result<Self, Fault> {
        let intact = |header: &&[u8; 16]| {
            header.starts_with(&magic) && word(*header, 3) == crc32fast::hash(&header[..12])
        };
        let header = bytes.first_chunk().filter(intact);
        let header = header.ok_or_else(|| Fault::damaged("its header is wrong"))?;
        check_version(word(header, 2))?;
        Ok(Self { bytes, at: header.len() })
    }

    /// The next payload, or none if what is left is less than a whole frame.
    pub(crate) fn next(&mut self) -> Result<Option<&'a [u8]>, Fault> {
        let wrong = || Fault::damaged(format!("the frame at byte {} fails its checksum", self.at));
        let Some((header, rest)) = self.bytes[self.at..].split_first_chunk::<12>() else {
            return Ok(None);
        };
        if word(header, 1) != crc32fast::hash(&header[..4]) {
            return Err(wrong());
        }
        let Some(payload) = rest.get(..word(header, 0) as usize) else { return Ok(None) };
        if word(header, 2) != crc32fast::hash(payload) {
            return Err(wrong());
        }
        self.at += header.len() + payload.len();
        Ok(Some(payload))
    }

    /// The bytes up to the end of the last frame read.
    pub(crate) fn offset(&self) -> usize {
        self.at
    }
}

fn word(bytes: &[u8], index: usize) -> u32 {
    u32::from_le_bytes(bytes.as_chunks().0[index])
}
