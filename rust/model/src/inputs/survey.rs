//! A heightmap in metres, and the same ground on a landscape's cells.

use glam::DVec2;
use landforge_grid::{Grid, Job, Result, Shape, stretch};

use super::Frame;
use crate::Warning;
use crate::layout::Size;

/// A heightmap in metres, with no voids. Its cells need not be square.
#[derive(Debug, Clone, PartialEq)]
pub struct Survey {
    /// The whole file. Its `cell_m` is from west to east.
    pub height_m: Grid<f32>,
    pub frame: Frame,
    /// Whether its ground at or below 0 m is sea.
    pub has_sea: bool,
}

/// Ground beyond the survey's edge: its mirror image, turned down wherever it would rise and dam a river.
fn beyond_edge_m(edge_m: f32, mirrored_m: f32, lowest_m: f32) -> f32 {
    let fall_m = (edge_m - mirrored_m).abs();
    let room_m = edge_m - if edge_m > 0.0 { lowest_m.max(0.0) } else { lowest_m };
    edge_m - fall_m * room_m / (room_m + fall_m).max(1e-6)
}

impl Survey {
    /// See [`Frame::fit`].
    pub fn fit(&self, asked: Size) -> Result<(Size, f64)> {
        self.frame.fit(asked)
    }

    /// The ground that `map` leaves out or adds at each edge, where that is more than a cell.
    pub fn misfit(&self, map: Shape) -> impl Iterator<Item = Warning> {
        let gained_m = map.extent_m() - self.frame.extent_m;
        let edges = [("east", gained_m.x), ("south", gained_m.y)].into_iter();
        let moved = edges.filter(move |(_, added_m)| added_m.abs() > map.cell_m);
        moved.map(|(edge, added_m)| Warning::HeightmapMisfit { edge, added_m })
    }

    /// The framed ground on square cells.
    pub fn resampled(&self, job: &Job, shape: Shape) -> Result<Grid<f32>> {
        let Frame { cell_m, origin_m, .. } = self.frame;
        let mut height_m = stretch(job, &self.height_m, shape, origin_m / cell_m, shape.cell_m / cell_m)?;
        let own = self.height_m.shape();
        let reach_m = DVec2::new((own.width - 1) as f64, (own.height - 1) as f64) * cell_m - origin_m;
        let [east, south] = (reach_m / shape.cell_m + 1e-6).to_array().map(|vertex| vertex as usize);
        let lowest_m = height_m.range(job)?.0;
        for (x, y) in (0..shape.height).flat_map(|y| (east + 1..shape.width).map(move |x| (x, y))) {
            height_m[(x, y)] =
                beyond_edge_m(height_m[(east, y)], height_m[((2 * east).saturating_sub(x), y)], lowest_m);
        }
        for (x, y) in (south + 1..shape.height).flat_map(|y| (0..shape.width).map(move |x| (x, y))) {
            height_m[(x, y)] =
                beyond_edge_m(height_m[(x, south)], height_m[(x, (2 * south).saturating_sub(y))], lowest_m);
        }
        Ok(height_m)
    }
}
