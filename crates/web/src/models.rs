//! The networks that were played last, kept in memory.

use std::{
    collections::VecDeque,
    path::PathBuf,
    sync::{Arc, LazyLock, Mutex, PoisonError},
};

use outflank_infer::Network;
use outflank_store::{Error, Run};

/// Each takes tens of megabytes.
const KEPT: usize = 3;

/// A checkpoint's number, and its network.
pub(crate) type Model = (u32, Arc<Network>);

/// The checksum tells a checkpoint from one of the same number that a resume has replaced.
#[derive(Debug, PartialEq)]
struct Key {
    folder: PathBuf,
    number: u32,
    crc32: Option<u32>,
}

/// The most recently used first.
#[derive(Debug, Default)]
pub(crate) struct Models(Mutex<VecDeque<(Key, Arc<Network>)>>);

impl Models {
    /// The checksums of the checkpoints that are here.
    pub(crate) fn loaded(&self) -> Vec<u32> {
        let kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        kept.iter().filter_map(|(key, _)| key.crc32).collect()
    }

    /// A checkpoint, or the best, and its number. Without a run it is the built-in model, as number
    /// 0. A game goes on with a checkpoint that is here even after the trainer has dropped its file.
    pub(crate) fn get(&self, run: Option<&Run>, number: Option<u32>) -> Result<Model, Error> {
        static BUILTIN: LazyLock<Arc<Network>> = LazyLock::new(|| Network::builtin().into());
        let Some(run) = run else { return Ok((0, BUILTIN.clone())) };
        let status = run.status()?;
        let number = number.unwrap_or(status.best);
        let crc32 = status.checkpoints.get(number as usize).map(|checkpoint| checkpoint.crc32);
        let key = Key { folder: run.folder().to_owned(), number, crc32 };

        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let place = kept.iter().position(|(other, _)| *other == key);
        let network = match place.and_then(|place| kept.remove(place)) {
            Some((_, network)) => network,
            None => Arc::new(run.checkpoint(number)?),
        };
        kept.push_front((key, network.clone()));
        kept.truncate(KEPT);
        Ok((number, network))
    }
}
