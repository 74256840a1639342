//! A config with a value for every key.

use std::fmt;

use outflank_infer::{
    Architecture,
    pattern::{Description, Shape},
};
use outflank_store::{Manifest, Run};
use serde::{Deserialize, Serialize};
use toml::{Table, Value};

use super::{
    key::{Condition, Key, get, literal, put},
    setting::{ConfigError, Setting, at},
    tables::{
        DistillationConfig, GenerationConfig, LearningConfig, NetworkConfig, NetworkKind, REMOVED,
        RatingConfig, ReplayConfig, SelfPlayConfig, StorageConfig, keys,
    },
};

/// All settings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Config {
    /// Seeds everything that is random.
    pub seed: u64,
    /// The threads to use, or 0 for one a core. It does not change the result.
    pub threads: usize,
    /// When the run ends.
    pub budget: Budget,
    /// The network.
    pub network: NetworkConfig,
    /// How games are played.
    pub selfplay: SelfPlayConfig,
    /// How games and networks pass between self-play and the learner.
    pub generation: GenerationConfig,
    /// Which positions are learnt from.
    pub replay: ReplayConfig,
    /// How they are learnt from.
    pub learning: LearningConfig,
    /// How a model of another shape is learnt from.
    pub distillation: DistillationConfig,
    /// When checkpoints are made, and how they are rated.
    pub rating: RatingConfig,
    /// What is kept on the disk.
    pub storage: StorageConfig,
}

/// When a run ends.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Budget {
    /// After this many games. The run repeats exactly.
    Games(u64),
    /// After this much running time, over all resumes.
    Minutes(f64),
}

/// A key that differs between two configs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    /// The key.
    pub key: &'static str,
    /// Its value before.
    pub old: String,
    /// Its value now.
    pub new: String,
    /// Whether a run can go on with the new value.
    pub safe: bool,
}

impl Change {
    /// Whether it is of the budget or the threads, which say only how far and how fast a run goes.
    pub fn is_of_resources(&self) -> bool {
        self.key.starts_with("budget.") || self.key == "threads"
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {} -> {}", self.key, self.old, self.new)
    }
}

impl Default for Config {
    fn default() -> Self {
        let (seed, threads, budget) = (1, 0, Budget::Minutes(2.0));
        let (network, selfplay, generation, replay, learning, rating, storage) = Default::default();
        Self {
            seed,
            threads,
            budget,
            network,
            selfplay,
            generation,
            replay,
            learning,
            distillation: DistillationConfig::default(),
            rating,
            storage,
        }
    }
}

impl Config {
    /// The config that a run was last started with, by any release.
    pub fn of_run(run: &Run) -> Result<Self, ConfigError> {
        let text = manifest_of(run)?.config;
        let refuse = |error: toml::de::Error| {
            at(format!("the config in {}", run.manifest_path().display()), error.message())
        };
        completed(text.parse().map_err(refuse)?).try_into().map_err(refuse)
    }

    /// Every setting, as a file that gives this config again.
    pub fn to_toml(&self) -> String {
        toml::to_string(self).expect("plain data is valid TOML")
    }

    /// The threads that a run with this config uses here.
    pub fn thread_count(&self) -> usize {
        match self.threads {
            0 => std::thread::available_parallelism().map_or(1, usize::from),
            threads => threads,
        }
    }

    /// The kind and size of its network. Patterns and a width can each be within limits, and
    /// together too large.
    pub fn architecture(&self) -> Result<Architecture, ConfigError> {
        let NetworkConfig {
            kind,
            width,
            patterns,
            move_patterns,
            phases,
            hidden,
            blocks,
            channels,
        } = self.network.clone();
        match kind {
            NetworkKind::Pattern => {
                let shape =
                    Shape::new(&Description { width, phases, hidden, patterns, move_patterns });
                shape.map(Architecture::Pattern).map_err(|error| at("[network]", error))
            }
            NetworkKind::ResNet => Architecture::resnet(blocks, channels).ok_or_else(|| {
                at("[network]", format!("no ResNet has {blocks} blocks of {channels} channels"))
            }),
        }
    }

    /// Applies `KEY=VALUE` if it is within the key's limits, whether or not the key has an effect.
    pub fn set(&mut self, setting: &str) -> Result<(), ConfigError> {
        let mut table = self.to_table();
        Setting::parse(setting)?.apply(&mut table);
        *self = Self::from_table(table);
        Ok(())
    }

    /// Whether this key has any effect, given the others.
    pub fn applies(&self, name: &str) -> bool {
        let table = self.to_table();
        keys().any(|key| key.name == name && key.unmet(&table, true).is_none())
    }

    /// The keys whose values differ from those in `old`, but for those that have no effect.
    pub fn changes_from(&self, old: &Self) -> Vec<Change> {
        let tables = [old.to_table(), self.to_table()];
        let change = |key: &Key| {
            let show = |table| get(table, key.name).map_or("unset".to_owned(), Value::to_string);
            let [old, new] = tables.each_ref().map(show);
            let mut unmet = tables.iter().map(|table| key.unmet(table, true));
            // Two keys that need each other may each be idle in one of the configs.
            let applies = unmet.clone().any(|unmet| unmet.is_none())
                && !unmet.any(|unmet| matches!(unmet, Some(Condition::Is(..))));
            (old != new && applies).then_some(Change { key: key.name, old, new, safe: !key.fixed })
        };
        keys().filter_map(change).collect()
    }

    /// Holds the fields, which code may have set to anything, to the limits of their keys.
    pub(crate) fn check(&self) -> Result<Architecture, ConfigError> {
        let table = Table::try_from(self).map_err(|error| at("the config", error))?;
        for key in keys() {
            let checked = get(&table, key.name).map(|value| key.check(value)).transpose();
            checked.map_err(|problem| at("the config", problem))?;
        }
        self.architecture()
    }

    pub(super) fn to_table(&self) -> Table {
        Table::try_from(self).expect("plain data is valid TOML")
    }

    pub(super) fn from_table(table: Table) -> Self {
        table.try_into().expect("every value has been checked")
    }
}

pub(super) fn manifest_of(run: &Run) -> Result<Manifest, ConfigError> {
    run.manifest_or_spare().map_err(|error| at(error.path.display(), error.fault))
}

/// A resolved config of an earlier release, with the values that it had for the keys added since,
/// and without those removed since.
pub(super) fn completed(mut config: Table) -> Table {
    for (table, name) in REMOVED.iter().filter_map(|(key, _)| key.split_once('.')) {
        config.get_mut(table).and_then(Value::as_table_mut).map(|table| table.remove(name));
    }
    let defaults = Config::default().to_table();
    for key in keys() {
        let value = match key.name {
            "budget.minutes" if config.contains_key("budget") => None,
            // Up to 0.2.0, any greedy games also turned this on.
            "replay.avoid_wipeouts" => {
                let greedy_share = get(&config, "selfplay.greedy_share").and_then(Value::as_float);
                Some(Value::from(greedy_share > Some(0.0)))
            }
            name => key.was.map(literal).or_else(|| get(&defaults, name).cloned()),
        };
        if let (None, Some(value)) = (get(&config, key.name), value) {
            put(&mut config, key.name, value);
        }
    }
    config
}
