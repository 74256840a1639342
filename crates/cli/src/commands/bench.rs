use std::{path::PathBuf, time::Duration};

use outflank_app::Error;
use outflank_rules::kernel::Simd;
use outflank_trainer::{ConfigBuilder, Device, Scaling, bench, cpu_name};
use serde_json::json;

use crate::{
    output::{count, note, print_json, say},
    table::{Table, cells},
};

/// Measure how fast this machine plays, evaluates and learns, and what more cores would give
#[derive(clap::Args)]
pub struct Args {
    /// A TOML file, or a built-in config
    #[arg(long, default_value = "quick")]
    config: PathBuf,
    /// Change a key of the config, such as selfplay.simulations=64
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Threads to use [default: one a core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    /// Where a ResNet runs: cpu, cuda[:N] or wgpu[:N]
    #[arg(long, value_name = "D", default_value = "cpu")]
    device: Device,
    /// About how long to measure. A large ResNet takes longer, since whole jobs are played
    #[arg(long, value_name = "S", default_value_t = 10, value_parser = clap::value_parser!(u64).range(1..=3600))]
    seconds: u64,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<(), Error> {
        let threads = self.threads.map(|threads| format!("threads={threads}"));
        let (builder, mut settings) =
            (ConfigBuilder::load(&self.config)?, self.set.iter().chain(&threads));
        let config =
            settings.try_fold(builder, |builder, setting| builder.set(setting))?.build()?;
        let (cpu, simd, threads) = (cpu_name(), Simd::active(), config.thread_count());
        let gpu =
            if self.device.is_cpu() { String::new() } else { format!(", and {}", self.device) };
        note!("Measuring for about {} s on {cpu}, {simd}, {threads} threads{gpu}", self.seconds);
        let speeds = bench(&config, &self.device, Duration::from_secs(self.seconds))?;
        if self.json {
            let mut document = json!(speeds);
            document["cpu"] = json!(cpu);
            document["device"] = json!(self.device.to_string());
            document["simd"] = json!(simd.name());
            document["threads"] = json!(threads);
            return print_json(&document);
        }
        let mut table = Table::new([">", ""]);
        for (rate, what) in [
            (speeds.selfplay_sims_per_s, "self-play simulations"),
            (speeds.selfplay_games_per_s, "self-play games"),
            (speeds.evals_per_s, "evaluations"),
            (speeds.train_samples_per_s, "samples learnt"),
            (speeds.run_games_per_s, "games of a run, with learning and rating"),
        ] {
            table.row(cells![format!("{}/s", count(rate as u64)), what]);
        }
        table.print()?;
        speeds.scaling.map_or(Ok(()), |scaling| print_scaling(&scaling, config.generation.games))
    }
}

fn print_scaling(scaling: &Scaling, generation_games: u64) -> Result<(), Error> {
    let mut parts = Table::new(["Part", ">Work", ">Critical path"]);
    let percent = |share: f64| format!("{:.1}%", 100.0 * share);
    for (part, &share) in &scaling.work {
        parts.row(cells![part, percent(share), percent(scaling.critical_path[part])]);
    }
    let mut cores = Table::new([">Simulated cores", ">Speed-up"]);
    for (count, speedup) in &scaling.simulated_speedups {
        cores.row(cells![count, format!("{speedup:.1}")]);
    }
    cores.row(cells!["any number", format!("{:.1}", scaling.speedup_limit)]);
    for table in [parts, cores] {
        say!("")?;
        table.print()?;
    }
    if scaling.traced_generation_games < generation_games {
        let games = count(scaling.traced_generation_games);
        note!("Only generations of {games} games had time, so these are low: give more --seconds");
    }
    Ok(())
}
