//! The training loop.

use std::{collections::BTreeSet, ops::Range, path::Path, sync::Arc, time::Instant};

use outflank_arena::Stop;
use outflank_infer::{Network, VALUE_UNIT};
use outflank_net::{Device, Learner};
use outflank_store::{
    GameLog, Metric, MetricsLog, Progress, Run, RunWriter, Start, Status, Tally, TrainingMetric,
};

use crate::{
    Config, Error, Event,
    cluster::{ClusterEvent, ClusterOptions},
    error::Halt,
    selfplay::Job,
    window::{Sample, Window},
    workers::{Played, Workers},
};

/// A run with this many other types of machine records no more.
const MOST_OTHER_MACHINES: usize = 16;

/// How [`train`] runs, besides its config.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TrainOptions {
    /// The network that a new run starts from, instead of random weights.
    pub initial: Option<Network>,
    /// The run is saved and ends as soon as this is raised.
    pub stop: Stop,
    /// Where a ResNet plays and learns.
    pub device: Device,
    /// Has the games played by the workers of a NATS server, instead of this process.
    pub cluster: Option<ClusterOptions>,
}

/// Trains in `folder` until the budget is spent or it is told to stop, and returns how far it got.
/// A folder that holds a run is resumed.
pub fn train(
    config: &Config,
    folder: &Path,
    options: TrainOptions,
    mut observer: impl FnMut(Event) + Send,
) -> Result<Status, Error> {
    thread_pool(config)?.install(|| {
        let mut trainer = match Trainer::open(config, folder, options, &mut observer) {
            Ok(trainer) => trainer,
            Err(Halt::Failed(error)) => return Err(error),
            Err(Halt::Stopped) => {
                let status =
                    Run::open_unless_vacant(folder)?.map(|run| run.status()).transpose()?;
                let mut status = status.unwrap_or_default();
                status.finished = false;
                return Ok(status);
            }
        };
        if !trainer.progress.status.finished {
            let ending = trainer.run();
            trainer.close(ending)?;
        }
        Ok(trainer.progress.status)
    })
}

pub(crate) fn thread_pool(config: &Config) -> Result<rayon::ThreadPool, Error> {
    let builder = rayon::ThreadPoolBuilder::new().num_threads(config.thread_count());
    builder.build().map_err(|error| Error::Threads(error.to_string()))
}

pub(crate) struct Trainer<'a> {
    pub(crate) config: &'a Config,
    pub(crate) observer: &'a mut (dyn FnMut(Event) + Send),
    pub(crate) stop: Stop,
    pub(crate) device: Device,

    // What a snapshot holds.
    pub(crate) progress: Progress,
    pub(crate) learner: Learner,
    /// Oldest first, each with the number of generations that it has learnt.
    pub(crate) published: Vec<(u64, Arc<Network>)>,

    pub(crate) window: Window,
    pub(crate) workers: Box<dyn Workers>,
    /// The first generation that has not been handed to the workers, and its first game.
    pub(crate) unsubmitted: (u64, u64),

    /// What the manifest says of this start.
    pub(crate) start: Start,
    pub(crate) store: RunWriter,
    pub(crate) games: GameLog,
    pub(crate) metrics: MetricsLog,
    /// When `progress` last had its running time brought up to date.
    pub(crate) clock: Instant,
    pub(crate) saved: Instant,
}

