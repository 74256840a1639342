//! From a file and the command line to a checked [`Config`].

use std::{fs::File, io::Read, path::Path};

use outflank_records::text;
use outflank_store::{Run, ShippedConfig};
use toml::{
    Table, Value,
    de::{DeTable, DeValue, ValueDeserializer},
};

use super::{Config, SHIPPED, keys::Key, shipped, sizes};

const MAX_BYTES: u64 = 1 << 20;

/// A setting that cannot be used, and where it was made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {problem}")]
#[non_exhaustive]
pub struct ConfigError {
    /// A file and perhaps its line, or a setting.
    pub place: String,
    /// What is wrong, and what would be right.
    pub problem: String,
}

fn at(place: impl ToString, problem: impl ToString) -> ConfigError {
    ConfigError { place: place.to_string(), problem: problem.to_string() }
}

pub(crate) fn stored_in(run: &Run) -> String {
    format!("the config in {}", run.manifest_path().display())
}

/// Lays checked settings over the defaults.
#[derive(Clone, Debug)]
pub struct ConfigBuilder {
    table: Table,
    /// The name of the shipped config that it was read from.
    shipped: Option<&'static str>,
}

impl ConfigBuilder {
    /// Reads a TOML file, or else the shipped config of this name.
    pub fn load(source: impl AsRef<Path>) -> Result<Self, ConfigError> {
        let path = source.as_ref();
        let name = path.display().to_string();
        if let Some((_, text)) =
            SHIPPED.iter().find(|(shipped, _)| *shipped == name && !path.is_file())
        {
            return Self::parse(text, &name);
        }
        let mut bytes = Vec::new();
        let read =
            File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes));
        if let Err(error) = read {
            let names: Vec<_> = SHIPPED.iter().map(|(name, _)| *name).collect();
            let names = names.join(", ");
            return Err(at(
                name,
                format!("cannot read it: {error}; the built-in configs are {names}"),
            ));
        }
        if bytes.len() as u64 > MAX_BYTES {
            return Err(at(name, "it is over 1 MiB, too long for a config"));
        }
        Self::parse(&text::decode(&bytes).map_err(|error| at(&name, error))?, &name)
    }

    /// Reads TOML. Errors call it `name`.
    pub fn parse(text: &str, name: &str) -> Result<Self, ConfigError> {
        // Text that is pasted from a web page has no-break spaces, which nobody can see.
        let text = &text.replace('\u{a0}', " ");
        let place = |offset: usize| {
            format!(
                "{name}:{}",
                1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
            )
        };
        let document = DeTable::parse(text).map_err(|error| {
            at(place(error.span().map_or(0, |span| span.start)), error.message())
        })?;
        let (defaults, mut entries) = (Config::default().to_table(), Vec::new());
        for (outer, value) in document.get_ref() {
            match value.get_ref() {
                DeValue::Table(table)
                    if table.is_empty() && defaults.contains_key(&**outer.get_ref()) => {}
                DeValue::Table(table) if !table.is_empty() => entries
                    .extend(table.iter().map(|(inner, value)| (format!("{outer}.{inner}"), value))),
                _ => entries.push((outer.to_string(), value)),
            }
        }
        // A size comes first, so that the keys that it stands for can be given beside it.
        entries.sort_by_key(|(key, value)| (key != sizes::KEY, value.span().start));

        let shipped = SHIPPED.iter().find(|(_, own)| own == text).map(|(name, _)| *name);
        let mut builder = Self { table: defaults, shipped };
        let mut has_budget = false;
        for (key, value) in entries {
            let place = place(value.span().start);
            let value = serde::Deserialize::deserialize(ValueDeserializer::from(value.clone()));
            let value = value.map_err(|error: toml::de::Error| at(&place, error.message()))?;
            builder.insert(&key, &value).map_err(|problem| at(&place, problem))?;
            if key.starts_with("budget.") && std::mem::replace(&mut has_budget, true) {
                return Err(at(place, "a budget is either games or minutes, not both"));
            }
        }
        Ok(builder)
    }

    /// A shipped config as it was when `run` began with it, so that tuning in a later release does
    /// not reach that run. Any other config stays as it is. Call it before [`Self::set`].
    pub fn as_begun(self, run: &Run) -> Result<Self, ConfigError> {
        let manifest = run.manifest_or_spare().unwrap_or_default();
        match self.shipped.and_then(|name| shipped::as_begun(name, &manifest)) {
            Some(text) => {
                Ok(Self { shipped: self.shipped, ..Self::parse(&text, &stored_in(run))? })
            }
            None => Ok(self),
        }
    }

    /// For [`TrainOptions::shipped_config`](crate::TrainOptions::shipped_config), if it was read from
    /// a shipped config or an unchanged copy of one. Call it before [`Self::set`].
    pub fn shipped_config(&self) -> Option<ShippedConfig> {
        let mut shipped = ShippedConfig::default();
        (shipped.name, shipped.config) = (self.shipped?.to_owned(), self.table.to_string());
        Some(shipped)
    }

    /// Applies `KEY=VALUE`. Words need no quotes. One kind of budget replaces the other.
    pub fn set(mut self, setting: &str) -> Result<Self, ConfigError> {
        let place = format!("setting {setting:?}");
        let (key, value) = setting.split_once('=').ok_or_else(|| at(&place, "write KEY=VALUE"))?;
        let value = value.trim();
        // TOML has no `.5`, but people type it.
        let value = (value.parse().ok())
            .or_else(|| value.parse().ok().map(Value::Float))
            .unwrap_or_else(|| Value::from(value));
        self.insert(key.trim(), &value).map_err(|problem| at(place, problem))?;
        Ok(self)
    }

    /// The config.
    pub fn build(self) -> Config {
        self.table.try_into().expect("every value was checked")
    }

    fn insert(&mut self, key: &str, value: &Value) -> Result<(), String> {
        if let Some(Value::Table(table)) = self.table.get(key) {
            let example = table.keys().next().expect("every table has a key");
            return Err(format!(
                "{key:?} is a table: set a key in it, such as \"{key}.{example}\""
            ));
        }
        if key == sizes::KEY {
            let settings = sizes::settings(value)?;
            return settings.iter().try_for_each(|(key, value)| self.insert(key, value));
        }
        let value = Key::find(key)?.check(value)?;
        let (table, name) = match key.split_once('.') {
            Some((section, name)) => {
                (self.table[section].as_table_mut().expect("the defaults have every table"), name)
            }
            None => (&mut self.table, key),
        };
        if key.starts_with("budget.") {
            table.clear();
        }
        table.insert(name.to_owned(), value);
        Ok(())
    }
}
