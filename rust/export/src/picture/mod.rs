//! Pictures of a world.

mod eye;
mod ground;
pub(crate) mod horizon;
mod light;
mod perspective;
mod sheet;
pub(crate) mod srgb;
mod surface;

use glam::Vec3;
use landforge_grid::resample::resample;
use landforge_grid::{Grid, Job};
use landforge_model::World;

pub use eye::{Viewpoint, view_from};
pub use perspective::view;
pub use sheet::sheet;

use crate::Result;

/// In sRGB.
pub type Picture = Grid<[u8; 3]>;

/// The world from above, a pixel to a vertex, or smaller if a side would exceed `max_side`.
pub fn map(job: &Job, world: &World, max_side: usize) -> Result<Picture> {
    // From the north-west, as on maps: lit from the south, hills read as hollows.
    let sun = light::Sun {
        towards: Vec3::new(-0.62, -0.5, 0.66).normalize(),
        shadow: 0.35,
        color: Vec3::new(1.0, 0.96, 0.88),
    };
    Ok(surface::Surface::new(job, world, max_side, &sun)?.colors)
}

/// A gamma of 2 stands in for sRGB's curve: it costs a square root, and a picture cannot tell them apart.
#[inline(always)]
fn to_linear(color: [u8; 3]) -> Vec3 {
    let color = Vec3::from_array(color.map(f32::from)) / 255.0;
    color * color
}

#[inline(always)]
fn to_bytes(linear: Vec3) -> [u8; 3] {
    linear.to_array().map(|value| landforge_grid::math::to_byte(value.max(0.0).sqrt()))
}

/// A picture averaged down to `width` pixels.
pub fn shrunk(job: &Job, picture: &Picture, width: usize) -> Result<Picture> {
    let shape = picture.shape().with_quads(width.max(2) - 1);
    let channel = |channel: usize| resample(job, &picture.map(job, |pixel| to_linear(pixel)[channel])?, shape);
    let (red, green, blue) = (channel(0)?, channel(1)?, channel(2)?);
    Ok(Grid::from_fn(job, shape, |x, y| to_bytes(Vec3::new(red[(x, y)], green[(x, y)], blue[(x, y)])))?)
}
