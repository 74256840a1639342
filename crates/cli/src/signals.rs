//! Stopping in good order on Ctrl-C and SIGTERM.

use std::sync::{Arc, atomic::AtomicBool};

use outflank_arena::Stop;
use signal_hook::{
    consts::{SIGINT, SIGTERM},
    flag,
};

use crate::failure::Failure;

/// A flag that a signal raises. A second only raises it again, and so cannot cut a save short.
pub fn patient_stop() -> Result<Stop, Failure> {
    let raised = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        flag::register(signal, raised.clone()).map_err(Failure::other)?;
    }
    // Caught, a limit on file size is a write error that names the file, and not sudden death.
    #[cfg(unix)]
    flag::register(signal_hook::consts::SIGXFSZ, Arc::default()).map_err(Failure::other)?;
    Ok(raised.into())
}

/// A flag that the first signal raises. The second ends the process, for a move that takes long.
pub fn impatient_stop() -> Result<Stop, Failure> {
    let raised = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        flag::register_conditional_shutdown(signal, 130, raised.clone()).map_err(Failure::other)?;
        flag::register(signal, raised.clone()).map_err(Failure::other)?;
    }
    Ok(raised.into())
}
