//! The settings that tell several configs apart.

use toml::{Table, Value};

use super::{
    builder::ConfigBuilder,
    key::{Key, get},
    resolved::Config,
    setting::KeyValue,
    sizes,
    tables::keys,
};

/// How one config stands out among others.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Contrast {
    /// Its values for the keys in which the configs differ, but for those with no effect on it.
    pub settings: Vec<KeyValue>,
    /// How many of those are not the default.
    pub departures: usize,
}

/// Each config's contrast with the others. Two have the same only if they differ in no more than
/// their seeds and threads.
///
/// A key is left out if it only follows the network, by being at its default in each. Networks that
/// all have a named size go by that.
pub fn contrasts(configs: &[Config]) -> Vec<Contrast> {
    let tables = Vec::from_iter(configs.iter().map(Config::to_table));
    let defaults =
        Vec::from_iter(configs.iter().map(|it| ConfigBuilder::defaults_for(&it.network)));
    let plain = Config::default().to_table();
    let size_key = keys().find(|key| key.name == sizes::KEY).expect("it is declared");
    let applies = |key: &Key, table: &Table| key.unmet(table, true).is_none();
    let are_sized = tables.iter().all(|it| !applies(size_key, it) || size_of(it).is_some());
    let sized_keys = sizes::settings(&sizes::NAMES[0].into()).map(|(name, _)| name);
    let value = |key: &Key, table: &Table| match key.name {
        "seed" | "threads" => None,
        sizes::KEY => size_of(table).filter(|_| are_sized),
        name if are_sized && sized_keys.contains(&name) => None,
        name => get(table, name).cloned(),
    };

    let mut contrasts = vec![Contrast::default(); configs.len()];
    for key in keys() {
        let users = (0..configs.len()).filter(|&config| applies(key, &tables[config]));
        let values = Vec::from_iter(users.map(|config| {
            let default = if key.name.starts_with("network.") { &plain } else { &defaults[config] };
            let own = value(key, &tables[config]);
            (config, own == value(key, default), own)
        }));
        let differs = values.iter().any(|(.., own)| *own != values[0].2);
        if differs && !values.iter().all(|&(_, is_default, _)| is_default) {
            for (config, is_default, own) in values {
                let contrast = &mut contrasts[config];
                contrast.settings.extend(own.map(|value| KeyValue { key: key.name, value }));
                contrast.departures += usize::from(!is_default);
            }
        }
    }
    contrasts
}

/// The named size that a config's network has, if any.
fn size_of(config: &Table) -> Option<Value> {
    let has = |size: &Value| sizes::settings(size).iter().all(|(k, v)| get(config, k) == Some(v));
    sizes::NAMES.into_iter().map(Value::from).find(has)
}
