//! How a failure reaches C: as a status, and a message for the calling thread.

use std::{
    cell::Cell,
    ffi::c_char,
    panic::{AssertUnwindSafe, catch_unwind},
};

/// How a call ended.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutflankStatus {
    /// It succeeded.
    Ok = 0,
    /// A NULL, a number out of range, text that cannot be read, or a buffer that is too small.
    BadArgument = 1,
    /// The model cannot be read, is damaged, or is not one of Outflank's.
    BadModel = 2,
    /// The rules do not allow the move.
    IllegalMove = 3,
    /// There is no move to choose, since the game is over, or none to undo.
    NoMove = 4,
    /// A bug in the library.
    InternalError = 5,
}

pub(crate) struct Error {
    status: OutflankStatus,
    message: String,
}

pub(crate) type Result<T = ()> = std::result::Result<T, Error>;

impl OutflankStatus {
    pub(crate) fn because(self, message: impl ToString) -> Error {
        Error { status: self, message: message.to_string() }
    }
}

impl Error {
    pub(crate) fn at(self, place: &str) -> Self {
        self.status.because(format!("{place}: {}", self.message))
    }
}

const MESSAGE_BYTES: usize = 1024;

thread_local! {
    /// An array has no destructor, which would keep a host such as Unity from unloading the library.
    static MESSAGE: Cell<[u8; MESSAGE_BYTES]> = const { Cell::new([0; MESSAGE_BYTES]) };
}

/// Runs the body of a call, and turns its error or panic into a status and a message.
pub(crate) fn guard(body: impl FnOnce() -> Result) -> OutflankStatus {
    let result = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref().copied()).unwrap_or("a panic");
        Err(OutflankStatus::InternalError.because(text).at("a bug in Outflank"))
    });
    let Err(Error { status, message }) = result else { return OutflankStatus::Ok };
    let (mut bytes, length) = ([0; MESSAGE_BYTES], message.floor_char_boundary(MESSAGE_BYTES - 1));
    bytes[..length].copy_from_slice(&message.as_bytes()[..length]);
    MESSAGE.set(bytes);
    status
}

/// Why this thread's last failed call failed, or "". It lasts until the thread's next failure.
#[unsafe(no_mangle)]
pub extern "C" fn outflank_last_error() -> *const c_char {
    MESSAGE.with(|message| message.as_ptr().cast())
}
