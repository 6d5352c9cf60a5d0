//! Plates, relief, climate and ground cover, and the sketches that steer them.
//!
//! Internal to Landforge: only what the `landforge` crate re-exports is stable.

pub mod climate;
pub mod cover;
pub mod detail;
pub mod edits;
pub mod ground;
pub mod relief;
pub mod steer;
pub mod tectonics;
