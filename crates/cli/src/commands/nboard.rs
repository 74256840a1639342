use std::io::{self, BufReader};

use outflank_app::{Error, player::HELP};
use outflank_protocols::NBoardServer;

use super::gtp::lost_controller;
use crate::player;

/// Be an NBoard engine on standard input and output
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Args {
    /// Who chooses the moves. A MODEL without sims, nodes, depth, ms or level follows the GUI's depth
    player: String,
    /// Seed of the player's random choices [default: 1, or for a level a new one each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Args {
    pub fn run(self) -> Result<(), Error> {
        let player = player::load(&self.player)?;
        NBoardServer::new(player.session(self.seed.unwrap_or(player.default_seed())))
            .serve(BufReader::new(io::stdin()), io::stdout().lock())
            .map_err(lost_controller)
    }
}
