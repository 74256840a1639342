//! How each run was trained up to its checkpoint, and where two differ.

use std::hash::{DefaultHasher, Hash, Hasher};

use indicatif::HumanCount;
use outflank_store::{Checkpoint, History, Start};
use serde::Serialize;

use super::budget::{Candidate, Measure, TOLERANCE};
use crate::{
    Error, OnProgress, Progress,
    runs::{change_text, sources_text},
};

/// All that went into one checkpoint.
pub(super) struct Training<'a> {
    pub(super) candidate: &'a Candidate,
    pub(super) checkpoint: Checkpoint,
    /// Without the changes that came after the checkpoint.
    pub(super) history: History,
    whole_history: History,
    /// The games that its first network, or its teacher, had learnt from. A run of 0.1.0 tells this too.
    inherited_games: u64,
    /// Stands for the checkpoint's weights.
    digest: u64,
}

/// A setting's value in two runs, or its values in turn if it was changed in mid-run.
#[derive(Clone, Debug, Serialize)]
pub struct SettingDifference {
    /// A config's key, `init`, `from`, or for runs that are measured by time `threads` and `machine`.
    pub key: String,
    /// Its value in the variant.
    pub a: String,
    /// Its value in the baseline.
    pub b: String,
}

impl<'a> Training<'a> {
    pub(super) fn new(candidate: &'a Candidate, checkpoint: Checkpoint) -> Result<Self, Error> {
        let (network, mut hasher) =
            (candidate.run.checkpoint(checkpoint.number)?, DefaultHasher::new());
        network.to_safetensors().hash(&mut hasher);
        let whole_history = candidate.manifest.history();
        let mut history = whole_history.clone();
        history.changes.retain(|change| change.games < checkpoint.games);
        let own = network.provenance.games.saturating_sub(checkpoint.games);
        let inherited_games = history.parent.as_ref().map_or(own, |parent| parent.games);
        let digest = hasher.finish();
        Ok(Self { candidate, checkpoint, history, whole_history, inherited_games, digest })
    }

    pub(super) fn folder(&self) -> String {
        self.candidate.run.folder().display().to_string()
    }

    /// Whether the two checkpoints are the same network.
    pub(super) fn is_twin(&self, other: &Self) -> bool {
        self.digest == other.digest
    }

    /// Where it differs from `other`, apart from what is expected to.
    pub(super) fn differences(&self, other: &Self, measure: Measure) -> Vec<SettingDifference> {
        let mut finals = vec![("init".to_owned(), self.start(), other.start())];
        let [own, others] = [self, other].map(|run| sources_text(&run.history.sources));
        let none = || "no source".to_owned();
        finals.push(("from".to_owned(), own.unwrap_or_else(none), others.unwrap_or_else(none)));
        let changed = self.candidate.config.changes_from(&other.candidate.config).into_iter();
        finals.extend(changed.map(|change| (change.key.to_owned(), change.new, change.old)));
        // Any other key has the same value now in both: the last that either was given.
        for change in [self, other].iter().flat_map(|it| it.whole_history.changes.iter().rev()) {
            if finals.iter().all(|(key, ..)| *key != change.key) {
                finals.push((change.key.clone(), change.new.clone(), change.new.clone()));
            }
        }
        let compare = |(key, own, others): (String, String, String)| {
            let (a, b) = (self.course(&key, own), other.course(&key, others));
            let applies = [self, other].iter().any(|run| run.candidate.config.applies(&key));
            (a != b
                && (applies || key == "init" || key == "from")
                && key != "seed"
                && key != "threads")
                .then_some(SettingDifference { key, a, b })
        };
        finals.into_iter().filter_map(compare).chain(self.other_means(other, measure)).collect()
    }

