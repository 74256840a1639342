//! A trained player behind a C API. `include/outflank.h` is generated from these sources, and
//! the npm package in `js/` is the same API compiled to WebAssembly.

#![expect(unsafe_code, reason = "C calls by unmangled names, and passes raw pointers")]
#![expect(clippy::missing_safety_doc, reason = "the header states the rules once for all calls")]

mod arguments;
mod error;
mod game;
mod model;
mod moves;
mod search;
#[cfg(test)]
mod tests;
/// cbindgen:ignore
#[cfg(target_family = "wasm")]
mod wasm;

pub use self::{error::*, game::*, model::*, moves::*, search::*};

/// The library's version, such as "1.2.3".
#[unsafe(no_mangle)]
pub extern "C" fn outflank_version() -> *const std::ffi::c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
