//! What the ground is covered with: paint layers, and masks for materials and PCG.

mod measures;
mod paint;
#[cfg(test)]
mod tests;

pub use measures::{curvature, flow, shore, wetness, with_sea};
pub use paint::paint;
