//! What the ground is covered with: paint layers, and masks for materials and PCG.

mod drainage;
mod guesses;
mod measures;
mod paint;
#[cfg(test)]
mod tests;

pub use drainage::Drainage;
pub use measures::{Form, REACH, Surface};
pub use paint::{Canvas, paint};
