//! The lit colour of every point of a world, which both the map and the perspective view are made from.

use glam::Vec3;
use landforge_terrain::math::{exp2, lerp, smoothstep};
use landforge_terrain::noise::Seed;
use landforge_terrain::resample::{blur, resample};
use landforge_terrain::surface::{exceeded_by, gradients, slopes};
use landforge_terrain::{Grid, Job, Result, Shape, water};
use landforge_world::World;

use super::light::Sun;
use super::{Picture, to_bytes, to_linear};

const SKYLIGHT: Vec3 = Vec3::new(0.3, 0.36, 0.47);
const SHALLOWS: [u8; 3] = [66, 140, 150];
const FRESH_WATER: [u8; 3] = [48, 100, 122];
const DEEP_SEA: [u8; 3] = [22, 62, 104];

pub(super) struct Surface {
    pub colors: Picture,
    /// The top of the ground or the water.
    pub top_m: Grid<f32>,
    /// How much heights were stretched to show gentle land.
    pub relief: f32,
}

impl Surface {
    pub fn new(job: &Job, world: &World, max_side: usize, sun: &Sun) -> Result<Self> {
        let mut top_m = world.heights.metres(job)?;
        let full = world.heights.codes.shape();
        let longer = full.width.max(full.height);
        if longer > max_side {
            let quads = ((full.width - 1) * (max_side.max(2) - 1) / (longer - 1)).max(1);
            top_m = resample(job, &top_m, top_m.shape().with_quads(quads))?;
        }
        let shape = top_m.shape();
        let (low_m, peak_m) = top_m.range(job)?;
        let coarse = resample(job, &top_m, shape.with_quads(126.min(shape.width)))?;
        let relief = (0.3 / exceeded_by(slopes(job, &coarse)?.values(), 0.05).max(1e-3)).clamp(1.0, 3.0);

        let depth_m = water::depth_m(job, &world.water, &top_m)?;
        let sunlight = sun.reach(job, &top_m, relief)?;
        let hollow_m = shape.extent_m().max_element() / 130.0;
        let around_m = blur(job, &top_m, hollow_m, shape)?;
        let paint = Paint::new(world, shape);
        let clarity_m = (0.09 * -low_m).max(0.004 * peak_m).max(0.5);
        // Beds of rock differ in colour, which shows on cliffs.
        let (strata, beds) = (world.recipe.rock.strata as f32, Seed::new(world.recipe.seed));
        let colors = Grid::from_rows(
            job,
            shape,
            #[inline(always)]
            |y, row: &mut [[u8; 3]]| {
                let (slopes, heights, grounds) = (gradients(&top_m, y), top_m.row(y), paint.row(y));
                let (inland, curvature) = (paint.mask_row("water", y, 0.0), paint.mask_row("curvature", y, 0.5));
                for (x, out) in row.iter_mut().enumerate() {
                    let i = shape.index(x, y);
                    let normal = (-relief * slopes[x]).extend(1.0);
                    let normal = normal / normal.length_squared().sqrt();
                    let open = (1.0 + 0.9 * relief * (heights[x] - around_m[i]) / hollow_m as f32).clamp(0.55, 1.15);
                    let sky = SKYLIGHT * (0.45 + 0.55 * normal.z) * open * (0.7 + 0.6 * curvature[x]);
                    let direct = normal.dot(sun.towards).max(0.0) * sunlight[i] * 0.8 / sun.towards.z.max(0.6);
                    let steep = smoothstep(0.85, 0.68, normal.z) * strata;
                    let bed = (heights[x] / peak_m * 60.0 + 100.0).max(0.0);
                    let band =
                        lerp(beds.at(bed as i32, 0), beds.at(bed as i32 + 1, 0), smoothstep(0.3, 0.7, bed.fract()));
                    let lit = grounds[x]
                        * (1.0 + steep * (band - 0.5) * Vec3::new(0.8, 1.1, 1.2))
                        * (sky + sun.color * direct);
                    let color = if heights[x] <= 0.0 {
                        sea(lit, -heights[x] / clarity_m, direct, sunlight[i])
                    } else {
                        let deep =
                            to_linear(FRESH_WATER).lerp(to_linear(DEEP_SEA), 1.0 - exp2(-0.3 * depth_m[i] / clarity_m));
                        lit.lerp(deep * (0.6 + 0.5 * sunlight[i]), 0.92 * inland[x])
                    };
                    // A soft shoulder, as film has, keeps detail in sunlit snow and sand.
                    *out = to_bytes(color * 1.12 / (1.0 + 0.3 * color.max_element()));
                }
            },
        )?;
        top_m.update(job, |i, ground| ground + depth_m[i])?;
        Ok(Self { colors: colors.closed(job)?, top_m: top_m.closed(job)?, relief })
    }
}

/// The sea over a lit floor, `depth` times as deep as one can see.
#[inline(always)]
fn sea(floor: Vec3, depth: f32, floor_light: f32, sunlight: f32) -> Vec3 {
    let body = to_linear(SHALLOWS).lerp(to_linear(DEEP_SEA), 1.0 - exp2(-0.8 * depth));
    floor.lerp(body * (0.55 + 0.35 * sunlight + 0.14 * floor_light), 1.0 - 0.3 * exp2(-6.0 * depth))
}

/// The colour of the ground, from the world's layers.
struct Paint<'a> {
    world: &'a World,
    shape: Shape,
    /// For each column of the picture, the world's.
    columns: Vec<usize>,
}

impl<'a> Paint<'a> {
    fn new(world: &'a World, shape: Shape) -> Self {
        let columns = (0..shape.width).map(|x| world.heights.codes.shape().nearest(shape.position_m(x, 0))).collect();
        Self { world, shape, columns }
    }

    /// A row of one of the world's grids as shares from 0 to 1.
    fn shares(&self, grid: &'a Grid<u8>, y: usize) -> impl Iterator<Item = f32> {
        let row = &grid.values()[grid.shape().nearest(self.shape.position_m(0, y))..];
        self.columns.iter().map(move |&x| f32::from(row[x]) / 255.0)
    }

    fn mask_row(&self, name: &str, y: usize, otherwise: f32) -> Vec<f32> {
        let mask = self.world.masks.iter().find(|mask| mask.name == name);
        mask.map_or_else(|| vec![otherwise; self.shape.width], |mask| self.shares(&mask.values, y).collect())
    }

    #[inline(always)]
    fn row(&self, y: usize) -> Vec<Vec3> {
        let bare = if self.world.layers.is_empty() { Vec3::splat(0.3) } else { Vec3::ZERO };
        let mut row = vec![bare; self.shape.width];
        for layer in &self.world.layers {
            let color = to_linear(layer.color);
            row.iter_mut().zip(self.shares(&layer.weights, y)).for_each(|(sum, weight)| *sum += color * weight);
        }
        // Flat colours look like a diagram, so green things get a grain, and yellow where they are dry.
        let grain = Seed::new(0);
        for (x, (color, moisture)) in row.iter_mut().zip(self.mask_row("moisture", y, 0.6)).enumerate() {
            let green = smoothstep(1.05, 1.9, color.y / color.x.max(1e-4));
            let dry = (0.7 - moisture) * smoothstep(1.0, 1.3, color.y / color.x.max(1e-4));
            *color *= Vec3::new(1.0 + 1.1 * dry, 1.0 + 0.35 * dry, 1.0 + 0.9 * dry);
            *color *= 1.0 + (0.03 + 0.25 * green * green) * (grain.at(x as i32, y as i32) - 0.5);
        }
        row
    }
}
