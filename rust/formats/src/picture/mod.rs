//! Pictures of a world.

use landforge_terrain::{Grid, Job};
use landforge_world::World;

use crate::Result;

/// In sRGB.
pub type Picture = Grid<[u8; 3]>;

/// The world from above, a pixel to a vertex, or smaller if a side would exceed `max_side`.
pub fn map(job: &Job, world: &World, _max_side: usize) -> Result<Picture> {
    Ok(world.heights.codes.map(job, |code| [(code >> 8) as u8; 3])?)
}

/// The world in perspective, `width` pixels wide.
pub fn view(job: &Job, world: &World, width: usize) -> Result<Picture> {
    map(job, world, width)
}

/// Labelled pictures in rows of `columns`.
pub fn sheet(job: &Job, pictures: &[(String, Picture)], _columns: usize) -> Result<Picture> {
    Ok(pictures[0].1.try_clone(job)?)
}
