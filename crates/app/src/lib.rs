//! Outflank's jobs, as calls that take values and return data. The command line, the web page and
//! the Python package only translate.

mod error;
pub mod game_file;
pub mod model;
pub mod output;
pub mod player;
mod progress;
pub mod review;
pub mod runs;
pub mod train;

pub use error::Error;
pub use progress::{OnProgress, Progress};
