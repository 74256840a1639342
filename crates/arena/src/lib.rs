//! How strong is a Reversi player? Opponents, matches, and the statistics to read them by.
//!
//! The unit of evidence is a [`Pair`]: one opening played with both colours, so that whatever
//! the opening gives to one side cancels out.

pub mod baselines;
mod openings;
mod play;
mod player;
mod seed;
pub mod stats;

pub use openings::{Openings, OpeningsError};
pub use play::{Fault, GameError, Pair, PlayedGame, Seat, Thinking, play_pair};
pub use player::{Player, PlayerError};
pub use seed::derive_seed;
