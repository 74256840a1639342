//! From a file and further settings to a [`Config`], for a new run or for one that goes on.

use std::{fs::File, io::Read, path::Path};

use outflank_records::text;
use outflank_store::{ConfigSource, Run, path_crc32};
use toml::Table;

use super::{
    key::{literal, put},
    resolved::{Config, completed, manifest_of},
    setting::{ConfigError, KeyValue, Setting, at, is_resolved},
    sizes,
    tables::{NetworkConfig, NetworkKind, is_removed, keys},
};

const MAX_BYTES: u64 = 1 << 20;

macro_rules! shipped {
    ($($name:ident)*) => {[$((
        stringify!($name),
        include_str!(concat!(env!("CONFIGS"), "/", stringify!($name), ".toml")),
    )),*]};
}

/// The built-in configs: their names and their text.
pub const SHIPPED: &[(&str, &str)] =
    &shipped!(smoke quick standard long overnight resnet alphazero cluster builtin);

/// A config as its user wrote it. The default has no file, and so changes nothing of a run's own.
#[derive(Clone, Debug, Default)]
pub struct ConfigBuilder {
    file: Option<Vec<Setting>>,
    overrides: Vec<Setting>,
    source: ConfigSource,
    has_init: bool,
}

impl ConfigBuilder {
    /// Reads a TOML file, or else the shipped config of this name.
    pub fn load(source: impl AsRef<Path>) -> Result<Self, ConfigError> {
        let path = source.as_ref();
        let name = path.display().to_string();
        let shipped = SHIPPED.iter().find(|(shipped, _)| *shipped == name && !path.is_file());
        if let Some((_, text)) = shipped {
            return Self::parse(text, &name);
        }
        let mut bytes = Vec::new();
        let read =
            File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes));
        if let Err(error) = read {
            let names = Vec::from_iter(SHIPPED.iter().map(|(name, _)| *name)).join(", ");
            let problem = format!("cannot read it: {error}; the built-in configs are {names}");
            return Err(at(name, problem));
        }
        if bytes.len() as u64 > MAX_BYTES {
            return Err(at(name, "it is over 1 MiB, too long for a config"));
        }
        let text = text::decode(&bytes).map_err(|error| at(&name, error))?;
        let mut builder = Self::parse(&text, &name)?;
        builder.source.path_crc32 = Some(path_crc32(path));
        Ok(builder)
    }

    /// Reads TOML. Errors call it `name`.
    pub fn parse(text: &str, name: &str) -> Result<Self, ConfigError> {
        let file = Setting::all_in(text, name)?;
        let named = file.iter().filter(|setting| !setting.is_budget());
        let source = ConfigSource {
            shipped: SHIPPED.iter().find(|(_, own)| *own == text).map(|it| it.0.to_owned()),
            path_crc32: None,
            keys: named.map(|setting| setting.key.name.to_owned()).collect(),
        };
        Ok(Self { file: Some(file), source, ..Self::default() })
    }

    /// A run's settings, as the config of another run.
    pub fn of_run(run: &Run) -> Result<Self, ConfigError> {
        let (config, name) = (Config::of_run(run)?, run.manifest_path().display().to_string());
        let mut builder = Self::parse(&config.to_toml(), &name)?;
        let table = config.to_table();
        builder
            .file
            .iter_mut()
            .for_each(|file| file.retain(|it| it.key.unmet(&table, false).is_none()));
        builder.source.path_crc32 = Some(path_crc32(run.folder()));
        Ok(builder)
    }

    /// Where its file came from.
    pub fn source(&self) -> &ConfigSource {
        &self.source
    }

    /// Adds `KEY=VALUE`. Words need no quotes. One kind of budget replaces the other.
    pub fn set(mut self, setting: &str) -> Result<Self, ConfigError> {
        self.overrides.push(Setting::parse(setting)?);
        Ok(self)
    }

    /// Adds a sweep's value for a key that has none but the file's. A size goes first, so that the
    /// keys that it stands for can be set beside it.
    pub fn vary(mut self, value: &KeyValue) -> Result<Self, ConfigError> {
        let KeyValue { key, .. } = *value;
        if let Some(earlier) = self.overrides.iter().find(|it| it.key.name == key) {
            return Err(at(&earlier.place, format!("{key} is also swept: give it only once")));
        }
        let place = if key == sizes::KEY { 0 } else { self.overrides.len() };
        self.overrides.insert(place, Setting::parse(&value.to_string())?);
        Ok(self)
    }

    /// The keys that are given, and would have no effect on a new run.
    pub fn idle_keys(&self) -> Vec<&'static str> {
        let settings = || self.file().iter().chain(&self.overrides);
        let config = laid(&self.defaults(), settings());
        let idle = settings().filter(|it| it.key.unmet(&config, self.has_init).is_some());
        idle.map(|setting| setting.key.name).collect()
    }

    /// Leaves a key out. A whole config keeps it, as it does all that have no effect.
    pub fn unset(&mut self, key: &str) {
        let is_resolved = self.is_resolved();
        for settings in self.file.iter_mut().filter(|_| !is_resolved).chain([&mut self.overrides]) {
            settings.retain(|setting| setting.key.name != key);
        }
    }

    /// Says that the run starts from a model, which some keys need.
    pub fn with_init(self) -> Self {
        Self { has_init: true, ..self }
    }

    /// The config of a new run: the settings over the defaults for their network.
    pub fn build(&self) -> Result<Config, ConfigError> {
        self.lay_over(self.defaults(), None)
    }

    /// The config with which `run` goes on.
    ///
    /// The file that the run began with changes only the keys that it names, and a shipped config
    /// only the budget, so tuning in a later release never reaches a run. Any other file, or that
    /// one with a key deleted, replaces all settings. No file makes a run keep less on the disk.
    pub fn resume(&self, run: &Run) -> Result<Config, ConfigError> {
        let (own, origin) = (Config::of_run(run)?, manifest_of(run)?.origin);
        let has_init = origin.as_ref().is_none_or(|origin| origin.parent.is_some());
        let mut builder = Self { has_init, ..self.clone() };
        let begun_with = origin.and_then(|origin| origin.config);
        let is_shipped = self.source.shipped.is_some()
            && begun_with.as_ref().is_none_or(|it| it.shipped == self.source.shipped);
        let is_other = begun_with.is_some_and(|it| {
            let mut deleted = it.keys.difference(&self.source.keys);
            !(is_shipped || it.is_same(&self.source) && deleted.all(|key| is_removed(key)))
        });
        let base = match &mut builder.file {
            None => own.to_table(),
            Some(_) if is_other => self.defaults(),
            Some(file) => {
                file.retain(|setting| !is_shipped || setting.is_budget());
                Config { threads: 0, ..own.clone() }.to_table()
            }
        };
        let mut config = builder.lay_over(base, Some(&own.to_table()))?;

        let is_set = |name| self.overrides.iter().any(|setting| setting.key.name == name);
        // 0 keeps all.
        let keeps_less = |new: u64, old: u64| new.wrapping_sub(1) < old.wrapping_sub(1);
        let (new, old) = (&mut config.storage, own.storage);
        if keeps_less(new.keep_games, old.keep_games) && !is_set("storage.keep_games") {
            new.keep_games = old.keep_games;
        }
        if keeps_less(new.keep_checkpoints.into(), old.keep_checkpoints.into())
            && !is_set("storage.keep_checkpoints")
        {
            new.keep_checkpoints = old.keep_checkpoints;
        }
        Ok(config)
    }

    fn file(&self) -> &[Setting] {
        self.file.as_deref().unwrap_or_default()
    }

    fn is_resolved(&self) -> bool {
        is_resolved(self.file().iter().map(|setting| setting.key.name))
    }

    /// The value of each key that is left out.
    fn defaults(&self) -> Table {
        if self.is_resolved() {
            return completed(laid(&Table::new(), self.file()));
        }
        let settings = self.file().iter().chain(&self.overrides);
        Self::defaults_for(
            &Config::from_table(laid(&Config::default().to_table(), settings)).network,
        )
    }

    /// The defaults that go with a network.
    pub(super) fn defaults_for(network: &NetworkConfig) -> Table {
        let plain = Config::default();
        let mut defaults = plain.to_table();
        for key in keys() {
            let value = match network.kind {
                NetworkKind::Pattern => key.wide.filter(|_| network.width > plain.network.width),
                NetworkKind::ResNet => key.resnet,
            };
            value.into_iter().for_each(|value| put(&mut defaults, key.name, literal(value)));
        }
        defaults
    }

    /// Lays the settings over `base`. One that would have no effect is refused, unless it only
    /// repeats what a run has, or an override has taken its effect away.
    fn lay_over(&self, base: Table, run: Option<&Table>) -> Result<Config, ConfigError> {
        let of_file = laid(&base, self.file());
        let of_all = laid(&of_file, &self.overrides);
        let (is_resolved, mut config) = (self.is_resolved(), base.clone());
        let defaults = Config::default().to_table();
        for (index, setting) in self.file().iter().chain(&self.overrides).enumerate() {
            let Setting { key, value, place } = setting;
            let Some(need) = key.unmet(&of_all, self.has_init) else {
                setting.apply(&mut config);
                continue;
            };
            let is_in = |table: &Table| laid(table, [setting]) == *table;
            let is_default = is_in(&defaults) || key.was.map(literal).as_ref() == Some(value);
            let is_harmless = index < self.file().len()
                && (key.unmet(&of_file, self.has_init).is_none() || is_resolved && is_default);
            if !is_harmless && !run.is_some_and(is_in) {
                return Err(at(place, format!("{} has no effect: it needs {need}", key.name)));
            }
        }
        let config = Config::from_table(config);
        config.check().map(|_| config)
    }
}

fn laid<'a>(base: &Table, settings: impl IntoIterator<Item = &'a Setting>) -> Table {
    let mut config = base.clone();
    settings.into_iter().for_each(|setting| setting.apply(&mut config));
    config
}
