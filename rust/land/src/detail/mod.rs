//! Levels of detail: each doubles the resolution of the one above it.
//!
//! A level is a pure function of the [`Root`] and a place on a lattice that is fixed to the world. Every pass has a
//! bounded reach and reads no value of the whole map, so any tile can be made alone, and tiles meet without a seam.
//!
//! Channels are kept as lines in metres and cut afresh on each level. Only smooth surfaces are enlarged.

mod cache;
mod country;
mod crests;
mod fans;
mod gullies;
mod knolls;
mod level;
mod line;
mod marks;
mod pyramid;
mod river_valleys;
mod root;
mod runoff;
mod spurs;
mod streams;
#[cfg(test)]
mod tests;
mod tile;
mod tiling;
mod valleys;

pub use country::Country;
pub(crate) use country::Local;
pub(crate) use fans::REPOSE;
pub(crate) use line::Line;
pub(crate) use pyramid::{Pyramid, Tiles};
pub(crate) use river_valleys::RiverValleys;
pub use root::doubled;
pub(crate) use root::{Cut, Root};
pub(crate) use tile::{FLANKS_REACH, flanks};
