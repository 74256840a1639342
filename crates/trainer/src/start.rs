//! Starting a run: from its newest good snapshot, or from its first network.

use std::{path::Path, sync::Arc};

use outflank_arena::Stopwatch;
use outflank_infer::{Network, Weights};
use outflank_stats::Elo;
use outflank_store::{GameLog, Progress, Run, RunWriter, Snapshot, Start, Status};

use crate::{
    Config, Error, Event, TrainOptions,
    checkpoints::Checkpoints,
    config::Change,
    deadline::Deadline,
    error::Halt,
    identity::{origin, run_id},
    learning::Learning,
    machine::{this_machine, thread_pool},
    plan::{admit, plan},
    prelude::{Prelude, mix, restore_imports, store_imports},
    recorder::{Observer, RunRecorder, report_damage},
    replay::ReplayBuffer,
    selfplay::{LocalWorkers, SelfPlay, Workers},
    stream::Stream,
    targets::Targets,
    trainer::Trainer,
};

/// Trains in `folder` until the budget is spent or it is told to stop, and returns how far it got.
/// A folder that holds a run is resumed.
pub fn train(
    config: &Config,
    folder: &Path,
    options: TrainOptions,
    mut observer: impl FnMut(Event) + Send,
) -> Result<Status, Error> {
    // First without the lock, so that a run that is refused leaves no folder behind.
    let plan = plan(config, folder, &options)?;
    if let Some(status) = plan.status.as_ref().filter(|status| status.pruned) {
        observer(Event::Started { status, stored_games: 0, changes: &[] });
        return Ok(status.clone());
    }
    let (config, has_work) = (&plan.config, plan.has_work());
    // The record to go back to, if the changes to it leave nothing trained.
    let earlier = Run::open(folder).and_then(|run| run.manifest());
    let earlier = earlier.ok().filter(|_| !plan.changes.is_empty());
    thread_pool(config)?.install(|| match open(config, folder, &options, has_work, &mut observer) {
        Ok((trainer, damaged)) => {
            let games = trainer.recorder.status.games;
            let ending = trainer.run(damaged);
            if let (Err(Error::Diverged { saved_games, .. }), Some(earlier)) = (&ending, earlier)
                && *saved_games == games
            {
                RunWriter::open(folder)?.withdraw_start(earlier)?;
            }
            ending
        }
        Err(Halt::Failed(error)) => Err(error),
        // It was stopped before there was anything to save.
        Err(_) => {
            let status = Run::open_unless_vacant(folder)?.map(|run| run.status()).transpose()?;
            let mut status = status.unwrap_or_default();
            status.finished = false;
            Ok(status)
        }
    })
}

/// The run's parts, and whether any of its files was damaged.
fn open<'a>(
    config: &'a Config,
    folder: &Path,
    options: &TrainOptions<'a>,
    has_work: bool,
    observer: Observer<'a>,
) -> Result<(Trainer<'a>, bool), Halt> {
    let deadline = Deadline::new(config.budget, options.stop.clone());
    let device = options.device.clone();
    // A run that has no work left does not need its server.
    let workers: Box<dyn Workers> = match options.remote.filter(|_| has_work) {
        Some(remote) => remote.connect(config, &options.stop)?.ok_or(Halt::Stopped)?,
        None => Box::new(LocalWorkers::new(device.clone(), deadline.training.clone())),
    };
    let mut store = RunWriter::open(folder)?;
    store.lock_failure().into_iter().for_each(|error| observer(Event::Unlocked(error)));
    let mut damaged = report_damage(&mut store, observer);
    let mut changes = if store.has_started() { admit(&store, config, options)? } else { vec![] };
    let mut start = this_machine(&device);
    (start.threads, start.timed) = (config.thread_count(), Some(config.is_timed()));
    start.changes = changes.iter().map(Change::to_string).collect();
    if !store.has_started() {
        begin(&mut store, config, options, &start)?;
    }

    // Large sources take minutes to read, which are no part of the budget.
    let (clock, targets) = (Stopwatch::start(), Targets::new(config));
    let recovered = recover(&mut store, config, options, targets);
    damaged |= report_damage(&mut store, observer);
    let (Snapshot { mut progress, learner, published }, replay, games) = recovered?;
    let (stored_games, stop) = (games.next_game(), deadline.training.clone());
    let next_game = has_work.then_some(stored_games);
    if has_work && store.has_started() {
        restore_copies(&mut store, config, options, progress.status.games)?;
    }
    let workers = Box::new(Prelude::new(workers, &store, next_game, &device, stop)?);
    let status = &mut progress.status;
    status.finished = config.leaves_finished(status);
    (start.games, start.lost_games) = (status.games, replay.lacks_any(games.next_game()));
    match store.last_start().cloned().filter(|_| status.finished) {
        // Nothing will be trained, so the record stays as it is, and only its files are mended.
        Some(mut last) => {
            (last.changes, changes) = (vec![], vec![]);
            let config = store.manifest()?.config;
            store.record_start(last, &config)?;
        }
        None => store.record_start(start, &config.to_toml())?,
    }

    let self_play = SelfPlay::new(config, workers, published, status, stored_games);
    let learning = Learning::new(config, learner, &progress, &device);
    let checkpoints = Checkpoints::new(config, progress.pairings.clone(), device);
    let mut recorder = RunRecorder::open(config, observer, progress, store, games, clock)?;
    damaged |= report_damage(&mut recorder.store, recorder.observer);
    (recorder.observer)(Event::Started {
        status: &recorder.status,
        stored_games,
        changes: &changes,
    });
    Ok((
        Trainer { config, deadline, self_play, targets, replay, learning, checkpoints, recorder },
        damaged,
    ))
}

