//! Sunlight and the shadows that it casts.

use glam::Vec3;
use landforge_grid::math::{lerp, smoothstep};
use landforge_grid::resample::resample;
use landforge_grid::{Grid, Job, Result};

/// Shadows are soft, so a grid this wide holds them.
const SHADOW_QUADS: usize = 1008;

pub(super) struct Sun {
    /// East, south and up, of unit length. It must lie more to the west than to the north or south.
    pub towards: Vec3,
    /// How much of its light a shadow takes away.
    pub shadow: f32,
    pub color: Vec3,
}

impl Sun {
    /// How much sunlight reaches the ground, on a grid that may be coarser, with heights stretched by `relief`.
    pub fn reach(&self, job: &Job, height_m: &Grid<f32>, relief: f32) -> Result<Grid<f32>> {
        let full = height_m.shape();
        let shape = if full.width > SHADOW_QUADS + 1 { full.with_quads(SHADOW_QUADS) } else { full };
        let mut ground = resample(job, height_m, shape)?;
        let floor_m = height_m.range(job)?.0.min(0.0);
        let drift = self.towards.y / -self.towards.x;
        let cell_m = shape.cell_m as f32;
        let fall_m = cell_m * self.towards.z / -self.towards.x / relief;
        let offset = drift.floor() as isize;
        let part = drift - drift.floor();

        // The top of the shadow moves east a column at a time, sinking as it goes.
        let mut top_m = vec![f32::MIN / 2.0; shape.height];
        let lead_in = if shape.wrap_x { shape.width / 4 } else { 0 };
        for step in -(lead_in as isize)..shape.width as isize {
            let x = shape.column(step);
            let west = |y: isize| top_m[shape.row(y + offset)];
            let next = (0..shape.height).map(|y| {
                let shade_m = lerp(west(y as isize), west(y as isize + 1), part) - fall_m;
                let here_m = ground[(x, y)].max(floor_m);
                if step >= 0 {
                    ground[(x, y)] = 1.0 - self.shadow * smoothstep(-0.2 * fall_m, 2.5 * fall_m, shade_m - here_m);
                }
                shade_m.max(here_m)
            });
            top_m = next.collect();
            job.check()?;
        }
        Ok(ground)
    }
}
