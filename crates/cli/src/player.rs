//! Loading a PLAYER argument.

use outflank_app::Error;
pub use outflank_app::player::*;
use outflank_arena::Stop;

use crate::output::note;

/// Loads a player, and prints its warnings.
pub fn load(spec: &str, stop: &Stop) -> Result<PlayerSpec, Error> {
    let player = PlayerSpec::load(spec, stop)?;
    player.warnings.iter().for_each(|warning| note!("warning: {warning}"));
    Ok(player)
}
