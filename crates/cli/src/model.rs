//! MODEL arguments.

use outflank_app::Error;
pub use outflank_app::model::*;
use outflank_infer::Network;

use crate::output::note;

/// Loads a MODEL, and prints any warnings.
pub fn load(model: &str) -> Result<Network, Error> {
    outflank_app::model::load(model, &mut |warning| note!("warning: {warning}"))
}
