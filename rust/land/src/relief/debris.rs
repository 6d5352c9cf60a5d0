//! What lies loose on the finished rock: scree under cliffs, and alluvium in the valleys.

use landforge_grid::math::{smoothstep, to_byte};
use landforge_grid::noise::{Noise, Seed};
use landforge_grid::resample::{blur, resample};
use landforge_grid::surface::slopes;
use landforge_grid::{Grid, Job, Result, Shape};

use super::{Base, Relief, alluvium};

pub(super) fn settle(job: &Job, seed: Seed, base: &Base, mut height_m: Grid<f32>, strength: f32) -> Result<Relief> {
    let shape = height_m.shape();
    let base_cell_m = base.bedrock_m.shape().cell_m;
    let mut sediment = heap_scree(job, (0.25 * base_cell_m).max(shape.cell_m), strength, &mut height_m)?;
    let Some(alluvium_m) = &base.alluvium_m else {
        let slope = slopes(job, &height_m)?;
        sediment.update(job, |i, scree| scree.max(to_byte(smoothstep(0.08, 0.02, slope[i]))))?;
        return Ok(Relief { height_m, sediment });
    };

    let alluvium_m = with_bars(job, seed, alluvium_m, shape)?;
    let (low_m, high_m) = base.bedrock_m.range(job)?;
    let toe_m = (0.06 * base_cell_m as f32).min(0.003 * (high_m - low_m)).max(1e-6);
    sediment.update(job, |i, scree| scree.max(to_byte(smoothstep(-toe_m, toe_m, alluvium_m[i] - height_m[i]))))?;
    height_m.update(job, |i, bedrock| {
        // Wash from the slope rounds the angle where the two meet.
        let near = (1.0 - (bedrock - alluvium_m[i]).abs() / toe_m).max(0.0);
        alluvium::surface_m(bedrock, alluvium_m[i]) + 0.22 * toe_m * near * near
    })?;
    Ok(Relief { height_m, sediment })
}

/// The alluvium on the map's grid, with the bars and old channels that wandering streams leave. Their slopes are a
/// little gentler than the ground's own, so that it still drains.
fn with_bars(job: &Job, seed: Seed, coarse_m: &Grid<f32>, shape: Shape) -> Result<Grid<f32>> {
    let width_m = 1.6 * coarse_m.shape().cell_m;
    let bars = Noise::new(seed, shape, width_m, 8, 0.5).resolved_at(1.5 * shape.cell_m);
    let bars = bars.rows(shape);
    let mut height_m = slopes(job, coarse_m)?;
    height_m.update(job, |i, slope| {
        0.42 * width_m as f32 * slope.min(0.08) * smoothstep(0.0, 0.02 * width_m as f32, coarse_m[i].abs())
    })?;
    let (height_m, mut alluvium_m) = (resample(job, &height_m, shape)?, resample(job, coarse_m, shape)?);
    alluvium_m.update_rows(
        job,
        #[inline(always)]
        |y, row| {
            for ((alluvium, height), bar) in row.iter_mut().zip(height_m.row(y)).zip(bars.row(y, shape.width)) {
                *alluvium += height * bar;
            }
        },
    )?;
    Ok(alluvium_m)
}

/// Fills the chutes and the angles under cliffs towards a smooth apron about `apron_m` wide, and returns where.
fn heap_scree(job: &Job, apron_m: f64, strength: f32, height_m: &mut Grid<f32>) -> Result<Grid<u8>> {
    let shape = height_m.shape();
    let mut cliff = slopes(job, height_m)?;
    cliff.update(job, |_, slope| smoothstep(0.9, 1.4, slope))?;
    let (mut heaped_m, smooth_m) = (blur(job, &cliff, 2.0 * apron_m, shape)?, blur(job, height_m, apron_m, shape)?);
    let fill = 0.7 * strength.min(1.0);
    heaped_m.update(job, |i, supply| {
        fill * smoothstep(0.03, 0.3, supply) * (1.0 - cliff[i]) * (smooth_m[i] - height_m[i]).max(0.0)
    })?;
    height_m.update(job, |i, height| height + heaped_m[i])?;
    heaped_m.map(job, |heaped| to_byte(smoothstep(0.0, 0.06 * apron_m as f32, heaped)))
}
