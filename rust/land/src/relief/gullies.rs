//! One level of refinement.
//!
//! The enlarged surface relaxes towards a local steady state: a vertex that drains little grows steeper than the slope
//! that it lies on, and one that drains much grows gentler. No vertex moves much further than its slope times a cell,
//! so plains stay plains and the large forms stay in place.

use landforge_flow::erosion::diffuse;
use landforge_grid::math::{exp2, lerp, pow, smoothstep};
use landforge_grid::noise::{Noise, Seed};
use landforge_grid::resample::{blur, resample};
use landforge_grid::surface::slopes;
use landforge_grid::{Grid, Job, Result, Shape};

use super::drainage::Drainage;
use super::{Base, Shaping};

/// How much steeper than the slope round it a crest becomes.
const CREST: f32 = 1.4;
/// Gullies are less concave than rivers, being cut by debris as much as by water (Stock and Dietrich 2003).
const CONCAVITY: f32 = 0.35;
/// Creep in a round, in square cells. It takes out what is only one cell wide, and would look like speckle.
const CREEP: f32 = 0.06;

pub(super) struct Gullies<'a> {
    pub job: &'a Job,
    pub shaping: &'a Shaping<'a>,
    pub seed: Seed,
    pub strength: f32,
    pub rounds: usize,
}

impl Gullies<'_> {
    pub fn cut(&self, base: &Base, fixed: &Grid<bool>, height_m: &mut Grid<f32>, report: &dyn Fn(f32)) -> Result<()> {
        let (job, shape) = (self.job, height_m.shape());
        let cell_m = shape.cell_m as f32;
        let slope = blur(job, &slopes(job, height_m)?, shape.cell_m, shape)?;
        let reach_m = self.reach_m(resample(job, &base.hardness, shape)?, &slope)?;
        self.add_bumps(&reach_m, height_m)?;
        let edges = Edges::new(height_m);
        // The middle of the range in which each vertex may move; it may sink further than it may rise.
        let mut middle_m = height_m.try_clone(job)?;
        middle_m.update(job, |i, height| height - 0.25 * reach_m[i])?;

        let mut drainage = Drainage::new(self.shaping.physics, self.seed, shape)?;
        for round in 0..self.rounds {
            if round > 0 {
                diffuse(job, height_m, fixed, CREEP * cell_m * cell_m, &mut drainage.flow)?;
            }
            drainage.update(job, height_m, fixed, None)?;
            drainage.flow.update_rows(
                job,
                #[inline(always)]
                |y, row| {
                    for (cells, slope) in row.iter_mut().zip(slope.row(y)) {
                        *cells = CREST * slope.min(1.5) * pow(*cells, -CONCAVITY);
                    }
                },
            )?;
            let wanted = &drainage.flow;
            drainage.cut(job, height_m, |i, height, below| {
                let steady = below.value + below.length_m * wanted[i];
                let moved = lerp(height, steady, 0.5).max(middle_m[i] - reach_m[i]).min(middle_m[i] + reach_m[i]);
                moved.max(lerp(below.value, steady, 0.05))
            })?;
            report((round + 1) as f32 / self.rounds as f32);
        }
        edges.follow(height_m);
        Ok(())
    }

    /// Turns the rock's hardness into how far each vertex may move.
    fn reach_m(&self, mut hardness: Grid<f32>, slope: &Grid<f32>) -> Result<Grid<f32>> {
        let (shape, land) = (slope.shape(), self.shaping.land);
        let vigour = self.strength * land.vigour();
        let (reach_m, contrast) = (0.6 * vigour * shape.cell_m as f32, self.shaping.rock.contrast as f32);
        let patches = Noise::new(self.seed.named("patches"), shape, 22.0 * shape.cell_m, 2, 0.6);
        let patches = patches.rows(shape);
        hardness.update_rows(
            self.job,
            #[inline(always)]
            |y, row| {
                for ((out, slope), patch) in row.iter_mut().zip(slope.row(y)).zip(patches.row(y, shape.width)) {
                    // Gentle slopes keep their soil, and with it their smoothness.
                    let stripped = lerp(0.6, 1.0, smoothstep(0.25, 0.75, *slope));
                    *out = reach_m * stripped * exp2(0.7 * patch + contrast * (*out - 0.5)).min(1.55) * slope.min(0.72);
                }
            },
        )?;
        Ok(hardness)
    }

    /// The unevenness from which gullies start.
    fn add_bumps(&self, reach_m: &Grid<f32>, height_m: &mut Grid<f32>) -> Result<()> {
        let shape = height_m.shape();
        let bumps = Noise::new(self.seed.named("bumps"), shape, 2.5 * shape.cell_m, 1, 1.0);
        let bumps = bumps.rows(shape);
        height_m.update_rows(
            self.job,
            #[inline(always)]
            |y, row| {
                for ((height, reach_m), bump) in row.iter_mut().zip(reach_m.row(y)).zip(bumps.row(y, shape.width)) {
                    *height += 0.375 * reach_m * bump;
                }
            },
        )
    }
}

/// Edge vertices are outlets and are not eroded, so each afterwards moves as its inner neighbour did.
struct Edges(Vec<(usize, usize, f32)>);

impl Edges {
    fn new(height_m: &Grid<f32>) -> Self {
        let shape @ Shape { width, height, wrap_x, .. } = height_m.shape();
        let sides =
            (1..height - 1).filter(|_| !wrap_x).flat_map(|y| [((0, y), (1, y)), ((width - 1, y), (width - 2, y))]);
        let ends = (0..width).flat_map(|x| [((x, 0), (x, 1)), ((x, height - 1), (x, height - 2))]);
        let step = |((x, y), (inner_x, inner_y)): ((usize, usize), (usize, usize))| {
            let (edge, inner) = (shape.index(x, y), shape.index(inner_x, inner_y));
            (edge, inner, height_m[edge] - height_m[inner])
        };
        Self(sides.chain(ends).map(step).collect())
    }

    fn follow(self, height_m: &mut Grid<f32>) {
        self.0.into_iter().for_each(|(edge, inner, step_m)| height_m[edge] = height_m[inner] + step_m);
    }
}
