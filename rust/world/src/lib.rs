//! The recipe, the world, and the bake that makes one from the other.
//!
//! Internal to Landforge: only what the `landforge` crate re-exports is stable.

mod bake;
pub mod context;
mod land;
pub mod layout;
pub mod own_land;
pub mod presets;
mod recipe;
pub mod runtime;
mod stage;
mod world;

pub use bake::{bake, repaint};
pub use recipe::{GENERATOR, Recipe};
pub use stage::Stage;
pub use world::World;
