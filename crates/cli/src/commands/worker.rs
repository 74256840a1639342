use std::time::{Duration, Instant};

use clap::{builder::NonEmptyStringValueParser, value_parser};
use outflank_app::Error;
use outflank_cluster::{WorkerEvent, WorkerOptions, work};
use outflank_trainer::Device;

use crate::{
    nats,
    output::{clock, count, note, plural},
    signals::patient_stop,
};

const LINE_INTERVAL: Duration = Duration::from_secs(60);

/// Play self-play games for every `train --nats` on a NATS server
#[derive(clap::Args)]
pub struct Args {
    /// The server: nats://HOST:PORT or tls://HOST:PORT
    #[arg(long, value_name = "URL", help_heading = nats::HEADING)]
    nats: String,
    #[command(flatten)]
    access: nats::Access,
    /// Threads to play on [default: one a core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(..=1024))]
    threads: Option<u16>,
    /// Where a ResNet plays: cpu, cuda[:N] or wgpu[:N]
    #[arg(long, value_name = "D", default_value = "cpu")]
    device: Device,
    /// What trainers call this worker [default: <host>-<process id>]
    #[arg(long, value_parser = NonEmptyStringValueParser::new())]
    name: Option<String>,
    /// End after this long without a run to play for [default: wait for ever]
    #[arg(long, value_name = "SECONDS", value_parser = value_parser!(u64).range(1..))]
    max_idle: Option<u64>,
}

impl Args {
    pub fn run(self) -> Result<(), Error> {
        let mut options = WorkerOptions::new(self.access.server(&self.nats)?);
        options.name = self.name.unwrap_or(options.name);
        options.threads = self.threads.filter(|&n| n > 0).map_or(options.threads, usize::from);
        options.device = self.device;
        options.max_idle = self.max_idle.map(Duration::from_secs);
        options.stop = patient_stop()?;

        let (start, mut last_line) = (Instant::now(), Instant::now());
        let (mut games, mut sets) = (0, 0);
        let totals = |games, sets| {
            let (time, sets) = (clock(start.elapsed().as_secs_f64()), plural(sets, "set"));
            note!("Played {} games in {time}, with {sets} of weights", count(games));
        };
        let WorkerOptions { name, server, threads, .. } = &options;
        work(&options, |event| match event {
            WorkerEvent::Played(more) => {
                games += more;
                if last_line.elapsed() >= LINE_INTERVAL {
                    last_line = Instant::now();
                    totals(games, sets);
                }
            }
            WorkerEvent::Fetched { .. } => sets += 1,
            WorkerEvent::Connected => {
                let threads = plural(*threads as u32, "thread");
                note!("Worker {name} waits for runs at {server}, with {threads}");
            }
            WorkerEvent::Server(event) => note!("{}", nats::line(&event)),
            WorkerEvent::Joined(run) => note!("Playing for run {run}"),
            WorkerEvent::Left(run) => note!("Run {run} has gone"),
            WorkerEvent::Refused { run, reason } => {
                note!("warning: not playing for run {run}: {reason}");
            }
        })?;
        totals(games, sets);
        if options.stop.is_raised() { Err(Error::Interrupted) } else { Ok(()) }
    }
}