/// Says who a new run is, and gives it its own copies of its sources' games and of its teacher.
fn begin(
    store: &mut RunWriter,
    config: &Config,
    options: &TrainOptions,
    start: &Start,
) -> Result<(), Halt> {
    store.drop_false_start()?;
    let mixed = options.sources.map(|it| mix(it, store.folder(), config.seed, &options.stop));
    let (mixer, sources) = mixed.transpose()?.unzip();
    let (initial, sources) = (options.initial.as_ref(), sources.unwrap_or_default());
    store.set_identity(run_id(config, start, initial, &sources), origin(config, options, sources));
    initial.map_or(Ok(()), |network| store.keep_teacher(network))?;
    mixer.map_or(Ok(()), |mixer| store_imports(store, mixer, |_| true, &options.stop))
}

/// Mends those copies, if what they were made from is given again.
fn restore_copies(
    store: &mut RunWriter,
    config: &Config,
    options: &TrainOptions,
    learnt: u64,
) -> Result<(), Halt> {
    options.initial.iter().try_for_each(|network| store.keep_teacher(network))?;
    let restore = |sources| restore_imports(store, sources, learnt, config.seed, &options.stop);
    options.sources.map_or(Ok(()), restore)
}

/// The last good state, its replay buffer, and the log to add games to.
fn recover(
    store: &mut RunWriter,
    config: &Config,
    options: &TrainOptions,
    targets: Targets,
) -> Result<(Snapshot, ReplayBuffer, GameLog), Halt> {
    let mut snapshot = match store.recover_snapshot()? {
        Some(snapshot) => snapshot,
        None => first_state(store, config, options)?,
    };
    let status = &mut snapshot.progress.status;
    let mut replay = ReplayBuffer::new(config.replay, status.games);
    let oldest = config.replay.oldest_needed(status.games);
    let games = store.recover_games(oldest, status, |number, game| {
        replay.add(number, targets.of(game));
        // A large window takes seconds to load, and there is nothing to save yet.
        if options.stop.is_raised() { Err(Halt::Stopped) } else { Ok(()) }
    })?;
    Ok((snapshot, replay, games))
}

/// The state before the first game. Any games that are stored will be learnt from again.
fn first_state(
    store: &mut RunWriter,
    config: &Config,
    options: &TrainOptions,
) -> Result<Snapshot, Error> {
    let games_are_gone = match store.first_stored_game()? {
        Some(first) => first > 0,
        None => store.has_trained()?,
    };
    if games_are_gone {
        return Err(Error::Unrecoverable(store.folder().to_owned()));
    }
    let network = match &options.initial {
        _ if store.has_started() => store.checkpoint(0)?,
        Some(network) if options.teacher(config).is_none() => network.clone(),
        _ => Network::new(&Weights::random(
            config.architecture()?,
            Stream::Weights.seed(config.seed),
        )),
    };
    let mut progress = Progress {
        inherited_games: network.provenance.games,
        outside_games: store.origin().has_outside_games(),
        ..Progress::default()
    };
    progress.status.run_id = store.run_id();
    let first = progress.status.add_checkpoint(store.write_checkpoint(0, &network)?);
    first.rating = Some(Elo { elo: 0.0, low: 0.0, high: 0.0 });
    let learner = Learning::first_state(&network);
    Ok(Snapshot { progress, learner, published: vec![(0, Arc::new(network))] })
}
