//! A cylinder planet of moving plates, what happens where they meet, and what that does to the crust.

pub mod boundary;
mod crust;
mod planet;
#[cfg(test)]
mod tests;

pub use crust::{Crust, crust};
pub use planet::{planet, planet_of};
