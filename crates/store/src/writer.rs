//! Taking a run, and writing its whole files.

use std::{fs, io, ops::Deref, path::Path, sync::Arc};

use outflank_infer::Network;

use crate::{
    Error, Manifest, Origin, Run, RunId, Snapshot, Start, Status,
    claim::Claim,
    disk::{self, UNFINISHED},
    layout::{CHECKPOINTS, CONFIG, IMPORTS, SNAPSHOTS, STATUS},
    owning_run, read_network, seal,
    snapshot::Contents,
};

/// The sole right to write to a run. The system takes it back if the process dies.
///
/// It never deletes or overwrites a damaged file. It keeps such a file under a name that ends in
/// `.damaged`, works round it, and tells [`Self::take_damage`].
#[derive(Debug)]
pub struct RunWriter {
    run: Run,
    manifest: Manifest,
    pub(crate) damage: Vec<Error>,
    pub(crate) claim: Arc<Claim>,
}

impl Deref for RunWriter {
    type Target = Run;

    fn deref(&self) -> &Run {
        &self.run
    }
}

impl RunWriter {
    /// Takes a run, or makes one in a new or empty folder.
    pub fn open(folder: &Path) -> Result<Self, Error> {
        if Run::open_unless_vacant(folder)?.is_none() {
            fs::create_dir_all(folder).map_err(disk::writing(folder))?;
        }
        let mut writer = Self {
            run: Run { folder: folder.to_owned() },
            manifest: Manifest::default(),
            damage: Vec::new(),
            claim: Claim::take(folder)?.into(),
        };
        writer.check_identity()?;
        writer.load_manifest()?;
        for folder in writer.folders() {
            if folder != writer.subfolder(IMPORTS) {
                disk::create_folder(&folder)?;
            }
            let files = disk::list(&folder)?.into_iter();
            let unfinished = files.filter(|path| disk::has_extension(path, UNFINISHED));
            for path in unfinished.filter(|path| owning_run(path).is_some()) {
                writer.retire(&path, None)?;
            }
        }
        Ok(writer)
    }

    fn load_manifest(&mut self) -> Result<(), Error> {
        match self.run.manifest() {
            Ok(manifest) => self.manifest = manifest,
            Err(error) if error.is_missing() && !self.has_trained()? => self.write_manifest()?,
            Err(error) => {
                self.manifest = self.manifest_or_spare()?;
                self.preserve(Some(error))?;
                self.write_manifest()?;
            }
        }
        Ok(())
    }

    fn write_manifest(&self) -> Result<(), Error> {
        self.claim.replace(&self.manifest_path(), &[seal::to_json_file(&self.manifest)])
    }

    /// Whether a start has been recorded. Until then, nothing has been trained.
    pub fn has_started(&self) -> bool {
        !self.manifest.starts.is_empty()
    }

    /// Says who a new run is and where it comes from. It is stored with the first start.
    pub fn set_identity(&mut self, run_id: RunId, origin: Origin) {
        (self.manifest.run_id, self.manifest.origin) = (Some(run_id), Some(origin));
    }

    /// How it began, as far as that is on record.
    pub fn origin(&self) -> Origin {
        self.manifest.origin.clone().unwrap_or_default()
    }

    /// The id that its files get, unless 0.1.0 began it.
    pub fn run_id(&self) -> Option<RunId> {
        self.manifest.run_id
    }

    /// Why the folder could not be locked against other writers, if it could not.
    pub fn lock_failure(&self) -> Option<&io::Error> {
        self.claim.unlocked.as_ref()
    }

    /// The conditions of the trainer that is running, once it has recorded its start.
    pub fn last_start(&self) -> Option<&Start> {
        self.manifest.starts.last()
    }

    /// What has been found damaged or missing since the last call.
    pub fn take_damage(&mut self) -> Vec<Error> {
        std::mem::take(&mut self.damage)
    }

    /// Records a start of the trainer and its resolved config, unless all is as at the last.
    pub fn record_start(&mut self, start: Start, config: &str) -> Result<(), Error> {
        let path = self.folder.join(CONFIG);
        self.before_overwriting(seal::check_toml(&path))?;
        self.claim.replace(&path, &[seal::to_toml_file(config)])?;

        let as_before =
            |last: &Start| Start { games: start.games, changes: vec![], ..last.clone() } == start;
        if self.manifest.starts.last().is_some_and(as_before) && self.manifest.config == config {
            return Ok(());
        }
        self.manifest.starts.push(start);
        config.clone_into(&mut self.manifest.config);
        self.write_manifest()
    }

    /// Puts back the record from before a start whose training has all been dropped.
    pub fn withdraw_start(&mut self, earlier: Manifest) -> Result<(), Error> {
        self.claim.replace(&self.folder.join(CONFIG), &[seal::to_toml_file(&earlier.config)])?;
        self.manifest = earlier;
        self.write_manifest()
    }

    /// Tells readers how far the run has got.
    pub fn write_status(&mut self, status: &Status) -> Result<(), Error> {
        self.preserve(self.stored_status().err())?;
        self.claim.replace(&self.folder.join(STATUS), &[seal::to_json_file(status)])
    }

    /// Stores a checkpoint, and returns its file's checksum.
    pub fn write_checkpoint(&mut self, number: u32, network: &Network) -> Result<u32, Error> {
        let path = self.path(CHECKPOINTS, number);
        self.before_overwriting(read_network(&path))?;
        let bytes = network.to_safetensors();
        self.claim.replace(&path, &[&bytes])?;
        Ok(crc32fast::hash(&bytes))
    }

    /// Stores a snapshot and its status, then drops the files that no snapshot needs. The games and
    /// metrics that the status records as saved must have been synced.
    pub fn write_snapshot(&mut self, snapshot: &Snapshot) -> Result<(), Error> {
        let status = &snapshot.progress.status;
        let path = self.path(SNAPSHOTS, status.games);
        self.before_overwriting(Contents::read(&path))?;
        snapshot.write(&self.claim, &path, &self.manifest)?;
        self.write_status(status)?;
        self.drop_unneeded(status)
    }

    /// Takes the result of reading a file that may well not exist yet.
    fn before_overwriting<T>(&mut self, old: Result<T, Error>) -> Result<(), Error> {
        self.preserve(old.err().filter(|error| !error.is_missing()))
    }

    /// Takes what is wrong with a file that is about to be replaced, and keeps a copy of the file.
    pub(crate) fn preserve(&mut self, error: Option<Error>) -> Result<(), Error> {
        let Some(error) = error else { return Ok(()) };
        self.claim.check()?;
        if error.is_damage() {
            disk::copy_aside(&error.path)?;
        } else if !error.is_missing() {
            return Err(error);
        }
        self.damage.push(error);
        Ok(())
    }

    /// Deletes a file that has had its time, given what is wrong with it.
    pub(crate) fn retire(&mut self, path: &Path, error: Option<Error>) -> Result<(), Error> {
        self.claim.check()?;
        match error {
            None => disk::remove(path),
            Some(error) if error.is_damage() => {
                self.damage.push(error);
                disk::set_aside(path)
            }
            Some(error) => Err(error),
        }
    }
}
