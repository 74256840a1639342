//! Where a run came from, and what was changed on its way.

use std::{collections::BTreeSet, fmt, path::Path};

use serde::{Deserialize, Serialize};

use crate::RunId;

/// How a run began.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    /// The config that it was started with. Release 0.2.0 did not record it.
    pub config: Option<ConfigSource>,
    /// The model that it was started from, instead of random weights.
    pub parent: Option<Parent>,
    /// Where its first games come from, instead of self-play.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sources: Vec<Source>,
}

impl Origin {
    /// The games of all its sources. They have the run's first game numbers.
    pub fn imported_games(&self) -> u64 {
        self.sources.iter().map(|source| source.games).sum()
    }

    /// How its parent is distilled, if that has another shape.
    pub fn distillation(&self) -> Option<Distillation> {
        self.parent.as_ref()?.distillation
    }

    /// Whether games from a file are behind the run, so that it has not learnt from the rules alone.
    pub fn has_outside_games(&self) -> bool {
        self.parent.as_ref().is_some_and(|parent| parent.outside_games)
            || self.sources.iter().any(|source| source.outside_games)
    }
}

/// A file of games, or another run, whose games a run learns from first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    /// What it was called when it was given, as a [`shareable_name`].
    pub name: String,
    /// The length of the file, or of the run's shards together.
    pub bytes: u64,
    /// The CRC-32 of those bytes.
    pub crc32: u32,
    /// Whether it is a file, or a run with [games from a file](Origin::has_outside_games) behind it.
    pub outside_games: bool,
    /// The games that were taken from it.
    pub games: u64,
}

impl Source {
    /// What tells its content from any other, whatever its name.
    pub fn fingerprint(&self) -> (u64, u32) {
        (self.bytes, self.crc32)
    }
}

/// How a run learns from a parent of another size or kind, which is its teacher.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Distillation {
    /// The games that the teacher plays, after any imported ones and as far as the budget goes.
    pub games: u64,
    /// The CRC-32 of the teacher's weights.
    pub crc32: u32,
}

/// Which config a run began with.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ConfigSource {
    /// Its name, if it was a shipped config or an unchanged copy of one.
    pub shipped: Option<String>,
    /// The [`path_crc32`] of its file, if it had one.
    pub path_crc32: Option<u32>,
    /// The keys that it named, besides its budget.
    pub keys: BTreeSet<String>,
}

impl ConfigSource {
    /// Whether both are one shipped config, or one file.
    pub fn is_same(&self, other: &Self) -> bool {
        self == other
            || (self.shipped.is_some() && self.shipped == other.shipped)
            || (self.path_crc32.is_some() && self.path_crc32 == other.path_crc32)
    }
}

/// Tells files apart without saying where they are. It is the same however a path is spelt, and
/// after the working folder has been moved with the file in it.
pub fn path_crc32(path: &Path) -> u32 {
    let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let (path, here) = (real(path), real(Path::new(".")));
    crc32fast::hash(path.strip_prefix(here).unwrap_or(&path).as_os_str().as_encoded_bytes())
}

/// A model's name without the folders of an absolute path, of any system, since runs and their
/// reports are shared.
pub fn shareable_name(model: &str) -> &str {
    const SEPARATORS: [char; 2] = ['/', '\\'];
    let is_absolute = matches!(model.as_bytes(), [b'/' | b'\\', ..] | [_, b':', b'/' | b'\\', ..]);
    let last = model.trim_end_matches(SEPARATORS).rsplit(SEPARATORS).next();
    last.filter(|_| is_absolute).unwrap_or(model)
}

/// The model that a run was started from, and its training.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Parent {
    /// What it was called when it was given, if anything.
    pub model: Option<String>,
    /// The games that it had learnt from, those of its own parents included.
    pub games: u64,
    /// Whether it has [games from a file](Origin::has_outside_games) behind it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub outside_games: bool,
    /// The run that it was taken from. An exported file does not say.
    pub run: Option<ParentRun>,
    /// How it is distilled, if its weights do not fit the run's network.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub distillation: Option<Distillation>,
}

/// The run that a parent was taken from, up to that network.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ParentRun {
    /// Its id, unless 0.1.0 began it.
    pub run_id: Option<RunId>,
    /// Its resolved config, as TOML.
    pub config: String,
    /// Its self-play simulations.
    pub simulations: u64,
    /// Its running time.
    pub seconds: f64,
}

/// What a run's config alone does not tell of its training.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct History {
    /// Whether its start is on record. Release 0.1.0 recorded no parent.
    pub known: bool,
    /// The model that it was started from.
    pub parent: Option<Parent>,
    /// Where its first games come from, instead of self-play.
    pub sources: Vec<Source>,
    /// Whether it has [games from a file](Origin::has_outside_games) behind it.
    pub outside_games: bool,
    /// The changes in mid-run to its budget, and to the settings that affect training.
    pub changes: Vec<SettingChange>,
}

/// A setting that was changed when a run was resumed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct SettingChange {
    /// The games that had been learnt from.
    pub games: u64,
    /// The key.
    pub key: String,
    /// Its value before, as in TOML, or `unset`.
    pub old: String,
    /// Its value afterwards.
    pub new: String,
}

impl fmt::Display for SettingChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {} -> {}", self.key, self.old, self.new)
    }
}
