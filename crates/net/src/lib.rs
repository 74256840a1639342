//! Outflank's networks as burn modules, with their loss and their optimisers.
//!
//! A [`Learner`] trains either kind of network, and a [`Device`] says where. The cargo features
//! `cuda` and `wgpu` add GPUs for the ResNet.
//!
//! ```
//! use outflank_infer::{Architecture, Weights};
//! use outflank_net::{Device, Example, Learner, LossWeights, Rates};
//! use outflank_rules::{Board, Outcome};
//!
//! let mut learner = Learner::new(Weights::random(Architecture::default(), 1), &Device::default());
//! let example = Example::new(Board::START, &[1, 1, 1, 1], 8.0, Outcome::Win);
//! let (weights, rates) = (LossWeights::new(0.1, 0.1), Rates::new(1e-3, 1e-3));
//! let mut step = || learner.step(&[example], weights, rates, || false).unwrap();
//! let (before, after) = (step(), step());
//! assert!(after.margin < before.margin);
//! ```

mod device;
mod learner;
mod loss;
mod optimizer;
mod outputs;
pub mod pattern;
pub mod resnet;
pub mod tasks;
mod tensors;

pub use device::{Device, DeviceError};
pub use learner::Learner;
pub use loss::{Example, LossWeights, Losses, Targets};
pub use optimizer::{OptimizerState, Rates};
pub use outputs::Outputs;
