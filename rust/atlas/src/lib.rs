//! Regions, land use, settlements, roads, names and the economy.
//!
//! Internal to Landforge: only what the `landforge` crate re-exports is stable.

use landforge_terrain::cover::LandUse;
use landforge_terrain::noise::Seed;
use landforge_terrain::water::Hydrology;
use landforge_terrain::{Grid, Job, Result, Shape};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Regions, settlements and roads.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct AtlasSettings {}

/// Names of places, rivers, peaks and people.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct NameSettings {}

/// The land that an atlas is made for.
pub struct Land<'a> {
    pub height_m: &'a Grid<f32>,
    pub hydrology: &'a Hydrology,
    /// Coarser than the map: sample it by position.
    pub rain_mm_yr: &'a Grid<f32>,
    /// Codes of [`landforge_terrain::climate::Biome`].
    pub biomes: &'a Grid<u8>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Atlas {}

impl Atlas {
    /// Regions, sites and roads, still without names; `None` if the recipe switches the atlas off.
    pub fn plan(_job: &Job, _settings: &AtlasSettings, _seed: Seed, _land: &Land) -> Result<Option<Atlas>> {
        Ok(None)
    }

    /// Levels sites and roads into the heights, before river beds are cut.
    pub fn level(&self, _job: &Job, _hydrology: &Hydrology, _height_m: &mut Grid<f32>) -> Result<()> {
        Ok(())
    }

    /// Fields, woods, towns and roads on the final ground, for the paint layers and masks.
    pub fn land_use(&self, _job: &Job, height_m: &Grid<f32>) -> Result<LandUse> {
        let shape: Shape = height_m.shape();
        let none = || Grid::zeroed(shape);
        Ok(LandUse { field: none()?, wood: none()?, town: none()?, road: none()? })
    }

    /// The same atlas with every place named.
    pub fn named(&self, _settings: &NameSettings, _seed: Seed) -> Result<Atlas> {
        Ok(self.clone())
    }
}
