//! Rivers and lakes, as lines and as grids.

mod depth;
mod hydrology;
pub mod margins;
mod raster;
mod records;

pub use depth::{depth_m, inland_depth_m};
pub use hydrology::{Guide, Hydrology};
pub use margins::Margins;
pub use records::{Basin, Lake, Mouth, NARROWEST_CHANNEL_CELLS, River, RiverPoint, SHELF_CELLS, Water, between};
