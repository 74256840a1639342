//! GGF, the format of game servers and of NBoard's `set game`.
//!
//! A game is `(;`, a run of `KEY[value]`, then `;)`. Text between games is ignored, and so are
//! unknown keys. A game starts from its board (`BO`), or from the standard start if it has none.
//! A forced pass may be written or left out.
//!
//! ```
//! use outflank_records::ggf;
//!
//! let record = ggf::parse("(;GM[Othello]PB[Ann]PW[Bo]B[F5/1.5/0.2]W[d6];)")?;
//! assert_eq!(record.game.transcript(), "f5d6");
//! assert_eq!(record.black.as_deref(), Some("Ann"));
//! assert_eq!(record.notes[0].eval, Some(1.5));
//! # Ok::<(), outflank_records::Error>(())
//! ```

mod read;
mod write;

use outflank_rules::Game;
pub use read::{parse, parse_all};

/// A game and what is recorded with it. It is displayed as one line of GGF.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Record {
    /// The starting position and the moves.
    pub game: Game,
    /// Black's name (`PB`).
    pub black: Option<String>,
    /// White's name (`PW`).
    pub white: Option<String>,
    /// Where the game was played (`PC`).
    pub place: Option<String>,
    /// When (`DT`), in whatever form the file has it.
    pub date: Option<String>,
    /// The komi (`KM`), as written.
    pub komi: Option<String>,
    /// The result (`RE`) as written: Black's margin less the komi, perhaps followed by `:r`, `:t`
    /// or `:s`. Without one, a finished game is written with its score.
    pub result: Option<String>,
    /// A note for each of the game's moves, passes included. It may stop short of the last.
    pub notes: Vec<Note>,
}

/// What is recorded with a move.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Note {
    /// The mover's estimate of its final margin, in discs.
    pub eval: Option<f32>,
    /// The time that the move took.
    pub seconds: Option<f32>,
}

impl Record {
    /// A record of the moves alone.
    pub fn new(game: Game) -> Self {
        Self { game, ..Self::default() }
    }
}
