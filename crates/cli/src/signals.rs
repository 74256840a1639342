//! Stopping in good order on Ctrl-C, SIGTERM and a hang-up.

use std::sync::{Arc, atomic::AtomicBool};

use outflank_app::Error;
use outflank_arena::Stop;
use signal_hook::{
    consts::{SIGINT, SIGTERM},
    flag,
};

use crate::host;

/// A flag that a signal raises. A second only raises it again, and so cannot cut a save short.
pub fn patient_stop() -> Result<Stop, Error> {
    host::current().map_or_else(|| raise_on_signals(Arc::default()), |host| Ok(host.stop()))
}

/// A flag that the first signal raises. The second ends the process, for a move that takes long.
pub fn impatient_stop() -> Result<Stop, Error> {
    if let Some(host) = host::current() {
        return Ok(host.stop());
    }
    let raised = Arc::new(AtomicBool::new(false));
    // One hang-up can come twice, from the terminal and from the shell.
    for signal in [SIGINT, SIGTERM] {
        flag::register_conditional_shutdown(signal, 130, raised.clone()).map_err(Error::other)?;
    }
    raise_on_signals(raised)
}

fn raise_on_signals(raised: Arc<AtomicBool>) -> Result<Stop, Error> {
    for signal in [SIGINT, SIGTERM].into_iter().chain(hang_up()) {
        flag::register(signal, raised.clone()).map_err(Error::other)?;
    }
    Ok(raised.into())
}

/// SIGHUP, unless the program was started so as to outlive its terminal, as `nohup` does it.
#[cfg(unix)]
#[expect(unsafe_code, reason = "there is no safe way to ask whether a signal is ignored")]
fn hang_up() -> Option<i32> {
    // SAFETY: Zeros are a valid `sigaction`. With no new action, the call only fills in the old.
    let action = unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &mut action);
        action
    };
    (action.sa_sigaction != libc::SIG_IGN).then_some(libc::SIGHUP)
}

/// Ctrl-Break, and the closing of the console's window.
#[cfg(windows)]
fn hang_up() -> Option<i32> {
    Some(signal_hook::consts::SIGBREAK)
}

/// Makes a limit on file size a write error that names the file, and not sudden death.
pub fn survive_file_size_limit() -> Result<(), Error> {
    #[cfg(unix)]
    flag::register(signal_hook::consts::SIGXFSZ, Arc::default()).map_err(Error::other)?;
    Ok(())
}
