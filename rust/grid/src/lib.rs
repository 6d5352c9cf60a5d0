//! Grids, the job that every pass takes, noise, maths and resampling.
//!
//! Internal to Landforge: only what the `landforge` crate re-exports is stable.

mod error;
mod figure;
mod four_taps;
mod grid;
mod heightfield;
mod job;
mod lanes;
mod lattice;
mod line_index;
pub mod math;
pub mod noise;
mod packed;
mod pages;
pub mod parallel;
mod patch;
pub mod polyline;
pub mod resample;
pub mod sampling;
mod stretch;
mod stroke;
pub mod surface;
mod window;

pub use error::{Error, Result};
pub use figure::{Figure, Near};
pub use grid::{Grid, NEIGHBOURS, Shape, try_filled};
pub use heightfield::{HeightField, HeightScale};
pub use job::Job;
pub use lattice::Lattice;
pub use line_index::{LineIndex, Section};
pub use packed::{PackedGrid, PackedRows};
pub use parallel::rising_order;
pub use patch::Patch;
pub use stretch::{stretch, stretch_window};
pub use stroke::{Beside, RUN, Run, Stroke};
pub use window::Window;
