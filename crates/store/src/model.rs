//! Networks as files, and finding a run's best and latest.

use std::{path::Path, sync::Arc};

use outflank_infer::{MAX_FILE_BYTES, Network};

use crate::{
    Error, Fault, Parent, ParentRun, Run, Snapshot, Status, disk,
    layout::{CHECKPOINTS, SNAPSHOTS},
    shareable_name,
};

/// Reads a network from a `.safetensors` file.
pub fn read_network(path: &Path) -> Result<Network, Error> {
    parse(&disk::read(path, MAX_FILE_BYTES)?, path)
}

fn parse(bytes: &[u8], path: &Path) -> Result<Network, Error> {
    Network::from_safetensors(bytes).map_err(|error| Fault::Network(error).at(path))
}

/// Reads a checkpoint, and holds it to the checksum that `status` lists for it. That covers the
/// file's header as well as its weights, and shows a file that was swapped for another.
pub(crate) fn read_checkpoint(path: &Path, number: u64, status: &Status) -> Result<Network, Error> {
    let bytes = disk::read(path, MAX_FILE_BYTES)?;
    let network = parse(&bytes, path)?;
    match status.checkpoints.get(number as usize) {
        Some(listed) if listed.crc32 != crc32fast::hash(&bytes) => {
            Err(Fault::damaged("it is not the file that the run wrote").at(path))
        }
        _ => Ok(network),
    }
}

/// The very network that was asked for.
#[derive(Debug)]
pub struct Found {
    /// The network.
    pub network: Network,
    /// The files for which a snapshot had to stand in. If there are any, the user should be told.
    pub damage: Vec<Error>,
}

/// Where a network is stored.
#[derive(Clone, Copy, PartialEq)]
enum Source {
    Checkpoint(u32),
    Snapshot(u64),
}

impl Run {
    /// The network in a checkpoint's own file.
    pub fn checkpoint(&self, number: u32) -> Result<Network, Error> {
        // The file's own checksum has to do if the status is lost.
        let status = self.status().unwrap_or_default();
        match read_checkpoint(&self.path(CHECKPOINTS, number), number.into(), &status) {
            Err(error) if error.is_missing() => {
                let fault = Fault::NoCheckpoint { wanted: number, kept: self.checkpoints()? };
                Err(fault.at(&self.folder))
            }
            network => network,
        }
    }

    /// A checkpoint's network, from a snapshot if its file is lost.
    pub fn numbered(&self, number: u32) -> Result<Found, Error> {
        self.find(|_| Source::Checkpoint(number))
    }

    /// The best checkpoint's network, from a snapshot if its file is lost.
    pub fn best(&self) -> Result<Found, Error> {
        self.find(|status| Source::Checkpoint(status.best))
    }

    /// The newest network, of a checkpoint or a snapshot.
    pub fn latest(&self) -> Result<Found, Error> {
        self.find(|status| {
            let (number, games) = status.checkpoints.last().map_or((0, 0), |c| (c.number, c.games));
            let later = status.saved.snapshot.filter(|&snapshot| snapshot > games);
            later.map_or(Source::Checkpoint(number), Source::Snapshot)
        })
    }

    /// The network that `choose` names. No other ever stands in for it.
    fn find(&self, choose: impl Fn(&Status) -> Source) -> Result<Found, Error> {
        self.check_identity()?;
        loop {
            let mut damage = Vec::new();
            let status = self.status_or_spare(&mut damage)?;
            let source = choose(&status);
            // A snapshot's copy does not know of the checkpoints that were made after it.
            if !damage.is_empty()
                && self
                    .checkpoints()?
                    .last()
                    .is_some_and(|&last| last as usize >= status.checkpoints.len())
            {
                return Err(damage.remove(0));
            }
            let error = match self.load(source) {
                Ok(network) => return Ok(Found { network, damage }),
                Err(error) if !error.is_loss() => return Err(error),
                Err(error) => error,
            };
            // A live trainer may have dropped the file since it was chosen.
            if choose(&self.status_or_spare(&mut Vec::new())?) == source {
                let Some(network) = self.spare_network(source, &status) else { return Err(error) };
                damage.push(error);
                return Ok(Found { network, damage });
            }
        }
    }

    fn load(&self, source: Source) -> Result<Network, Error> {
        match source {
            Source::Checkpoint(number) => self.checkpoint(number),
            Source::Snapshot(games) => Ok(Snapshot::read(&self.path(SNAPSHOTS, games))?.network()),
        }
    }

    /// A checkpoint's weights, if a snapshot holds them.
    fn spare_network(&self, source: Source, status: &Status) -> Option<Network> {
        let Source::Checkpoint(number) = source else { return None };
        let wanted = status.checkpoints.get(number as usize)?;
        let is_same =
            |network: &Network| crc32fast::hash(&network.to_safetensors()) == wanted.crc32;
        self.files(SNAPSHOTS).ok()?.iter().find_map(|(games, path)| {
            let snapshot = Snapshot::read(path).ok()?;
            // Another release would write the same weights with another checksum.
            let listed = snapshot.progress.status.checkpoints.last()?;
            let is_untouched = (listed.crc32, *games, snapshot.progress.batches_done)
                == (wanted.crc32, wanted.games, 0);
            let learners =
                Some(snapshot.network()).filter(|network| is_untouched || is_same(network));
            let mut published = snapshot.published.into_iter().map(|(_, network)| network);
            learners
                .or_else(|| published.find(|network| is_same(network)).map(Arc::unwrap_or_clone))
        })
    }
}

impl Parent {
    /// Describes a network by what it says itself, and by the run that it is from.
    pub fn new(network: &Network, model: Option<&str>, run: Option<&Run>) -> Self {
        let describe = |run: &Run| {
            let (manifest, status) = (run.manifest().ok()?, run.status().ok()?);
            // Only its networks say what a run of 0.1.0 inherited.
            let mut kept = status.checkpoints.iter().filter(|one| one.kept);
            let inherited = kept.find_map(|one| {
                run.checkpoint(one.number).ok()?.provenance.games.checked_sub(one.games)
            });
            let inherited = inherited.unwrap_or(status.inherited_games);
            // A network that is no checkpoint is the newest snapshot's.
            let mut checkpoints = status.checkpoints.iter();
            let checkpoint =
                checkpoints.find(|one| inherited + one.games == network.provenance.games);
            let (simulations, seconds) = checkpoint
                .map_or((status.simulations, status.seconds), |c| (c.simulations, c.seconds));
            Some(ParentRun {
                run_id: manifest.run_id,
                config: manifest.config,
                simulations,
                seconds,
            })
        };
        Self {
            model: model.map(|model| shareable_name(model).to_owned()),
            games: network.provenance.games,
            outside_games: network.provenance.outside_games,
            run: run.and_then(describe),
            distillation: None,
        }
    }
}
