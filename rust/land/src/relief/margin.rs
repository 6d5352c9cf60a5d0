//! Land that runs off the map is shaped with a margin round it, so that the map's edge is neither a rim nor a slope.

use glam::DVec2;
use landforge_grid::{Grid, Job, Result, Shape};

use crate::tectonics::Crust;

const MARGIN_CELLS: usize = 18;

#[derive(Debug, Clone, Copy)]
pub(super) struct Margin {
    map: Shape,
    west: usize,
    north: usize,
}

impl Margin {
    pub fn new(map: Shape, wanted: bool) -> Self {
        let cells = if wanted { MARGIN_CELLS } else { 0 };
        Self { map, west: if map.wrap_x { 0 } else { cells }, north: cells }
    }

    /// The crust carried on beyond the map as it is at the edge.
    pub fn add(&self, job: &Job, crust: &Crust) -> Result<Crust> {
        let shape =
            Shape { width: self.map.width + 2 * self.west, height: self.map.height + 2 * self.north, ..self.map };
        let widened = |grid: &Grid<f32>| {
            Grid::from_fn(job, shape, |x, y| grid.at(x as isize - self.west as isize, y as isize - self.north as isize))
        };
        let corner_m: DVec2 = shape.position_m(self.west, self.north);
        Ok(Crust {
            plate_m: crust.plate_m,
            buoyancy: widened(&crust.buoyancy)?,
            uplift: widened(&crust.uplift)?,
            subsidence: widened(&crust.subsidence)?,
            hardness: widened(&crust.hardness)?,
            vents_m: crust.vents_m.iter().map(|vent_m| vent_m + corner_m).collect(),
        })
    }

    /// The part that lies on the map.
    pub fn crop(&self, job: &Job, grid: &Grid<f32>) -> Result<Grid<f32>> {
        Grid::from_rows(job, self.map, |y, row| {
            row.copy_from_slice(&grid.row(y + self.north)[self.west..][..row.len()])
        })
    }
}
