//! A run's metrics, thinned to what a chart can show, and read again only when they change.

use std::{
    collections::BTreeMap,
    time::{Instant, SystemTime},
};

use outflank_store::{Metric, Run, TrainingMetric};
use serde::Serialize;

/// A run of up to this many lines is shown line by line.
const POINTS: usize = 512;
/// A point stands for at most this share of the lines before it, so that the steep start of a long
/// run keeps its shape.
const DETAIL: usize = 16;
/// After reading a file, wait this many times as long as that took. However long the run, watching
/// it then takes a twentieth of a core from its trainer.
const REST: u32 = 19;

/// What the metrics said when they were last read.
#[derive(Debug, Default)]
pub(crate) struct MetricsHistory {
    pub(crate) points: Vec<TrainingPoint>,
    /// By checkpoint, its score against each baseline.
    pub(crate) baselines: BTreeMap<u32, BTreeMap<String, f64>>,
    /// Why the file could not be read. The rest is then from the last time that it could.
    pub(crate) problem: Option<String>,
    /// The file's length and time of change.
    stamp: Option<(u64, SystemTime)>,
    rests_until: Option<Instant>,
}

/// Some lines of training: the totals of the last, and the means of all.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct TrainingPoint {
    pub(crate) games: u64,
    pub(crate) seconds: f64,
    margin_error: f32,
    policy_loss: f32,
    wdl_loss: f32,
    variety: f32,
    rate_share: f32,
    window_games: u64,
    games_per_s: Option<f32>,
    simulations_per_s: Option<f32>,
}

impl MetricsHistory {
    pub(crate) fn refresh(&mut self, run: &Run) {
        let started = Instant::now();
        let file = run.folder().join("metrics.jsonl").metadata().ok();
        let stamp = file.and_then(|file| Some((file.len(), file.modified().ok()?)));
        let is_current = stamp == self.stamp && self.problem.is_none();
        if is_current || self.rests_until.is_some_and(|until| started < until) {
            return;
        }
        self.stamp = stamp;
        self.problem = run.metrics().map(|lines| self.take(lines)).err().map(|e| e.to_string());
        self.rests_until = Some(Instant::now() + started.elapsed() * REST);
    }

    /// When the trainer last wrote a line.
    pub(crate) fn written(&self) -> Option<SystemTime> {
        self.stamp.map(|(_, time)| time)
    }

    fn take(&mut self, lines: Vec<Metric>) {
        let mut training = Vec::new();
        self.baselines.clear();
        for line in lines {
            if let Metric::Training(line) = line {
                training.push(line);
            } else if let Metric::Rating(line) = line {
                self.baselines.insert(line.checkpoint, line.baselines);
            }
        }
        self.points = thin(&training);
    }
}

fn thin(lines: &[TrainingMetric]) -> Vec<TrainingPoint> {
    let mut points = Vec::new();
    let (mut rest, mut before) = (lines, None);
    for size in group_sizes(lines.len()) {
        let group;
        (group, rest) = rest.split_at(size);
        points.push(TrainingPoint::new(before, group));
        before = group.last();
    }
    points
}

/// The widest is a power of two, so that old points stay where they are while a run grows.
fn group_sizes(lines: usize) -> impl Iterator<Item = usize> {
    let widest = lines.div_ceil(POINTS).next_power_of_two();
    let mut taken = 0;
    std::iter::from_fn(move || {
        let size = widest.min(1 + taken / DETAIL).min(lines - taken);
        taken += size;
        (size > 0).then_some(size)
    })
}

impl TrainingPoint {
    /// Each figure that it has, by its key.
    pub(crate) fn figures(&self) -> impl Iterator<Item = (&'static str, f64)> {
        let figures = [
            ("margin_error", Some(self.margin_error)),
            ("policy_loss", Some(self.policy_loss)),
            ("wdl_loss", Some(self.wdl_loss)),
            ("variety", Some(self.variety)),
            ("rate_share", Some(self.rate_share)),
            ("window_games", Some(self.window_games as f32)),
            ("games_per_s", self.games_per_s),
            ("simulations_per_s", self.simulations_per_s),
        ];
        figures.into_iter().filter_map(|(key, value)| Some((key, value?.into())))
    }

    fn new(before: Option<&TrainingMetric>, group: &[TrainingMetric]) -> Self {
        let last = &group[group.len() - 1];
        let mean = |of: fn(&TrainingMetric) -> f64| {
            (group.iter().map(of).sum::<f64>() / group.len() as f64) as f32
        };
        let growth = |of: fn(&TrainingMetric) -> f64| of(last) - before.map_or(0.0, of);
        let seconds = growth(|line| line.seconds);
        let speed = |of| (seconds > 0.0).then(|| (growth(of) / seconds) as f32);
        Self {
            games: last.games,
            seconds: last.seconds,
            margin_error: mean(|line| line.margin_error),
            policy_loss: mean(|line| line.policy_loss),
            wdl_loss: mean(|line| line.wdl_loss),
            variety: mean(|line| line.variety),
            rate_share: mean(|line| line.rate_share),
            window_games: last.window_games,
            games_per_s: speed(|line| line.games as f64),
            simulations_per_s: speed(|line| line.simulations as f64),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn groups_hold_every_line_once_and_are_few() {
        for lines in [0, 1, POINTS, POINTS + 1, 20_000, 3_000_000] {
            let sizes: Vec<_> = group_sizes(lines).collect();
            assert_eq!(sizes.iter().sum::<usize>(), lines);
            assert!(sizes.len() <= 700 && sizes.len() >= lines.min(POINTS / 2), "{lines}");
        }
        assert!(group_sizes(POINTS).all(|size| size == 1));
        assert!(group_sizes(3_000_000).take(DETAIL).all(|size| size == 1));
    }

    #[test]
    fn a_new_line_moves_only_the_last_point() {
        let before: Vec<_> = group_sizes(20_000).collect();
        let settled = before.len() - 1;
        assert!(group_sizes(20_001).take(settled).eq(before[..settled].iter().copied()));
    }
}
