use std::{
    collections::HashSet,
    path::PathBuf,
    sync::{Mutex, PoisonError},
};

use outflank_arena::Stop;
use outflank_cluster::{ClusterEvent, ClusterOptions, Coordinator};
use outflank_infer::Network;
use outflank_store::{Parent, Run, Status};
use outflank_trainer::{
    ConfigBuilder, Device, Plan, TrainOptions,
    config::{Budget, SHIPPED},
};

use super::folder::{self, Naming};
use crate::{
    Error, model,
    runs::{AgainstBuiltin, Standing},
};

/// What to train. The same again resumes, and a larger budget extends.
#[derive(Clone, Debug, Default)]
pub struct Training {
    /// A TOML file, a shipped config's name, or a run's folder, to go on by its own settings.
    pub config: PathBuf,
    /// The run's folder, or that of the runs of several seeds. By default it is in `runs/`, and is
    /// named after the config, the settings, the model to start from and the seed.
    pub run: Option<PathBuf>,
    /// A run is trained for each in turn. Without any, the config's own seed stands.
    pub seeds: Vec<u64>,
    /// In place of the config's.
    pub budget: Option<Budget>,
    /// In place of the config's.
    pub threads: Option<usize>,
    /// Further changes to the config, each as `KEY=VALUE`.
    pub settings: Vec<String>,
    /// The MODEL that a new run starts from, instead of random weights.
    pub init: Option<String>,
    /// Where a ResNet plays and learns.
    pub device: Device,
    /// Has the games played by the workers of a NATS server.
    pub cluster: Option<ClusterOptions>,
    /// The run is saved and training ends as soon as this is raised.
    pub stop: Stop,
}

/// One run of a [`Training`].
#[derive(Clone, Debug)]
pub struct Task {
    /// Where it is stored.
    pub folder: PathBuf,
    /// The folder of its usual name, if the run of another config has that.
    pub taken: Option<PathBuf>,
    /// Its config, what it needs, and how far it has got.
    pub plan: Plan,
}

