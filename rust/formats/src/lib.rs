//! Every file that Landforge reads or writes.
//!
//! Internal to Landforge: only what the `landforge` crate re-exports is stable.

pub mod atlas;
mod error;
pub mod folder;
pub mod heightmap;
pub mod inputs;
pub mod picture;
pub mod recipe;
pub mod stored;
pub mod text;

pub use error::{Error, Result};
