//! Training data as numpy's `.npz`: a zip archive with one `.npy` file for each array.
//!
//! | Array | Type | Shape | Holds |
//! |---|---|---|---|
//! | `board` | float32 | N, 2, 8, 8 | the mover's discs, then the opponent's |
//! | `policy` | float32 | N, 65 | the target for each square, then for a pass |
//! | `value` | float32 | N | the search's margin |
//! | `margin` | float32 | N | the game's final margin |
//! | `wdl` | float32 | N, 3 | whether that is a win, a draw or a loss |
//! | `game`, `generation` | int64 | N | where the position comes from |
//!
//! What is not known is NaN, or −1 for a generation.

mod npy;
mod sample;

use std::{
    fs::File,
    io::{self, BufReader, BufWriter, Seek, Write},
};

use flate2::{Compression, write::DeflateEncoder};
pub use npy::ARRAYS;
use rawzip::{CompressionMethod, ZipArchiveWriter};
pub use sample::Sample;

/// Collects samples, and then writes them as `.npz`.
///
/// An archive holds one array after another, each headed by its length. So that memory stays flat,
/// the samples wait in a temporary file, at about 80 bytes each, and are read once for each array.
///
/// ```
/// use outflank_records::{npz, transcript};
///
/// let mut writer = npz::Writer::new()?;
/// for sample in npz::Sample::from_game(&transcript::parse("f5d6c3")?, 0) {
///     writer.push(&sample)?;
/// }
/// assert_eq!(writer.finish(Vec::new())?, 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Writer {
    spool: BufWriter<File>,
    samples: u64,
}

impl Writer {
    /// A writer without samples.
    pub fn new() -> io::Result<Self> {
        Ok(Self { spool: BufWriter::new(tempfile::tempfile()?), samples: 0 })
    }

    /// Adds a sample.
    ///
    /// # Panics
    /// If its policy is not as long as its board has legal moves.
    pub fn push(&mut self, sample: &Sample) -> io::Result<()> {
        self.samples += 1;
        sample.write(&mut self.spool)
    }

    /// Writes the archive, and returns the number of samples in it.
    pub fn finish(self, out: impl Write) -> io::Result<u64> {
        let mut spool = BufReader::new(self.spool.into_inner()?);
        let mut archive = ZipArchiveWriter::new(out);
        for array in ARRAYS {
            let name = format!("{}.npy", array.name);
            let file =
                archive.new_file(name.as_str()).compression_method(CompressionMethod::DEFLATE);
            let (mut entry, checksum) = file.start().map_err(zip_error)?;
            let deflated = DeflateEncoder::new(&mut entry, Compression::fast());
            let mut data = BufWriter::with_capacity(1 << 16, checksum.wrap(deflated));

            data.write_all(&array.header(self.samples))?;
            spool.rewind()?;
            let mut row = Vec::new();
            for _ in 0..self.samples {
                row.clear();
                (array.row)(&Sample::read(&mut spool)?, &mut row);
                data.write_all(&row)?;
            }

            let data = data.into_inner().map_err(io::IntoInnerError::into_error)?;
            let (deflated, descriptor) = data.finish().map_err(zip_error)?;
            deflated.finish()?;
            entry.finish(descriptor).map_err(zip_error)?;
        }
        archive.finish().map_err(zip_error)?.flush()?;
        Ok(self.samples)
    }
}

/// Keeps the kind of a failure to write, by which a caller tells a closed pipe from a full disk.
fn zip_error(error: rawzip::Error) -> io::Error {
    match error.kind() {
        rawzip::ErrorKind::IO(cause) => io::Error::new(cause.kind(), error),
        _ => io::Error::other(error),
    }
}
