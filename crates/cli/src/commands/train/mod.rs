mod anchor;
mod folder;
mod messages;

use std::{collections::HashSet, path::PathBuf, time::Duration};

use outflank_app::Error;
use outflank_arena::Stop;
use outflank_store::{Parent, Run};
use outflank_trainer::{
    Config, ConfigBuilder, Device, TrainOptions, cluster::ClusterOptions, config::SHIPPED, plan,
    train,
};

use self::folder::Naming;
use crate::{
    host, model, nats,
    output::{count, note},
    progress::Display,
    settings::Settings,
    signals::patient_stop,
    standing,
};

/// Train a network. The same command again resumes, and a larger budget extends
#[derive(clap::Args)]
pub struct Args {
    /// A TOML file; a built-in config: smoke, quick, standard, long, overnight, resnet, alphazero,
    /// cluster or builtin; or a run's folder, to go on by its own settings
    #[arg(value_name = "CONFIG|RUN")]
    config: PathBuf,
    /// The run's folder, or that of the runs of several seeds [default: runs/<config name>, with
    /// any --seed, --set and --init added]
    #[arg(long, value_name = "DIR")]
    run: Option<PathBuf>,
    /// Seed of everything that is random. With a list such as 1,2,3, a run for each in turn
    #[arg(long, value_name = "N", value_delimiter = ',')]
    seed: Vec<u64>,
    /// End after this many games; such a run repeats exactly
    #[arg(long, value_name = "N", conflicts_with = "minutes")]
    games: Option<u64>,
    /// End after this much running time, over all resumes
    #[arg(long, value_name = "M")]
    minutes: Option<f64>,
    #[command(flatten)]
    settings: Settings,
    /// Start from this model instead of random weights
    #[arg(long, value_name = "MODEL")]
    init: Option<String>,
    /// Where a ResNet plays and learns: cpu, cuda[:N] or wgpu[:N]
    #[arg(long, value_name = "D", default_value = "cpu")]
    device: Device,
    /// Print the resolved config and the memory and disk that it needs, and do not train
    #[arg(long)]
    dry_run: bool,
    /// Have the games played by `outflank worker`s, through this NATS server
    #[arg(long, value_name = "URL", help_heading = nats::HEADING)]
    nats: Option<String>,
    #[command(flatten)]
    access: nats::Access,
    /// Give a job to another worker when its own has been silent for this long [default: 10]
    #[arg(long, value_name = "SECONDS", requires = "nats", help_heading = nats::HEADING,
        value_parser = clap::value_parser!(u64).range(1..=3600))]
    worker_timeout: Option<u64>,
}

/// A run to train.
struct Task {
    config: Config,
    folder: PathBuf,
    options: TrainOptions,
}

impl Args {
    pub fn run(self) -> Result<(), Error> {
        let tasks = self.tasks()?;
        // A mistake in the last run of a series must not come to light hours later.
        let plans = tasks.iter().map(|task| plan(&task.config, &task.folder, &task.options));
        let plans = plans.collect::<Result<Vec<_>, _>>()?;
        if self.dry_run {
            return messages::plans(
                tasks.iter().map(|task| &*task.folder).zip(&plans),
                &tasks[0].config,
            );
        }
        let (stop, is_series) = (patient_stop()?, tasks.len() > 1);
        let folders: Vec<_> = tasks.iter().map(|task| task.folder.clone()).collect();
        tasks.into_iter().try_for_each(|task| task.train(&stop, is_series))?;
        messages::next_steps(&folders)
    }

