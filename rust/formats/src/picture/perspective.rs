//! The world as seen from the air.
//!
//! The camera looks level through a shifted lens, so each column of the picture is one line over the map, drawn from
//! front to back.

use glam::{DVec2, Vec3};
use landforge_terrain::math::{exp2, lerp, smoothstep};
use landforge_terrain::{Grid, Job, Shape};
use landforge_world::World;

use super::light::Sun;
use super::surface::{DEEP_SEA, Surface};
use super::{Picture, to_bytes, to_linear};
use crate::Result;

const HAZE: [u8; 3] = [196, 212, 228];
const ZENITH: [u8; 3] = [112, 156, 212];
const CUT_EARTH: [u8; 3] = [74, 62, 54];
const BACKDROP: [u8; 3] = [112, 124, 138];
/// Tangents of the angles below the horizon at the picture's top and bottom.
const TOP: f32 = -0.07;
const BOTTOM: f32 = 0.52;
/// Samples down each pixel. Across, neighbouring columns are half a pixel apart.
const SAMPLES: usize = 2;

/// The world in perspective, `width` pixels wide.
pub fn view(job: &Job, world: &World, width: usize) -> Result<Picture> {
    let sun = Sun { towards: Vec3::new(-0.86, 0.2, 0.44).normalize(), shadow: 0.95, color: Vec3::new(1.08, 0.97, 0.8) };
    let surface = Surface::new(job, world, width.max(64) * 4 / 3, &sun)?;
    let shape = Shape { width: width.max(2), height: (width * 9 / 16).max(2), cell_m: 1.0, wrap_x: false };
    let camera = Camera::new(job, &surface)?;

    let on_side = Shape { width: shape.height, height: shape.width, ..shape };
    let columns = Grid::from_rows(job, on_side, |x, out: &mut [[u8; 3]]| {
        let mut sums = vec![Vec3::ZERO; SAMPLES * shape.height];
        for part in [0.25, 0.75] {
            let aside = (x as f32 + part - 0.5 * shape.width as f32) / shape.height as f32 * (BOTTOM - TOP);
            camera.draw_column(&surface, aside, &mut sums);
        }
        for (out, sums) in out.iter_mut().zip(sums.chunks(SAMPLES)) {
            *out = to_bytes(sums.iter().sum::<Vec3>() / (2 * SAMPLES) as f32);
        }
    })?;
    Ok(Grid::from_fn(job, shape, |x, y| columns[(y, x)])?)
}

struct Camera {
    at_m: DVec2,
    forward: DVec2,
    height_m: f32,
    span_m: f32,
    /// What lies beyond the map: more sea round an island, and a plain backdrop under a block of land.
    beyond: (f32, Vec3),
}

impl Camera {
    fn new(job: &Job, surface: &Surface) -> Result<Self> {
        let shape = surface.top_m.shape();
        let span_m = 0.5 * shape.extent_m().element_sum();
        let (low_m, high_m) = surface.top_m.range(job)?;
        let on_edge = |i: &usize| shape.on_edge(i % shape.width, i / shape.width);
        let is_island = (0..shape.cells()).filter(on_edge).all(|i| surface.top_m[i] <= 0.0);
        let beyond =
            if is_island { (0.0, to_linear(DEEP_SEA)) } else { (low_m - 0.015 * span_m as f32, to_linear(BACKDROP)) };
        let forward = DVec2::new(0.34, -0.94);
        Ok(Self {
            at_m: shape.extent_m() / 2.0 - forward * 0.86 * span_m,
            forward,
            height_m: 0.215 * span_m as f32 + 0.35 * high_m * surface.relief,
            span_m: span_m as f32,
            beyond,
        })
    }

    /// Adds one sample to each of `sums`, top first, along the line `aside` (a tangent) to the right of the middle.
    fn draw_column(&self, surface: &Surface, aside: f32, sums: &mut [Vec3]) {
        let shape = surface.top_m.shape();
        let direction = self.forward + self.forward.perp() * f64::from(aside);
        let rows_per_tangent = sums.len() as f32 / (BOTTOM - TOP);
        let row_of =
            |height_m: f32, far_m: f32| ((self.height_m - surface.relief * height_m) / far_m - TOP) * rows_per_tangent;
        let hazy = |color: Vec3, far_m: f32| {
            let far = (far_m / self.span_m - 0.35).max(0.0);
            to_linear(HAZE).lerp(color, exp2(-0.13 * far - 0.035 * far * far))
        };
        let backdrop = |row: usize| {
            let tangent = TOP + (row as f32 + 0.5) / rows_per_tangent;
            if tangent <= 0.0 {
                return to_linear(HAZE).lerp(to_linear(ZENITH), 0.7 * (tangent / TOP).sqrt());
            }
            hazy(self.beyond.1, (self.height_m - surface.relief * self.beyond.0) / tangent)
        };

        let mut drawn = sums.len();
        let mut fill_to = |row: f32, color: &dyn Fn(usize) -> Vec3| {
            let top = ((row + 0.5).max(0.0) as usize).min(drawn);
            (top..drawn).for_each(|row| sums[row] += color(row));
            drawn = top;
        };
        let (to_near, to_far) = ((-self.at_m) / direction, (shape.extent_m() - self.at_m) / direction);
        let (enter_m, leave_m) =
            (to_near.min(to_far).max_element().max(1e-3) as f32, to_near.max(to_far).min_element() as f32);
        if enter_m < leave_m {
            let point = |far_m: f32| self.at_m + direction * f64::from(far_m);
            fill_to(row_of(self.beyond.0, enter_m), &backdrop);
            let mut last = (row_of(surface.top_m.sample(point(enter_m)), enter_m), None);
            fill_to(last.0, &|_| hazy(to_linear(CUT_EARTH), enter_m));
            let mut far_m = enter_m;
            while far_m < leave_m {
                let (at_m, previous) = (point(far_m), last);
                last = (row_of(surface.top_m.sample(at_m), far_m), None);
                if last.0 < previous.0 {
                    let color = hazy(self.color(surface, at_m), far_m);
                    let from: Vec3 = previous.1.unwrap_or(color);
                    fill_to(last.0, &|row| {
                        color.lerp(from, ((row as f32 - last.0) / (previous.0 - last.0)).clamp(0.0, 1.0))
                    });
                    last.1 = Some(color);
                }
                far_m += shape.cell_m as f32 * lerp(0.6, 1.2, far_m / self.span_m);
            }
        }
        fill_to(0.0, &backdrop);
    }

    #[inline]
    fn color(&self, surface: &Surface, at_m: DVec2) -> Vec3 {
        let shape = surface.colors.shape();
        let at = (at_m / shape.cell_m).as_vec2().max(glam::Vec2::ZERO);
        let (x, y) = (at.x as isize, at.y as isize);
        let texel = |x: isize, y: isize| to_linear(surface.colors.at(x, y));
        let along = |y: isize| texel(x, y).lerp(texel(x + 1, y), at.x - x as f32);
        let color = along(y).lerp(along(y + 1), at.y - y as f32);
        if self.beyond.0 != 0.0 || surface.top_m.at(x, y) > 0.0 {
            return color;
        }
        let from_edge = at_m.min(shape.extent_m() - at_m).min_element() as f32 / self.span_m;
        self.beyond.1.lerp(color, smoothstep(0.0, 0.06, from_edge))
    }
}
