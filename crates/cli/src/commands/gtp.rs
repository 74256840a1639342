use std::io;

use outflank_arena::{Entrant, GtpServer, Stop};

use crate::{
    failure::Failure,
    player::{self, Contender},
};

/// Be a GTP engine on standard input and output
#[derive(clap::Args)]
#[command(after_help = player::HELP)]
pub struct Args {
    /// Who chooses the moves
    player: String,
    /// Seed of the player's random choices
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let player = Contender::load(&self.player, &Stop::default())?.player();
        let served =
            GtpServer::new(player, self.seed).serve(io::stdin().lock(), io::stdout().lock());
        served.map_err(|error| match error.kind() {
            io::ErrorKind::BrokenPipe => Failure::OutputClosed,
            _ => Failure::other(format!("cannot talk to the controller: {error}")),
        })
    }
}
