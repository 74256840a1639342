//! The options of any command that plays matches.

use std::path::PathBuf;

use outflank_app::{Error, contest::Terms};

use crate::{input::Decoding, signals::impatient_stop};

#[derive(clap::Args)]
pub struct TermsArgs {
    /// Games a match: an even number, as each opening is played with both colours [default: 200]
    #[arg(long, value_name = "N")]
    games: Option<u32>,
    /// Seed of the openings' order and of the players' random choices
    #[arg(long, value_name = "N", default_value_t = Terms::default().seed)]
    seed: u64,
    /// Games to play at once, which does not change the result [default: enough for every core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    /// Openings: games in any format that `games` reads, such as XOT, or positions [default: 2,500 built in]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    #[command(flatten)]
    decoding: Decoding,
    /// Add each game as it ends: with names to a .ggf or .pgn, otherwise as transcripts. A match
    /// that was stopped goes on from its games there
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

impl TermsArgs {
    /// With a stop that signals raise.
    pub fn into_terms(self) -> Result<Terms, Error> {
        let Self { games, seed, threads, openings, decoding: Decoding { encoding }, save } = self;
        let stop = impatient_stop()?;
        Ok(Terms { games, seed, threads, openings, encoding, save, clock: None, sprt: None, stop })
    }
}
