//! What more cores would give, from the trace of a short run on one.

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use outflank_infer::Network;
use outflank_net::tasks::{Part, Trace, begin_trace, end_trace};
use serde::Serialize;

use super::replay::replay;
use crate::{Config, Error, Event, TrainOptions, config::Budget, train};

/// The numbers of cores that are reported.
const CORES: [usize; 6] = [2, 4, 8, 16, 32, 64];
/// More cores than any stage has tasks.
const ENOUGH_CORES: usize = 1 << 16;
/// A generation is cut, if need be, so that about this many are traced.
const FEWEST_GENERATIONS: f64 = 4.0;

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
    /// Traces about `time` of a real run from `network`, in which one thread would get through
    /// `games_per_s`. There is nothing to tell if not even a generation ends in time.
    pub(super) fn measure(
        config: &Config,
        network: Network,
        games_per_s: f64,
        time: Duration,
    ) -> Result<Option<Self>, Error> {
        // Far enough for the learning rates to stay high, and near enough to cut a slow exam short.
        let budget = Budget::Minutes((8.0 * time.as_secs_f64() / 60.0).max(1.0));
        let mut config = Config { threads: 1, budget, ..config.clone() };
        let generation = &mut config.generation;
        let fitting = (games_per_s * time.as_secs_f64() / FEWEST_GENERATIONS).ceil() as u64;
        if fitting < generation.games {
            generation.job_games = (generation.job_games * fitting).div_ceil(generation.games);
            generation.games = fitting;
        }

        let options = TrainOptions { initial: Some(network), ..TrainOptions::default() };
        let (stop, mut started, mut trace) = (options.stop.clone(), Instant::now(), None);
        let folder = tempfile::tempdir().map_err(Error::Scratch)?;
        train(&config, folder.path(), options, |event| match event {
            Event::Started { .. } | Event::FirstExam(_) => {
                begin_trace();
                started = Instant::now();
            }
            Event::Progress { .. } if started.elapsed() >= time && !stop.is_raised() => {
                trace = Some(end_trace());
                stop.raise();
            }
            _ => {}
        })?;
        Ok(trace.map(|trace| Self::of(&trace, config.generation.games)))
    }

    fn of(trace: &Trace, traced_generation_games: u64) -> Self {
        let seconds =
            |parts: &BTreeMap<Part, Duration>| parts.values().sum::<Duration>().as_secs_f64();
        let shares = |parts: &BTreeMap<Part, Duration>| {
            parts
                .iter()
                .map(|(&part, time)| (name(part), time.as_secs_f64() / seconds(parts)))
                .collect()
        };
        let [work, path] = [1, ENOUGH_CORES].map(|cores| replay(trace, cores));
        let speedup = |cores| (cores, seconds(&work) / seconds(&replay(trace, cores)));
        Self {
            speedup_limit: seconds(&work) / seconds(&path),
            simulated_speedups: CORES.map(speedup).into(),
            work: shares(&work),
            critical_path: shares(&path),
            traced_generation_games,
        }
    }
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
