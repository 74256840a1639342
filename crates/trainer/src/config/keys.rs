//! Each key's limits, and whether a run can take a new value for it.

use std::fmt;

use outflank_infer::{
    pattern::{Shape, tidy_pattern},
    resnet,
};
use toml::{Table, Value};

use super::{Config, ConfigError};

pub(super) struct Key {
    pub(super) name: &'static str,
    limits: Limits,
    /// A key that gives meaning to what a run has stored cannot change.
    fixed: bool,
}

enum Limits {
    Whole(i64, i64),
    Real(f64, f64),
    /// The multiples of the first number, up to the second.
    Multiples(usize, usize),
    OneOf(&'static [usize]),
    Words(&'static [&'static str]),
    /// A list of patterns, each a list of squares.
    Patterns,
}

const fn free(name: &'static str, limits: Limits) -> Key {
    Key { name, limits, fixed: false }
}

const fn fixed(name: &'static str, limits: Limits) -> Key {
    Key { name, limits, fixed: true }
}

const MOST_GAMES: i64 = 100_000_000_000;

pub(super) const KEYS: &[Key] = {
    use Limits::{Multiples, OneOf, Patterns, Real, Whole, Words};
    &[
        fixed("seed", Whole(0, i64::MAX)),
        free("threads", Whole(0, 1024)),
        free("budget.games", Whole(1, MOST_GAMES)),
        free("budget.minutes", Real(0.001, 1e6)),
        fixed("network.kind", Words(&["pattern", "resnet"])),
        fixed("network.width", OneOf(&Shape::WIDTHS)),
        fixed("network.patterns", Patterns),
        fixed("network.move_patterns", Patterns),
        fixed("network.phases", Whole(1, Shape::MOST_PHASES as i64)),
        fixed("network.hidden", Multiples(Shape::HIDDEN_BLOCK, Shape::MOST_HIDDEN)),
        fixed("network.blocks", Whole(1, *resnet::Shape::BLOCKS.end() as i64)),
        fixed("network.channels", Multiples(resnet::LANE, resnet::Shape::MOST_CHANNELS)),
        free("selfplay.search", Words(&["gumbel", "classic"])),
        free("selfplay.simulations", Whole(2, 100_000)),
        free("selfplay.candidates", Whole(2, 64)),
        free("selfplay.opening_moves", Whole(0, 50)),
        free("selfplay.noise", Real(0.0, 10.0)),
        free("selfplay.value_scale", Real(0.0001, 10.0)),
        free("selfplay.prior_weight", Real(0.0, 1.0)),
        free("selfplay.keep_untried", Real(0.0, 1.0)),
        free("selfplay.dirichlet_alpha", Real(0.01, 100.0)),
        free("selfplay.dirichlet_share", Real(0.0, 1.0)),
        free("selfplay.temperature", Real(0.0, 10.0)),
        free("selfplay.temperature_moves", Whole(0, 60)),
        free("selfplay.exploration", Real(0.1, 1000.0)),
        free("selfplay.solve_empties", Whole(0, 10)),
        free("selfplay.exact_empties", Whole(0, 12)),
        free("selfplay.greedy_share", Real(0.0, 1.0)),
        free("selfplay.batch_games", Whole(1, 4096)),
        fixed("generation.games", Whole(1, 100_000)),
        free("generation.job_games", Whole(1, 4096)),
        fixed("generation.publish_every", Whole(1, 1000)),
        fixed("generation.lag", Whole(0, 8)),
        fixed("replay.window_share", Real(0.0, 0.9)),
        fixed("replay.window_games", Whole(0, 100_000_000)),
        fixed("replay.reuse", Real(0.1, 32.0)),
        free("replay.lambda", Real(0.0, 1.0)),
        free("replay.caution_lead", Real(-64.0, 64.0)),
        fixed("learning.batch_size", Whole(1, 1 << 18)),
        free("learning.chunks", Whole(1, 1024)),
        free("learning.table_rate", Real(0.0, 1e30)),
        free("learning.table_epsilon", Real(1e-12, 1e6)),
        free("learning.table_decay", Real(0.0, 10.0)),
        free("learning.dense_rate", Real(0.0, 1e30)),
        free("learning.weight_decay", Real(0.0, 10.0)),
        free("learning.decay_from", Real(0.0, 1.0)),
        free("learning.focus", Real(0.0, 1000.0)),
        free("learning.policy_weight", Real(0.0, 100.0)),
        free("learning.wdl_weight", Real(0.0, 100.0)),
        free("rating.interval_games", Whole(1, MOST_GAMES)),
        free("rating.interval_share", Real(0.0, 10.0)),
        free("rating.work_share", Real(0.0, 10.0)),
        fixed("rating.simulations", Whole(0, 100_000)),
        free("storage.snapshot_seconds", Real(0.0, 1e6)),
        free("storage.metrics_games", Whole(1, MOST_GAMES)),
        free("storage.keep_games", Whole(0, MOST_GAMES)),
        free("storage.keep_checkpoints", Whole(0, 1_000_000)),
    ]
};

