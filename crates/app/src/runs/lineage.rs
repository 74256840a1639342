//! A run's history in words.

use std::fmt;

use indicatif::HumanCount;
use outflank_store::{History, Parent, SettingChange, Source};
use serde::{Serialize, Serializer};
use serde_json::json;

/// What is said of a run that has games from a file behind it.
pub const OUTSIDE_GAMES: &str = "did not learn from the rules alone";
/// No more sources are named in one line.
const MOST_NAMES: usize = 3;

/// `runs/quick, which had learnt from 4,000 games`.
pub fn parent_text(parent: &Parent) -> String {
    let model = parent.model.as_deref().unwrap_or("a model");
    let distilled = parent.distillation.map_or(String::new(), |it| {
        format!(" and is distilled for up to {} games", HumanCount(it.games))
    });
    format!("{model}, which had learnt from {} games{distilled}", HumanCount(parent.games))
}

/// `320 games of a.wtb, b.pgn`, unless there are no sources.
pub fn sources_text(sources: &[Source]) -> Option<String> {
    let mut names = Vec::from_iter(sources.iter().map(|source| &*source.name));
    names.sort_unstable();
    let others = match names.split_off(names.len().min(MOST_NAMES)).len() {
        0 => String::new(),
        others => format!(" and {others} more"),
    };
    let games: u64 = sources.iter().map(|source| source.games).sum();
    let noun = if games == 1 { "game" } else { "games" };
    (games > 0).then(|| format!("{} {noun} of {}{others}", HumanCount(games), names.join(", ")))
}

/// `replay.lambda: 0.7 -> 1.0, at 4,000 games`.
pub fn change_text(change: &SettingChange) -> String {
    format!("{change}, at {} games", HumanCount(change.games))
}

/// A history in a row of a table: serialised as its [columns](Self::COLUMNS), or displayed as one
/// cell. That of a run from scratch that was never changed is empty.
#[derive(Clone, Debug, PartialEq)]
pub struct Lineage(pub History);

impl Lineage {
    /// Its keys.
    pub const COLUMNS: &str = "history_known parent parent_games changes sources outside_games";

    /// That of a history.
    pub fn of(history: &History) -> Self {
        Self(history.clone())
    }
}

impl fmt::Display for Lineage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let History { known, parent, sources, outside_games, changes } = &self.0;
        let unknown = (!known).then(|| "start unknown".to_owned());
        let parent = parent.iter().map(|parent| format!("began from {}", parent_text(parent)));
        let changes = changes.iter().map(|change| format!("changed {}", change_text(change)));
        let sources = sources_text(sources).map(|games| format!("began with {games}"));
        let outside = outside_games.then(|| OUTSIDE_GAMES.to_owned());
        let start = unknown.into_iter().chain(parent).chain(sources).chain(outside);
        f.pad(&Vec::from_iter(start.chain(changes)).join("; "))
    }
}

impl Serialize for Lineage {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let History { known, parent, sources, outside_games, changes } = &self.0;
        let row = json!({
            "history_known": known,
            "parent": parent.as_ref().and_then(|parent| parent.model.as_ref()),
            "parent_games": parent.as_ref().map(|parent| parent.games),
            "changes": Vec::from_iter(changes.iter().map(change_text)).join("; "),
            "sources": sources_text(sources),
            "outside_games": outside_games,
        });
        row.serialize(serializer)
    }
}
