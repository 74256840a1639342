//! Loading a PLAYER argument.

use outflank_app::Error;
pub use outflank_app::player::*;
use outflank_arena::Stop;

use crate::{host, output::note};

/// Loads a player, and prints its warnings.
pub fn load(spec: &str, stop: &Stop) -> Result<PlayerSpec, Error> {
    let player = host::guest(spec).map_or_else(|| PlayerSpec::load(spec, stop), Ok)?;
    player.warnings.iter().for_each(|warning| note!("warning: {warning}"));
    Ok(player)
}
