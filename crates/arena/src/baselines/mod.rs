//! Opponents that need no training and never change: fixed rungs to measure a player against.
//!
//! Each breaks ties at random, from its game's seed.

mod advice;
mod alphabeta;
mod rollout;
mod simple;

pub use alphabeta::AlphaBeta;
use outflank_rules::{Bitboard, Square};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
pub use rollout::Rollout;
pub use simple::{Greedy, Positional, Random};

/// A baseline's random choices.
#[derive(Clone, Debug)]
struct Dice(Xoshiro256PlusPlus);

impl Default for Dice {
    fn default() -> Self {
        Self::new(0)
    }
}

impl Dice {
    fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// One of `squares`, which must not be empty, all being equally likely.
    fn pick(&mut self, squares: Bitboard) -> Square {
        let skipped = self.0.random_range(0..squares.len() as u32);
        squares.iter().nth(skipped as usize).expect("fewer are skipped than there are")
    }

    /// One of the `squares` with the highest `value`.
    fn pick_best(&mut self, squares: Bitboard, mut value: impl FnMut(Square) -> i32) -> Square {
        let (mut highest, mut best) = (i32::MIN, Bitboard::EMPTY);
        for square in squares {
            let value = value(square);
            if value > highest {
                (highest, best) = (value, Bitboard::EMPTY);
            }
            if value == highest {
                best |= square.into();
            }
        }
        self.pick(best)
    }
}
