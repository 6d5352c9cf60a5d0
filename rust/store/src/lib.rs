//! What Landforge writes and reads again: recipes, worlds and economies.
//!
//! Internal to Landforge: only what the `landforge` crate re-exports is stable.

pub mod disk;
pub mod economy;
mod error;
pub mod file;
pub mod image;
pub mod recipe;
pub mod stored;
pub mod text;

pub use error::{Error, Result};
