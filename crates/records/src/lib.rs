//! Reversi game and position files, read as people really save them.
//!
//! [`Games`] streams the [`Record`]s of a file of transcripts, CSV, PGN, GGF, SGF, WTHOR or JSON,
//! and a [`Format`] writes one. The modules are for a caller that knows what it has:
//!
//! | Module | Holds |
//! |---|---|
//! | [`transcript`] | one game as its squares, `f5d6c3`, or a list of openings, one a line |
//! | [`obf`] | positions with the exact score of their moves |
//! | [`ggf`] | games with their players, as game servers and NBoard write them |
//! | [`npz`] | training data for numpy |
//! | [`text`] | the step from a file's bytes to the text that the others parse |
//!
//! Every move is checked against the rules, and an [`Error`] says where the fault is.
//!
//! ```
//! use outflank_records::{Record, ggf, text, transcript};
//!
//! let text = text::decode(b"\xef\xbb\xbf1. F5 D6\r\n2. C3\r\n")?;
//! let game = transcript::parse(&text)?;
//! assert_eq!(game.transcript(), "f5d6c3");
//!
//! let written = Record::new(game.clone()).to_string();
//! assert_eq!(ggf::parse(&written)?.game, game);
//!
//! let error = transcript::parse_list("f5d6\nf5a1\n").unwrap_err();
//! assert_eq!(error.to_string(), "line 2, move 2: a1 flips no disc");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod error;
mod format;
mod games;
pub mod ggf;
mod json;
mod lines;
pub mod npz;
pub mod obf;
mod pgn;
mod record;
mod result;
mod sgf;
mod syntax;
pub mod text;
pub mod transcript;
mod warning;
mod wthor;

pub use error::{Error, Fault, FileError};
pub use format::Format;
pub use games::{Games, ReadOptions};
pub use record::{Forfeit, Note, Record, TimeControl};
pub use warning::Warning;
