//! What is declared of a config key, and how a value is held to it.

use std::fmt;

use outflank_infer::pattern::tidy_pattern;
use toml::{Table, Value};

/// A key's declaration. Its values are TOML.
#[derive(Debug)]
pub(super) struct Key {
    pub(super) name: &'static str,
    #[cfg_attr(not(test), expect(dead_code, reason = "the reference is made from it"))]
    pub(super) meaning: &'static str,
    pub(super) limits: Limits,
    pub(super) fixed: bool,
    pub(super) needs: &'static [Condition],
    pub(super) wide: Option<&'static str>,
    pub(super) resnet: Option<&'static str>,
    pub(super) was: Option<&'static str>,
}

/// The values that a key takes.
#[derive(Debug)]
pub(super) enum Limits {
    Whole(i64, i64),
    Real(f64, f64),
    /// The multiples of the first number, up to the second.
    Multiples(usize, usize),
    OneOf(&'static [usize]),
    Words(&'static [&'static str]),
    Switch,
    /// A list of patterns, each a list of squares.
    Patterns,
}

/// What must hold for a key to have any effect.
#[derive(Debug)]
pub(super) enum Condition {
    Is(&'static str, &'static str),
    /// It also holds if both keys are 0, so that two which need each other can be turned off together.
    AboveZero(&'static str),
    /// The run starts from a model.
    Init,
}

impl Key {
    pub(super) const fn new(name: &'static str, meaning: &'static str, limits: Limits) -> Self {
        Self {
            name,
            meaning,
            limits,
            fixed: false,
            needs: &[],
            wide: None,
            resnet: None,
            was: None,
        }
    }

    /// It gives meaning to what a run has stored, so a run cannot change it.
    pub(super) const fn fixed(self) -> Self {
        Self { fixed: true, ..self }
    }

    /// It applies only if all of these hold.
    pub(super) const fn needs(self, needs: &'static [Condition]) -> Self {
        Self { needs, ..self }
    }

    /// Its default for a pattern network that is wider than the small size.
    pub(super) const fn wide(self, value: &'static str) -> Self {
        Self { wide: Some(value), ..self }
    }

    /// Its default for a ResNet.
    pub(super) const fn resnet(self, value: &'static str) -> Self {
        Self { resnet: Some(value), ..self }
    }

    /// Its value in a resolved config of an earlier release that lacks it, or had no use for it.
    pub(super) const fn was(self, value: &'static str) -> Self {
        Self { was: Some(value), ..self }
    }

    /// The value in the key's own type, or else what the key takes.
    pub(super) fn check(&self, given: &Value) -> Result<Value, String> {
        // Above 2^53, a float may not be the number that was typed.
        let is_whole = |number: &f64| number.fract() == 0.0 && number.abs() < 2_f64.powi(53);
        let whole = given.as_integer().or(given.as_float().filter(is_whole).map(|n| n as i64));
        let size = whole.and_then(|number| usize::try_from(number).ok());
        let value = match self.limits {
            Limits::Whole(least, most) => {
                whole.filter(|number| (least..=most).contains(number)).map(Value::Integer)
            }
            Limits::Real(least, most) => {
                real(given).filter(|number| (least..=most).contains(number)).map(Value::Float)
            }
            Limits::Multiples(step, most) => size
                .filter(|size| (step..=most).contains(size) && size.is_multiple_of(step))
                .and(whole.map(Value::Integer)),
            Limits::OneOf(sizes) => {
                size.filter(|size| sizes.contains(size)).and(whole.map(Value::Integer))
            }
            Limits::Words(words) => {
                given.as_str().filter(|word| words.contains(word)).map(Value::from)
            }
            Limits::Switch => given.as_bool().map(Value::Boolean),
            Limits::Patterns => {
                let lists = given.clone().try_into::<Vec<String>>().ok();
                let tidy =
                    |lists: Vec<String>| lists.iter().map(|list| tidy_pattern(list)).collect();
                let lists: Result<Option<Vec<String>>, _> = lists.map(tidy).transpose();
                lists.map_err(|error| format!("{}: {error}", self.name))?.map(Value::from)
            }
        };
        value.ok_or_else(|| format!("{} must be {}, not {given}", self.name, self.limits))
    }

    /// The first of its conditions that a config does not meet.
    pub(super) fn unmet(&self, config: &Table, has_init: bool) -> Option<&'static Condition> {
        let number = |name| get(config, name).and_then(real);
        self.needs.iter().find(|&condition| match *condition {
            Condition::Is(name, value) => get(config, name) != Some(&literal(value)),
            Condition::AboveZero(name) => {
                number(name) == Some(0.0) && number(self.name) != Some(0.0)
            }
            Condition::Init => !has_init,
        })
    }
}

impl fmt::Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(least, most) => write!(f, "a whole number from {least} to {most}"),
            Self::Real(least, most) => write!(f, "a number from {least:?} to {most:?}"),
            Self::Multiples(step, most) => write!(f, "a multiple of {step}, up to {most}"),
            Self::OneOf(sizes) => write!(f, "one of {sizes:?}"),
            Self::Words(words) => write!(f, "one of {words:?}"),
            Self::Switch => write!(f, "true or false"),
            Self::Patterns => write!(f, r#"a list of patterns, such as ["a1 b1 c1", "c3 d4"]"#),
        }
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Is(name, value) => write!(f, "{name} = {value}"),
            Self::AboveZero(name) => write!(f, "{name} > 0"),
            Self::Init => write!(f, "a model to start from"),
        }
    }
}

fn real(value: &Value) -> Option<f64> {
    value.as_float().or(value.as_integer().map(|number| number as f64))
}

/// A value in a declaration.
pub(super) fn literal(text: &str) -> Value {
    text.parse().expect("a declared value is TOML")
}

/// The value of a dotted key.
pub(super) fn get<'a>(config: &'a Table, name: &str) -> Option<&'a Value> {
    match name.split_once('.') {
        Some((table, name)) => config.get(table)?.get(name),
        None => config.get(name),
    }
}

/// Sets a dotted key. One kind of budget replaces the other.
pub(super) fn put(config: &mut Table, name: &str, value: Value) {
    let Some((outer, name)) = name.split_once('.') else {
        config.insert(name.to_owned(), value);
        return;
    };
    if let Value::Table(table) = config.entry(outer).or_insert(Table::new().into()) {
        if outer == "budget" {
            table.clear();
        }
        table.insert(name.to_owned(), value);
    }
}
