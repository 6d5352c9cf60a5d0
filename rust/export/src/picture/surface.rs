//! The lit colour of every point of a world, which both the map and the perspective view are made from.

use glam::{IVec2, Vec3};
use landforge_grid::math::{exp2, lerp, smoothstep};
use landforge_grid::noise::Seed;
use landforge_grid::sampling::Curve;
use landforge_grid::surface::gradients;
use landforge_grid::{Grid, Job, Patch, Result, Shape, Window};

use super::ground::GroundColors;
use super::light::Sun;
use super::pixels::{Picture, to_bytes, to_linear};
use super::terrain::Terrain;

const SKYLIGHT: Vec3 = Vec3::new(0.3, 0.36, 0.47);
/// How much each channel differs from one bed of rock to the next.
const BANDING: Vec3 = Vec3::new(0.9, 1.08, 1.15);
/// Trees are shaded as if they stood this high, so that woods have edges and a texture at any scale.
const CANOPY_CELLS: f32 = 1.3;
const SHALLOWS: [u8; 3] = [66, 140, 150];
const FRESH_WATER: [u8; 3] = [48, 100, 122];
const DEEP_SEA: [u8; 3] = [22, 62, 104];
/// Rows are drawn in bands of this many, so that only the picture itself has its full size.
const BAND_ROWS: usize = 32;

/// Closed, as the world's grids are.
pub(super) fn lit_colors(job: &Job, terrain: &Terrain, sun: &Sun) -> Result<Picture> {
    let world = terrain.world;
    let shape = terrain.top_m.shape();
    let (low_m, high_m) = terrain.range_m;
    let peak_m = if world.has_sea() { high_m } else { high_m - low_m.min(0.0) };
    let scene = Scene {
        terrain,
        ground: GroundColors::new(world, shape),
        sun,
        sunlight: sun.reach(job, &terrain.top_m, terrain.relief)?,
        peak_m: peak_m.max(1e-3),
        clarity_m: (0.09 * -low_m).max(0.004 * peak_m).max(0.5),
        strata: world.recipe.rock.strata as f32,
        beds: Seed::new(world.recipe.seed),
    };
    let mut colors = Grid::zeroed(shape)?;
    job.each(colors.values_mut().chunks_mut(BAND_ROWS * shape.width).enumerate(), |(number, colors)| {
        let band = scene.band(job, number * BAND_ROWS, colors.len() / shape.width)?;
        job.vectorised(
            #[inline(always)]
            || {
                for (row, colors) in colors.chunks_mut(shape.width).enumerate() {
                    scene.draw(&band, row, colors);
                }
            },
        );
        Ok(())
    })?;
    colors.closed(job)
}

struct Scene<'a> {
    terrain: &'a Terrain<'a>,
    ground: GroundColors<'a>,
    sun: &'a Sun,
    /// On a coarser grid.
    sunlight: Grid<f32>,
    peak_m: f32,
    /// How deep one can see into the sea.
    clarity_m: f32,
    strata: f32,
    beds: Seed,
}

/// What some rows need at the picture's size.
struct Band {
    top: usize,
    sunlight: Patch,
    around_m: Patch,
    /// With one more row above and below.
    canopy: Grid<f32>,
}

/// What falls on each point of a row.
struct Light {
    sun: Vec<f32>,
    sky: Vec<f32>,
    /// How much lighter or darker than usual the bed of rock is, which shows on cliffs.
    bed: Vec<f32>,
}

