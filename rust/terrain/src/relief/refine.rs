//! Gullies, spurs and crags at each scale below the base level.
//!
//! Each level relaxes the enlarged surface towards a local steady state: a vertex that drains little grows steeper than
//! the slope that it lies on, and one that drains much grows gentler. No vertex moves further than its slope times a
//! cell or two, so plains stay plains and the large forms stay in place.

use super::drainage::Drainage;
use super::enlarge::enlarge;
use super::{Base, Relief, Shaping, strata, tune};
use crate::flow;
use crate::math::{lerp, pow, smoothstep, to_byte};
use crate::noise::{Noise, Seed};
use crate::resample::{blur, resample};
use crate::surface::slopes;
use crate::{Grid, Job, Result, Shape};

/// The base on the map's grid. `strength` scales the added detail; `after_level` may change each level's bedrock.
pub fn refine(
    job: &Job,
    shaping: &Shaping,
    base: &Base,
    map: Shape,
    strength: f32,
    after_level: &dyn Fn(&mut Grid<f32>) -> Result<()>,
) -> Result<Relief> {
    let surface_m = base.surface_m(job)?;
    let peak_m = surface_m.range(job)?.1.max(1e-3);
    let under_water = under_water(job, &surface_m)?;
    let levels = ladder(base.bedrock_m.shape(), map);
    let total_cells: usize = levels.iter().map(Shape::cells).sum();
    let mut bedrock_m = base.bedrock_m.try_clone(job)?;
    let mut done_cells = 0;
    for (level, &shape) in levels.iter().enumerate() {
        let seed = shaping.seed.named("refine").nth(level as u64);
        bedrock_m = enlarge(job, &bedrock_m, shape, seed, strength * tune("WARP", 0.4))?;
        let pass = Level { job, shaping, seed, shape, peak_m, strength };
        let share = |cells: f32| 0.15 + 0.85 * (done_cells as f32 + cells) / total_cells as f32;
        pass.erode(&mut bedrock_m, base, &under_water, &|part| job.report(share(part * shape.cells() as f32)))?;
        after_level(&mut bedrock_m)?;
        done_cells += shape.cells();
    }
    if levels.is_empty() {
        bedrock_m = resample(job, &bedrock_m, map)?;
    }
    cover_with_alluvium(job, shaping, base, bedrock_m)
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

/// How deep the sea and the closed basins are, in cells. Refining must neither fill them nor cut into them.
fn under_water(job: &Job, surface_m: &Grid<f32>) -> Result<Grid<f32>> {
    let shape = surface_m.shape();
    let outlets = Grid::from_fn(job, shape, |x, y| shape.on_edge(x, y) || surface_m[(x, y)] <= 0.0)?;
    let mut depth = flow::fill(job, surface_m, &outlets)?;
    depth.update(job, |i, filled| (filled.max(0.0) - surface_m[i]) / shape.cell_m as f32)?;
    Ok(depth)
}

struct Level<'a> {
    job: &'a Job,
    shaping: &'a Shaping<'a>,
    seed: Seed,
    shape: Shape,
    peak_m: f32,
    strength: f32,
}

