//! Masks that follow from the shape of the ground and the water on it.

use landforge_grid::math::{log2, smoothstep, to_byte};
use landforge_grid::resample::{blur, resample};
use landforge_grid::surface::{gradients, length};
use landforge_grid::{Grid, Job, Result};

/// Discharge on a log scale: 255 where a quarter of the map's rain passes, and 0 for a millionth of it.
pub fn flow(job: &Job, discharge_m3_s: &Grid<f32>, rainfall_mm_yr: f64) -> Result<Grid<u8>> {
    const SECONDS_A_YEAR: f64 = 31_557_600.0;
    let all_m3_s = discharge_m3_s.shape().extent_m().element_product() * rainfall_mm_yr / 1e3 / SECONDS_A_YEAR;
    let per_all = (1.0 / all_m3_s) as f32;
    discharge_m3_s.map(job, |discharge| to_byte((log2((discharge * per_all).max(1e-9)) + 20.0) / 18.0))
}

/// 0 in gullies, 128 on even ground and 255 on crests, at the scale of a few cells and of a hillside together.
pub fn curvature(job: &Job, height_m: &Grid<f32>) -> Result<Grid<u8>> {
    let shape = height_m.shape();
    let (near_m, wide_m) = (1.6 * shape.cell_m, (shape.extent_m().max_element() / 300.0).max(3.0 * shape.cell_m));
    let (near, wide) = (blur(job, height_m, near_m, shape)?, blur(job, height_m, wide_m, shape)?);
    let typical = typical_slope(job, height_m)?;
    let (per_near, per_wide) = (1.1 / (typical * near_m as f32), 0.7 / (typical * wide_m as f32));
    Grid::from_rows(
        job,
        shape,
        #[inline(always)]
        |y, row: &mut [u8]| {
            for (((out, height), near), wide) in row.iter_mut().zip(height_m.row(y)).zip(near.row(y)).zip(wide.row(y)) {
                let convex = (height - near) * per_near + (height - wide) * per_wide;
                *out = to_byte(0.5 + 0.5 * convex / (1.0 + convex * convex).sqrt());
            }
        },
    )
}

/// How damp the ground is for its climate: 0 on steep crests, 255 on level ground beside rivers.
pub fn wetness(job: &Job, height_m: &Grid<f32>, flow: &Grid<u8>) -> Result<Grid<u8>> {
    let shape = height_m.shape();
    let span_m = shape.extent_m().max_element();
    let typical = typical_slope(job, height_m)?;
    let (valley_m, bank_m) = (span_m / 110.0, (span_m / 260.0).max(shape.cell_m));
    let around_m = blur(job, height_m, valley_m, shape)?;
    let streams = blur(job, &flow.map(job, |flow| smoothstep(95.0, 215.0, f32::from(flow)))?, bank_m, shape)?;
    // A stream is one cell wide at any size, so its blurred strength is brought back to what it is on the stream.
    let (per_valley, per_bank) = (1.0 / (typical * valley_m as f32), 2.5 * (bank_m / shape.cell_m) as f32);
    Grid::from_rows(
        job,
        shape,
        #[inline(always)]
        |y, row: &mut [u8]| {
            let (slopes, heights, around, streams) =
                (gradients(height_m, y), height_m.row(y), around_m.row(y), streams.row(y));
            for (x, out) in row.iter_mut().enumerate() {
                let low = ((around[x] - heights[x]) * per_valley).clamp(-0.8, 0.8);
                let level = smoothstep(0.5 * typical, 0.0, length(slopes[x]));
                let near_water = (streams[x] * per_bank).min(1.2);
                *out = to_byte(0.36 + 0.3 * low + 0.1 * level + (0.2 + 0.25 * level) * near_water);
            }
        },
    )
}

/// Adds the sea to the cover of rivers and lakes.
pub fn with_sea(job: &Job, mut inland: Grid<u8>, height_m: &Grid<f32>) -> Result<Grid<u8>> {
    inland.update(job, |i, cover| if height_m[i] <= 0.0 { 255 } else { cover })?;
    Ok(inland)
}

/// 255 under the sea, falling to 0 behind the beach.
pub fn shore(job: &Job, height_m: &Grid<f32>) -> Result<Grid<u8>> {
    let shape = height_m.shape();
    let sea = height_m.map(job, |height| f32::from(height <= 0.0))?;
    let near = blur(job, &sea, (shape.extent_m().max_element() / 400.0).max(shape.cell_m), shape)?;
    Grid::from_rows(job, shape, |y, row: &mut [u8]| {
        for ((out, near), sea) in row.iter_mut().zip(near.row(y)).zip(sea.row(y)) {
            *out = to_byte((2.0 * near).max(*sea).sqrt());
        }
    })
}

/// The slope of the land's steeper hillsides, by which curvature is judged, so that low hills show theirs too.
fn typical_slope(job: &Job, height_m: &Grid<f32>) -> Result<f32> {
    let shape = height_m.shape();
    let coarse = resample(job, height_m, shape.with_quads(126.min(shape.width)))?;
    let slopes = landforge_grid::surface::slopes(job, &coarse)?;
    Ok((1.3 * landforge_grid::surface::exceeded_by(slopes.values(), 0.1)).clamp(0.02, 0.8))
}
