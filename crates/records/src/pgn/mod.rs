//! PGN as Othello players use it: tags such as `[Black "Name"]`, then numbered squares.

mod fen;
mod read;
mod write;

pub(crate) use read::{next_game, starts_with_tag};
pub(crate) use write::write;
