use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use outflank_store::Status;
use outflank_trainer::{
    Config, ConfigBuilder, Device, Event, Plan, TrainOptions, cluster::ClusterOptions, plan, train,
};

use crate::{
    failure::Failure,
    model, nats,
    output::{clock, count, note, say},
    progress::Display,
    signals::patient_stop,
};

/// Train a network. The same command again resumes, and a larger budget extends
#[derive(clap::Args)]
pub struct Args {
    /// A TOML file, or a built-in config: smoke, quick, standard, long, overnight, resnet,
    /// alphazero or cluster
    config: PathBuf,
    /// The run's folder [default: runs/<config name>, with any --seed and --set added]
    #[arg(long, value_name = "DIR")]
    run: Option<PathBuf>,
    /// Seed of everything that is random
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Threads to use, which does not change the result [default: one a core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    /// End after this many games; such a run repeats exactly
    #[arg(long, value_name = "N", conflicts_with = "minutes")]
    games: Option<u64>,
    /// End after this much running time, over all resumes
    #[arg(long, value_name = "M")]
    minutes: Option<f64>,
    /// Change a key of the config, such as selfplay.simulations=64
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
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

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let config = self.config()?;
        let (folder, mut options) = (self.folder(), TrainOptions::default());
        options.initial = self.init.as_deref().map(model::load).transpose()?;
        (options.device, options.cluster) = (self.device.clone(), self.cluster()?);
        if self.dry_run {
            return print_plan(&config, &folder, &plan(&config, &folder, &options)?);
        }

        options.stop = patient_stop()?;
        let mut display = Display::new();
        let status = train(&config, &folder, options, |event| {
            if let Event::Started { status: Status { finished: false, .. }, .. } = event {
                let (threads, device) = (config.thread_count(), &self.device);
                let gpu = if device.is_cpu() { String::new() } else { format!(" and {device}") };
                note!("Training in {} on {threads} threads{gpu}", folder.display());
            }
            display.show(event);
        });
        drop(display);
        match status? {
            status if status.finished => print_next_steps(&folder, &status),
            status => {
                note!("Saved at {} games. The same command resumes.", count(status.games));
                Err(Failure::Interrupted)
            }
        }
    }

    fn config(&self) -> Result<Config, Failure> {
        let flags = [
            self.seed.map(|seed| format!("seed={seed}")),
            self.threads.map(|threads| format!("threads={threads}")),
            self.games.map(|games| format!("budget.games={games}")),
            self.minutes.map(|minutes| format!("budget.minutes={minutes:?}")),
        ];
        let mut settings = self.set.iter().chain(flags.iter().flatten());
        let builder = ConfigBuilder::load(&self.config)?;
        Ok(settings.try_fold(builder, |builder, setting| builder.set(setting))?.build())
    }

    fn cluster(&self) -> Result<Option<ClusterOptions>, Failure> {
        let Some(url) = &self.nats else { return Ok(None) };
        let mut options = ClusterOptions::new(self.access.server(url)?);
        if let Some(seconds) = self.worker_timeout {
            options.worker_timeout = Duration::from_secs(seconds);
        }
        Ok(Some(options))
    }

    fn folder(&self) -> PathBuf {
        self.run.clone().unwrap_or_else(|| {
            let mut name = self.config.file_stem().unwrap_or_default().to_owned();
            name.push(self.seed.map_or(String::new(), |seed| format!("-seed{seed}")));
            for setting in &self.set {
                let plain = |c: &char| c.is_ascii_alphanumeric() || "._=+-".contains(*c);
                name.push(format!("-{}", setting.chars().filter(plain).collect::<String>()));
            }
            Path::new("runs").join(name)
        })
    }
}

/// All but the config is in comments, so that the output can be saved as a config.
fn print_plan(config: &Config, folder: &Path, plan: &Plan) -> Result<(), Failure> {
    say!("{}", config.to_toml())?;
    match &plan.status {
        Some(status) => say!("# Resumes {folder:?} at {} games", count(status.games))?,
        None => say!("# Starts a new run in {folder:?}")?,
    }
    for change in &plan.changes {
        say!("# Changes {change}")?;
    }
    say!("# Memory: up to {}", plan.needs.memory)?;
    say!("# Disk: up to {}", plan.needs.disk)
}

fn print_next_steps(folder: &Path, status: &Status) -> Result<(), Failure> {
    let (games, time) = (count(status.games), clock(status.seconds));
    say!("Trained on {games} games in {time}. The best is checkpoint {}.\n", status.best)?;
    // The way that the program was started is the one that is known to work.
    let started_as = std::env::args_os().next().unwrap_or_default();
    let program = shell_words::quote(started_as.to_str().unwrap_or("outflank"));
    // A bare name could be taken for a baseline.
    let is_bare = folder.parent() == Some(Path::new(""));
    let folder = if is_bare { Path::new(".").join(folder) } else { folder.to_owned() };
    let folder = folder.to_string_lossy();
    let run = shell_words::quote(&folder);
    say!("Evaluate it: {program} eval {run}")?;
    say!("Play it:     {program} play {run} --level 3")?;
    say!("Export it:   {program} export {run} --out model.safetensors")
}
