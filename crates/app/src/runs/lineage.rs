//! A run's history in words.

use std::fmt;

use indicatif::HumanCount;
use outflank_store::{History, Parent, SettingChange};
use serde::{Serialize, Serializer};
use serde_json::json;

/// `runs/quick, which had learnt from 4,000 games`.
pub fn parent_text(parent: &Parent) -> String {
    let model = parent.model.as_deref().unwrap_or("a model");
    format!("{model}, which had learnt from {} games", HumanCount(parent.games))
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
    pub const COLUMNS: &str = "history_known parent parent_games changes";

    /// That of a history.
    pub fn of(history: &History) -> Self {
        Self(history.clone())
    }
}

impl fmt::Display for Lineage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let History { known, parent, changes } = &self.0;
        let unknown = (!known).then(|| "start unknown".to_owned());
        let parent = parent.iter().map(|parent| format!("began from {}", parent_text(parent)));
        let changes = changes.iter().map(|change| format!("changed {}", change_text(change)));
        f.pad(&Vec::from_iter(unknown.into_iter().chain(parent).chain(changes)).join("; "))
    }
}

impl Serialize for Lineage {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let History { known, parent, changes } = &self.0;
        let row = json!({
            "history_known": known,
            "parent": parent.as_ref().and_then(|parent| parent.model.as_ref()),
            "parent_games": parent.as_ref().map(|parent| parent.games),
            "changes": Vec::from_iter(changes.iter().map(change_text)).join("; "),
        });
        row.serialize(serializer)
    }
}
