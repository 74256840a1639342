//! The pattern network as a burn module, with its loss and its optimiser.
//!
//! [`PatternNet`] is the network as burn sees it, and the reference for `outflank-infer`'s fast
//! twin. A [`Learner`] trains the same weights: burn differentiates from the summed table rows
//! on, and only the rows that a batch touched are updated.
//!
//! ```
//! use outflank_infer::{Architecture, Weights};
//! use outflank_net::{Example, Learner, LossWeights, Rates};
//! use outflank_rules::{Board, Outcome};
//!
//! let mut learner = Learner::new(Weights::random(Architecture::default(), 1));
//! let example =
//!     Example { board: Board::START, policy: &[1, 1, 1, 1], margin: 8.0, outcome: Outcome::Win };
//! let (weights, rates) = (LossWeights { policy: 0.1, wdl: 0.1 }, Rates { table: 1e-3, head: 1e-3 });
//! let before = learner.step(&[example], 1, weights, rates);
//! let after = learner.step(&[example], 1, weights, rates);
//! assert!(after.margin < before.margin);
//! ```

mod batch;
mod learner;
mod loss;
mod module;
mod table;

pub use batch::{Example, Inputs};
pub use learner::{Gradients, Learner, OptimizerState, Rates};
pub use loss::{LossWeights, Losses, Targets};
pub use module::{Heads, Outputs, PatternNet};
