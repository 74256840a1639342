use std::{
    collections::HashSet,
    path::{Path, PathBuf},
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

use super::{
    folder::{self, Naming},
    sources::{Sources, Told},
    sweep::{Combination, Sweep},
};
use crate::{
    Error,
    game_file::Encoding,
    model,
    runs::{AgainstBuiltin, Standing},
};

/// What to train. The same again resumes, and a larger budget extends.
#[derive(Clone, Debug, Default)]
pub struct Training {
    /// A TOML file, a shipped config's name, or a run's folder, to go on by its own settings.
    pub config: PathBuf,
    /// The run's folder, or that of several runs. By default it is in `runs/`, and is named after
    /// the config, the settings, what it starts from, and the seed or the swept keys.
    pub run: Option<PathBuf>,
    /// A run is trained for each in turn. Without any, the config's own seed stands.
    pub seeds: Vec<u64>,
    /// In place of the config's.
    pub budget: Option<Budget>,
    /// In place of the config's.
    pub threads: Option<usize>,
    /// Further changes to the config, each as `KEY=VALUE`.
    pub settings: Vec<String>,
    /// Keys to vary, each as `KEY=A,B,C`. Every combination of their values is trained with every
    /// seed.
    pub sweeps: Vec<String>,
    /// The MODEL that a new run starts from, instead of random weights. One of another size or
    /// kind is distilled.
    pub init: Option<String>,
    /// Files of games, and runs, whose games a new run learns from first.
    pub sources: Vec<PathBuf>,
    /// The encoding of those files, if it is not to be detected.
    pub encoding: Option<Encoding>,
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
    /// Its place in the order of training, from 1, and the number of runs.
    pub place: (usize, usize),
    /// The sweep that it is part of, if any.
    pub sweep: Option<SweepPart>,
    /// The folder of its usual name, if the run of another config has that.
    pub taken: Option<PathBuf>,
    /// Its config, what it needs, and how far it has got.
    pub plan: Plan,
}

/// Where a [`Task`] belongs in a sweep.
#[derive(Clone, Debug)]
pub struct SweepPart {
    /// The folder of the whole sweep.
    pub folder: PathBuf,
    /// The values that it takes, such as `replay.lambda=0.5`.
    pub group: String,
}

/// What happens to a [`Task`].
#[derive(Debug)]
pub enum Event<'a> {
    /// Something is amiss, and training goes on.
    Warning(&'a str),
    /// One of its sources is being read.
    Reading {
        /// The file or run.
        source: &'a Path,
        /// The games that it has given so far.
        games: u64,
    },
    /// News of the run.
    Run(outflank_trainer::Event<'a>),
    /// News of the NATS server or the workers.
    Cluster(&'a ClusterEvent),
    /// It has spent its budget, or has been stopped and saved.
    Ended(&'a Trained),
    /// Its learning has blown up, and the sweep goes on without it.
    Diverged(&'a outflank_trainer::Error),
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
    sources: Sources,
    swept: Vec<&'static str>,
    combinations: Vec<Combination>,
    seeds: Vec<Option<u64>>,
    warnings: Vec<String>,
}

impl Inputs {
    fn runs(&self) -> usize {
        self.seeds.len() * self.combinations.len()
    }
}

impl Training {
    /// With this config as it is.
    pub fn new(config: impl Into<PathBuf>) -> Self {
        Self { config: config.into(), ..Self::default() }
    }

    /// The runs that [`Self::train`] would train, if it could. Nothing is written.
    pub fn plan(&self) -> Result<Vec<Task>, Error> {
        let inputs = self.inputs()?;
        (0..inputs.runs()).map(|number| self.task(&inputs, number)).collect()
    }

    /// Trains each run in turn, and returns them up to the one that was stopped, if any was. A stop
    /// between two runs is [`Error::Interrupted`].
    pub fn train(&self, observer: impl FnMut(&Task, Event) + Send) -> Result<Vec<Trained>, Error> {
        let mut inputs = self.inputs()?;
        // A mistake in the last run must not come to light hours later.
        (1..inputs.runs()).try_for_each(|number| self.task(&inputs, number).map(drop))?;
        let (observer, mut runs) = (Mutex::new(observer), Vec::<Trained>::new());
        let mut diverged = Vec::new();
        for number in 0..inputs.runs() {
            if number > 0 && self.stop.is_raised() {
                return Err(Error::Interrupted);
            }
            let task = self.task(&inputs, number)?;
            let tell = |event: Event| {
                observer.lock().unwrap_or_else(PoisonError::into_inner)(&task, event);
            };
            inputs.warnings.drain(..).for_each(|warning| tell(Event::Warning(&warning)));
            let tell_of_cluster = |event: &ClusterEvent| tell(Event::Cluster(event));
            let cluster = self.cluster.as_ref().map(|it| Coordinator::new(it, &tell_of_cluster));
            let sources = inputs.sources.telling(&tell);
            let options = self.options(&inputs, cluster.as_ref(), sources.as_ref());
            let status =
                outflank_trainer::train(&task.plan.config, &task.folder, options, |event| {
                    tell(Event::Run(event));
                });
            let trained = match status {
                // A sweep of learning rates is meant to find where they fail.
                Err(error @ outflank_trainer::Error::Diverged { .. }) if task.sweep.is_some() => {
                    tell(Event::Diverged(&error));
                    diverged.push(task.folder.display().to_string());
                    continue;
                }
                status => self.trained(&task, status?),
            };
            tell(Event::Ended(&trained));
            runs.push(trained);
            if runs.iter().any(|run| !run.status.finished) {
                return Ok(runs);
            }
        }
        match diverged.join(", ").as_str() {
            "" => Ok(runs),
            list => {
                Err(Error::other(format!("the sweep has ended, but learning diverged in {list}")))
            }
        }
    }

    fn trained(&self, Task { folder, plan, .. }: &Task, status: Status) -> Trained {
        let standing = Standing::of(folder, &status, &plan.config);
        let play = || AgainstBuiltin::play(folder, plan.config.thread_count(), &self.stop);
        let against_builtin = status.finished.then(play).flatten();
        Trained { folder: folder.clone(), status, standing, against_builtin }
    }

    fn inputs(&self) -> Result<Inputs, Error> {
        self.cluster.iter().try_for_each(|cluster| cluster.server.check())?;
        let seeds = self.seeds()?;
        let sweep = Sweep::parse(&self.sweeps, seeds.len())?;
        let is_shipped = SHIPPED.iter().any(|(name, _)| self.config.as_os_str() == *name);
        let (mut builder, folder) = if self.config.is_dir() && !is_shipped {
            let run = Run::open(&self.config)?;
            run.check_identity()?;
            if run.manifest().is_ok_and(|manifest| manifest.starts.is_empty()) {
                let problem = "it was stopped before it had any settings: repeat its first command";
                return Err(Error::file(&self.config, problem));
            }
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
        let (swept, combinations) = (sweep.keys(), sweep.combinations(&builder)?);
        let sources = Sources::find(&self.sources, self.encoding, &self.stop)?;
        Ok(Inputs { builder, folder, initial, sources, swept, combinations, seeds, warnings })
    }

    fn seeds(&self) -> Result<Vec<Option<u64>>, Error> {
        let mut earlier = HashSet::new();
        match self.seeds.iter().find(|&seed| !earlier.insert(seed)) {
            Some(seed) => Err(Error::input(format!("the list of seeds has {seed} twice"))),
            None if self.seeds.is_empty() => Ok(vec![None]),
            None => Ok(self.seeds.iter().copied().map(Some).collect()),
        }
    }

    /// Every combination gets a seed before any gets the next, so that a sweep which is stopped
    /// early can be compared, and a machine that slows down is fair to timed groups.
    fn task(&self, inputs: &Inputs, number: usize) -> Result<Task, Error> {
        let Inputs { swept, combinations, seeds, .. } = inputs;
        let combination = &combinations[number % combinations.len()];
        let seed = seeds[number / combinations.len()];
        let seeded = seed.map(|seed| format!("seed={seed}"));
        let builder =
            seeded.iter().try_fold(combination.builder.clone(), |it, seed| it.set(seed))?;
        let (given, taken) = match &inputs.folder {
            Some(folder) => (folder.clone(), None),
            None => {
                let (config, settings, init) =
                    (&*self.config, &*self.settings, self.init.as_deref());
                let seed = seed.filter(|_| swept.is_empty());
                Naming { config, settings, init, sources: &self.sources, swept, seed }
                    .folder(&builder)
            }
        };
        let (folder, sweep) = if !swept.is_empty() {
            let folder = folder::in_sweep(&given, &combination.settings, builder.build()?.seed)?;
            (folder, Some(SweepPart { folder: given, group: combination.name() }))
        } else if inputs.folder.is_some() {
            (folder::within(&given, seed, seeds.len() > 1)?, None)
        } else {
            (given, None)
        };
        let started = folder::started_run(&folder);
        inputs.sources.check(&folder, started.is_none())?;
        let config = match started {
            Some(run) => run.check_identity().map(|()| builder.resume(&run))??,
            None => builder.build()?,
        };
        let cluster = self.cluster.as_ref().map(|options| Coordinator::new(options, &|_| {}));
        let sources = inputs.sources.telling(&|_| {});
        let options = self.options(inputs, cluster.as_ref(), sources.as_ref());
        let plan = outflank_trainer::plan(&config, &folder, &options)?;
        Ok(Task { folder, place: (number + 1, inputs.runs()), sweep, taken, plan })
    }

    fn options<'a>(
        &self,
        inputs: &Inputs,
        cluster: Option<&'a Coordinator>,
        sources: Option<&'a Told>,
    ) -> TrainOptions<'a> {
        let (initial, parent) = inputs.initial.clone().unzip();
        TrainOptions {
            initial,
            parent,
            sources: sources.map(|sources| sources as _),
            source: inputs.builder.source().clone(),
            stop: self.stop.clone(),
            device: self.device.clone(),
            remote: cluster.map(|cluster| cluster as _),
        }
    }
}
