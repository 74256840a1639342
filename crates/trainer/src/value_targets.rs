//! The TD(λ) targets, for a learner outside this crate.

use outflank_store::SelfPlayGame;

use crate::{Config, targets::Targets};

/// The margin that a network learns for each searched move of a game, in the order of play.
pub fn value_targets(config: &Config, game: &SelfPlayGame) -> Vec<f32> {
    let samples = Targets::new(config).of(game).samples;
    samples.iter().rev().map(|sample| sample.example().margin).collect()
}
