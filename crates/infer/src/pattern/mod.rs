//! The pattern network.
//!
//! It looks at the board from each of its eight symmetric views. In each view it adds up one table
//! row for each of its features, once as the mover sees the board and once as the other side
//! would, and squares the positive part of both sums. The value heads read the mean over the
//! views, and the policy head turns each view's opinion back onto the board. So values are the
//! same under every symmetry, and the policy turns with the board. A [`Description`] gives
//! the features and the sizes.

mod compact;
mod description;
mod feature_set;
pub(crate) mod features;
mod forward;
mod heads;
mod indexer;
mod initial;
mod quantised;
mod shape;

pub(crate) use compact::CompactTable;
pub use description::{Description, DescriptionError, tidy_pattern};
pub use feature_set::{FeatureSet, Region};
pub use features::VIEWS;
#[cfg(feature = "onnx")]
pub(crate) use forward::ACTIVATION_SCALE;
pub(crate) use forward::TABLE_SCALE;
pub use forward::{LARGEST_MEAN, LARGEST_WEIGHT, SEEN};
pub use heads::{HeadTensors, Span};
pub use indexer::{Indexer, ViewRows};
pub(crate) use initial::initial;
pub(crate) use quantised::QuantisedPatternNet;
pub use quantised::quantise;
pub use shape::Shape;
