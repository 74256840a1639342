//! Who a new run is, and where it comes from.

use std::hash::{BuildHasher, DefaultHasher, Hash, Hasher, RandomState};

use outflank_infer::Network;
use outflank_store::{Origin, Parent, RunId, Start};

use crate::{Config, TrainOptions};

/// A run that repeats has the same bytes every time, its id included, so the id is a hash of all
/// that decides them. That of any other run is random.
pub(crate) fn run_id(config: &Config, start: &Start, first: &Network) -> RunId {
    let mut deciding = config.clone();
    (deciding.threads, deciding.storage.snapshot_seconds) = (0, 0.0);
    (deciding.generation.job_games, deciding.selfplay.batch_games) = (0, 0);
    let repeats = start.timed == Some(false) && start.gpu.is_none();
    let mut hasher = if repeats { DefaultHasher::new() } else { RandomState::new().build_hasher() };
    (deciding.to_toml(), start.machine(), first.to_safetensors()).hash(&mut hasher);
    RunId(hasher.finish())
}

pub(crate) fn origin(options: &TrainOptions) -> Origin {
    let parent =
        |network| options.parent.clone().unwrap_or_else(|| Parent::new(network, None, None));
    Origin { config: Some(options.source.clone()), parent: options.initial.as_ref().map(parent) }
}
