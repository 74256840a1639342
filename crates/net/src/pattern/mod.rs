//! The pattern network.

mod chunk;
mod inputs;
mod learner;
mod loss;
mod module;
mod rows;
mod table;
mod value_heads;
mod views;

pub use inputs::Inputs;
pub use learner::{Gradients, PatternLearner};
pub use module::{Heads, PatternNet};
