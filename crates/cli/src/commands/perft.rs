use outflank_app::Error;
use outflank_rules::{Board, perft};

use crate::output::say;

/// Count the lines of play of a given length, to check and time the move generator
#[derive(clap::Args)]
pub struct Args {
    /// Plies, up to 20; each takes about nine times as long as the one before
    #[arg(value_parser = clap::value_parser!(u32).range(..=20))]
    depth: u32,
}

impl Args {
    pub fn run(self) -> Result<(), Error> {
        say!("perft {}: {}", self.depth, perft(Board::START, self.depth))
    }
}
