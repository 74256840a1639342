//! The groups of runs that `KEY=A,B,C` asks for.

use std::collections::{HashMap, HashSet};

use outflank_trainer::{ConfigBuilder, config::KeyValue};

use crate::{Error, runs::MOST_RUNS};

/// The values of each swept key, in the order of the keys' names.
pub(super) struct Sweep(Vec<Vec<KeyValue>>);

/// One value for each swept key.
pub(super) struct Combination {
    /// Those that have an effect on it.
    pub(super) settings: Vec<KeyValue>,
    pub(super) builder: ConfigBuilder,
}

impl Sweep {
    /// Reads a `KEY=A,B,C` for each key, if they make few enough runs with this many seeds.
    pub(super) fn parse(texts: &[String], seeds: usize) -> Result<Self, Error> {
        let lists = texts.iter().map(|text| split(text)).collect::<Result<Vec<_>, _>>()?;
        let runs = lists.iter().fold(seeds, |runs, (_, values)| runs.saturating_mul(values.len()));
        if !texts.is_empty() && runs > MOST_RUNS {
            let counts = Vec::from_iter(lists.iter().map(|(_, values)| values.len().to_string()));
            return Err(Error::input(format!(
                "a sweep may have {MOST_RUNS} runs, and this one has {} values for each of \
                 {seeds} seeds",
                counts.join(" × ")
            )));
        }
        let mut keys =
            lists.iter().map(|(key, values)| read(key, values)).collect::<Result<Vec<_>, _>>()?;
        // The same folders, in whatever order the keys are given.
        keys.sort_by_key(|values| values[0].key);
        Ok(Self(keys))
    }

    pub(super) fn keys(&self) -> Vec<&'static str> {
        self.0.iter().map(|values| values[0].key).collect()
    }

    /// Every combination, laid over a config. A key that has an effect on only some is left out of
    /// the others, and those that then are the same count once. With no keys, there is one.
    pub(super) fn combinations(&self, base: &ConfigBuilder) -> Result<Vec<Combination>, Error> {
        let mut all = vec![Combination { settings: Vec::new(), builder: base.clone() }];
        if self.0.is_empty() {
            return Ok(all);
        }
        for values in &self.0 {
            let longer = all.iter().flat_map(|shorter| values.iter().map(|it| shorter.with(it)));
            all = longer.collect::<Result<_, _>>()?;
        }
        // A key that is idle in all of them stays, as does a combination's only one, and is refused
        // as it would be in one run.
        let idle = Vec::from_iter(all.iter().map(|it| it.builder.idle_keys()));
        for (Combination { settings, builder }, own) in all.iter_mut().zip(&idle) {
            for key in own.iter().filter(|key| idle.iter().any(|other| !other.contains(key))) {
                if settings.iter().any(|setting| setting.key != *key) {
                    settings.retain(|setting| setting.key != *key);
                    builder.unset(key);
                }
            }
        }
        let mut names = HashSet::new();
        all.retain(|combination| names.insert(combination.name()));

        let mut configs = HashMap::new();
        for combination in &all {
            let name = combination.name();
            let config = combination.builder.build();
            let config = config.map_err(|error| Error::input(format!("with {name}: {error}")))?;
            if let Some(twin) = configs.insert(config.to_toml(), name.clone()) {
                return Err(Error::input(format!("{twin} is the same config as {name}")));
            }
        }
        Ok(all)
    }
}

impl Combination {
    fn with(&self, setting: &KeyValue) -> Result<Self, Error> {
        let settings = self.settings.iter().chain([setting]).cloned().collect();
        Ok(Self { settings, builder: self.builder.clone().vary(setting)? })
    }

    /// `replay.lambda=0.5, selfplay.search=classic`.
    pub(super) fn name(&self) -> String {
        Vec::from_iter(self.settings.iter().map(KeyValue::to_string)).join(", ")
    }
}

/// Parts a key from its values, and those at the commas that are in no list and no quotes.
fn split(text: &str) -> Result<(&str, Vec<&str>), Error> {
    let refuse = |problem| Error::input(format!("sweep {text:?}: {problem}"));
    let (key, values) = text.split_once('=').ok_or_else(|| refuse("write KEY=A,B,C"))?;
    let (mut depth, mut quote) = (0_usize, None);
    let is_between_values = |symbol| {
        match (symbol, quote) {
            ('"' | '\'', None) => quote = Some(symbol),
            (_, Some(opening)) if symbol == opening => quote = None,
            ('[', None) => depth += 1,
            (']', None) => depth = depth.saturating_sub(1),
            _ => {}
        }
        symbol == ',' && depth == 0 && quote.is_none()
    };
    let values = Vec::from_iter(values.split(is_between_values).map(str::trim));
    if values.contains(&"") { Err(refuse("a value is missing")) } else { Ok((key, values)) }
}

fn read(key: &str, texts: &[&str]) -> Result<Vec<KeyValue>, Error> {
    let why_not = match key.trim() {
        "seed" => Some("a group's runs differ in it, so give a list of seeds"),
        "threads" => Some("it does not change what is learnt"),
        "budget.games" | "budget.minutes" => Some("groups are compared at equal budgets"),
        _ => None,
    };
    if let Some(reason) = why_not {
        return Err(Error::input(format!("{key} cannot be swept: {reason}")));
    }
    let mut values = Vec::new();
    for text in texts {
        let value: KeyValue = format!("{key}={text}").parse()?;
        if values.contains(&value) {
            return Err(Error::input(format!("the sweep has {value} twice")));
        }
        values.push(value);
    }
    Ok(values)
}
