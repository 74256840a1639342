//! The pattern network.

mod inputs;
mod learner;
mod module;
mod rows;
mod table;
mod views;

pub use inputs::Inputs;
pub use learner::{Gradients, PatternLearner};
pub use module::{Heads, PatternNet};
