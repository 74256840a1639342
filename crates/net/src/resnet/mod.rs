//! The ResNet.

mod evaluator;
mod learner;
mod module;
mod normalisation;
mod tower;

pub(crate) use evaluator::DeviceEvaluator;
pub use learner::{Gradients, ResNetLearner};
pub use module::{ResNet, inputs};
