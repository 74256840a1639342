//! Opening a run: from its newest good snapshot, or from its start.

use std::{borrow::Cow, path::Path, sync::Arc, time::Instant};

use outflank_arena::{Stop, stats::Elo};
use outflank_infer::{Network, Weights};
use outflank_net::{Device, Learner, OptimizerState};
use outflank_store::{GameLog, Progress, RunWriter, Snapshot, Start};

use crate::{
    Config, Error, Event, TrainOptions,
    cluster::RemoteWorkers,
    config::Change,
    error::Halt,
    plan::{admit, plan},
    stream::Stream,
    trainer::Trainer,
    window::Window,
    workers::{LocalWorkers, Workers, this_machine},
};

/// What a snapshot holds, in the forms that the loop uses.
struct State {
    progress: Progress,
    learner: Learner,
    published: Vec<(u64, Arc<Network>)>,
}

impl<'a> Trainer<'a> {
    pub(crate) fn open(
        config: &'a Config,
        folder: &Path,
        options: TrainOptions,
        observer: &'a mut (dyn FnMut(Event) + Send),
    ) -> Result<Self, Halt> {
        let clock = Instant::now();
        // First without the lock, so that a run that is refused leaves no folder behind.
        let has_work = plan(config, folder, &options)?.has_work(config);
        let (initial, stop, device) = (options.initial.as_ref(), options.stop, options.device);
        let workers: Box<dyn Workers> = match options.cluster.filter(|_| has_work) {
            Some(cluster) => Box::new(RemoteWorkers::connect(&cluster, config, &stop)?),
            None => Box::new(LocalWorkers::new(device.clone(), stop.clone())),
        };
        let mut store = RunWriter::open(folder)?;
        let mut damaged = false;
        let mut report = |store: &mut RunWriter| {
            for error in store.take_damage() {
                damaged = true;
                observer(Event::Damage(&error));
            }
        };
        report(&mut store);
        let changes = if store.has_started() { admit(&store, config, initial)? } else { vec![] };
        let recovered = recover(&mut store, config, initial, &device, &stop);
        report(&mut store);
        let (State { mut progress, learner, published }, window, games) = recovered?;

        let status = &mut progress.status;
        status.finished &= config.spent(status.games, status.seconds) >= 1.0;
        let start = conditions(config, &device, status.games, &changes);
        store.record_start(start.clone(), &config.to_toml())?;
        store.write_status(status)?;
        let metrics = store.rewind_metrics(status.saved.metrics_lines)?;
        store.drop_unneeded(status)?;
        report(&mut store);
        observer(Event::Started { status, stored_games: games.next_game(), changes: &changes });

        let mut trainer = Self {
            config,
            observer,
            unsubmitted: (status.generations, status.games),
            saved: Instant::now(),
            progress,
            learner,
            published,
            window,
            workers,
            start,
            store,
            games,
            metrics,
            stop,
            device,
            clock,
        };
        // The old snapshot vouches for what is now known to be lost.
        if damaged {
            trainer.save()?;
        }
        Ok(trainer)
    }
}

/// The last good state, its replay window, and the log to add games to.
fn recover(
    store: &mut RunWriter,
    config: &Config,
    initial: Option<&Network>,
    device: &Device,
    stop: &Stop,
) -> Result<(State, Window, GameLog), Halt> {
    let mut state = match store.recover_snapshot()? {
        Some(snapshot) => restore(snapshot, device),
        None => start(store, config, initial, device)?,
    };
    let status = &mut state.progress.status;
    let mut window = Window::new(config.replay, status.games);
    let oldest = config.replay.oldest_needed(status.games);
    let games = store.recover_games(oldest, status, |number, game| {
        window.push(number, game);
        // A large window takes seconds to load, and there is nothing to save yet.
        if stop.is_raised() { Err(Halt::Stopped) } else { Ok(()) }
    })?;
    Ok((state, window, games))
}

fn restore(snapshot: Snapshot<'static>, device: &Device) -> State {
    let Snapshot { progress, weights, steps, optimizer, published } = snapshot;
    let [row_mean_squares, first, second] = optimizer.map(Cow::into_owned);
    let state = OptimizerState { steps, row_mean_squares, moments: [first, second] };
    let learner = Learner::resume(weights.into_owned(), state, device);
    State { progress, learner: learner.expect("the store checks the lengths"), published }
}

/// The state before the first game. Any games that are stored will be learnt from again.
fn start(
    store: &mut RunWriter,
    config: &Config,
    initial: Option<&Network>,
    device: &Device,
) -> Result<State, Error> {
    let games_are_gone = match store.first_stored_game()? {
        Some(first) => first > 0,
        None => store.has_trained()?,
    };
    if games_are_gone {
        return Err(Error::Unrecoverable(store.folder().to_owned()));
    }
    let network = match initial {
        _ if store.has_started() => store.checkpoint(0)?,
        Some(network) => network.clone(),
        None => {
            Network::new(&Weights::random(config.architecture(), Stream::Weights.seed(config.seed)))
        }
    };
    let mut progress =
        Progress { inherited_games: network.provenance.games, ..Progress::default() };
    let first = progress.status.add_checkpoint(store.write_checkpoint(0, &network)?);
    first.rating = Some(Elo { elo: 0.0, low: 0.0, high: 0.0 });
    let learner = Learner::new(network.weights(), device);
    Ok(State { progress, learner, published: vec![(0, Arc::new(network))] })
}

fn conditions(config: &Config, device: &Device, games: u64, changes: &[Change]) -> Start {
    let mut start = this_machine(device);
    (start.games, start.threads) = (games, config.thread_count());
    start.changes = changes.iter().map(Change::to_string).collect();
    start
}
