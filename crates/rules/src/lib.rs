//! The rules of Reversi (Othello) on bitboards.
//!
//! A [`Board`] is the discs as the side to move sees them, which is all that a search needs. A
//! [`Position`] adds that side's colour, and a [`Game`] the moves that led there.
//!
//! ```
//! use outflank_rules::{Game, Margin};
//!
//! let mut game = Game::default();
//! for square in ["d3", "c3", "b3", "d2", "e1", "d6", "d7", "e3", "f4"] {
//!     game.play(square.parse()?)?;
//! }
//! assert_eq!(game.black_margin(), Some(Margin::MAX));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bitboard;
mod board;
mod game;
#[doc(hidden)]
pub mod kernel;
mod margin;
mod moves;
mod perft;
mod position;
mod square;
mod structure;
mod symmetry;

pub use bitboard::{Bitboard, Squares};
pub use board::Board;
pub use game::Game;
pub use margin::{Margin, Outcome};
pub use moves::{IllegalMove, Move};
pub use perft::perft;
pub use position::{Color, ParsePositionError, Position};
pub use square::{ParseSquareError, Square};
pub use symmetry::Symmetry;