/// What happens to a [`Task`].
#[derive(Debug)]
pub enum Event<'a> {
    /// Something is amiss, and training goes on.
    Warning(&'a str),
    /// News of the run.
    Run(outflank_trainer::Event<'a>),
    /// News of the NATS server or the workers.
    Cluster(&'a ClusterEvent),
    /// It has spent its budget, or has been stopped and saved.
    Ended(&'a Trained),
}

/// What a run has come to.
#[derive(Clone, Debug)]
pub struct Trained {
    /// Where it is stored.
    pub folder: PathBuf,
    /// Its totals and checkpoints. It has not `finished` if it was stopped.
    pub status: Status,
    /// How good its best checkpoint is, and whether it is still gaining.
    pub standing: Standing,
    /// How that checkpoint fares against the built-in model, if the run has finished.
    pub against_builtin: Option<AgainstBuiltin>,
}

/// What all the runs have in common, read once.
struct Inputs {
    builder: ConfigBuilder,
    /// The folder that was given, in place of a config or beside it.
    folder: Option<PathBuf>,
    initial: Option<(Network, Parent)>,
    warnings: Vec<String>,
}

impl Training {
    /// With this config as it is.
    pub fn new(config: impl Into<PathBuf>) -> Self {
        Self { config: config.into(), ..Self::default() }
    }

    /// The runs that [`Self::train`] would train, if it could. Nothing is written.
    pub fn plan(&self) -> Result<Vec<Task>, Error> {
        let inputs = self.inputs()?;
        self.seeds()?.into_iter().map(|seed| self.task(&inputs, seed)).collect()
    }

    /// Trains each run in turn, and returns them up to the one that was stopped, if any was.
    pub fn train(&self, observer: impl FnMut(&Task, Event) + Send) -> Result<Vec<Trained>, Error> {
        let (mut inputs, seeds) = (self.inputs()?, self.seeds()?);
        // A mistake in the last run must not come to light hours later.
        seeds.iter().skip(1).try_for_each(|&seed| self.task(&inputs, seed).map(drop))?;
        let (observer, mut runs) = (Mutex::new(observer), Vec::<Trained>::new());
        for seed in seeds {
            let task = self.task(&inputs, seed)?;
            let tell = |event: Event| {
                observer.lock().unwrap_or_else(PoisonError::into_inner)(&task, event);
            };
            inputs.warnings.drain(..).for_each(|warning| tell(Event::Warning(&warning)));
            let tell_of_cluster = |event: &ClusterEvent| tell(Event::Cluster(event));
            let cluster = self.cluster.as_ref().map(|it| Coordinator::new(it, &tell_of_cluster));
            let options = self.options(&inputs, cluster.as_ref());
            let status =
                outflank_trainer::train(&task.plan.config, &task.folder, options, |event| {
                    tell(Event::Run(event));
                })?;
            let trained = self.trained(&task, status);
            tell(Event::Ended(&trained));
            runs.push(trained);
            if runs.iter().any(|run| !run.status.finished) {
                break;
            }
        }
        Ok(runs)
    }

    fn trained(&self, Task { folder, plan, .. }: &Task, status: Status) -> Trained {
        let standing = Standing::of(folder, &status, &plan.config);
        let play = || AgainstBuiltin::play(folder, plan.config.thread_count(), &self.stop);
        let against_builtin = status.finished.then(play).flatten();
        Trained { folder: folder.clone(), status, standing, against_builtin }
    }

    fn inputs(&self) -> Result<Inputs, Error> {
        self.cluster.iter().try_for_each(|cluster| cluster.server.check())?;
        let is_shipped = SHIPPED.iter().any(|(name, _)| self.config.as_os_str() == *name);
        let (mut builder, folder) = if self.config.is_dir() && !is_shipped {
            let run = Run::open(&self.config)?;
            run.check_identity()?;
            match &self.run {
                Some(other) if !same_file::is_same_file(other, &self.config).unwrap_or(false) => {
                    (ConfigBuilder::of_run(&run)?, self.run.clone())
                }
                _ => (ConfigBuilder::default(), Some(self.config.clone())),
            }
        } else {
            (ConfigBuilder::load(&self.config)?, self.run.clone())
        };
        let threads = self.threads.map(|threads| format!("threads={threads}"));
        let budget = self.budget.map(|budget| match budget {
            Budget::Games(games) => format!("budget.games={games}"),
            Budget::Minutes(minutes) => format!("budget.minutes={minutes:?}"),
        });
        for setting in self.settings.iter().chain(&threads).chain(&budget) {
            builder = builder.set(setting)?;
        }
        let (mut initial, mut warnings) = (None, Vec::new());
        if let Some(name) = self.init.as_deref().map(model::full_name) {
            let network = model::load(name, &mut |warning| warnings.push(warning))?;
            let parent = Parent::new(&network, Some(name), model::run_of(name).as_ref());
            (initial, builder) = (Some((network, parent)), builder.with_init());
        }
        Ok(Inputs { builder, folder, initial, warnings })
    }

    fn seeds(&self) -> Result<Vec<Option<u64>>, Error> {
        let mut earlier = HashSet::new();
        match self.seeds.iter().find(|&seed| !earlier.insert(seed)) {
            Some(seed) => Err(Error::input(format!("the list of seeds has {seed} twice"))),
            None if self.seeds.is_empty() => Ok(vec![None]),
            None => Ok(self.seeds.iter().copied().map(Some).collect()),
        }
    }

    fn task(&self, inputs: &Inputs, seed: Option<u64>) -> Result<Task, Error> {
        let seeded = seed.map(|seed| format!("seed={seed}"));
        let builder = seeded.iter().try_fold(inputs.builder.clone(), |it, seed| it.set(seed))?;
        let (folder, taken) = match &inputs.folder {
            Some(folder) => (folder::within(folder, seed, self.seeds.len() > 1)?, None),
            None => {
                let (config, settings, init) =
                    (&*self.config, &*self.settings, self.init.as_deref());
                Naming { config, settings, init, seed }.folder(&builder)
            }
        };
        let config = match folder::started_run(&folder) {
            Some(run) => run.check_identity().map(|()| builder.resume(&run))??,
            None => builder.build()?,
        };
        let cluster = self.cluster.as_ref().map(|options| Coordinator::new(options, &|_| {}));
        let options = self.options(inputs, cluster.as_ref());
        let plan = outflank_trainer::plan(&config, &folder, &options)?;
        Ok(Task { folder, taken, plan })
    }

    fn options<'a>(&self, inputs: &Inputs, cluster: Option<&'a Coordinator>) -> TrainOptions<'a> {
        let (initial, parent) = inputs.initial.clone().unzip();
        TrainOptions {
            initial,
            parent,
            source: inputs.builder.source().clone(),
            stop: self.stop.clone(),
            device: self.device.clone(),
            remote: cluster.map(|cluster| cluster as _),
        }
    }
}
