//! Stopping in good order on Ctrl-C, SIGTERM and a hang-up.

use std::{
    iter,
    sync::{Arc, atomic::AtomicBool},
};

use outflank_app::Error;
use outflank_arena::Stop;
use signal_hook::{
    consts::{SIGINT, SIGTERM},
    flag,
};

/// A flag that a signal raises. A second only raises it again, and so cannot cut a save short.
pub fn patient_stop() -> Result<Stop, Error> {
    raise_on_signals(Arc::default())
}

/// A flag that the first signal raises. The second ends the process, for a move that takes long.
pub fn impatient_stop() -> Result<Stop, Error> {
    let raised = Arc::new(AtomicBool::new(false));
    // One hang-up can come twice, from the terminal and from the shell.
    for signal in [SIGINT, SIGTERM] {
        flag::register_conditional_shutdown(signal, 130, raised.clone()).map_err(Error::other)?;
    }
    raise_on_signals(raised)
}

fn raise_on_signals(raised: Arc<AtomicBool>) -> Result<Stop, Error> {
    // Windows calls the newest console handler first, so `hang_up` must follow the C runtime's.
    for signal in [SIGINT, SIGTERM].into_iter().chain(iter::once_with(hang_up).flatten()) {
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

/// Ctrl-Break, which also stands for the closing of the console's window.
#[cfg(windows)]
#[expect(unsafe_code, reason = "there is no safe way to add a console handler")]
fn hang_up() -> Option<i32> {
    use signal_hook::{consts::SIGBREAK, low_level};
    use windows_sys::Win32::System::Console::{CTRL_CLOSE_EVENT, SetConsoleCtrlHandler};

    /// Windows ends the process when this returns from a close, or else after five seconds. So it
    /// waits, on the thread that it was given, while the main thread saves and exits.
    extern "system" fn on_event(event: u32) -> i32 {
        if event == CTRL_CLOSE_EVENT && low_level::raise(SIGBREAK).is_ok() {
            loop {
                std::thread::park();
            }
        }
        false.into()
    }
    // SAFETY: The handler is a function, and so lasts as long as the process.
    unsafe { SetConsoleCtrlHandler(Some(on_event), true.into()) };
    Some(SIGBREAK)
}

/// Makes a limit on file size a write error that names the file, and not sudden death.
pub fn survive_file_size_limit() -> Result<(), Error> {
    #[cfg(unix)]
    flag::register(signal_hook::consts::SIGXFSZ, Arc::default()).map_err(Error::other)?;
    Ok(())
}
