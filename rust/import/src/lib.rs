//! The files that a recipe names: bytes in, metres out.
//!
//! Internal to Landforge: only what the `landforge` crate re-exports is stable.

pub mod files;
pub mod heightmap;
mod inputs;
mod names;

use landforge_store::{Error, Result};
pub use names::goes_with;
