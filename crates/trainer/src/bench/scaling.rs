//! What more cores would give, from the trace of a short run on one.
//!
//! That run has some generations and then one checkpoint. Each of the two is weighted by how often
//! the config's whole budget has it.

use std::{collections::BTreeMap, time::Duration};

use outflank_infer::Network;
use outflank_net::tasks::{Part, Trace, begin_trace, end_trace};
use serde::Serialize;

use super::replay::replay;
use crate::{Config, Error, Event, TrainOptions, config::Budget, train};

/// The numbers of cores that are reported.
const CORES: [usize; 6] = [2, 4, 8, 16, 32, 64];
/// More cores than any stage has tasks.
const ENOUGH_CORES: usize = 1 << 16;
/// A generation is cut, if need be, so that this many are traced.
const FEWEST_GENERATIONS: u64 = 4;

/// How a run's work can be shared among cores.
#[derive(Clone, Debug, Serialize)]
pub struct Scaling {
    /// Its work divided by its critical path: the most that any number of cores can give.
    pub speedup_limit: f64,
    /// What some numbers of simulated cores give, as multiples of one.
    pub simulated_speedups: BTreeMap<usize, f64>,
    /// Each part's share of the work.
    pub work: BTreeMap<&'static str, f64>,
    /// Each part's share of the critical path.
    pub critical_path: BTreeMap<&'static str, f64>,
    /// The games of a traced generation. If they are fewer than the config's, the figures are low.
    pub traced_generation_games: u64,
}

impl Scaling {
    /// Traces about `time` of a real run from `network`, whose threads would get through
    /// `games_per_s`. There is nothing to tell if the network is too slow for a checkpoint.
    pub(super) fn measure(
        config: &Config,
        network: Network,
        games_per_s: f64,
        time: Duration,
    ) -> Result<Option<Self>, Error> {
        let fitting = games_per_s / config.thread_count() as f64 * time.as_secs_f64();
        let short = shortened(config, (fitting as u64).max(FEWEST_GENERATIONS), time);
        let options = TrainOptions { initial: Some(network), ..TrainOptions::default() };
        let (stop, mut generations, mut checkpoint) = (options.stop.clone(), None, None);
        let folder = tempfile::tempdir().map_err(Error::Scratch)?;
        train(&short, folder.path(), options, |event| match event {
            Event::Started { .. } | Event::FirstExam(_) => begin_trace(),
            Event::Progress { status, .. } if status.games >= short.rating.interval_games => {
                generations = Some((end_trace(), status.games));
                begin_trace();
            }
            Event::Rated(_) => {
                checkpoint = Some(end_trace());
                stop.raise();
            }
            _ => {}
        })?;

        let games = match config.budget {
            Budget::Games(games) => games as f64,
            Budget::Minutes(minutes) => 60.0 * minutes * games_per_s,
        };
        Ok(generations.zip(checkpoint).map(|((generations, traced), checkpoint)| {
            let checkpoints = config.checkpoints_by(games) - 1;
            let traces = [(generations, games / traced as f64), (checkpoint, checkpoints as f64)];
            Self::of(&traces, short.generation.games)
        }))
    }

    /// That of a run which consists of these traces, each so many times.
    fn of(traces: &[(Trace, f64)], traced_generation_games: u64) -> Self {
        let seconds_on = |cores| {
            let mut parts = BTreeMap::new();
            for (trace, times) in traces {
                for (part, time) in replay(trace, cores) {
                    *parts.entry(name(part)).or_default() += times * time.as_secs_f64();
                }
            }
            let total: f64 = parts.values().sum();
            parts.values_mut().for_each(|seconds: &mut f64| *seconds /= total);
            (total, parts)
        };
        let [(alone, work), (least, critical_path)] = [1, ENOUGH_CORES].map(seconds_on);
        Self {
            speedup_limit: alone / least,
            simulated_speedups: CORES.map(|cores| (cores, alone / seconds_on(cores).0)).into(),
            work,
            critical_path,
            traced_generation_games,
        }
    }
}

/// A config for one thread, whose first checkpoint comes after about this many `games` and `time`.
fn shortened(config: &Config, games: u64, time: Duration) -> Config {
    // Far enough for the learning rates to stay high, and near enough to cut a slow exam short.
    let budget = Budget::Minutes((8.0 * time.as_secs_f64() / 60.0).max(1.0));
    let mut short = Config { threads: 1, budget, ..config.clone() };
    let (generation, most) = (&mut short.generation, games / FEWEST_GENERATIONS);
    if most < generation.games {
        generation.job_games = (generation.job_games * most).div_ceil(generation.games);
        generation.games = most;
    }
    short.rating.interval_games = games;
    short
}

fn name(part: Part) -> &'static str {
    match part {
        Part::SelfPlay => "selfplay",
        Part::Sampling => "sampling",
        Part::Gradients => "gradients",
        Part::Updates => "updates",
        Part::Publishing => "publishing",
        Part::Rating => "rating",
        Part::Loop => "loop",
    }
}
