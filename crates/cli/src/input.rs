//! Reading the text files and the positions that arguments name.

use std::{io, path::Path};

use outflank_app::Error;
use outflank_records::{ReadOptions, text, transcript};
use outflank_rules::Game;

/// The option of every command that reads games or positions from a text file.
#[derive(clap::Args, Clone, Copy, Default)]
pub struct Decoding {
    /// The encoding of the file that is read, such as shift_jis, big5 or latin2 [default: detected]
    #[arg(long, value_name = "NAME")]
    encoding: Option<text::Encoding>,
}

impl Decoding {
    pub fn read_text(self, path: &Path) -> Result<String, Error> {
        text::read_as(path, self.encoding).map_err(|error| Error::file(path, error))
    }

    pub fn read_standard_input(self) -> Result<String, Error> {
        text::read_from_as(io::stdin(), self.encoding)
            .map_err(|error| Error::input(format!("standard input: {error}")))
    }

    /// How to read a file of games.
    pub fn games(self) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.encoding = self.encoding;
        options
    }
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
