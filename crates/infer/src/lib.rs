//! A trained Outflank network without burn: its file, its features and its fast forward pass.
//!
//! The pattern network looks at the board from each of its eight symmetric views. In each view it
//! adds up one table row for each of its [features], once as the mover sees the board and once as
//! the other side would, and squares the positive part of both sums. The value heads read the mean
//! over the views, and the policy head turns each view's opinion back onto the board. So values
//! are the same under every symmetry, and the policy turns with the board.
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
pub mod features;
mod file;
mod forward;
mod network;
#[cfg(feature = "onnx")]
mod onnx;
mod vectors;
mod weights;

pub use architecture::{
    Architecture, HIDDEN, HeadTensor, OUTPUTS, PHASES, SIDES, VALUE_UNIT, phase,
};
pub use buffer::Buffer;
pub use file::{FileError, MAX_FILE_BYTES};
pub use network::{Network, Prediction, Provenance};
pub use weights::Weights;
