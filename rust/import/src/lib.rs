//! The files that a recipe names: bytes in, metres out.
//!
//! Internal to Landforge: only what the `landforge` crate re-exports is stable.

mod companions;
pub mod files;
pub mod heightmap;
mod inputs;

use landforge_store::{Error, Result};