impl Scene<'_> {
    fn band(&self, job: &Job, top: usize, rows: usize) -> Result<Band> {
        let shape = self.terrain.top_m.shape();
        let window = Window { first: IVec2::new(0, top as i32), height: rows, ..Window::of(shape) };
        let mut canopy = Grid::zeroed(Shape { height: rows + 2, ..shape })?;
        job.vectorised(
            #[inline(always)]
            || {
                for (y, row) in (top as isize - 1..).zip(canopy.values_mut().chunks_mut(shape.width)) {
                    self.ground.canopy(shape.row(y), row);
                }
            },
        );
        Ok(Band {
            top,
            sunlight: Patch::sampled_from(job, &self.sunlight, window, Curve::Exact),
            around_m: Patch::sampled_from(job, &self.terrain.around_m, window, Curve::Exact),
            canopy,
        })
    }

    #[inline(always)]
    fn light(&self, band: &Band, row: usize) -> Light {
        let Terrain { ref ground_m, relief, hollow_m, .. } = *self.terrain;
        let y = band.top + row;
        let width = ground_m.shape().width;
        let towards = self.sun.towards;
        let rises = gradients(ground_m, y);
        let crowns = gradients(&band.canopy, row + 1);
        let curvature = self.ground.mask("curvature", y, 0.5);
        let rises = &rises[..width];
        let crowns = &crowns[..width];
        let curvature = &curvature[..width];
        let heights = &ground_m.row(y)[..width];
        let around = &band.around_m.row(row)[..width];
        let sunlight = &band.sunlight.row(row)[..width];
        let [mut sun, mut sky, mut bed] = [(); 3].map(|()| vec![0.0; width]);
        let canopy_m = CANOPY_CELLS * ground_m.shape().cell_m as f32;
        for (x, ((sun, sky), bed)) in (0..width).zip(sun.iter_mut().zip(&mut sky).zip(&mut bed)) {
            let rise = relief * rises[x] + canopy_m * crowns[x];
            let up = 1.0 / (1.0 + rise.length_squared()).sqrt();
            let facing = up * (towards.z - rise.dot(towards.truncate()));
            *sun = facing.max(0.0) * sunlight[x] * (0.8 / towards.z.max(0.6));
            let open = (1.0 + 0.9 * relief / hollow_m * (heights[x] - around[x])).clamp(0.55, 1.15);
            *sky = (0.45 + 0.55 * up) * open * (0.7 + 0.6 * curvature[x]);
            let place = heights[x] * (60.0 / self.peak_m);
            // The float's bits serve as the key of the hash, since a cast to an integer would not vectorise.
            let shade = |number: f32| self.beds.at((number + 0.0).to_bits() as i32 >> 8, 0);
            let tint =
                lerp(shade(place.floor()), shade(place.floor() + 1.0), smoothstep(0.3, 0.7, place - place.floor()));
            *bed = smoothstep(0.85, 0.68, up) * self.strata * (tint - 0.5);
        }
        Light { sun, sky, bed }
    }

    #[inline(always)]
    fn draw(&self, band: &Band, row: usize, out: &mut [[u8; 3]]) {
        let y = band.top + row;
        let width = out.len();
        let light = self.light(band, row);
        let inland = self.ground.mask("water", y, 0.0);
        let sun = &light.sun[..width];
        let sky = &light.sky[..width];
        let bed = &light.bed[..width];
        let inland = &inland[..width];
        let heights = &self.terrain.ground_m.row(y)[..width];
        let tops = &self.terrain.top_m.row(y)[..width];
        let sunlight = &band.sunlight.row(row)[..width];
        let sea_m = self.terrain.sea_m;
        let mut channels = self.ground.colors(y);
        for (k, channel) in channels.iter_mut().enumerate() {
            let [shallows, fresh, deep] = [SHALLOWS, FRESH_WATER, DEEP_SEA].map(|color| to_linear(color)[k]);
            let skylight = SKYLIGHT[k];
            let sun_color = self.sun.color[k];
            let banding = BANDING[k];
            for (x, color) in (0..width).zip(channel) {
                let lit = *color * (1.0 + banding * bed[x]) * (skylight * sky[x] + sun_color * sun[x]);
                let depth_m = tops[x] - heights[x];
                let murk = exp2(-0.3 * depth_m / self.clarity_m);
                let lake = lerp(lit, lerp(deep, fresh, murk) * (0.6 + 0.5 * sunlight[x]), 0.92 * inland[x]);
                let murk = murk * murk * murk;
                let clear = exp2(-6.0 * depth_m / self.clarity_m);
                let body = lerp(deep, shallows, murk) * (0.55 + 0.35 * sunlight[x] + 0.14 * sun[x]);
                *color = if heights[x] <= sea_m { lerp(body, lit, 0.3 * clear) } else { lake };
            }
        }
        let [red, green, blue] = &channels;
        for (out, ((&red, &green), &blue)) in out.iter_mut().zip(red.iter().zip(green).zip(blue)) {
            // A soft shoulder, as film has, keeps detail in sunlit snow and sand.
            *out = to_bytes(Vec3::new(red, green, blue) * (1.12 / (1.0 + 0.3 * red.max(green).max(blue))));
        }
    }
}
