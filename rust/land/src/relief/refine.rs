//! From the base grid to the map's resolution, doubling it at each step.

use landforge_flow as flow;
use landforge_grid::math::{lerp, log2, pow, smoothstep};
use landforge_grid::resample::resample;
use landforge_grid::{Grid, Job, Result, Shape};

use super::enlarge::enlarge;
use super::gullies::Gullies;
use super::{Base, Relief, Shaping, cliffs, debris};

/// The base on the map's grid. `strength` scales the added detail.
pub fn refine(job: &Job, shaping: &Shaping, base: &Base, map: Shape, strength: f32) -> Result<Relief> {
    let surface_m = base.surface_m(job)?;
    let peak_m = surface_m.range(job)?.1.max(1e-3);
    let under_water = under_water(job, &surface_m)?;
    drop(surface_m);
    let sea_cliffs = cliffs::SeaCliffs::new(job, shaping, base, peak_m)?;
    let levels = ladder(base.bedrock_m.shape(), map);
    let total_cells: usize = levels.iter().map(Shape::cells).sum();
    let mut bedrock_m = base.bedrock_m.try_clone(job)?;
    let mut done_cells = 0;
    for (level, &shape) in levels.iter().enumerate() {
        let seed = shaping.seed.named("refine").nth(level as u64);
        bedrock_m = enlarge(job, &bedrock_m, shape, seed, strength * 0.3)?;
        cliffs::expose_beds(job, shaping, peak_m, &mut bedrock_m)?;
        if let Some(sea_cliffs) = &sea_cliffs {
            sea_cliffs.cut(job, &mut bedrock_m)?;
        }

        // Soil and creep smooth the ground at scales under a hillside's, so finer levels add less.
        let hillside = smoothstep(2.0, 5.5, log2(shape.cell_m as f32)).max(0.8 * pow(0.4, level as f32));
        let strength = strength * lerp(0.38, 1.0, hillside);
        let gullies = Gullies { job, shaping, seed, strength, rounds: [7, 5].get(level).copied().unwrap_or(4) };
        let fixed = outlets(job, &under_water, &bedrock_m)?;
        let report =
            |part: f32| job.report(0.15 + 0.8 * (done_cells as f32 + part * shape.cells() as f32) / total_cells as f32);
        gullies.cut(base, &fixed, &mut bedrock_m, &report)?;
        done_cells += shape.cells();
    }
    if levels.is_empty() {
        bedrock_m = resample(job, &bedrock_m, map)?;
    }
    let mut relief = debris::settle(job, shaping.seed.named("bars"), base, bedrock_m, strength)?;
    restore_peak(job, peak_m, &mut relief.height_m)?;
    Ok(relief)
}

/// The levels after `base`, each about twice as fine as the last, ending on the map. None if the map is no finer.
fn ladder(base: Shape, map: Shape) -> Vec<Shape> {
    let mut levels = Vec::new();
    let mut level = base;
    while level.cell_m > 2.6 * map.cell_m {
        level = level.with_quads(2 * (level.width - usize::from(!level.wrap_x)));
        levels.push(level);
    }
    if level.cell_m > 1.15 * map.cell_m {
        levels.push(map);
    }
    levels
}

/// How deep the sea and the closed basins are, in cells.
fn under_water(job: &Job, surface_m: &Grid<f32>) -> Result<Grid<f32>> {
    let shape = surface_m.shape();
    let outlets = Grid::from_fn(job, shape, |x, y| shape.on_edge(x, y) || surface_m[(x, y)] <= 0.0)?;
    let mut depth = flow::fill(job, surface_m, &outlets)?;
    depth.update(job, |i, filled| (filled.max(0.0) - surface_m[i]) / shape.cell_m as f32)?;
    Ok(depth)
}

/// The edge, and what lies well under water: refining must neither fill lakes nor cut into the sea floor.
fn outlets(job: &Job, under_water: &Grid<f32>, height_m: &Grid<f32>) -> Result<Grid<bool>> {
    let shape = height_m.shape();
    let (depth, offshore_m) = (resample(job, under_water, shape)?, -0.3 * shape.cell_m as f32);
    Grid::from_fn(job, shape, |x, y| shape.on_edge(x, y) | (depth[(x, y)] > 0.08) | (height_m[(x, y)] < offshore_m))
}

/// Brings the summit back to its height on the base grid, moving only the ground near that height.
fn restore_peak(job: &Job, peak_m: f32, height_m: &mut Grid<f32>) -> Result<()> {
    let high_m = height_m.range(job)?.1;
    if !(0.5 * peak_m..1.3 * peak_m).contains(&high_m) {
        return Ok(());
    }
    height_m.update(job, |_, height| {
        let near_top = (2.0 * height / high_m - 1.0).max(0.0);
        height + (peak_m - high_m) * near_top * near_top
    })
}
