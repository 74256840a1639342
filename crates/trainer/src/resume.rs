//! Opening a run: from its newest good snapshot, or from its start.

use std::{
    borrow::Cow,
    path::Path,
    sync::{Arc, atomic::AtomicBool},
    time::Instant,
};

use outflank_arena::stats::Elo;
use outflank_infer::{Network, Weights};
use outflank_net::{Learner, OptimizerState};
use outflank_rules::kernel::Simd;
use outflank_store::{Checkpoint, Progress, RunWriter, Snapshot, Start};

use crate::{
    Config, ConfigBuilder, Error, Event, config::Change, cpu_name, stream::Stream,
    trainer::Trainer, window::Window, workers::LocalWorkers,
};

type Published = Vec<(u64, Arc<Network>)>;

impl<'a> Trainer<'a> {
    pub(crate) fn open(
        config: &'a Config,
        folder: &Path,
        initial: Option<&Network>,
        stop: Arc<AtomicBool>,
        observer: &'a mut (dyn FnMut(Event) + Send),
    ) -> Result<Self, Error> {
        let (clock, wanted) = (Instant::now(), config.network.width);
        if let Some(found) = initial.map(|net| net.architecture().width()).filter(|&w| w != wanted)
        {
            return Err(Error::InitialWidth { found, wanted });
        }
        let mut store = RunWriter::open(folder)?;
        let changes = accepted_changes(&store, config)?;
        check_initial(&store, initial)?;
        store.write_config(&config.to_toml())?;

        let (snapshot, damage) = store.recover_snapshot()?;
        damage.iter().for_each(|error| observer(Event::Damage(error)));
        let from_start = snapshot.is_none();
        let (mut progress, learner, published) = match snapshot {
            Some(snapshot) => restore(snapshot),
            None => start(&store, config, initial)?,
        };
        let status = &mut progress.status;
        status.finished &= config.spent(status.games, status.seconds) >= 1.0;

        let (mut window, mut first_found) = (Window::new(config.replay, status.games), None);
        let oldest = config.replay.oldest_needed(status.games);
        let stored = store.recover_games(oldest, status.games, |number, game| {
            first_found.get_or_insert(number);
            window.push(number, &game);
        })?;
        if from_start && first_found.is_some_and(|number| number > 0) {
            return Err(Error::Unrecoverable(folder.to_owned()));
        }
        stored.damage.iter().for_each(|error| observer(Event::Damage(error)));

        store.record_start(Start {
            games: status.games,
            program_version: env!("CARGO_PKG_VERSION").to_owned(),
            cpu: cpu_name(),
            simd: Simd::active().to_string(),
            threads: config.thread_count(),
            changes: changes.iter().map(Change::to_string).collect(),
        })?;
        store.write_status(status)?;
        observer(Event::Started {
            status,
            stored_games: stored.log.next_game(),
            changes: &changes,
        });
        Ok(Self {
            config,
            observer,
            unsubmitted: (status.generations, status.games),
            metrics: store.rewind_metrics(progress.metrics_bytes)?,
            games: stored.log,
            workers: Box::new(LocalWorkers::new(stop.clone())),
            saved: Instant::now(),
            progress,
            learner,
            published,
            window,
            store,
            stop,
            clock,
        })
    }
}

/// How `config` differs from the run's own, if the run can take that.
fn accepted_changes(store: &RunWriter, config: &Config) -> Result<Vec<Change>, Error> {
    // Until a start is recorded, nothing has been trained.
    if store.manifest().starts.is_empty() {
        return Ok(Vec::new());
    }
    let mut changes = config.changes_from(&ConfigBuilder::load(store.config_path())?.build());
    if changes.iter().all(|change| change.safe) {
        return Ok(changes);
    }
    changes.retain(|change| !change.safe);
    Err(Error::Changed { folder: store.folder().to_owned(), changes })
}

/// The same command again resumes, so a network to start from is fine if it is the one that did.
fn check_initial(store: &RunWriter, initial: Option<&Network>) -> Result<(), Error> {
    match (initial, store.checkpoint(0)) {
        (Some(given), Ok(first)) if given.to_safetensors() != first.to_safetensors() => {
            Err(Error::InitialDiffers(store.folder().to_owned()))
        }
        _ => Ok(()),
    }
}

fn start(
    store: &RunWriter,
    config: &Config,
    initial: Option<&Network>,
) -> Result<(Progress, Learner, Published), Error> {
    if store.manifest().starts.is_empty() {
        let random = || Weights::random(config.architecture(), Stream::Weights.seed(config.seed));
        store.write_checkpoint(0, &initial.cloned().unwrap_or_else(|| Network::new(&random())))?;
    }
    let network = store.checkpoint(0)?;
    let rating = Some(Elo { elo: 0.0, low: 0.0, high: 0.0 });
    let mut progress = Progress::default();
    progress.status.checkpoints.push(Checkpoint {
        number: 0,
        games: 0,
        simulations: 0,
        seconds: 0.0,
        rating,
    });
    progress.inherited_games = network.provenance.games;
    Ok((progress, Learner::new(network.weights()), vec![(0, Arc::new(network))]))
}

fn restore(snapshot: Snapshot<'static>) -> (Progress, Learner, Published) {
    let [row_mean_squares, first, second] = snapshot.optimizer.map(Cow::into_owned);
    let state =
        OptimizerState { steps: snapshot.steps, row_mean_squares, head_moments: [first, second] };
    let learner = Learner::resume(snapshot.weights.into_owned(), state);
    (snapshot.progress, learner.expect("the store checks the lengths"), snapshot.published)
}
