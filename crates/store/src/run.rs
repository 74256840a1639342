use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use outflank_infer::{MAX_FILE_BYTES, Network};

use crate::{Error, Fault, Manifest, Snapshot, Status, disk};

pub(crate) const MANIFEST: &str = "run.json";
pub(crate) const STATUS: &str = "status.json";
pub(crate) const METRICS: &str = "metrics.jsonl";
pub(crate) const GAMES: &str = "games";
pub(crate) const CHECKPOINTS: &str = "checkpoints";
pub(crate) const SNAPSHOTS: &str = "snapshots";

/// Reads a network from a `.safetensors` file.
pub fn read_network(path: &Path) -> Result<Network, Error> {
    let bytes = disk::read(path, MAX_FILE_BYTES)?;
    Network::from_safetensors(&bytes).map_err(|error| Fault::Network(error).at(path))
}

/// A run's folder, to read from.
#[derive(Clone, Debug)]
pub struct Run {
    pub(crate) folder: PathBuf,
    pub(crate) manifest: Manifest,
}

impl Run {
    /// Checks that a folder is a run that this release can read.
    pub fn open(folder: &Path) -> Result<Self, Error> {
        folder.read_dir().map_err(disk::reading(folder))?;
        match disk::read_json(&folder.join(MANIFEST)) {
            Ok(manifest) => Ok(Self { folder: folder.to_owned(), manifest }),
            Err(error) if error.is_missing() => Err(Fault::NotARun.at(folder)),
            Err(error) => Err(error),
        }
    }

    /// The folder.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Under what conditions it was trained.
    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// The file of its resolved config.
    pub fn config_path(&self) -> PathBuf {
        self.folder.join("config.toml")
    }

    /// How far it had got at its last snapshot or checkpoint.
    pub fn status(&self) -> Result<Status, Error> {
        match disk::read_json(&self.folder.join(STATUS)) {
            Err(error) if error.is_missing() => Ok(Status::default()),
            status => status,
        }
    }

    /// The numbers of the checkpoints whose files are there, rising.
    pub fn checkpoints(&self) -> Result<Vec<u32>, Error> {
        let files = disk::numbered(&self.folder.join(CHECKPOINTS), "safetensors")?;
        Ok(files.into_iter().filter_map(|(number, _)| number.try_into().ok()).collect())
    }

    /// A checkpoint's network.
    pub fn checkpoint(&self, number: u32) -> Result<Network, Error> {
        match read_network(&self.checkpoint_path(number)) {
            Err(error) if error.is_missing() => {
                Err(Fault::NoCheckpoint { wanted: number, kept: self.checkpoints()? }
                    .at(&self.folder))
            }
            network => network,
        }
    }

    /// The network of the checkpoint with the highest rating.
    pub fn best(&self) -> Result<Network, Error> {
        self.checkpoint(self.status()?.best)
    }

    /// The newest network that was saved: the last checkpoint's, or a later snapshot's.
    pub fn latest(&self) -> Result<Network, Error> {
        let last =
            self.status()?.checkpoints.last().map_or((0, 0), |last| (last.number, last.games));
        match self.snapshots()?.pop() {
            Some((games, path)) if games > last.1 => {
                let (_, network) = Snapshot::read(&path)?.published.pop().expect("there is one");
                Ok(Arc::unwrap_or_clone(network))
            }
            _ => self.checkpoint(last.0),
        }
    }

    pub(crate) fn checkpoint_path(&self, number: u32) -> PathBuf {
        self.folder.join(CHECKPOINTS).join(format!("{number:04}.safetensors"))
    }

    /// The snapshots, by the games that they have learnt from.
    pub(crate) fn snapshots(&self) -> Result<Vec<(u64, PathBuf)>, Error> {
        disk::numbered(&self.folder.join(SNAPSHOTS), "snapshot")
    }
}
