//! Which library this is.

use std::ffi::c_char;

use crate::status::{Failure, LfStatus, guard};

/// The header's revision. It goes up when something is added; nothing is ever changed or removed.
pub const LF_API_VERSION: u32 = 2;

/// Pass `LF_API_VERSION` at start-up, to find a stale library before it is used.
#[unsafe(no_mangle)]
pub extern "C" fn lf_check_version(api_version: u32) -> LfStatus {
    guard(|| {
        if (1..=LF_API_VERSION).contains(&api_version) {
            return Ok(());
        }
        let message = format!(
            "the Landforge library has revision {LF_API_VERSION} of the API and the header has {api_version}; \
             rebuild the library"
        );
        Err(Failure::new(LfStatus::VersionMismatch, message))
    })
}

/// The library's release, such as "1.2.0".
#[unsafe(no_mangle)]
pub extern "C" fn lf_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// The generator's version. Two libraries with the same one bake the same world from a recipe.
#[unsafe(no_mangle)]
pub extern "C" fn lf_generator_version() -> u32 {
    landforge_model::GENERATOR
}
