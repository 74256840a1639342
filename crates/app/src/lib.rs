//! Outflank's jobs, as calls that take values and return data. The command line, the web page and
//! the Python package only translate.

pub mod compare;
pub mod contest;
pub mod convert;
mod error;
pub mod evaluate;
pub mod export;
pub mod game_file;
mod match_tag;
pub mod model;
pub mod output;
pub mod player;
mod progress;
pub mod rate;
pub mod review;
pub mod runs;
pub mod selfplay;
pub mod train;

pub use error::Error;
pub use progress::{OnProgress, Progress};
