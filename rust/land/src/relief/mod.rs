//! The shape of the land, from uplift to the finest gully.
//!
//! [`base`] makes the large forms on a grid that depends on the recipe and never on the size, so a small preview shows
//! the same world as the full bake. [`refine`] then doubles the resolution until it reaches the map's, and at each
//! level moves the ground by no more than about a cell.

mod alluvium;
mod base;
mod cliffs;
mod debris;
mod drainage;
mod enlarge;
mod gullies;
mod margin;
mod outlets;
mod ranges;
mod refine;
mod sea;
mod steepness;
mod troughs;
mod volcano;

pub use base::base;
use landforge_grid::noise::Seed;
use landforge_grid::surface::{gradients, length};
use landforge_grid::{Grid, Job, Result, Shape};
use landforge_model::settings::{ClimateSettings, CoastSettings, LandSettings, PhysicsSettings, RockSettings};
pub use refine::refine;

/// Cells along the base grid's longer side. Its doublings are Unreal's usual sizes: 505, 1009, 2017, 4033.
const BASE_QUADS: usize = 252;

/// The tangent of 8 degrees, under which ground counts as level.
const LEVEL_SLOPE: f32 = 0.1405;

/// The tables of the recipe that shape the land.
#[derive(Debug, Clone, Copy)]
pub struct Shaping<'a> {
    pub land: &'a LandSettings,
    pub rock: &'a RockSettings,
    pub coast: &'a CoastSettings,
    pub physics: &'a PhysicsSettings,
    pub climate: &'a ClimateSettings,
    pub volcanoes: f64,
    pub seed: Seed,
}

/// Land at a coarse resolution. Its surface is the higher of bedrock and alluvium.
///
/// The two are refined apart, so that the foot of each slope stays crisp however fine the map is.
#[derive(Debug, Clone)]
pub struct Base {
    pub bedrock_m: Grid<f32>,
    /// The surface of valley floors, fans, deltas and beaches. It carries on smoothly under the hills.
    pub alluvium_m: Option<Grid<f32>>,
    /// From 0 to 1.
    pub hardness: Grid<f32>,
}

/// Land at the map's resolution.
#[derive(Debug)]
pub struct Relief {
    pub height_m: Grid<f32>,
    /// How surely the ground is loose sediment and not rock, from 0 to 255.
    pub sediment: Grid<u8>,
}

/// The base grid for a map of these proportions that is `extent_m` from west to east.
pub fn base_shape(map: Shape, extent_m: f64) -> Shape {
    let (across, down) = (map.width - usize::from(!map.wrap_x), map.height - 1);
    let quads = (BASE_QUADS * across).div_ceil(across.max(down)).max(8);
    // Worked out from the extent and not from the map's cell, whose rounding differs from size to size.
    let shape = Shape { cell_m: extent_m / quads as f64, ..map.with_quads(quads) };
    Shape { height: shape.height.max(9), ..shape }
}

/// The share of the land that slopes less than 8 degrees, if there is any land.
pub fn level_share(job: &Job, height_m: &Grid<f32>) -> Result<Option<f64>> {
    let rows = height_m.per_row(job, |y, heights| {
        let land = heights.iter().zip(gradients(height_m, y)).filter(|(height, _)| **height > 0.0);
        land.fold((0u64, 0u64), |(all, level), (_, rise)| (all + 1, level + u64::from(length(rise) < LEVEL_SLOPE)))
    })?;
    let (all, level) = rows.into_iter().fold((0, 0), |sum, row| (sum.0 + row.0, sum.1 + row.1));
    Ok((all > 0).then(|| level as f64 / all as f64))
}
