//! Pictures of a world.

mod eye;
mod ground;
pub(crate) mod horizon;
mod light;
mod perspective;
mod pixels;
mod sheet;
pub(crate) mod srgb;
mod surface;
mod terrain;

use glam::Vec3;
use landforge_grid::resample::resample;
use landforge_grid::{Grid, Job};
use landforge_model::World;

pub(crate) use eye::Material;
pub use eye::{Viewpoint, view_from};
pub use perspective::view;
pub use pixels::Picture;
use pixels::{to_bytes, to_linear};
pub use sheet::sheet;
pub use terrain::Terrain;

use crate::Result;

/// The world from above, a pixel to a vertex, or smaller if a side would exceed `max_side`.
pub fn map(job: &Job, world: &World, max_side: usize) -> Result<Picture> {
    Terrain::new(job, world, max_side)?.map(job)
}

impl Terrain<'_> {
    /// From above.
    pub fn map(&self, job: &Job) -> Result<Picture> {
        // From the north-west, as on maps: lit from the south, hills read as hollows.
        let sun = light::Sun {
            towards: Vec3::new(-0.62, -0.5, 0.66).normalize(),
            shadow: 0.35,
            color: Vec3::new(1.0, 0.96, 0.88),
        };
        Ok(surface::lit_colors(job, self, &sun)?)
    }
}

/// The ground's own colour, with no light and no water, at the size of [`map`].
pub(crate) fn unlit(job: &Job, world: &World, max_side: usize) -> Result<Picture> {
    let shape = terrain::picture_shape(world, max_side);
    let ground = ground::GroundColors::new(world, shape);
    let mut colors = Grid::from_rows(job, shape, |y, row| {
        let [red, green, blue] = ground.colors(y);
        row.iter_mut().enumerate().for_each(|(x, out)| *out = to_bytes(Vec3::new(red[x], green[x], blue[x])));
    })?;
    if world.heights.wrap_x {
        colors.update_rows(job, |_, row| row[row.len() - 1] = row[0])?;
    }
    Ok(colors)
}

/// A picture averaged down to `width` pixels.
pub fn shrunk(job: &Job, picture: &Picture, width: usize) -> Result<Picture> {
    let shape = picture.shape().with_quads(width.max(2) - 1);
    let channel = |channel: usize| resample(job, &picture.map(job, |pixel| to_linear(pixel)[channel])?, shape);
    let red = channel(0)?;
    let green = channel(1)?;
    let blue = channel(2)?;
    Ok(Grid::from_fn(job, shape, |x, y| to_bytes(Vec3::new(red[(x, y)], green[(x, y)], blue[(x, y)])))?)
}
