//! A tiny run, and ways to harm it.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::LazyLock,
};

use outflank_infer::Network;
use outflank_store::{Found, Metric, Run, Status};
use outflank_trainer::{ConfigBuilder, Error, Event, TrainOptions, train};

pub const SHARD: &str = "games/000000000000.shard";
pub const METRICS: &str = "metrics.jsonl";

/// What the tiny run comes to when nothing disturbs it.
pub static UNBROKEN: LazyLock<Outcome> = LazyLock::new(|| {
    let rig = Rig::new();
    rig.train("");
    rig.outcome()
});

/// All that must repeat.
#[derive(Debug, PartialEq)]
pub struct Outcome {
    /// The checksums of `best` and `latest`.
    pub models: [u32; 2],
    pub status: Status,
    pub metrics: Vec<Metric>,
}

/// What a start of the trainer told of.
#[derive(Debug, Default)]
pub struct Told {
    pub resumed_at: u64,
    pub damage: Vec<String>,
}

pub struct Rig(tempfile::TempDir);

impl Rig {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With a run that has snapshots at 16 and 32 games, and the rated checkpoints 0 and 1.
    pub fn stopped() -> Self {
        let rig = Self::new();
        rig.start("", None, |event| matches!(event, Event::Progress { .. })).unwrap();
        rig.start("", None, |event| matches!(event, Event::Rated(_))).unwrap();
        rig
    }

    /// Trains the tiny config with these settings, until the end or the event that `stops` it.
    pub fn start(
        &self,
        settings: &str,
        initial: Option<Network>,
        stops: impl Fn(&Event) -> bool + Sync,
    ) -> Result<Told, Error> {
        let mut builder = ConfigBuilder::parse(include_str!("tiny.toml"), "tiny.toml")?;
        if initial.is_some() {
            builder = builder.with_init();
        }
        let config = settings.split_whitespace().try_fold(builder, ConfigBuilder::set)?.build()?;
        let (options, mut told) = (TrainOptions { initial, ..Default::default() }, Told::default());
        let stop = options.stop.clone();
        train(&config, self.0.path(), options, |event| {
            match event {
                Event::Started { status, .. } => told.resumed_at = status.games,
                Event::Damage(error) => told.damage.push(self.name(&error.path)),
                _ => _ = stops(&event) && stop.raise(),
            };
        })?;
        Ok(told)
    }

    pub fn train(&self, settings: &str) -> Told {
        self.start(settings, None, |_| false).unwrap()
    }

    /// Trains to the end, which must be that of the unbroken run.
    pub fn finish(&self) -> Told {
        let told = self.train("");
        assert_eq!(self.outcome(), *UNBROKEN, "{told:?}");
        told
    }

    pub fn run(&self) -> Run {
        Run::open(self.0.path()).unwrap()
    }

    pub fn status(&self) -> Status {
        self.run().status().unwrap()
    }

    pub fn outcome(&self) -> Outcome {
        assert_eq!(self.blamed(), [""; 0]);
        let (run, mut status) = (self.run(), Status { seconds: 0.0, ..self.status() });
        status.checkpoints.iter_mut().for_each(|checkpoint| checkpoint.seconds = 0.0);
        let mut metrics = run.metrics().unwrap();
        for line in &mut metrics {
            match line {
                Metric::Training(line) => line.seconds = 0.0,
                Metric::Rating(line) => line.seconds = 0.0,
                Metric::Lost => {}
            }
        }
        Outcome { models: [run.best(), run.latest()].map(checksum), status, metrics }
    }

    /// The files that `verify` blames.
    pub fn blamed(&self) -> Vec<String> {
        self.run().verify().problems.iter().map(|problem| self.name(&problem.path)).collect()
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    pub fn name(&self, path: &Path) -> String {
        path.strip_prefix(&self.0).unwrap().to_str().unwrap().replace('\\', "/")
    }

    pub fn read(&self, file: &str) -> Vec<u8> {
        fs::read(self.path(file)).unwrap()
    }

    pub fn write(&self, file: &str, bytes: impl AsRef<[u8]>) -> Vec<u8> {
        fs::write(self.path(file), &bytes).unwrap();
        bytes.as_ref().to_owned()
    }

    pub fn remove(&self, file: &str) {
        fs::remove_file(self.path(file)).unwrap();
    }

    /// Flips a bit in the middle of a file, and returns its new bytes.
    pub fn flip(&self, file: &str) -> Vec<u8> {
        let mut bytes = self.read(file);
        let middle = bytes.len() / 2;
        bytes[middle] ^= 1;
        self.write(file, bytes)
    }
}

pub fn checksum(found: Result<Found, outflank_store::Error>) -> u32 {
    crc32fast::hash(&found.unwrap().network.to_safetensors())
}
