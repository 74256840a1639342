//! Telling whether a file of games, or a run, still has the games that it had.

use std::{
    fs::File,
    io::{BufRead, BufReader},
    path::Path,
};

use crate::{Error, Run, Source, disk, layout::SHARDS, shareable_name};

const BUFFER_BYTES: usize = 1 << 20;

impl Source {
    /// Describes the file or the run at `path` without counting its games, or gives up as soon as
    /// `cancelled` says so.
    pub fn at(path: &Path, cancelled: impl Fn() -> bool) -> Result<Option<Self>, Error> {
        let (files, outside_games) = if path.is_dir() {
            let run = Run::open(path)?;
            let shards = run.files(SHARDS)?.into_iter().map(|(_, path)| path);
            (shards.collect(), run.manifest_or_spare()?.history().outside_games)
        } else {
            (vec![path.to_owned()], true)
        };
        let (mut bytes, mut hasher) = (0, crc32fast::Hasher::new());
        for path in &files {
            let file = File::open(path).map_err(disk::reading(path))?;
            let mut reader = BufReader::with_capacity(BUFFER_BYTES, file);
            while let piece @ [_, ..] = reader.fill_buf().map_err(disk::reading(path))? {
                if cancelled() {
                    return Ok(None);
                }
                let length = piece.len();
                hasher.update(piece);
                reader.consume(length);
                bytes += length as u64;
            }
        }
        let name = shareable_name(&path.to_string_lossy()).to_owned();
        Ok(Some(Self { name, bytes, crc32: hasher.finalize(), outside_games, games: 0 }))
    }
}
