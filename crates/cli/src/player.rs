//! Loading a PLAYER argument.

use outflank_app::{Error, player::PlayerSpec};

use crate::output::note;

/// Loads a player, and prints its warnings.
pub fn load(spec: &str) -> Result<PlayerSpec, Error> {
    let player: PlayerSpec = spec.parse()?;
    player.warnings.iter().for_each(|warning| note!("warning: {warning}"));
    Ok(player)
}
