//! What WebAssembly lacks: a clock, and a way for its host to allocate.

use std::{ptr, time::Duration};

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// JavaScript's `performance.now()`, in milliseconds.
    safe fn now() -> f64;
}

pub(crate) struct Instant(f64);

impl Instant {
    pub(crate) fn now() -> Self {
        Self(now())
    }

    pub(crate) fn elapsed(&self) -> Duration {
        Duration::try_from_secs_f64((now() - self.0) / 1000.0).unwrap_or_default()
    }
}

/// Zeroed memory for arguments and results, in words so that it is aligned for any of them.
#[unsafe(no_mangle)]
extern "C" fn outflank_allocate(words: usize) -> *mut u64 {
    Box::into_raw(vec![0_u64; words].into_boxed_slice()).cast()
}

#[unsafe(no_mangle)]
unsafe extern "C" fn outflank_release(memory: *mut u64, words: usize) {
    // SAFETY: The host gives back what `outflank_allocate` gave it, once.
    drop(unsafe { Box::from_raw(ptr::slice_from_raw_parts_mut(memory, words)) });
}
