//! A trained Outflank network without burn: its file, its fast forward pass, and ONNX export.
//!
//! A [`Network`] is a pattern network or a ResNet, as its [`Architecture`] says. Both have the same
//! three heads, and both guide a search as an [`Evaluator`](outflank_search::Evaluator).
//!
//! ```
//! use outflank_infer::{Architecture, Network, Weights};
//! use outflank_mcts::{PlayerSettings, SearchPlayer};
//! use outflank_rules::Board;
//!
//! # let bytes = Network::new(&Weights::random(Architecture::default(), 1)).to_safetensors();
//! let network = Network::from_safetensors(&bytes)?;
//! let mv = SearchPlayer::new(&network, PlayerSettings::default()).choose(Board::START);
//! assert!(Board::START.try_play(mv).is_ok());
//! # Ok::<(), outflank_infer::FileError>(())
//! ```

mod architecture;
mod buffer;
#[cfg(feature = "builtin")]
mod builtin;
mod constants;
mod file;
mod network;
#[cfg(feature = "onnx")]
mod onnx;
#[doc(hidden)]
pub mod pattern;
mod policy;
#[doc(hidden)]
pub mod resnet;
mod vectors;
mod weights;
mod win_slope;

pub use architecture::Architecture;
pub use constants::MAX_FILE_BYTES;
pub use file::FileError;
pub use network::{Network, Prediction, Provenance};
pub use weights::Weights;
#[doc(hidden)]
pub use {
    buffer::Buffer,
    constants::{OUTPUTS, SIDES, VALUE_UNIT},
    policy::policy_probabilities,
    win_slope::WinSlope,
};