impl Level<'_> {
    fn erode(
        &self,
        height_m: &mut Grid<f32>,
        base: &Base,
        under_water: &Grid<f32>,
        report: &dyn Fn(f32),
    ) -> Result<()> {
        let Self { job, shaping, shape, .. } = *self;
        let cell_m = shape.cell_m as f32;
        let depth = resample(job, under_water, shape)?;
        let fixed = Grid::from_fn(job, shape, |x, y| {
            shape.on_edge(x, y) || depth[(x, y)] > 0.2 || height_m[(x, y)] < -0.3 * cell_m
        })?;
        drop(depth);

        let slope = blur(job, &slopes(job, height_m)?, f64::from(tune("GBLUR", 1.5)) * shape.cell_m, shape)?;
        strata::expose(job, shaping, self.peak_m, &slope, height_m)?;
        self.cut_sea_cliffs(base, &slope, height_m)?;
        drop(slope);
        let mut slope = blur(job, &slopes(job, height_m)?, f64::from(tune("GBLUR2", 1.0)) * shape.cell_m, shape)?;
        let mut reach_m = resample(job, &base.hardness, shape)?;
        self.roughen(&mut reach_m, &mut slope, height_m)?;

        let before_m = height_m.try_clone(job)?;
        let mut drainage = Drainage::new(shaping.physics, self.seed, shape)?;
        let rounds = if shape.cells() > 2_000_000 { tune("R2", 4.0) } else { tune("R1", 7.0) } as usize;
        let (crest, concavity, pull, rise) =
            (tune("CREST", 1.4), tune("THETA", 0.35), tune("PULL", 0.5), tune("RISE", 0.6));
        for round in 0..rounds {
            drainage.update(job, height_m, &fixed, |_| 1.0)?;
            drainage.flow.update(job, |i, cells| crest * slope[i] * pow(cells, -concavity))?;
            let wanted = &drainage.flow;
            drainage.cut(job, height_m, |i, height, below| {
                let steady = below.value + below.length_m * wanted[i];
                let moved = lerp(height, steady, pull).clamp(before_m[i] - reach_m[i], before_m[i] + rise * reach_m[i]);
                moved.max(lerp(below.value, steady, 0.05))
            })?;
            report((round + 1) as f32 / rounds as f32);
        }
        follow_at_edges(height_m, &before_m);
        Ok(())
    }

    /// Adds the bumps from which gullies start, varies the slope that the ground tends to, and turns `hardness` into
    /// how far each vertex may move.
    fn roughen(&self, hardness: &mut Grid<f32>, slope: &mut Grid<f32>, height_m: &mut Grid<f32>) -> Result<()> {
        let Self { job, shaping, shape, seed, .. } = *self;
        let cell_m = shape.cell_m as f32;
        let (ruggedness, contrast) = (shaping.land.ruggedness as f32, shaping.rock.contrast as f32);
        let vigour = self.strength
            * lerp(0.45, 1.35, ruggedness)
            * lerp(1.0, 0.5, smoothstep(0.5, 1.0, shaping.land.age as f32));
        let bumps = Noise::new(seed.named("bumps"), shape, f64::from(tune("BUMPL", 2.5)) * shape.cell_m, 1, 1.0);
        let patches = Noise::new(seed.named("patches"), shape, 22.0 * shape.cell_m, 2, 0.6);
        let (bumps, patches) = (bumps.rows(shape), patches.rows(shape));
        let (bump, reach, patchy) = (tune("BUMP", 0.25), tune("REACH", 0.6), tune("PATCH", 0.5));
        hardness.update_rows(job, |y, row| {
            for ((out, slope), patch) in row.iter_mut().zip(slope.row(y)).zip(patches.row(y, shape.width)) {
                let texture = crate::math::exp2(patchy * patch + contrast * (*out - 0.5)).min(1.7);
                *out = vigour * texture * reach * cell_m * slope.min(0.9);
            }
        })?;
        height_m.update_rows(job, |y, row| {
            for ((height, reach_m), noise) in row.iter_mut().zip(hardness.row(y)).zip(bumps.row(y, shape.width)) {
                *height += bump * reach_m * noise;
            }
        })?;
        let cap = tune("CAP", 1.5);
        slope.update(job, |_, slope| slope.min(cap))
    }

    /// Steepens the foot of rocky shores, a little more on each level. The shoreline stays where it is.
    fn cut_sea_cliffs(&self, base: &Base, slope: &Grid<f32>, height_m: &mut Grid<f32>) -> Result<()> {
        let Self { job, shaping, shape, peak_m, .. } = *self;
        let Some(alluvium_m) = &base.alluvium_m else { return Ok(()) };
        let top_m = 0.09 * peak_m * shaping.coast.cliffs as f32;
        if top_m == 0.0 || shaping.land.land_share == 1.0 {
            return Ok(());
        }
        height_m.update_rows(job, |y, row| {
            for (x, height) in row.iter_mut().enumerate().filter(|(_, height)| (0.0..top_m).contains(*height)) {
                let at_m = shape.position_m(x, y);
                let bare = smoothstep(0.0, 0.1 * top_m, *height - alluvium_m.sample(at_m));
                let exposed = smoothstep(0.3, 0.7, base.hardness.sample(at_m)) * smoothstep(0.05, 0.2, slope[(x, y)]);
                let below_top = 1.0 - *height / top_m;
                *height *= 1.0 + 1.1 * bare * exposed * below_top * below_top * below_top;
            }
        })
    }
}

/// Edge vertices are outlets and are not eroded, so each moves as its inner neighbour did.
fn follow_at_edges(height_m: &mut Grid<f32>, before_m: &Grid<f32>) {
    let Shape { width, height, wrap_x, .. } = height_m.shape();
    let mut follow = |edge: (usize, usize), inner: (usize, usize)| height_m[edge] += height_m[inner] - before_m[inner];
    for y in (1..height - 1).filter(|_| !wrap_x) {
        follow((0, y), (1, y));
        follow((width - 1, y), (width - 2, y));
    }
    for x in 0..width {
        follow((x, 0), (x, 1));
        follow((x, height - 1), (x, height - 2));
    }
}

fn cover_with_alluvium(job: &Job, shaping: &Shaping, base: &Base, mut height_m: Grid<f32>) -> Result<Relief> {
    let shape = height_m.shape();
    let Some(alluvium_m) = &base.alluvium_m else {
        let slope = slopes(job, &height_m)?;
        return Ok(Relief { sediment: slope.map(job, |slope| to_byte(smoothstep(0.08, 0.02, slope)))?, height_m });
    };
    let alluvium_m = resample(job, alluvium_m, shape)?;
    let toe_m = tune("TOE", 0.06)
        * base.bedrock_m.shape().cell_m as f32
        * (base.bedrock_m.range(job)?.1 / (0.1 * shape.extent_m().x as f32)).clamp(0.05, 1.0);
    let _ = shaping;
    let sediment =
        Grid::from_fn(job, shape, |x, y| to_byte(smoothstep(-toe_m, toe_m, alluvium_m[(x, y)] - height_m[(x, y)])))?;
    height_m.update(job, |i, bedrock| {
        // Debris from the slope rounds the angle where the two meet.
        let near = (1.0 - (bedrock - alluvium_m[i]).abs() / toe_m).max(0.0);
        bedrock.max(alluvium_m[i]) + 0.25 * toe_m * near * near
    })?;
    Ok(Relief { height_m, sediment })
}
