//! A drawn coast, as a distance that is positive inland.

use glam::DVec2;
use landforge_grid::noise::{Noise, Seed};
use landforge_grid::resample::{blur, resample};
use landforge_grid::surface::distance_m;
use landforge_grid::{Grid, Job, Result, Shape};

use super::painted::{lay, pixels};

/// The share of the drawn land that is given up to coves and headlands.
const ROUGHENED_SHARE: f64 = 0.022;
/// How steeply ground that is on the wrong side of the coast is led back through sea level.
const SHORE_SLOPE: f32 = 0.04;

pub(super) struct Coast {
    pub inland_m: Grid<f32>,
    /// How far the eroded shore may stray from it.
    slack_m: f32,
    base_cell_m: f32,
}

impl Coast {
    pub fn new(job: &Job, painting: &Grid<f32>, seed: Seed, extent_m: DVec2, base: Shape) -> Result<Self> {
        let shape = base.with_quads(4 * (base.width - usize::from(!base.wrap_x)));
        let cell_m = shape.cell_m as f32;
        // The blur takes the stairs off a small picture's pixels.
        let pixel_m = (extent_m / pixels(painting.shape())).min_element();
        let cover = blur(job, &lay(job, painting, extent_m, shape)?, 0.35 * pixel_m, shape)?;
        let (land, sea) = (cover.map(job, |shade| shade > 0.5)?, cover.map(job, |shade| shade <= 0.5)?);
        let (to_land, mut inland_m) = job.both(|| distance_m(job, &land), || distance_m(job, &sea))?;
        let shore_cells = inland_m.values().iter().filter(|&&metres| metres > 0.0 && metres < 1.2 * cell_m).count();
        let land_cells = land.values().iter().filter(|&&land| land).count();
        inland_m.update(job, |i, to_sea| if land[i] { to_sea - 0.5 * cell_m } else { 0.5 * cell_m - to_land[i] })?;

        // A shore that moves by noise of this deviation trades 0.8 of it, times its length, between land and sea.
        let smaller_side = land_cells.min(4 * (shape.cells() - land_cells));
        let allowed_m = ROUGHENED_SHARE * smaller_side as f64 * shape.cell_m / (0.8 * 1.1 * shore_cells.max(1) as f64);
        let deviation_m = allowed_m.min(1.6 * base.cell_m) as f32;
        let coves = Noise::new(seed.named("coves"), shape, 3.5 * base.cell_m, 4, 0.55).grid(job, shape)?;
        inland_m.update(job, |i, inland| inland + deviation_m * coves[i])?;
        Ok(Self { inland_m, slack_m: 0.6 * deviation_m, base_cell_m: base.cell_m as f32 })
    }

    /// Lifts drawn land out of the sea and sinks drawn sea, and leaves all other ground as it is.
    pub fn hold(&self, job: &Job, height_m: &mut Grid<f32>) -> Result<()> {
        let inland_m = resample(job, &self.inland_m, height_m.shape())?;
        let ramp = |metres: f32| SHORE_SLOPE * metres / (1.0 + metres.max(0.0) / (1.5 * self.base_cell_m));
        // Short of the slack the bounds fall away steeply, so that they leave no step.
        let bound = |metres: f32| if metres > 0.0 { ramp(metres) } else { metres * (0.3 - metres / self.base_cell_m) };
        height_m.update(job, |i, height| {
            height.max(bound(inland_m[i] - self.slack_m)).min(-bound(-inland_m[i] - self.slack_m))
        })
    }
}
