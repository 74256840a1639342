use std::io;

use outflank_app::{Error, player::HELP};
use outflank_protocols::GtpServer;

use crate::player;

/// Be a GTP engine on standard input and output
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Args {
    /// Who chooses the moves
    player: String,
    /// Seed of the player's random choices [default: 1, or for a level a new one each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Args {
    pub fn run(self) -> Result<(), Error> {
        let player = player::load(&self.player)?;
        GtpServer::new(player.session(self.seed.unwrap_or(player.default_seed())))
            .serve(io::stdin().lock(), io::stdout().lock())
            .map_err(lost_controller)
    }
}

pub(super) fn lost_controller(error: io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::BrokenPipe => Error::OutputClosed,
        _ => Error::other(format!("cannot talk to the controller: {error}")),
    }
}
