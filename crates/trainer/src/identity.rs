//! Who a new run is, and where it comes from.

use std::hash::{BuildHasher, DefaultHasher, Hash, Hasher, RandomState};

use outflank_infer::Network;
use outflank_store::{Distillation, Origin, Parent, RunId, Source, Start};

use crate::{Config, TrainOptions};

/// A run that repeats has the same bytes every time, its id included, so the id is a hash of all
/// that decides them. That of any other run is random.
pub(crate) fn run_id(
    config: &Config,
    start: &Start,
    initial: Option<&Network>,
    sources: &[Source],
) -> RunId {
    let mut deciding = config.clone();
    (deciding.threads, deciding.storage.snapshot_seconds) = (0, 0.0);
    (deciding.generation.job_games, deciding.selfplay.batch_games) = (0, 0);
    let mut sources = Vec::from_iter(sources.iter().map(|it| (it.fingerprint(), it.games)));
    sources.sort_unstable();
    let repeats = start.timed == Some(false) && start.gpu.is_none();
    let mut hasher = if repeats { DefaultHasher::new() } else { RandomState::new().build_hasher() };
    let initial = initial.map(Network::to_safetensors);
    (deciding.to_toml(), start.machine(), initial, sources).hash(&mut hasher);
    RunId(hasher.finish())
}

pub(crate) fn origin(config: &Config, options: &TrainOptions, sources: Vec<Source>) -> Origin {
    let parent = |network| Parent {
        distillation: distillation(config, options),
        ..options.parent.clone().unwrap_or_else(|| Parent::new(network, None, None))
    };
    let parent = options.initial.as_ref().map(parent);
    Origin { config: Some(options.source.clone()), parent, sources }
}

/// How a new run distils the network that it starts from, if that has another shape.
///
/// A teacher's values are worth about twice the samples of self-play, so after half its own games it
/// has little left to teach. That goes by neither the budget nor the clock: a short run from a strong
/// teacher only distils, and goes on with that if it is extended.
pub(crate) fn distillation(config: &Config, options: &TrainOptions) -> Option<Distillation> {
    let teacher = options.teacher(config)?;
    let games = match config.distillation.games {
        0 => teacher.provenance.games.div_ceil(2),
        games => games,
    };
    Some(Distillation::new(teacher, games))
}
