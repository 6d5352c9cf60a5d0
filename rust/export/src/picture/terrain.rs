//! A world's heights at the size of a picture. The map and the perspective view can share them.

use landforge_grid::resample::{blur, resample};
use landforge_grid::surface::{exceeded_by, slopes};
use landforge_grid::{Grid, Job, Result, Shape};
use landforge_model::{World, water};

/// Ground counts as a hollow against its surroundings within this share of the map's length.
const HOLLOW_SHARE: f64 = 1.0 / 130.0;
/// A grid this wide holds those surroundings.
const AROUND_QUADS: usize = 390;
/// Heights are stretched, up to so many times, until a twentieth of a grid this wide is as steep as this.
const MOST_RELIEF: f32 = 3.0;
const RELIEF_QUADS: usize = 126;
const SHOWN_SLOPE: f32 = 0.3;

pub struct Terrain<'a> {
    pub(super) world: &'a World,
    pub(super) ground_m: Grid<f32>,
    /// The top of the ground or the water.
    pub(super) top_m: Grid<f32>,
    /// The ground, blurred over `hollow_m`, on a coarser grid. What lies under it sees less sky.
    pub(super) around_m: Grid<f32>,
    pub(super) hollow_m: f32,
    /// The lowest and the highest ground.
    pub(super) range_m: (f32, f32),
    /// How much heights are stretched to show gentle land.
    pub(super) relief: f32,
    /// The level of the sea, which is below all ground if there is none.
    pub(super) sea_m: f32,
}

impl<'a> Terrain<'a> {
    /// With a pixel to a vertex, or smaller if a side would exceed `max_side`.
    pub fn new(job: &Job, world: &'a World, max_side: usize) -> Result<Self> {
        let ground_m = ground_m(job, world, picture_shape(world, max_side))?;
        let shape = ground_m.shape();
        let coarse_m = resample(job, &ground_m, shape.with_quads(RELIEF_QUADS.min(shape.width)))?;
        let steep = exceeded_by(slopes(job, &coarse_m)?.values(), 0.05);
        let depths = if world.has_sea() { water::depth_m } else { water::inland_depth_m };
        let mut top_m = depths(job, &world.water, &ground_m)?;
        top_m.update(job, |i, depth| ground_m[i] + depth)?;
        let hollow_m = HOLLOW_SHARE * shape.extent_m().max_element();
        let around = if shape.width > AROUND_QUADS { shape.with_quads(AROUND_QUADS) } else { shape };
        Ok(Self {
            world,
            around_m: blur(job, &ground_m, hollow_m, around)?,
            hollow_m: hollow_m as f32,
            range_m: ground_m.range(job)?,
            relief: (SHOWN_SLOPE / steep.max(1e-3)).clamp(1.0, MOST_RELIEF),
            sea_m: if world.has_sea() { 0.0 } else { f32::NEG_INFINITY },
            ground_m,
            top_m,
        })
    }
}

/// Closed, as the world's grids are.
pub(super) fn picture_shape(world: &World, max_side: usize) -> Shape {
    let full = world.heights.codes.shape();
    let longer = full.width.max(full.height);
    if longer <= max_side {
        return full;
    }
    full.with_quads(((full.width - 1) * (max_side.max(2) - 1) / (longer - 1)).max(1))
}

/// On an open grid.
fn ground_m(job: &Job, world: &World, closed: Shape) -> Result<Grid<f32>> {
    let heights = &world.heights;
    if closed == heights.codes.shape() {
        return heights.metres(job);
    }
    let mut ground_m = resample(job, &heights.codes, closed)?;
    ground_m.update(job, |_, code| heights.scale.to_m(code))?;
    if heights.wrap_x { ground_m.opened(job, true) } else { Ok(ground_m) }
}
