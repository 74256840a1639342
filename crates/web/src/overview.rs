//! All that the charts show of a run.

use std::{
    collections::BTreeMap,
    ops::Range,
    time::{SystemTime, UNIX_EPOCH},
};

use outflank_app::runs::{Curves, Reading, Recipe};
use outflank_stats::{Accuracy, Elo, Figure};
use outflank_store::{Doubling, History, Run, RunId, Trend};
use serde::Serialize;

use crate::curves::{MetricsHistory, TrainingPoint};

#[derive(Debug, Serialize)]
pub(crate) struct Overview {
    pub(crate) name: String,
    id: Option<RunId>,
    key: String,
    games: u64,
    seconds: f64,
    finished: bool,
    /// Whether a trainer has it, if its file system can tell.
    running: Option<bool>,
    /// When it last wrote a line of metrics, in seconds since 1970.
    written_at: Option<u64>,
    best: u32,
    trend: Trend,
    pub(crate) stored_games: Range<u64>,
    /// Each value as TOML, by its dotted key.
    config: BTreeMap<String, String>,
    history: History,
    checkpoints: Vec<Checkpoint>,
    training: Vec<TrainingPoint>,
    /// The files that could not be read. The rest is shown without them.
    pub(crate) problems: Vec<String>,
    /// How it was trained, if it has finished and so can be one of a group.
    #[serde(skip)]
    pub(crate) recipe: Option<Recipe>,
}

#[derive(Debug, Serialize)]
struct Checkpoint {
    number: u32,
    games: u64,
    seconds: f64,
    elo: Option<f64>,
    elo_low: Option<f64>,
    elo_high: Option<f64>,
    gain: Option<f64>,
    gain_low: Option<f64>,
    gain_high: Option<f64>,
    doubling: Option<Doubling>,
    over_latest: Option<Elo>,
    #[serde(flatten)]
    accuracy: Option<Accuracy>,
    baselines: BTreeMap<String, f64>,
    kept: bool,
    crc32: u32,
}

impl Overview {
    pub(crate) fn read(name: &str, key: String, run: &Run, history: &MetricsHistory) -> Self {
        let mut problems = Vec::from_iter(history.problem.clone());
        // Asked first, since a trainer writes that it has finished before it lets go.
        let running = run.is_in_use();
        let status = or_noted(run.status(), &mut problems);
        let manifest = or_noted(run.manifest(), &mut problems);
        let first_stored = or_noted(run.first_stored_game(), &mut problems);
        let table = manifest.config.parse().map_err(|error: toml::de::Error| {
            format!(
                "{}: its config is not TOML: {}",
                run.manifest_path().display(),
                error.message()
            )
        });
        let config = flatten("", &or_noted(table, &mut problems)).into_iter().collect();

        // The status is written far less often than the metrics.
        let newer = history.points.last().filter(|point| point.games > status.games);
        let games = newer.map_or(status.games, |point| point.games);
        let stored_end = games.max(status.saved.games.end);
        let leads = status.checkpoints.iter().zip(status.leads_over_latest());
        let checkpoints = leads.map(|(checkpoint, over_latest)| Checkpoint {
            number: checkpoint.number,
            games: checkpoint.games,
            seconds: checkpoint.seconds,
            elo: checkpoint.rating.map(|rating| rating.elo),
            elo_low: checkpoint.rating.map(|rating| rating.low),
            elo_high: checkpoint.rating.map(|rating| rating.high),
            gain: checkpoint.gain.map(|gain| gain.elo),
            gain_low: checkpoint.gain.map(|gain| gain.low),
            gain_high: checkpoint.gain.map(|gain| gain.high),
            doubling: status.doubling(checkpoint),
            over_latest,
            accuracy: checkpoint.accuracy,
            baselines: history.baselines.get(&checkpoint.number).cloned().unwrap_or_default(),
            kept: checkpoint.kept,
            crc32: checkpoint.crc32,
        });
        // A report is passed on to others, so it tells nothing of this machine's folders.
        let folder = run.folder().display().to_string();
        if run.folder().is_absolute() {
            problems.iter_mut().for_each(|problem| *problem = problem.replace(&folder, name));
        }
        Self {
            name: name.to_owned(),
            id: manifest.run_id,
            key,
            games,
            seconds: newer.map_or(status.seconds, |point| point.seconds),
            finished: status.finished && newer.is_none(),
            running,
            written_at: history.written().map(since_1970),
            best: status.best,
            trend: status.trend(),
            stored_games: first_stored.unwrap_or(stored_end).min(stored_end)..stored_end,
            config,
            history: manifest.history(),
            checkpoints: checkpoints.collect(),
            training: history.points.clone(),
            recipe: Recipe::if_finished(run).ok().flatten().filter(|_| problems.is_empty()),
            problems,
        }
    }

    /// Those that are on a scale which all runs share.
    pub(crate) fn curves(&self) -> Curves {
        let mut curves = Curves::new();
        let mut add = |name: &str, games: u64, seconds, value| {
            let reading = Reading { games: games as f64, seconds, value };
            curves.entry(name.to_owned()).or_default().push(reading);
        };
        for point in &self.training {
            point.figures().for_each(|(name, value)| add(name, point.games, point.seconds, value));
        }
        for at in &self.checkpoints {
            let mut add = |name: &str, value| add(name, at.games, at.seconds, value);
            if let Some(accuracy) = at.accuracy {
                Figure::ALL.iter().for_each(|figure| add(figure.key(), figure.of(accuracy).value));
            }
            at.doubling.iter().for_each(|doubling| add("doubling", doubling.gain.elo));
            at.baselines.iter().for_each(|(name, &score)| add(&format!("baselines/{name}"), score));
        }
        curves
    }
}

/// The time, in seconds since 1970.
pub(crate) fn now() -> u64 {
    since_1970(SystemTime::now())
}

fn since_1970(time: SystemTime) -> u64 {
    time.duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs())
}

fn or_noted<T: Default>(result: Result<T, impl ToString>, problems: &mut Vec<String>) -> T {
    result.map_err(|error| problems.push(error.to_string())).unwrap_or_default()
}

fn flatten(prefix: &str, table: &toml::Table) -> Vec<(String, String)> {
    let entries = table.iter().flat_map(|(key, value)| match value {
        toml::Value::Table(inner) => flatten(&format!("{prefix}{key}."), inner),
        value => vec![(format!("{prefix}{key}"), value.to_string())],
    });
    entries.collect()
}
