//! How fast this machine plays, evaluates and learns.

mod replay;
mod scaling;

use std::{
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::{Duration, Instant},
};

use outflank_infer::Weights;
use outflank_mcts::{Evaluation, Evaluator};
use outflank_net::{Device, Learner};
use outflank_rules::Board;
use outflank_store::SelfPlayGame;
use rayon::prelude::*;
use serde::Serialize;

pub use self::scaling::Scaling;
use crate::{
    Config, Error,
    machine::thread_pool,
    plan::check_config,
    replay::ReplayBuffer,
    selfplay::Job,
    stream::Stream,
    targets::{Sample, Targets},
};

/// Rates on all of a config's threads together, each activity by itself.
#[derive(Clone, Debug, Serialize)]
pub struct Speeds {
    /// Simulations of self-play.
    pub selfplay_sims_per_s: f64,
    /// Games of self-play.
    pub selfplay_games_per_s: f64,
    /// Boards through the network, with no search. They are the unrelated boards of whole games.
    pub evals_per_s: f64,
    /// Samples learnt from.
    pub train_samples_per_s: f64,
    /// The games that a run would play and learn from, going by the rates above.
    pub run_games_per_s: f64,
    /// What more cores would give. It is not measured for a GPU.
    #[serde(flatten)]
    pub scaling: Option<Scaling>,
}

/// Measures a config's speeds in about `time`. An untrained network searches wider and shallower
/// trees than a real run's, so it first learns for a while.
pub fn bench(config: &Config, device: &Device, time: Duration) -> Result<Speeds, Error> {
    let architecture = check_config(config, device)?;
    let (mut speeds, network) = thread_pool(config)?.install(|| {
        let weights = Weights::random(architecture, Stream::Weights.seed(config.seed));
        let mut learner = Learner::new(weights, device);
        let network = |learner: &Learner| device.evaluator(learner.network().into());
        let mut first_game = 0;
        let mut play = |learner: &Learner, time| {
            let (games, seconds) = play(config, &network(learner), first_game, time);
            first_game += games.len() as u64;
            (games, seconds)
        };
        let started = Instant::now();
        while started.elapsed() < time / 5 {
            let (games, _) = play(&learner, time / 100);
            learn(config, &mut learner, games);
        }
        let (games, playing) = play(&learner, time / 5);
        let evals_per_s = evaluate(&network(&learner), &games, time / 20);
        let (samples, learning) = learn(config, &mut learner, games.clone());
        let simulations: f64 = games.iter().map(|game| f64::from(game.simulations())).sum();
        let run_seconds =
            playing * (1.0 + config.rating.work_share) + learning * config.replay.reuse;
        let speeds = Speeds {
            selfplay_sims_per_s: simulations / playing,
            selfplay_games_per_s: games.len() as f64 / playing,
            evals_per_s,
            train_samples_per_s: samples as f64 / learning,
            run_games_per_s: games.len() as f64 / run_seconds,
            scaling: None,
        };
        (speeds, learner.network())
    });
    if device.is_cpu() {
        speeds.scaling = Scaling::measure(config, network, speeds.run_games_per_s, time / 2)?;
    }
    Ok(speeds)
}

/// Plays whole jobs on every thread for `time`. Returns them, and the threads' mean seconds.
fn play(
    config: &Config,
    network: &impl Evaluator,
    first_game: u64,
    time: Duration,
) -> (Vec<SelfPlayGame>, f64) {
    let (next, started) = (AtomicU64::new(first_game), Instant::now());
    let size = config.generation.job_games;
    let (games, seconds): (Vec<_>, Vec<_>) = rayon::broadcast(|_| {
        let mut games = Vec::new();
        while games.is_empty() || started.elapsed() < time {
            let first = next.fetch_add(size, Relaxed);
            let job =
                Job { seed: config.seed, games: first..first + size, config: config.selfplay };
            games.extend(job.play(network, || false).unwrap_or_default());
        }
        (games, started.elapsed().as_secs_f64())
    })
    .into_iter()
    .unzip();
    (games.concat(), seconds.iter().sum::<f64>() / seconds.len() as f64)
}

/// Learns from each position once. Returns their number, and the seconds.
fn learn(config: &Config, learner: &mut Learner, games: Vec<SelfPlayGame>) -> (usize, f64) {
    let started = Instant::now();
    let (mut replay, numbers) = (config.replay, 0..games.len() as u64);
    (replay.window_games, replay.reuse) = (0, 1.0);
    let mut replay = ReplayBuffer::new(replay, 0);
    replay.extend(0, games, Targets::new(config));
    let batches = replay.due(&numbers, config.learning.batch_size, config.seed);
    for batch in &batches {
        let examples: Vec<_> = batch.iter().map(Sample::example).collect();
        learner.step(&examples, config.loss_weights(), config.rates(0.0), || false);
    }
    (batches.iter().map(Vec::len).sum(), started.elapsed().as_secs_f64())
}

/// Evaluations a second.
fn evaluate(network: &impl Evaluator, games: &[SelfPlayGame], time: Duration) -> f64 {
    const BATCH: usize = 256;
    let turns = games.iter().flat_map(SelfPlayGame::replay).flat_map(|(turns, _)| turns);
    let boards: Vec<Board> = turns.map(|turn| turn.board).collect();
    let (started, mut count) = (Instant::now(), 0);
    while count == 0 || started.elapsed() < time {
        boards.par_chunks(BATCH).for_each_init(
            || vec![Evaluation::default(); BATCH],
            |evaluations, boards| network.evaluate(boards, &mut evaluations[..boards.len()]),
        );
        count += boards.len();
    }
    count as f64 / started.elapsed().as_secs_f64()
}
