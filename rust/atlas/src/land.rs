//! What the atlas is made from.

use glam::DVec2;
use landforge_grid::Grid;
use landforge_model::water::Hydrology;

/// The land that an atlas is made for.
#[derive(Clone, Copy)]
pub struct Land<'a> {
    pub height_m: &'a Grid<f32>,
    /// The world's own. The plan's last row may lie a little further south.
    pub extent_m: DVec2,
    pub hydrology: &'a Hydrology,
    /// Coarser than the map: sample it by position.
    pub rain_mm_yr: &'a Grid<f32>,
    /// Codes of [`landforge_model::Biome`].
    pub biomes: &'a Grid<u8>,
}

impl Land<'_> {
    /// Whether the sea or a lake covers a vertex.
    #[inline(always)]
    pub(crate) fn is_wet(&self, vertex: usize) -> bool {
        self.height_m[vertex] <= 0.0 || self.hydrology.in_lake[vertex]
    }
}