impl Key {
    /// The key of this name, or else what is wrong with the name.
    pub(super) fn find(name: &str) -> Result<&'static Self, String> {
        KEYS.iter().find(|key| key.name == name).ok_or_else(|| {
            let last = |name: &'_ str| name.rsplit('.').next().unwrap_or_default().to_owned();
            // The mean of both likenesses also finds a right name under the wrong table.
            let likeness = |key: &Self| {
                let of_last = strsim::jaro_winkler(&last(key.name), &last(name));
                (strsim::jaro_winkler(key.name, name) + 3.0 * of_last) / 4.0
            };
            match KEYS.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
                Some(key) if likeness(key) > 0.7 => {
                    format!("unknown key {name:?}; did you mean {:?}?", key.name)
                }
                _ => format!("unknown key {name:?}; `train quick --dry-run` lists all keys"),
            }
        })
    }

    /// The value in the key's own type, or else what the key takes.
    pub(super) fn check(&self, given: &Value) -> Result<Value, String> {
        let (whole, real) = match *given {
            Value::Integer(number) => (Some(number), Some(number as f64)),
            Value::Float(number) => {
                // Above 2^53, a float may not be the number that was typed.
                let exact = number.fract() == 0.0 && number.abs() < 2_f64.powi(53);
                (exact.then_some(number as i64), Some(number))
            }
            _ => (None, None),
        };
        let (value, wanted) = match self.limits {
            Limits::Whole(least, most) => (
                whole.filter(|number| (least..=most).contains(number)).map(Value::Integer),
                format!("a whole number from {least} to {most}"),
            ),
            Limits::Real(least, most) => (
                real.filter(|number| (least..=most).contains(number)).map(Value::Float),
                format!("a number from {least:?} to {most:?}"),
            ),
            Limits::Multiples(step, most) => (
                whole
                    .filter(|&number| (step..=most).step_by(step).any(|n| n as i64 == number))
                    .map(Value::Integer),
                format!("a multiple of {step}, up to {most}"),
            ),
            Limits::OneOf(numbers) => (
                whole
                    .filter(|&number| numbers.iter().any(|&n| n as i64 == number))
                    .map(Value::Integer),
                format!("one of {numbers:?}"),
            ),
            Limits::Patterns => {
                let lists = given.clone().try_into::<Vec<String>>().ok();
                let tidy =
                    |lists: Vec<String>| lists.iter().map(|list| tidy_pattern(list)).collect();
                let lists: Result<Option<Vec<String>>, _> = lists.map(tidy).transpose();
                (
                    lists.map_err(|error| format!("{}: {error}", self.name))?.map(Value::from),
                    r#"a list of patterns, such as ["a1 b1 c1", "a1 b2 c3 d4"]"#.to_owned(),
                )
            }
            Limits::Words(words) => (
                given.as_str().filter(|word| words.contains(word)).map(Value::from),
                format!("one of {words:?}"),
            ),
        };
        value.ok_or_else(|| format!("{} must be {wanted}, not {given}", self.name))
    }

    fn get<'a>(&self, table: &'a Table) -> Option<&'a Value> {
        match self.name.split_once('.') {
            Some((section, name)) => table.get(section)?.get(name),
            None => table.get(self.name),
        }
    }
}

/// A key that differs between two configs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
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

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {} -> {}", self.key, self.old, self.new)
    }
}

impl Config {
    pub(super) fn to_table(&self) -> Table {
        Table::try_from(self).expect("plain data is valid TOML")
    }

    /// Holds the fields, which code may have set to anything, to the limits of their keys.
    pub(crate) fn check(&self) -> Result<(), ConfigError> {
        let refuse = |problem| ConfigError { place: "the config".to_owned(), problem };
        let table = Table::try_from(self).map_err(|error| refuse(error.to_string()))?;
        let mut values = KEYS.iter().filter_map(|key| Some((key, key.get(&table)?)));
        values.try_for_each(|(key, value)| key.check(value).map(drop).map_err(refuse))?;
        // Patterns and width can each be within limits, and together too large.
        let shape = Shape::new(&self.network.description());
        shape.map(drop).map_err(|error| refuse(format!("[network]: {error}")))
    }

    /// The keys whose values differ from those in `old`.
    pub fn changes_from(&self, old: &Self) -> Vec<Change> {
        let tables = [old.to_table(), self.to_table()];
        let change = |key: &Key| {
            let show = |table| key.get(table).map_or("unset".to_owned(), Value::to_string);
            let [old, new] = tables.each_ref().map(show);
            (old != new).then_some(Change { key: key.name, old, new, safe: !key.fixed })
        };
        KEYS.iter().filter_map(change).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_config_that_was_changed_in_code_is_held_to_the_same_limits() {
        let refusal = |change: fn(&mut Config)| {
            let mut config = Config::default();
            change(&mut config);
            config.check().unwrap_err().to_string()
        };
        assert_eq!(Config::default().check(), Ok(()));
        assert!(refusal(|config| config.network.channels = 50).contains("network.channels must"));
        assert!(refusal(|config| config.generation.job_games = 0).contains("job_games must"));
        assert!(refusal(|config| config.seed = u64::MAX).contains("the config"));
        let huge = |config: &mut Config| {
            config.network.patterns = vec!["a1 b1 c1 d1 e1 f1 g1 h1 a2 b2 c2 d2 e2 f2 g2".into()];
        };
        assert!(refusal(huge).contains("[network]: its embedding table would take 438 MiB"));
    }

    #[test]
    fn patterns_are_tidied_or_refused_with_the_cause() {
        let check = |text: &str| Key::find("network.patterns")?.check(&text.parse().unwrap());
        assert_eq!(check(r#"["B2, a1", "h8"]"#), Ok(Value::from(vec!["a1 b2", "h8"])));
        assert!(check(r#"["a1 i9"]"#).unwrap_err().contains(r#"has "i9", which is no square"#));
        assert!(check(r#""a1 b2""#).unwrap_err().contains("must be a list of patterns"));
    }
}
