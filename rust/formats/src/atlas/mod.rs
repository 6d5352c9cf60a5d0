//! The atlas as files, pictures and textures, and saved economies.

pub mod economy;
mod json;
mod overlay;
mod page;
#[cfg(test)]
mod tests;
pub mod textures;

use bytemuck::Zeroable;
use glam::DVec2;
use landforge_atlas::{Atlas, Regions};
use landforge_terrain::{Grid, Job, Shape};
use landforge_world::World;

use crate::{Error, Result, image};
pub use overlay::{Overlay, overlay};
use page::Page;
use textures::Textures;

const REGION_MAP_MAX_SIDE: usize = 1024;

/// The atlas's files, but for the map under the page, which can be drawn meanwhile.
pub(crate) struct Files {
    page: Page,
    others: [(&'static str, Vec<u8>); 4],
}

impl Files {
    /// `None` if the world has no atlas.
    pub fn new(job: &Job, world: &World) -> Result<Option<Self>> {
        let Some(atlas) = &world.atlas else { return Ok(None) };
        let map = world.heights.codes.shape();
        let side = (2 * map.width.max(map.height)).clamp(512, REGION_MAP_MAX_SIDE);
        let textures = Textures::new(job, world, Frame::within(world, side))?;
        let json = json::atlas(world, atlas).to_string();
        let page = Page::new(job, world, &json, &textures)?;
        let others = [
            ("atlas.json", json.into()),
            ("atlas/regions.png", image::png(job, &textures.regions)?),
            ("atlas/terrain.png", image::png(job, &textures.terrain)?),
            ("atlas/land_use.png", image::png(job, &textures.land_use)?),
        ];
        Ok(Some(Self { page, others }))
    }

    /// By their paths in a bake's folder.
    pub fn with_map(self, map_png: &[u8]) -> impl Iterator<Item = (String, Vec<u8>)> + use<> {
        let page = ("atlas.html", self.page.html(map_png).into());
        self.others.into_iter().chain([page]).map(|(name, bytes)| (name.into(), bytes))
    }
}

/// A world's atlas, for calls that cannot do without one.
pub fn of(world: &World) -> Result<&Atlas> {
    let why = "this world has no atlas: its recipe sets atlas.enabled = false, or it was stored without one";
    world.atlas.as_ref().ok_or_else(|| Error::Invalid(why.into()))
}

/// Pixels that cover the whole map, edge to edge.
#[derive(Debug, Clone, Copy)]
pub struct Frame {
    shape: Shape,
    pixel_m: DVec2,
}

impl Frame {
    pub fn new(world: &World, width: usize, height: usize) -> Self {
        let pixel_m = extent_m(world) / DVec2::new(width as f64, height as f64);
        Self { shape: Shape { width, height, cell_m: pixel_m.x, wrap_x: false }, pixel_m }
    }

    /// With square pixels, `side` of them along the map's longer side.
    pub fn within(world: &World, side: usize) -> Self {
        let size = (extent_m(world) / extent_m(world).max_element() * side as f64).round().max(DVec2::ONE);
        Self::new(world, size.x as usize, size.y as usize)
    }

    fn centre_m(&self, x: usize, y: usize) -> DVec2 {
        (DVec2::new(x as f64, y as f64) + 0.5) * self.pixel_m
    }

    /// The value of the vertex nearest to each pixel.
    fn nearest<T: Copy + Send + Sync + Zeroable>(&self, job: &Job, grid: &Grid<T>) -> Result<Grid<T>> {
        let vertex = |x: usize, y: usize| grid.shape().xy(grid.shape().nearest(self.centre_m(x, y)));
        let columns: Vec<usize> = (0..self.shape.width).map(|x| vertex(x, 0).0).collect();
        Ok(Grid::from_rows(job, self.shape, |y, row| {
            let values = grid.row(vertex(0, y).1);
            row.iter_mut().zip(&columns).for_each(|(out, &column)| *out = values[column]);
        })?)
    }

    /// The region of each pixel. Regions are convex, so one that holds both ends of a short run holds all of it.
    fn regions(&self, job: &Job, regions: &Regions) -> Result<Grid<u32>> {
        let length = (self.shape.width / 128).clamp(1, 8);
        Ok(Grid::from_rows(job, self.shape, |y, row| {
            let at = |x: usize| regions.at(self.centre_m(x, y));
            let mut next = at(0);
            for (run, west) in row.chunks_mut(length).zip((0..).step_by(length)) {
                let first = std::mem::replace(&mut next, at((west + length).min(self.shape.width - 1)));
                run.fill(first);
                if next != first {
                    run.iter_mut().zip(west..).skip(1).for_each(|(id, x)| *id = at(x));
                }
            }
        })?)
    }
}

fn extent_m(world: &World) -> DVec2 {
    world.heights.codes.shape().extent_m()
}
