//! Every file that Landforge reads or writes.
//!
//! Internal to Landforge: only what the `landforge` crate re-exports is stable.

pub mod atlas;
mod error;
mod file;
pub mod folder;
pub mod heightmap;
pub mod image;
pub mod inputs;
pub mod memory;
pub mod picture;
pub mod recipe;
mod request;
pub mod stored;
pub mod text;

pub use error::{Error, Result};
pub use request::{Baked, Prepared, Request};
