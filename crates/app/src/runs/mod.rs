//! Stored runs: finding them, saying how they stand, checking them and freeing their disk.

mod anchor;
mod band;
mod curves;
mod folders;
mod groups;
mod health;
mod info;
mod lineage;
mod list;
mod standing;
mod upkeep;

pub use anchor::AgainstBuiltin;
pub use band::{Band, Curves, GroupCurves, Reading};
pub use curves::{CurvePoint, curves};
pub use folders::{all, at, below, real_path};
pub use groups::{Group, MOST_RUNS, Recipe, groups, groups_of_seeds};
pub use health::Health;
pub use info::{Figures, ModelInfo, RunInfo, State};
pub use lineage::{Lineage, OUTSIDE_GAMES, change_text, parent_text, sources_text};
pub use list::{RunFacts, RunRow, list};
pub use standing::Standing;
pub use upkeep::{Problem, Verification, plan_pruning, verify};
