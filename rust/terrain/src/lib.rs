//! Plates, flow, erosion, climate, water and ground cover.
//!
//! Internal to Landforge: only what the `landforge` crate re-exports is stable.

pub mod climate;
pub mod cover;
pub mod erosion;
mod error;
pub mod flow;
mod grid;
mod heightfield;
mod job;
pub mod math;
pub mod mesh;
pub mod noise;
mod pages;
mod parallel;
pub mod query;
pub mod relief;
pub mod resample;
pub mod scatter;
pub mod steer;
pub mod surface;
pub mod tectonics;
pub mod water;

pub use error::{Error, Result};
pub use grid::{Grid, NEIGHBOURS, Shape, try_filled};
pub use heightfield::{HeightField, HeightScale};
pub use job::Job;
pub use parallel::rising_order;
