//! Checked settings, from a TOML file or from `KEY=VALUE`.

use std::{fmt, str::FromStr};

use toml::{
    Table, Value,
    de::{DeTable, DeValue, ValueDeserializer},
};

use super::{
    key::{Key, put},
    sizes,
    tables::{find, is_removed, keys},
};

/// A setting that cannot be used, and where it was made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {problem}")]
pub struct ConfigError {
    /// A file and perhaps its line, or a setting.
    pub place: String,
    /// What is wrong, and what would be right.
    pub problem: String,
}

pub(super) fn at(place: impl ToString, problem: impl ToString) -> ConfigError {
    ConfigError { place: place.to_string(), problem: problem.to_string() }
}

/// Whether a file with these keys is a whole config, as a run stores it: it has keys that never
/// apply together.
pub(super) fn is_resolved<'a>(names: impl Iterator<Item = &'a str> + Clone) -> bool {
    ["network.width", "network.blocks", "selfplay.candidates", "selfplay.temperature"]
        .iter()
        .all(|key| names.clone().any(|name| name == *key))
}

/// A key with a checked value. It is displayed as `KEY=VALUE`, alike however the value was spelt.
#[derive(Clone, Debug, PartialEq)]
pub struct KeyValue {
    /// The key.
    pub key: &'static str,
    /// Its value.
    pub value: Value,
}

impl FromStr for KeyValue {
    type Err = ConfigError;

    fn from_str(text: &str) -> Result<Self, ConfigError> {
        Setting::parse(text).map(|Setting { key, value, .. }| Self { key: key.name, value })
    }
}

impl fmt::Display for KeyValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.value {
            Value::String(word) => write!(f, "{}={word}", self.key),
            value => write!(f, "{}={value}", self.key),
        }
    }
}

/// A value within its key's limits.
#[derive(Clone, Debug)]
pub(super) struct Setting {
    pub(super) key: &'static Key,
    pub(super) value: Value,
    pub(super) place: String,
}

impl Setting {
    fn new(name: &str, value: &Value, place: String) -> Result<Self, ConfigError> {
        let key = find(name).map_err(|problem| at(&place, problem))?;
        Ok(Self { key, value: key.check(value).map_err(|problem| at(&place, problem))?, place })
    }

    /// Reads `KEY=VALUE`. Words need no quotes.
    pub(super) fn parse(text: &str) -> Result<Self, ConfigError> {
        let place = format!("setting {text:?}");
        let (name, value) = text.split_once('=').ok_or_else(|| at(&place, "write KEY=VALUE"))?;
        let value = value.trim();
        // TOML has no `.5`, but people type it.
        let value = (value.parse().ok())
            .or_else(|| value.parse().ok().map(Value::Float))
            .unwrap_or_else(|| Value::from(value));
        Self::new(name.trim(), &value, place)
    }

    /// Reads a file's text. Errors call it `file`.
    pub(super) fn all_in(text: &str, file: &str) -> Result<Vec<Self>, ConfigError> {
        // Text that is pasted from a web page has no-break spaces, which nobody can see.
        let text = &text.replace('\u{a0}', " ");
        let place = |offset: usize| {
            let line = 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
            format!("{file}:{line}")
        };
        let document = DeTable::parse(text).map_err(|error| {
            at(place(error.span().map_or(0, |span| span.start)), error.message())
        })?;
        let mut entries = Vec::new();
        for (outer, value) in document.get_ref() {
            let is_table = keys().any(|key| key.name.starts_with(&format!("{outer}.")));
            match value.get_ref() {
                DeValue::Table(table) if is_table || !table.is_empty() => entries
                    .extend(table.iter().map(|(inner, value)| (format!("{outer}.{inner}"), value))),
                _ => entries.push((outer.to_string(), value)),
            }
        }
        if is_resolved(entries.iter().map(|(name, _)| name.as_str())) {
            entries.retain(|(name, _)| !is_removed(name));
        }
        // A size comes first, so that the keys that it stands for can be given beside it.
        entries.sort_by_key(|(name, value)| (name != sizes::KEY, value.span().start));

        let mut settings: Vec<Self> = Vec::new();
        for (name, value) in entries {
            let place = place(value.span().start);
            let value = serde::Deserialize::deserialize(ValueDeserializer::from(value.clone()));
            let value = value.map_err(|error: toml::de::Error| at(&place, error.message()))?;
            let setting = Self::new(&name, &value, place)?;
            if setting.is_budget() && settings.iter().any(Self::is_budget) {
                return Err(at(setting.place, "a budget is either games or minutes, not both"));
            }
            settings.push(setting);
        }
        Ok(settings)
    }

    pub(super) fn is_budget(&self) -> bool {
        self.key.name.starts_with("budget.")
    }

    pub(super) fn apply(&self, config: &mut Table) {
        match self.key.name {
            sizes::KEY => {
                sizes::settings(&self.value).into_iter().for_each(|(k, v)| put(config, k, v));
            }
            name => put(config, name, self.value.clone()),
        }
    }
}
