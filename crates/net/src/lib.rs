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
//! let example =
//!     Example { board: Board::START, policy: &[1, 1, 1, 1], margin: 8.0, outcome: Outcome::Win };
//! let weights = LossWeights { policy: 0.1, wdl: 0.1 };
//! let rates = Rates { table: 1e-3, dense: 1e-3, weight_decay: 0.0 };
//! let before = learner.step(&[example], 1, weights, rates);
//! let after = learner.step(&[example], 1, weights, rates);
//! assert!(after.margin < before.margin);
//! ```

mod device;
mod learner;
mod loss;
mod optimizer;
mod outputs;
#[doc(hidden)]
pub mod pattern;
#[doc(hidden)]
pub mod resnet;
mod tensors;

pub use device::{Device, DeviceError};
pub use learner::Learner;
pub use loss::{Example, LossWeights, Losses};
pub use optimizer::{OptimizerState, Rates};
#[doc(hidden)]
pub use {loss::Targets, outputs::Outputs};
