//! The recipe, the world, and the bake that makes one from the other.
//!
//! Internal to Landforge: only what the `landforge` crate re-exports is stable.

mod bake;
pub mod context;
pub mod layout;
pub mod own_land;
pub mod presets;
mod recipe;
pub mod runtime;
mod world;

pub use bake::{Stage, bake, repaint};
pub use recipe::{GENERATOR, Recipe};
pub use world::World;
