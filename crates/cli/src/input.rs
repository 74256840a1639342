//! The options that say how to read a file, or give a position.

use std::ops::Range;

use outflank_app::{Error, game_file::Encoding};
use outflank_records::transcript;
use outflank_rules::Game;

/// The option of every command that reads games or positions from a text file.
#[derive(clap::Args, Clone, Copy, Default)]
pub struct Decoding {
    /// The encoding of the file that is read, such as shift_jis, big5 or latin2 [default: detected]
    #[arg(long, value_name = "NAME")]
    pub encoding: Option<Encoding>,
}

/// Reads `A..B`, where either end may be left out.
pub fn parse_range(text: &str) -> Result<Range<u64>, String> {
    let bound = |text: &str, open| if text.is_empty() { Some(open) } else { text.parse().ok() };
    let range = text.split_once("..").and_then(|(a, b)| Some(bound(a, 0)?..bound(b, u64::MAX)?));
    range
        .filter(|range| !range.is_empty())
        .ok_or_else(|| "write A..B with A below B: 0..10 is the first ten games".to_owned())
}

/// The options that give a position, or the game up to it.
#[derive(clap::Args)]
pub struct GameSoFar {
    /// The position after these moves
    #[arg(long, value_name = "TRANSCRIPT")]
    moves: Option<String>,
    /// 64 cells from a1 to h8 (X, O or -) and the side to move, perhaps with moves after it. Any
    /// --moves go on from there
    #[arg(long, value_name = "BOARD", allow_hyphen_values = true)]
    board: Option<String>,
}

impl GameSoFar {
    pub fn game(&self) -> Result<Game, Error> {
        let set_up =
            self.board.as_deref().map_or(Ok(Game::default()), transcript::parse_with_board);
        let mut game = set_up.map_err(|error| Error::input(format!("--board: {error}")))?;
        let rest =
            transcript::parse_from(game.position(), self.moves.as_deref().unwrap_or_default())
                .map_err(|error| Error::input(format!("--moves: {error}")))?;
        for &mv in rest.moves() {
            game.play(mv).expect("it was played from this position");
        }
        Ok(game)
    }
}
