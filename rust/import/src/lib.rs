//! The files that a recipe names: bytes in, metres out.
//!
//! Internal to Landforge: only what the `landforge` crate re-exports is stable.

pub mod heightmap;
pub mod inputs;

use landforge_store::{Error, Result};