    /// Where time is the measure, the threads and the machine decide how much was learnt in it.
    fn other_means(&self, other: &Self, measure: Measure) -> Vec<SettingDifference> {
        let threads = |start: &Start| start.threads.to_string();
        let difference = |(key, read): (&str, &dyn Fn(&Start) -> String)| {
            let [a, b] = [self, other].map(|run| {
                let starts = run.candidate.manifest.starts.iter();
                let earlier = starts.filter(|start| start.games < run.checkpoint.games);
                let mut values = Vec::from_iter(earlier.map(read));
                values.dedup();
                values.join(", then ")
            });
            let key = key.to_owned();
            (measure == Measure::Minutes && a != b).then_some(SettingDifference { key, a, b })
        };
        [("threads", &threads as _), ("machine", &Start::machine as _)]
            .into_iter()
            .filter_map(difference)
            .collect()
    }

    fn start(&self) -> String {
        let model = self.history.parent.as_ref().and_then(|parent| parent.model.as_deref());
        match (model, self.inherited_games) {
            (None, 0) => "random weights".to_owned(),
            (model, games) => {
                format!("{} ({} games)", model.unwrap_or("a model"), HumanCount(games))
            }
        }
    }

    /// The values that a key has had up to the checkpoint, given the one that it has now.
    fn course(&self, key: &str, now: String) -> String {
        let first = self.whole_history.changes.iter().find(|change| change.key == key);
        let changes = self.history.changes.iter().filter(|change| change.key == key);
        changes.fold(first.map_or(now, |first| first.old.clone()), |course, change| {
            match change.games {
                0 => change.new.clone(),
                games => format!("{course}, then {} from {} games", change.new, HumanCount(games)),
            }
        })
    }
}

/// The interval takes a group for independent draws, and a copy of a run is not one more.
pub(super) fn drop_copies(runs: &mut Vec<Training>, on_progress: OnProgress) {
    for run in std::mem::take(runs) {
        let group = &run.candidate.group;
        match runs.iter().find(|other| other.candidate.group == *group && other.is_twin(&run)) {
            Some(twin) => on_progress(Progress::Warning(format!(
                "{} is left out: it is the same network as {}",
                run.folder(),
                twin.folder()
            ))),
            None => runs.push(run),
        }
    }
}

/// Warns of what equal budgets hide, and of groups that are not one way of training.
pub(super) fn warn_of_unfairness(runs: &[Training], measure: Measure, on_progress: OnProgress) {
    let mut warn = |warning| on_progress(Progress::Warning(warning));
    let least = runs.iter().min_by_key(|run| run.inherited_games).expect("there are two or more");
    for (index, run) in runs.iter().enumerate() {
        let (name, Candidate { group, config, .. }) = (run.folder(), run.candidate);
        let head_start = (run.inherited_games - least.inherited_games) as f64;
        if head_start > TOLERANCE * least.inherited_games as f64 {
            let (own, other, others) = (run.start(), least.folder(), least.start());
            warn(format!(
                "{name} has had more training than its budget shows: it began from {own}, and \
                 {other} from {others}"
            ));
        }
        for change in run.history.changes.iter().filter(|change| change.games > 0) {
            warn(format!("{name} was changed in mid-run: {}", change_text(change)));
        }
        if !run.history.known {
            warn(format!("{name} was begun by 0.1.0, so what it began from is unknown"));
        }
        for SettingDifference { key, a, b } in run.other_means(&runs[0], measure) {
            let first = runs[0].folder();
            warn(format!(
                "a minute is not worth the same in each run: {key} is {a} in {name} and {b} in {first}"
            ));
        }

        let mut peers = runs[..index].iter().filter(|other| other.candidate.group == *group);
        if let Some(twin) = peers.clone().find(|other| other.candidate.config.seed == config.seed) {
            let twin = twin.folder();
            warn(format!(
                "{twin} and {name} have the same seed, so the interval may be too narrow"
            ));
        }
        let Some(first) = peers.next() else { continue };
        for SettingDifference { key, .. } in run.differences(first, measure) {
            warn(format!("{} and {name} are in one group, but differ in {key}", first.folder()));
        }
    }
}
