//! How each run was trained up to its checkpoint, and where two differ.

use outflank_app::runs::change_text;
use outflank_infer::Network;
use outflank_store::{Checkpoint, History};
use outflank_trainer::Config;
use serde::Serialize;

use super::budget::{ComparedRun, TOLERANCE};
use crate::output::{count, note};

/// All that went into one checkpoint.
pub struct Training<'a> {
    pub folder: String,
    pub config: &'a Config,
    pub checkpoint: Checkpoint,
    /// Without the changes that came after the checkpoint.
    pub history: History,
    whole_history: &'a History,
    /// The games that its first network had learnt from. A run of 0.1.0 tells this too.
    inherited_games: u64,
}

/// A setting's value in two runs, or its values in turn if it was changed in mid-run.
#[derive(Serialize)]
pub struct SettingDifference {
    pub key: String,
    pub a: String,
    pub b: String,
}

impl<'a> Training<'a> {
    pub fn new(run: &'a ComparedRun, checkpoint: Checkpoint, network: &Network) -> Self {
        let mut history = run.history.clone();
        history.changes.retain(|change| change.games < checkpoint.games);
        Self {
            folder: run.run.folder().display().to_string(),
            config: &run.config,
            checkpoint,
            history,
            whole_history: &run.history,
            inherited_games: network.provenance.games.saturating_sub(checkpoint.games),
        }
    }

    /// Where it differs from `other`, apart from what is expected to. Its start counts as `init`.
    pub fn differences(&self, other: &Self) -> Vec<SettingDifference> {
        let mut finals = vec![("init".to_owned(), self.start(), other.start())];
        let changed = self.config.changes_from(other.config).into_iter();
        finals.extend(changed.map(|change| (change.key.to_owned(), change.new, change.old)));
        // Any other key has the same value now in both: the last that either was given.
        for change in [self, other].iter().flat_map(|it| it.whole_history.changes.iter().rev()) {
            if finals.iter().all(|(key, ..)| *key != change.key) {
                finals.push((change.key.clone(), change.new.clone(), change.new.clone()));
            }
        }
        let compare =
            |(key, own, others): (String, String, String)| {
                let (a, b) = (self.course(&key, own), other.course(&key, others));
                let applies =
                    key == "init" || self.config.applies(&key) || other.config.applies(&key);
                (a != b && applies && key != "seed" && key != "threads")
                    .then_some(SettingDifference { key, a, b })
            };
        finals.into_iter().filter_map(compare).collect()
    }

    fn start(&self) -> String {
        let model = self.history.parent.as_ref().and_then(|parent| parent.model.as_deref());
        match (model, self.inherited_games) {
            (None, 0) => "random weights".to_owned(),
            (model, games) => format!("{} ({} games)", model.unwrap_or("a model"), count(games)),
        }
    }

    /// The values that a key has had up to the checkpoint, given the one that it has now.
    fn course(&self, key: &str, now: String) -> String {
        let first = self.whole_history.changes.iter().find(|change| change.key == key);
        let changes = self.history.changes.iter().filter(|change| change.key == key);
        changes.fold(first.map_or(now, |first| first.old.clone()), |course, change| {
            match change.games {
                0 => change.new.clone(),
                games => format!("{course}, then {} from {} games", change.new, count(games)),
            }
        })
    }
}

/// Warns of what equal budgets hide.
pub fn warn_of_histories(runs: &[Training]) {
    let by_inheritance = |run: &&Training| run.inherited_games;
    let least = runs.iter().min_by_key(by_inheritance).expect("there are two runs or more");
    for run in runs {
        let Training { folder, history, inherited_games, .. } = run;
        let head_start = (inherited_games - least.inherited_games) as f64;
        if head_start > TOLERANCE * least.inherited_games as f64 {
            note!(
                "warning: {folder} has had more training than its budget shows: it began from {}, \
                 and {} from {}",
                run.start(),
                least.folder,
                least.start()
            );
        }
        for change in history.changes.iter().filter(|change| change.games > 0) {
            note!("warning: {folder} was changed in mid-run: {}", change_text(change));
        }
        if !history.known {
            note!("warning: {folder} was begun by 0.1.0, so what it began from is unknown");
        }
    }
}

/// The interval takes a group for independent draws from one way of training.
pub fn warn_unless_alike(group: &[Training]) {
    for (index, run) in group.iter().enumerate().skip(1) {
        let (first, name) = (&group[0].folder, &run.folder);
        if let Some(twin) = group[..index].iter().find(|it| it.config.seed == run.config.seed) {
            let twin = &twin.folder;
            note!(
                "warning: {twin} and {name} have the same seed, so the interval may be too narrow"
            );
        }
        for SettingDifference { key, .. } in run.differences(&group[0]) {
            note!("warning: {first} and {name} are in one group, but differ in {key}");
        }
    }
}
