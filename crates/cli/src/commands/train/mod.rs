mod documents;
mod messages;

use std::{path::PathBuf, time::Duration};

use outflank_app::{
    Error,
    train::{Budget, Device, Event, Training},
};
use outflank_cluster::ClusterOptions;

use crate::{
    input::Decoding, nats, progress::Display, screen::StandardError, signals::patient_stop,
};

/// Train a network. The same command again resumes, and a larger budget extends
#[derive(clap::Args)]
pub struct Args {
    /// A TOML file; a built-in config: smoke, quick, standard, long, overnight, resnet, alphazero,
    /// cluster or builtin; or a run's folder, to go on by its own settings
    #[arg(value_name = "CONFIG|RUN")]
    config: PathBuf,
    /// The run's folder, or that of several runs [default: runs/<config name>, with any --set,
    /// --init, --from and --seed or swept keys added]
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
    /// Change a key of the config, such as selfplay.simulations=64
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Train a group of runs for each value, such as replay.lambda=0.5,0.7,0.9; with --seed and
    /// further --sweeps, every combination
    #[arg(long, value_name = "KEY=A,B,C")]
    sweep: Vec<String>,
    /// Threads to use, which does not change the result [default: one a core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    /// Start from this model instead of random weights. One of another size or kind is distilled
    #[arg(long, value_name = "MODEL")]
    init: Option<String>,
    /// Learn first from the games of these files or runs; self-play then fills the budget
    #[arg(long, value_name = "SOURCE", num_args = 1..)]
    from: Vec<PathBuf>,
    #[command(flatten)]
    decoding: Decoding,
    /// Where a ResNet plays and learns: cpu, cuda[:N] or wgpu[:N]
    #[arg(long, value_name = "D", default_value = "cpu")]
    device: Device,
    /// Print the resolved config and the memory and disk that it needs, and do not train
    #[arg(long)]
    dry_run: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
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
    pub fn run(self) -> Result<(), Error> {
        let training = Training {
            cluster: self.cluster()?,
            config: self.config,
            run: self.run,
            seeds: self.seed,
            budget: self.games.map(Budget::Games).or(self.minutes.map(Budget::Minutes)),
            threads: self.threads,
            settings: self.set,
            sweeps: self.sweep,
            init: self.init,
            sources: self.from,
            encoding: self.decoding.encoding,
            device: self.device,
            stop: patient_stop()?,
        };
        if self.dry_run {
            let print = if self.json { documents::plans } else { messages::plans };
            return print(&training.plan()?);
        }
        let (mut display, mut printed) = (Display::new(&StandardError, &training.device), Ok(()));
        let mut ended = Vec::new();
        let outcome = training.train(|task, event| {
            display.show(task, &event);
            let Event::Ended(run) = event else { return };
            ended.push(task.clone());
            if printed.is_ok() && run.status.finished && !self.json {
                printed = messages::result(task, run);
            }
        });
        // The runs that ended before a failure or a signal are still worth having.
        if self.json && !ended.is_empty() {
            printed = documents::results(&ended);
        }
        if outcome?.iter().any(|run| !run.status.finished) {
            return Err(Error::Interrupted);
        }
        printed.and_then(|()| if self.json { Ok(()) } else { messages::next_steps(&ended) })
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