impl Trainer<'_> {
    fn run(&mut self) -> Result<(), Halt> {
        self.rate_checkpoint()?;
        while self.spent() < 1.0 {
            let games = self.config.generation_from(self.progress.status.games);
            self.submit_jobs();
            self.store_games(games.end)?;
            self.learn(games.clone())?;
            self.finish_generation(games)?;
            self.publish();
            self.submit_jobs();
            if self.checkpoint_is_due() {
                self.add_checkpoint()?;
            }
        }
        // A budget in minutes can run out between two generations.
        if self.progress.tally.batches > 0 {
            self.write_metrics(1.0)?;
        }
        self.add_checkpoint()?;
        self.progress.status.finished = true;
        Ok(())
    }

    /// The share of the budget that is spent.
    fn spent(&mut self) -> f64 {
        self.read_clock();
        self.config.spent(self.progress.status.games, self.progress.status.seconds)
    }

    /// Hands out each generation whose network has been published, less its stored games.
    fn submit_jobs(&mut self) {
        let Config { seed, selfplay, generation, .. } = *self.config;
        while self.unsubmitted.0 <= self.progress.status.generations + generation.lag {
            let (number, first) = self.unsubmitted;
            let player =
                self.published.iter().find(|(learnt, _)| *learnt == self.config.player_of(number));
            let (_, network) = player.expect("a network is kept while it has games to play");
            let games = self.config.generation_from(first);
            let missing = games.start.max(self.games.next_game())..games.end;
            for start in missing.step_by(generation.job_games as usize) {
                let games = start..games.end.min(start + generation.job_games);
                self.workers.submit(Job { seed, games, config: selfplay }, network.clone());
            }
            self.unsubmitted = (number + 1, games.end);
        }
    }

    /// Waits until the games before number `end` are in the store and in the window.
    fn store_games(&mut self, end: u64) -> Result<(), Halt> {
        while self.games.next_game() < end {
            self.pause_point()?;
            let Some(Played { games, machines }) = self.workers.collect(self.observer)? else {
                continue;
            };
            self.record_machines(machines)?;
            for (number, game) in (self.games.next_game()..).zip(&games) {
                self.window.push(number, game);
            }
            self.games.append(&games)?;
        }
        Ok(())
    }

    /// Marks the run as mixed before it stores a game from another type of machine.
    fn record_machines(&mut self, machines: BTreeSet<String>) -> Result<(), Error> {
        for machine in machines {
            if machine != self.start.machine()
                && self.start.other_machines.len() < MOST_OTHER_MACHINES
                && self.start.other_machines.insert(machine.clone())
            {
                let mut start = self.start.clone();
                (start.games, start.changes) = (self.progress.status.games, vec![]);
                self.store.record_start(start, &self.config.to_toml())?;
                (self.observer)(Event::Cluster(&ClusterEvent::Mixed(machine)));
            }
        }
        Ok(())
    }

    fn learn(&mut self, games: Range<u64>) -> Result<(), Halt> {
        let config = self.config;
        let samples = self.window.due(games, config.seed);
        let rates = config.rates(self.spent());
        let done = self.progress.batches_done as usize;
        for batch in batches(&samples, config.learning.batch_size).skip(done) {
            self.pause_point()?;
            let examples: Vec<_> = batch.iter().map(Sample::example).collect();
            let (chunks, weights) = (config.learning.chunks, config.loss_weights());
            let stop = || self.stop.is_raised();
            let step = self.learner.step_unless(&examples, chunks, weights, rates, stop);
            let losses = step.ok_or(Halt::Stopped)?;
            if !losses.is_finite() {
                return Err(self.diverged().into());
            }
            self.check_dense_weights()?;
            let Progress { status, batches_done, tally, .. } = &mut self.progress;
            status.samples += batch.len() as u64;
            *batches_done += 1;
            tally.batches += 1;
            tally.margin += f64::from(losses.margin);
            tally.policy += f64::from(losses.policy);
            tally.wdl += f64::from(losses.wdl);
        }
        Ok(())
    }

    fn finish_generation(&mut self, games: Range<u64>) -> Result<(), Error> {
        let (positions, simulations) = self.window.count(games.clone());
        self.progress.variety = self.window.variety(games.clone());
        self.window.advance(games.end);
        self.progress.batches_done = 0;
        let status = &mut self.progress.status;
        status.generations += 1;
        status.games = games.end;
        status.positions += positions;
        status.simulations += simulations;

        let (spent, interval) = (self.spent(), self.config.storage.metrics_games);
        (self.observer)(Event::Progress { status: &self.progress.status, spent });
        if games.end / interval > games.start / interval || spent >= 1.0 {
            self.write_metrics(spent)?;
        }
        Ok(())
    }

    fn write_metrics(&mut self, spent: f64) -> Result<(), Error> {
        let Tally { batches, margin, policy, wdl } = std::mem::take(&mut self.progress.tally);
        let mean = |sum: f64| sum / batches.max(1) as f64;
        let mut metric = TrainingMetric::new(&self.progress.status);
        metric.margin_error = f64::from(VALUE_UNIT) * mean(margin).sqrt();
        metric.policy_loss = mean(policy);
        metric.wdl_loss = mean(wdl);
        metric.rate_share = self.config.rate_share(spent);
        metric.window_games = self.config.replay.window(metric.games);
        metric.variety = self.progress.variety;
        (self.observer)(Event::Metrics(&metric));
        Ok(self.metrics.append(&Metric::Training(metric))?)
    }

    /// Gives self-play the learner's weights if they are due, and drops those that it is done with.
    fn publish(&mut self) {
        let generations = self.progress.status.generations;
        if generations.is_multiple_of(self.config.generation.publish_every) {
            self.published.push((generations, Arc::new(self.network())));
        }
        self.published.retain(|(learnt, _)| *learnt >= self.config.player_of(generations));
    }

    /// The learner's weights as a network.
    pub(crate) fn network(&self) -> Network {
        let mut network = Network::new(&self.learner.weights());
        network.provenance.games = self.progress.inherited_games + self.progress.status.games;
        network
    }
}

/// Splits samples into equal batches of about `size`.
pub(crate) fn batches(samples: &[Sample], size: usize) -> impl Iterator<Item = &[Sample]> {
    let count = ((samples.len() + size / 2) / size).max(1);
    samples.chunks(samples.len().div_ceil(count).max(1))
}
