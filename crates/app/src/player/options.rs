//! The `KEY=VALUE` options of a PLAYER argument.

use std::{fmt::Display, ops::RangeInclusive, str::FromStr};

/// The options that a player was given. Those that are read are spelt out, defaults included.
pub(super) struct Options<'a> {
    given: Vec<(&'a str, &'a str)>,
    /// What has been read so far, as `,KEY=VALUE` for each.
    pub spelt: String,
}

impl<'a> Options<'a> {
    /// Reads what follows a player's name: nothing, or `,KEY=VALUE` any number of times. The keys
    /// are those that are `known`, and `name`.
    pub fn parse(text: &'a str, known: &[&str]) -> Result<Self, String> {
        let mut options = Self { given: Vec::new(), spelt: String::new() };
        let known = [known, &["name"]].concat();
        for option in text.split(',').skip(1) {
            let Some((key, value)) = option.split_once('=') else {
                return Err(format!("an option is KEY=VALUE, not {option:?}"));
            };
            let key = key.trim();
            if !known.contains(&key) {
                return Err(format!("it has no option {key:?}, only {}", known.join(", ")));
            }
            if options.has(key) {
                return Err(format!("{key} is given twice"));
            }
            options.given.push((key, value.trim()));
        }
        Ok(options)
    }

    pub fn has(&self, key: &str) -> bool {
        self.given.iter().any(|&(given, _)| given == key)
    }

    /// Those of these keys that are given.
    pub fn among(&self, keys: &[&'static str]) -> Vec<&'static str> {
        keys.iter().copied().filter(|key| self.has(key)).collect()
    }

    /// An option's text, if it is given.
    pub fn text(&mut self, key: &str) -> Option<&'a str> {
        let &(_, value) = self.given.iter().find(|&&(given, _)| given == key)?;
        self.spelt += &format!(",{key}={value}");
        Some(value)
    }

    /// An option's number, if it is given.
    pub fn optional_number<T: FromStr + PartialOrd + Display>(
        &mut self,
        key: &str,
        range: RangeInclusive<T>,
    ) -> Result<Option<T>, String> {
        let Some(text) = self.text(key) else { return Ok(None) };
        text.parse().ok().filter(|number| range.contains(number)).map(Some).ok_or_else(|| {
            let kind = if "0.5".parse::<T>().is_ok() { "number" } else { "whole number" };
            let (least, most) = range.into_inner();
            format!("{key} must be a {kind} from {least} to {most}, not {text:?}")
        })
    }

    /// An option's number, or its default.
    pub fn number<T: FromStr + PartialOrd + Display>(
        &mut self,
        key: &str,
        default: T,
        range: RangeInclusive<T>,
    ) -> Result<T, String> {
        Ok(self.optional_number(key, range)?.unwrap_or_else(|| {
            self.spelt += &format!(",{key}={default}");
            default
        }))
    }

    /// The short name that any player may be given.
    pub fn short_name(&mut self) -> Result<Option<String>, String> {
        let name = self.text("name");
        // GGF could not hold these as they are, and saved games would name another player.
        let is_unfit = |symbol: char| symbol.is_control() || "[]".contains(symbol);
        match name {
            Some(name) if name.is_empty() || name.contains(is_unfit) => {
                Err(format!("name must be text without square brackets, not {name:?}"))
            }
            _ => Ok(name.map(str::to_owned)),
        }
    }
}
