//! Holds `docs/config.md` to the keys' declarations. `OUTFLANK_WRITE_DOCS=1` rewrites its tables.

use std::{env, fs};

use toml::{Table, Value};

use super::{
    key::{Condition, Key, Limits, get, literal},
    resolved::Config,
    tables::SECTIONS,
};

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/config.md");

fn number(number: f64) -> String {
    let is_plain = number == 0.0 || (1e-4..1e6).contains(&number.abs());
    if is_plain { number.to_string() } else { format!("{number:e}") }
}

fn value(value: &Value) -> String {
    match value {
        Value::Integer(whole) => number(*whole as f64),
        Value::Float(real) => number(*real),
        Value::Array(patterns) => format!("a list of {}", patterns.len()),
        word => format!("`{word}`"),
    }
}

fn row(key: &Key, defaults: &Table) -> String {
    let mut default = get(defaults, key.name).map(value).unwrap_or_default();
    for (network, text) in [("wide", key.wide), ("ResNet", key.resnet)] {
        let Some(own) = text.map(literal) else { continue };
        assert_eq!(key.check(&own).as_ref(), Ok(&own));
        default += &format!("; {network} {}", value(&own));
    }
    let limits = match key.limits {
        Limits::Whole(least, i64::MAX) => format!("{least} to 2⁶³ − 1"),
        Limits::Whole(least, most) => format!("{least} to {}", number(most as f64)),
        Limits::Real(least, most) => format!("{} to {}", number(least), number(most)),
        Limits::Words(words) => words.join(", "),
        Limits::OneOf(sizes) => Vec::from_iter(sizes.iter().map(usize::to_string)).join(", "),
        Limits::Patterns => "patterns".to_owned(),
        ref limits => limits.to_string(),
    };
    let fixed = if key.fixed { "; fixed" } else { "" };
    let only = |need: &Condition| match need {
        Condition::Is(_, word) => Some(format!("; {}", word.trim_matches('"'))),
        Condition::Init => Some("; `--init`".to_owned()),
        Condition::AboveZero(_) => None,
    };
    let only = String::from_iter(key.needs.iter().filter_map(only));
    format!("| `{}` | {default} | {limits}{fixed}{only} | {} |\n", key.name, key.meaning.trim())
}

#[test]
fn the_reference_has_every_key_as_it_is_declared() {
    let (page, defaults) = (fs::read_to_string(PAGE).unwrap(), Config::default().to_table());
    let mut wanted = page[..page.find(&format!("\n## {}", SECTIONS[0].0)).unwrap()].to_owned();
    for (heading, keys) in SECTIONS {
        wanted += &format!("\n## {heading}\n\n| Key | Default | Limits | Meaning |\n");
        wanted += "|---|---|---|---|\n";
        wanted.extend(keys.iter().map(|key| row(key, &defaults)));
    }
    if env::var_os("OUTFLANK_WRITE_DOCS").is_some() {
        fs::write(PAGE, &wanted).unwrap();
    } else {
        assert!(page == wanted, "run this test with OUTFLANK_WRITE_DOCS=1 to update {PAGE}");
    }
}
