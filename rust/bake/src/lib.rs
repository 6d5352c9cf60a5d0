//! The stages that make a world from a recipe, and the context that runs them.
//!
//! Internal to Landforge: only what the `landforge` crate re-exports is stable.

mod bake;
pub mod context;
mod land;
pub mod memory;
mod own_land;
mod request;
mod stage;

pub use bake::{bake, repaint};
pub use request::{Baked, GroundChange, Prepared, Request};
pub use stage::Stage;
