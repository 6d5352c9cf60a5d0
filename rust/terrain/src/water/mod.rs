//! Rivers and lakes: found on the eroded land, then cut into it.

use glam::DVec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::noise::Seed;
use crate::{Grid, Job, Result};

/// Rivers and lakes.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct WaterSettings {}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct RiverPoint {
    pub at_m: DVec2,
    pub surface_m: f32,
    pub width_m: f32,
    pub depth_m: f32,
    pub speed_m_s: f32,
    pub discharge_m3_s: f32,
}

/// Where a river ends. Rivers and lakes are named by their `id`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mouth {
    River(u32),
    Lake(u32),
    Sea,
    Edge,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct River {
    /// Its place in [`Water::rivers`].
    pub id: u32,
    pub mouth: Mouth,
    /// Source first. X stays continuous over the seam of a wrapping map.
    pub points: Vec<RiverPoint>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Lake {
    /// Its place in [`Water::lakes`].
    pub id: u32,
    pub level_m: f32,
    /// The shore, without a repeated first point.
    pub outline_m: Vec<DVec2>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Water {
    pub rivers: Vec<River>,
    pub lakes: Vec<Lake>,
}

/// What the water stage found.
#[derive(Debug)]
pub struct Hydrology {
    pub water: Water,
    /// The mean flow past each vertex.
    pub discharge_m3_s: Grid<f32>,
    /// Whether a lake covers the vertex.
    pub in_lake: Grid<bool>,
}

/// Finds rivers and lakes, and removes every other hollow from `height_m`. `rain_mm_yr` may be coarser than the map.
pub fn find(
    _job: &Job,
    _settings: &WaterSettings,
    _seed: Seed,
    height_m: &mut Grid<f32>,
    _rain_mm_yr: &Grid<f32>,
) -> Result<Hydrology> {
    let shape = height_m.shape();
    Ok(Hydrology { water: Water::default(), discharge_m3_s: Grid::zeroed(shape)?, in_lake: Grid::zeroed(shape)? })
}

/// Cuts the river beds. Nothing changes the heights after this.
pub fn cut_beds(_job: &Job, _hydrology: &Hydrology, _height_m: &mut Grid<f32>) -> Result<()> {
    Ok(())
}

/// How deep the sea, a lake or a river is over each vertex; 0 on dry ground.
pub fn depth_m(job: &Job, _water: &Water, height_m: &Grid<f32>) -> Result<Grid<f32>> {
    height_m.map(job, |height| (-height).max(0.0))
}
