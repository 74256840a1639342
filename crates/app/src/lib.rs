//! Outflank's jobs, as calls that take values and return data. The command line, the web page and
//! the Python package only translate.

mod error;
pub mod model;
pub mod output;
mod progress;

pub use error::Error;
pub use progress::{OnProgress, Progress};
