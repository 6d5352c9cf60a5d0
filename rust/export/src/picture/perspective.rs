//! The world as seen from the air.
//!
//! The camera looks level through a shifted lens, so each column of the picture is one line over the map, drawn from
//! front to back.

use glam::{IVec2, Vec2, Vec3};
use landforge_grid::math::{exp2, lerp, smoothstep};
use landforge_grid::{Grid, Job, Shape};
use landforge_model::World;

use super::light::Sun;
use super::pixels::{Picture, to_bytes, to_linear};
use super::surface::lit_colors;
use super::terrain::{Terrain, picture_shape};
use crate::Result;

const HAZE: [u8; 3] = [178, 200, 222];
const CUT_EARTH: [u8; 3] = [70, 60, 54];
const BACKDROP: [u8; 3] = [84, 96, 112];
/// The camera looks north-north-east, with the sun on its left.
const FORWARD: Vec2 = Vec2::new(0.34, -0.94);
/// Samples down each pixel.
const SAMPLES: usize = 2;
/// From one step along a column to the next: at the camera, and a map's length away.
const STEP_CELLS: [f32; 2] = [0.4, 0.85];

/// The world in perspective, `width` pixels wide.
pub fn view(job: &Job, world: &World, width: usize) -> Result<Picture> {
    draw(job, &Terrain::new(job, world, terrain_side(width))?, width)
}

impl Terrain<'_> {
    /// The same as [`view`] of its world, and quicker if it has the size that that takes.
    pub fn view(&self, job: &Job, width: usize) -> Result<Picture> {
        let fits = picture_shape(self.world, terrain_side(width)).cell_m == self.top_m.shape().cell_m;
        if fits { draw(job, self, width) } else { view(job, self.world, width) }
    }
}

fn terrain_side(width: usize) -> usize {
    width.max(64) * 4 / 3
}

/// What the camera sees, on closed grids.
struct Surface<'a> {
    colors: Picture,
    top_m: &'a Grid<f32>,
    relief: f32,
    sea_m: f32,
}

fn draw(job: &Job, terrain: &Terrain, width: usize) -> Result<Picture> {
    let sun =
        Sun { towards: Vec3::new(-0.9, 0.05, 0.42).normalize(), shadow: 0.92, color: Vec3::new(1.12, 1.03, 0.88) };
    let closed_m = terrain.top_m.shape().wrap_x.then(|| terrain.top_m.try_clone(job)?.closed(job)).transpose()?;
    let surface = Surface {
        colors: lit_colors(job, terrain, &sun)?,
        top_m: closed_m.as_ref().unwrap_or(&terrain.top_m),
        relief: terrain.relief,
        sea_m: terrain.sea_m,
    };
    let shape = Shape { width: width.max(2), height: (width * 9 / 16).max(2), cell_m: 1.0, wrap_x: false };
    let camera = Camera::new(job, &surface, shape)?;

    let on_side = Shape { width: shape.height, height: shape.width, ..shape };
    let columns = Grid::from_rows(job, on_side, |x, out: &mut [[u8; 3]]| {
        let mut samples = vec![Vec3::ZERO; SAMPLES * shape.height];
        camera.draw_column(camera.top_left.x + (x as f32 + 0.5) * camera.pixel, &mut samples);
        for (out, samples) in out.iter_mut().zip(samples.chunks(SAMPLES)) {
            *out = to_bytes(samples.iter().sum::<Vec3>() / SAMPLES as f32);
        }
    })?;
    Ok(Grid::from_fn(job, shape, |x, y| columns[(y, x)])?)
}

/// Lengths are in the surface's cells, and directions are tangents: to the right of and below straight ahead.
struct Camera<'a> {
    surface: &'a Surface<'a>,
    at: Vec2,
    height: f32,
    /// The map's mean side.
    span: f32,
    /// Cells of height to a metre.
    per_m: f32,
    top_left: Vec2,
    pixel: f32,
    /// An island lies in an endless sea. Any other map is a block that stands on a plain backdrop.
    is_island: bool,
    beyond_m: f32,
}

impl<'a> Camera<'a> {
    /// Frames the land.
    fn new(job: &Job, surface: &'a Surface<'a>, picture: Shape) -> Result<Self> {
        let shape = surface.top_m.shape();
        let size = (shape.extent_m() / shape.cell_m).as_vec2();
        let span = 0.5 * size.element_sum();
        let per_m = surface.relief / shape.cell_m as f32;
        let (low_m, high_m) = surface.top_m.range(job)?;
        let stride = shape.width.div_ceil(96);
        let lattice = |count: usize| (0..count).step_by(stride).chain([count - 1]);
        let points = || lattice(shape.height).flat_map(|y| lattice(shape.width).map(move |x| (x, y)));
        let is_island = !points().any(|(x, y)| shape.on_edge(x, y) && surface.top_m[(x, y)] > surface.sea_m);
        // A long map is seen from higher up, or it would be a thin band.
        let longer = size.max_element();
        let at = size / 2.0 - FORWARD * 1.25 * longer;
        let height = 0.55 * longer * longer / span + 0.5 * (low_m + high_m) * per_m;

        let seen = points().filter(|&point| surface.top_m[point] > 0.0 || !is_island || high_m <= 0.0).map(|(x, y)| {
            let offset = Vec2::new(x as f32, y as f32) - at;
            Vec2::new(offset.dot(FORWARD.perp()), height - surface.top_m[(x, y)] * per_m) / offset.dot(FORWARD)
        });
        let (min, max) = seen.fold((Vec2::MAX, Vec2::MIN), |(min, max), point| (min.min(point), max.max(point)));
        let (min, max) = if min.x < max.x { (min, max) } else { (Vec2::new(-0.5, 0.2), Vec2::new(0.5, 0.8)) };
        let pixels = Vec2::new(picture.width as f32, picture.height as f32);
        // A block's corners are cut off, to come closer. A steep one stands tall, and needs all of the picture.
        let block = lerp(0.74, 1.0, smoothstep(0.12, 0.3, (high_m - low_m) * per_m / longer));
        let pixel = ((max - min) / pixels).max_element() * if is_island { 1.06 } else { block };
        let top = if is_island { (min.y + max.y - pixel * pixels.y) / 2.0 } else { min.y - 0.05 * pixel * pixels.y };
        let top_left = Vec2::new((min.x + max.x - pixel * pixels.x) / 2.0, top);
        let beyond_m = if is_island { 0.0 } else { low_m - 0.015 * span / per_m };
        Ok(Self { surface, at, height, span, per_m, top_left, pixel, is_island, beyond_m })
    }

