//! Painted maps and shapes with which a designer steers a bake.

mod settings;
mod stretch;

pub use settings::{LakeShape, RangeShape, RiverShape, SiteShape, SketchSettings, VolcanoShape};
pub use stretch::stretch;

use crate::Grid;

/// A sketch's painted maps, each at its own size. Shades run from 0 (black) to 1 (white).
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Painted {
    pub land: Option<Grid<f32>>,
    pub uplift: Option<Grid<f32>>,
    pub hardness: Option<Grid<f32>>,
    pub rainfall: Option<Grid<f32>>,
    /// Numbered from 0, the largest first.
    pub plates: Option<Grid<u8>>,
    pub keep: Option<Grid<f32>>,
    pub keep_heights_m: Option<Grid<f32>>,
}
