//! Checked access to what C passes.

use std::{
    ffi::{CStr, c_char},
    mem::MaybeUninit,
};

use crate::{OutflankStatus, OutflankStatus::BadArgument, Result, guard};

pub(crate) fn required<T>(argument: Option<T>, name: &str) -> Result<T> {
    argument.ok_or_else(|| BadArgument.because(format!("{name} is NULL")))
}

/// Runs a call whose result goes to `out`.
pub(crate) fn answer<T>(
    out: Option<&mut MaybeUninit<T>>,
    body: impl FnOnce() -> Result<T>,
) -> OutflankStatus {
    guard(|| {
        required(out, "out")?.write(body()?);
        Ok(())
    })
}

/// Runs a call that makes a handle, which is NULL if it fails.
pub(crate) fn create<T>(
    out: Option<&mut MaybeUninit<Option<Box<T>>>>,
    body: impl FnOnce() -> Result<T>,
) -> OutflankStatus {
    guard(|| {
        let out = required(out, "out")?.write(None);
        *out = Some(Box::new(body()?));
        Ok(())
    })
}

/// # Safety
///
/// `pointer` is null, or leads to text that ends in a zero and lasts for `'a`.
pub(crate) unsafe fn read_text<'a>(pointer: *const c_char, name: &str) -> Result<Option<&'a str>> {
    // SAFETY: The caller's promise.
    let text = (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) }.to_str());
    text.transpose().map_err(|_| BadArgument.because(format!("{name} is not UTF-8")))
}

/// # Safety
///
/// `out` is null, or has room for `capacity` values.
pub(crate) unsafe fn write_array<T: Copy>(values: &[T], out: *mut T, capacity: usize) -> Result {
    let (out, length) = (required((!out.is_null()).then_some(out), "out")?, values.len());
    if length > capacity {
        return Err(BadArgument.because(format!("capacity is {capacity}, but must be {length}")));
    }
    // SAFETY: There is room, and `values` are the library's own, so the two do not overlap.
    unsafe { out.copy_from_nonoverlapping(values.as_ptr(), length) };
    Ok(())
}

/// # Safety
///
/// As for [`write_array`].
pub(crate) unsafe fn write_text(text: String, out: *mut c_char, capacity: usize) -> Result {
    // SAFETY: The caller's promise.
    unsafe { write_array((text + "\0").as_bytes(), out.cast(), capacity) }
}
