//! Learning curves as one long table, with a row for each figure at each point.

use outflank_stats::{Elo, Figure};
use outflank_store::{Metric, Run};
use outflank_trainer::Config;
use serde::Serialize;

use super::{Curves, Group, GroupCurves, Reading, Recipe, groups};
use crate::Error;

/// One figure at one point of a run.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct CurvePoint {
    /// The run's folder.
    pub run: String,
    /// Its seed.
    pub seed: u64,
    /// The checkpoint that was measured, if the figure is of one.
    pub checkpoint: Option<u32>,
    /// The games learnt from.
    pub games: u64,
    /// Their simulations.
    pub simulations: u64,
    /// The running time.
    pub seconds: f64,
    /// The figure's name.
    pub metric: String,
    /// The figure.
    pub value: f64,
    /// The lower end of its 95% interval, if it has one.
    pub low: Option<f64>,
    /// The upper end.
    pub high: Option<f64>,
    /// The name of the run's group, if it has finished.
    pub group: Option<String>,
    /// The mean of that group's runs at this point.
    pub group_mean: Option<f64>,
    /// The lowest of them.
    pub group_low: Option<f64>,
    /// The highest.
    pub group_high: Option<f64>,
}

impl CurvePoint {
    /// Its keys, as the columns of a table.
    pub const COLUMNS: &str = "run seed checkpoint games simulations seconds metric value low high \
        group group_mean group_low group_high";

    fn reading(&self) -> Reading {
        Reading { games: self.games as f64, seconds: self.seconds, value: self.value }
    }
}

/// The points of each run in turn.
pub fn curves(runs: &[Run]) -> Result<Vec<CurvePoint>, Error> {
    let mut points = runs.iter().map(points_of).collect::<Result<Vec<_>, _>>()?;
    let mut finished = Vec::new();
    for (number, run) in runs.iter().enumerate() {
        finished.extend(Recipe::if_finished(run)?.map(|recipe| (number, recipe)));
    }
    for Group { name, members, is_timed, .. } in groups(&finished) {
        let runs = members.iter().map(|&run| by_metric(&points[run])).collect();
        let curves = GroupCurves { runs, is_timed };
        for run in members {
            for point in &mut points[run] {
                let band = curves.at(&point.metric, point.reading());
                (point.group, point.group_mean) =
                    (Some(name.clone()), band.map(|it| it.mean.value));
                (point.group_low, point.group_high) = band.map(|it| (it.low, it.high)).unzip();
            }
        }
    }
    Ok(points.concat())
}

fn by_metric(points: &[CurvePoint]) -> Curves {
    let mut curves = Curves::new();
    points.iter().for_each(|it| curves.entry(it.metric.clone()).or_default().push(it.reading()));
    curves
}

/// All of a run's points, by rising games.
fn points_of(run: &Run) -> Result<Vec<CurvePoint>, Error> {
    let (status, seed, mut points) = (run.status()?, Config::of_run(run)?.seed, Vec::new());
    let mut add =
        |(checkpoint, games, simulations, seconds), metric: &str, value, ends: Option<_>| {
            let (run, metric) = (run.folder().display().to_string(), metric.to_owned());
            let (low, high) = ends.unzip();
            points.push(CurvePoint {
                run,
                seed,
                checkpoint,
                games,
                simulations,
                seconds,
                metric,
                value,
                low,
                high,
                ..CurvePoint::default()
            });
        };
    // The status has the ratings as they were last fitted, unlike the metrics.
    for one in &status.checkpoints {
        let place = (Some(one.number), one.games, one.simulations, one.seconds);
        for (figure, accuracy) in Figure::ALL.into_iter().filter_map(|it| Some((it, one.accuracy?)))
        {
            let estimate = figure.of(accuracy);
            add(place, figure.key(), estimate.value, Some((estimate.low, estimate.high)));
        }
        let doubling = status.doubling(one).map(|doubling| doubling.gain);
        for (metric, lead) in [("elo", one.rating), ("gain", one.gain), ("doubling", doubling)] {
            if let Some(Elo { elo, low, high }) = lead {
                add(place, metric, elo, Some((low, high)));
            }
        }
    }
    for line in run.metrics()? {
        match line {
            Metric::Training(line) => {
                for (metric, value) in [
                    ("margin_error", line.margin_error),
                    ("policy_loss", line.policy_loss),
                    ("wdl_loss", line.wdl_loss),
                    ("variety", line.variety),
                    ("rate_share", line.rate_share),
                ] {
                    add((None, line.games, line.simulations, line.seconds), metric, value, None);
                }
            }
            Metric::Rating(line) => {
                let place = (Some(line.checkpoint), line.games, line.simulations, line.seconds);
                for (name, score) in line.baselines {
                    add(place, &format!("baseline/{name}"), score, None);
                }
            }
            Metric::Lost => {}
        }
    }
    points.sort_by_key(|point| point.games);
    Ok(points)
}
