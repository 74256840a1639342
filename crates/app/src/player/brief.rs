//! A player's name for a table.

use outflank_protocols::Program;

use super::method::KEYS;

/// The options of a MODEL that a name spells out even if they are not given.
const DEFAULTS: [&str; 4] = ["exact=0", "threads=1", "temp=0", "seed=0"];

/// A spelt-out name without the options that are at their defaults, apart from how far it
/// searches. As a PLAYER it is still the same player. Any other name stays as it is.
pub fn brief(name: &str) -> String {
    // Saved players that share a name are numbered.
    let is_number = |&at: &usize| name[at + 2..].parse::<u32>().is_ok();
    let (name, number) = name.split_at(name.rfind(" #").filter(is_number).unwrap_or(name.len()));
    match name.split_once(':') {
        Some((engine, command)) if engine.starts_with("gtp,") || engine.starts_with("nboard,") => {
            let timeout = format!("timeout={}", Program::DEFAULT_TIMEOUT.as_secs_f64());
            let parts = Vec::from_iter(engine.split(',').filter(|part| *part != timeout));
            format!("{}:{command}{number}", parts.join(","))
        }
        _ => of_model(name) + number,
    }
}

fn of_model(name: &str) -> String {
    let is_option = |part: &&str| {
        let key = part.split_once('=').unwrap_or_default().0;
        KEYS.contains(&key) || ["level", "seed", "device", "name"].contains(&key)
    };
    let parts = Vec::from_iter(name.split(','));
    let count = parts[1..].iter().copied().rev().take_while(is_option).count();
    let (model, options) = parts.split_at(parts.len() - count);
    let has = |start: &str| options.iter().any(|option| option.starts_with(start));
    // Only a MODEL has a seed, and a baseline's `exact` has another default.
    if !has("seed=") {
        return name.to_owned();
    }
    let kept = options.iter().filter_map(|&option| match option {
        "search=alphabeta" if has("nodes=") || has("depth=") => None,
        // Without `sims`, nothing else says which search it is.
        "temp=0" if !has("sims=") => Some("search=mcts"),
        _ => Some(option).filter(|option| !DEFAULTS.contains(option)),
    });
    Vec::from_iter(model.iter().copied().chain(kept)).join(",")
}
