//! Reversi game and position files, read as people really save them.
//!
//! | Module | Holds |
//! |---|---|
//! | [`transcript`] | one game as its squares, `f5d6c3`, or a list of openings, one a line |
//! | [`obf`] | positions with the exact score of their moves |
//! | [`ggf`] | games with their players, as game servers and NBoard write them |
//! | [`text`] | the step from a file's bytes to the text that the others parse |
//!
//! Every move is checked against the rules, and an [`Error`] says where the fault is.
//!
//! ```
//! use outflank_records::{ggf, text, transcript};
//!
//! let text = text::decode(b"\xef\xbb\xbf1. F5 D6\r\n2. C3\r\n")?;
//! let game = transcript::parse(&text)?;
//! assert_eq!(game.transcript(), "f5d6c3");
//!
//! let written = ggf::Record::new(game.clone()).to_string();
//! assert_eq!(ggf::parse(&written)?.game, game);
//!
//! let error = transcript::parse_list("f5d6\nf5a1\n").unwrap_err();
//! assert_eq!(error.to_string(), "line 2, move 2: a1 flips no disc");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
pub mod ggf;
pub mod obf;
pub mod text;
pub mod transcript;

pub use error::{Error, Fault};
