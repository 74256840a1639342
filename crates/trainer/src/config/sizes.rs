//! The named sizes of a pattern network. `network.size` is short for several keys, and is not stored.

use outflank_infer::pattern::Description;
use toml::Value;

pub(super) const KEY: &str = "network.size";
pub(super) const NAMES: [&str; 4] = ["small", "medium", "large", "huge"];

/// Blocks in the middle of the board, which the default patterns only cross with lines.
const CENTRE: &[&str] = &["c3 d3 e3 c4 d4 e4 c5 d5 e5", "c2 d2 e2 f2 c3 d3 e3 f3"];

/// The keys and values that a size stands for. Users' configs rely on them, so they never change.
pub(super) fn settings(name: &Value) -> [(&'static str, Value); 3] {
    let (width, hidden, more_patterns): (_, _, &[&str]) = match name.as_str() {
        Some("small") => (16, 32, &[]),
        Some("medium") => (32, 32, &[]),
        Some("large") => (64, 32, CENTRE),
        Some("huge") => (128, 64, CENTRE),
        _ => unreachable!("the name has been checked"),
    };
    let mut patterns = Description::default().patterns;
    patterns.extend(more_patterns.iter().map(|&pattern| pattern.to_owned()));
    [
        ("network.width", width.into()),
        ("network.hidden", hidden.into()),
        ("network.patterns", patterns.into()),
    ]
}
