//! Learning curves as one long table, with a row for each figure at each point.

use outflank_app::Error;
use outflank_stats::{Elo, Figure};
use outflank_store::{Checkpoint, Metric, Run, Status};
use outflank_trainer::Config;
use serde_json::{Value, json};

use crate::tidy;

const COLUMNS: &str = "run seed checkpoint games simulations seconds metric value low high";

pub fn print(runs: &[Run]) -> Result<(), Error> {
    let mut rows = Vec::new();
    for run in runs {
        let (status, seed) = (run.status()?, Config::of_run(run)?.seed);
        let mut own = Vec::from_iter(status.checkpoints.iter().flat_map(|one| rated(one, &status)));
        own.extend(run.metrics()?.iter().flat_map(logged));
        own.sort_by_key(|row| row["games"].as_u64());
        for row in &mut own {
            (row["run"], row["seed"]) = (json!(run.folder().to_string_lossy()), json!(seed));
        }
        rows.append(&mut own);
    }
    tidy::print(&[COLUMNS], &rows)
}

/// A checkpoint's figures. The status has its ratings as they were last fitted, unlike the metrics.
fn rated(checkpoint: &Checkpoint, status: &Status) -> Vec<Value> {
    let Checkpoint { number, games, simulations, seconds, rating, gain, accuracy, .. } =
        *checkpoint;
    let row = |metric: &str, value, low, high| {
        json!({
            "checkpoint": number, "games": games, "simulations": simulations, "seconds": seconds,
            "metric": metric, "value": value, "low": low, "high": high,
        })
    };
    let figures = Figure::ALL.into_iter().filter_map(|figure| {
        let estimate = figure.of(accuracy?);
        Some(row(figure.key(), estimate.value, estimate.low, estimate.high))
    });
    let doubling = status.doubling(checkpoint).map(|doubling| doubling.gain);
    let leads = [("elo", rating), ("gain", gain), ("doubling", doubling)].into_iter().filter_map(
        |(metric, lead)| lead.map(|Elo { elo, low, high }| row(metric, elo, low, high)),
    );
    figures.chain(leads).collect()
}

/// The figures that only a line of metrics has.
fn logged(line: &Metric) -> Vec<Value> {
    let (checkpoint, (games, simulations, seconds), figures) = match line {
        Metric::Training(line) => {
            let figures = [
                ("margin_error", line.margin_error),
                ("policy_loss", line.policy_loss),
                ("wdl_loss", line.wdl_loss),
                ("variety", line.variety),
                ("rate_share", line.rate_share),
            ];
            let figures = figures.map(|(metric, value)| (metric.to_owned(), value));
            (None, (line.games, line.simulations, line.seconds), Vec::from(figures))
        }
        Metric::Rating(line) => {
            let scores = line.baselines.iter().map(|(name, &it)| (format!("baseline/{name}"), it));
            (Some(line.checkpoint), (line.games, line.simulations, line.seconds), scores.collect())
        }
        _ => return Vec::new(),
    };
    let row = |(metric, value)| {
        json!({
            "checkpoint": checkpoint, "games": games, "simulations": simulations,
            "seconds": seconds, "metric": metric, "value": value,
        })
    };
    figures.into_iter().map(row).collect()
}