    /// Fills `samples`, top first.
    #[inline(always)]
    fn draw_column(&self, aside: f32, samples: &mut [Vec3]) {
        let shape = self.surface.top_m.shape();
        let size = (shape.extent_m() / shape.cell_m).as_vec2();
        let direction = FORWARD + FORWARD.perp() * aside;
        let per_tangent = SAMPLES as f32 / self.pixel;
        let row_of =
            |height_m: f32, far: f32| ((self.height - height_m * self.per_m) / far - self.top_left.y) * per_tangent;
        let beyond = if self.is_island { to_linear(self.surface.colors[0]) } else { to_linear(BACKDROP) };
        for (row, sample) in samples.iter_mut().enumerate() {
            let tangent = (self.top_left.y + (row as f32 + 0.5) / per_tangent).max(1e-3);
            *sample = self.hazy(beyond, (self.height - self.beyond_m * self.per_m) / tangent);
        }

        let to_near = -self.at / direction;
        let to_far = (size - self.at) / direction;
        let far = to_near.min(to_far).max_element().max(1e-3);
        let leave = to_near.max(to_far).min_element();
        let first_row = |row: f32| (row + 0.5).max(0.0) as usize;
        let mut drawn = first_row(row_of(self.beyond_m, far)).min(samples.len());
        let mut last = (f32::MAX, Some(self.hazy(to_linear(CUT_EARTH), far)));
        // The heights are read first, in a loop whose rounds the processor can overlap.
        let per_span = 1.0 / self.span;
        let fars =
            std::iter::successors(Some(far), |far| Some(far + lerp(STEP_CELLS[0], STEP_CELLS[1], far * per_span)));
        let mut steps: Vec<[f32; 2]> = fars.take_while(|&far| far < leave).map(|far| [far, 0.0]).collect();
        for [far, top_m] in &mut steps {
            *top_m = self.top_m(self.at + direction * *far);
        }
        for [far, top_m] in steps {
            let at = self.at + direction * far;
            let row = row_of(top_m, far);
            let (last_row, last_color) = last;
            last = (row, None);
            if row + 0.5 < drawn as f32 && drawn > 0 {
                let mut color = self.color(at);
                if self.is_island && top_m <= 0.0 {
                    color = beyond.lerp(color, smoothstep(0.0, 0.06 * self.span, at.min(size - at).min_element()));
                }
                let color = self.hazy(color, far);
                for (n, sample) in samples[..drawn].iter_mut().enumerate().skip(first_row(row)) {
                    let part = if last_row == f32::MAX { 1.0 } else { (n as f32 + 0.5 - row) / (last_row - row) };
                    *sample = color.lerp(last_color.unwrap_or(color), part.clamp(0.0, 1.0));
                }
                drawn = first_row(row);
                last.1 = Some(color);
            }
        }
    }

    #[inline(always)]
    fn hazy(&self, color: Vec3, far: f32) -> Vec3 {
        let far = (far / self.span - 0.8).max(0.0);
        to_linear(HAZE).lerp(color, exp2(-0.05 * far - 0.13 * far * far))
    }

    /// The index of the vertex north-west of a place on the map, and how far on the place lies.
    #[inline(always)]
    fn cell(&self, at: Vec2) -> (usize, Vec2) {
        let shape = self.surface.top_m.shape();
        let corner = at.as_ivec2().min(IVec2::new(shape.width as i32, shape.height as i32) - 2).max(IVec2::ZERO);
        (shape.index(corner.x as usize, corner.y as usize), at - corner.as_vec2())
    }

    #[inline(always)]
    fn top_m(&self, at: Vec2) -> f32 {
        let top_m = self.surface.top_m;
        let (index, part) = self.cell(at);
        let south = index + top_m.shape().width;
        lerp(lerp(top_m[index], top_m[index + 1], part.x), lerp(top_m[south], top_m[south + 1], part.x), part.y)
    }

    #[inline(always)]
    fn color(&self, at: Vec2) -> Vec3 {
        let colors = &self.surface.colors;
        let (index, part) = self.cell(at);
        let south = index + colors.shape().width;
        let north_color = to_linear(colors[index]).lerp(to_linear(colors[index + 1]), part.x);
        north_color.lerp(to_linear(colors[south]).lerp(to_linear(colors[south + 1]), part.x), part.y)
    }
}