    /// One for each seed.
    fn tasks(&self) -> Result<Vec<Task>, Error> {
        let is_shipped = SHIPPED.iter().any(|(name, _)| self.config.as_os_str() == *name);
        let source = (self.config.is_dir() && !is_shipped).then(|| Run::open(&self.config));
        let source = source.transpose()?;
        let builder = match &source {
            Some(run) => run.check_identity().map(|()| ConfigBuilder::of_run(run))??,
            None => ConfigBuilder::load(&self.config)?,
        };
        let mut options = TrainOptions::default();
        if let Some(name) = self.init.as_deref().map(model::full_name) {
            let network = options.initial.insert(model::load(name)?);
            options.parent = Some(Parent::new(network, Some(name), model::run_of(name).as_ref()));
        }
        (options.device, options.cluster) = (self.device.clone(), self.cluster()?);
        options.shipped_config = builder.shipped_config();

        let task = |seed: Option<u64>| {
            let folder = self.folder(seed, source.as_ref(), &options)?;
            let builder = match Run::open(&folder) {
                Ok(run) => builder.clone().as_begun(&run)?,
                Err(_) => builder.clone(),
            };
            let flags = [
                seed.map(|seed| format!("seed={seed}")),
                self.games.map(|games| format!("budget.games={games}")),
                self.minutes.map(|minutes| format!("budget.minutes={minutes:?}")),
            ];
            let config = self.settings.apply(builder, &flags)?;
            Ok(Task { config, folder, options: options.clone() })
        };
        self.seeds()?.into_iter().map(task).collect()
    }

    /// Without the flag, the config's own seed stands.
    fn seeds(&self) -> Result<Vec<Option<u64>>, Error> {
        let mut earlier = HashSet::new();
        match self.seed.iter().find(|&seed| !earlier.insert(seed)) {
            Some(seed) => Err(Error::input(format!("--seed lists {seed} twice"))),
            None if self.seed.is_empty() => Ok(vec![None]),
            None => Ok(self.seed.iter().copied().map(Some).collect()),
        }
    }

    fn folder(
        &self,
        seed: Option<u64>,
        source: Option<&Run>,
        options: &TrainOptions,
    ) -> Result<PathBuf, Error> {
        let is_series = self.seed.len() > 1;
        let given = self.run.as_deref().or(source.map(Run::folder));
        Ok(match (given, seed.filter(|_| is_series)) {
            (Some(folder), Some(_)) if Run::open(folder).is_ok() => {
                let problem =
                    "it is one run: for several seeds, give --run a folder to hold theirs";
                return Err(Error::input(format!("{}: {problem}", folder.display())));
            }
            (Some(folder), Some(seed)) => folder.join(format!("seed{seed}")),
            (Some(folder), None) => folder.to_owned(),
            (None, _) => {
                let init = self.init.as_deref().zip(options.initial.as_ref());
                let (config, settings) = (&*self.config, &*self.settings.set);
                Naming { config, settings, init, seed, is_series }.folder()
            }
        })
    }

    fn cluster(&self) -> Result<Option<ClusterOptions>, Error> {
        let Some(url) = &self.nats else { return Ok(None) };
        let mut options = ClusterOptions::new(self.access.server(url)?);
        if let Some(seconds) = self.worker_timeout {
            options.worker_timeout = Duration::from_secs(seconds);
        }
        Ok(Some(options))
    }
}

impl Task {
    fn train(mut self, stop: &Stop, is_series: bool) -> Result<(), Error> {
        if stop.is_raised() {
            return Err(Error::Interrupted);
        }
        self.options.stop = stop.clone();
        let (device, mut display) = (self.options.device.clone(), Display::new(&self.config));
        let host = host::current();
        let status = train(&self.config, &self.folder, self.options, |event| {
            // Events come on one of the run's own threads, which has no host yet.
            host.clone().into_iter().for_each(host::install);
            messages::opening(&event, &self.folder, &self.config, &device);
            host.iter().for_each(|host| host.observe(&self.folder, &event));
            display.show(event);
        });
        drop(display);
        match status? {
            status if status.finished => {
                messages::summary(is_series.then_some(&self.folder), &status)?;
                let run = Run::open(&self.folder)?;
                standing::print(&run, &status, &self.config)?;
                anchor::print(&run, &status, self.config.thread_count(), stop)
            }
            status => {
                note!("Saved at {} games. The same command resumes.", count(status.games));
                Err(Error::Interrupted)
            }
        }
    }
}
