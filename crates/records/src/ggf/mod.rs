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

pub(crate) use read::{next_game, starts_a_game};
pub use read::{parse, parse_all};
