//! A world for other tools and for people: the folder, pictures and the atlas page.
//!
//! Internal to Landforge: only what the `landforge` crate re-exports is stable.

pub mod atlas;
pub mod exchange;
#[cfg(test)]
mod fixtures;
pub mod folder;
pub mod picture;

use landforge_store::{Error, Result};
