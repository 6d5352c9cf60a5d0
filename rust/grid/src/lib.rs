//! Grids, the job that every pass takes, noise, maths and resampling.
//!
//! Internal to Landforge: only what the `landforge` crate re-exports is stable.

mod error;
mod grid;
mod heightfield;
mod job;
pub mod math;
pub mod noise;
mod pages;
pub mod parallel;
pub mod resample;
mod stretch;
pub mod surface;

pub use error::{Error, Result};
pub use grid::{Grid, NEIGHBOURS, Shape, try_filled};
pub use heightfield::{HeightField, HeightScale};
pub use job::Job;
pub use parallel::rising_order;
pub use stretch::stretch;
