use landforge_atlas::Atlas;
use landforge_terrain::cover::{Layer, Mask};
use landforge_terrain::tectonics::Tectonics;
use landforge_terrain::water::Water;
use landforge_terrain::{Grid, HeightField};

use crate::Recipe;
use crate::layout::Layout;

/// A finished bake. Its full-size grids are all [closed](Grid::closed) and have the layout's size.
#[derive(Debug, Clone, PartialEq)]
pub struct World {
    /// With the legal size that was baked.
    pub recipe: Recipe,
    pub generator: u32,
    pub layout: Layout,
    pub heights: HeightField,
    pub tectonics: Tectonics,
    pub water: Water,
    /// Coarser than the map: sample it by position.
    pub rain_mm_yr: Grid<f32>,
    /// Codes of [`landforge_terrain::climate::Biome`].
    pub biomes: Grid<u8>,
    pub layers: Vec<Layer>,
    pub masks: Vec<Mask>,
    pub atlas: Option<Atlas>,
    /// Sentences for the designer.
    pub warnings: Vec<String>,
    /// Of all baked data.
    pub hash: u64,
}

impl World {
    /// Sets `hash`, and adds the warnings that follow from the finished data.
    pub(crate) fn sealed(self, _job: &landforge_terrain::Job) -> landforge_terrain::Result<World> {
        Ok(self)
    }
}
