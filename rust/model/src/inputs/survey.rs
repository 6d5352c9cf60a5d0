//! A heightmap in metres, and the same ground on a landscape's cells.

use glam::{DVec2, IVec2};
use landforge_grid::{Grid, Job, Patch, Result, Shape, Window, stretch_window};

use super::Crop;
use crate::Warning;
use crate::layout::Size;

/// A heightmap in metres, with no voids. Its cells need not be square.
#[derive(Debug, Clone, PartialEq)]
pub struct Survey {
    /// The whole file. Its `cell_m` is from west to east.
    pub height_m: Grid<f32>,
    pub crop: Crop,
    /// Whether its ground at or below 0 m is sea.
    pub has_sea: bool,
}

/// Ground beyond the survey's edge: its mirror image, turned down wherever it would rise and dam a river.
fn beyond_edge_m(edge_m: f32, mirrored_m: f32, lowest_m: f32) -> f32 {
    let fall_m = (edge_m - mirrored_m).abs();
    let room_m = (edge_m - if edge_m > 0.0 { lowest_m.max(0.0) } else { lowest_m }).max(0.0);
    edge_m - fall_m * room_m / (room_m + fall_m).max(1e-6)
}

impl Survey {
    /// Of the part that is imported.
    pub fn extent_m(&self) -> DVec2 {
        self.crop.extent_m
    }

    /// The lowest and the highest of the samples that are imported.
    pub fn range_m(&self, job: &Job) -> Result<(f32, f32)> {
        let Crop { cell_m, origin_m, extent_m, .. } = self.crop;
        let first = (origin_m / cell_m).floor().as_usizevec2();
        let last = ((origin_m + extent_m) / cell_m).ceil().as_usizevec2();
        let widened =
            |(low_m, high_m): (f32, f32), (least_m, most_m): (f32, f32)| (low_m.min(least_m), high_m.max(most_m));
        let rows = self.height_m.per_row(job, |y, row| {
            let cropped = row.iter().take(last.x + 1).skip(first.x).filter(|_| (first.y..=last.y).contains(&y));
            cropped.map(|&height| (height, height)).fold((f32::MAX, f32::MIN), widened)
        })?;
        Ok(rows.into_iter().fold((f32::MAX, f32::MIN), widened))
    }

    /// See [`Crop::fit`].
    pub fn fit(&self, asked: Size) -> Result<(Size, f64)> {
        self.crop.fit(asked)
    }

    /// The ground that `map` leaves out or adds at each edge, where that is more than a cell.
    pub fn misfit(&self, map: Shape) -> impl Iterator<Item = Warning> {
        let gained_m = map.extent_m() - self.crop.extent_m;
        let edges = [("east", gained_m.x), ("south", gained_m.y)].into_iter();
        let moved = edges.filter(move |(_, added_m)| added_m.abs() > map.cell_m);
        moved.map(|(edge, added_m)| Warning::HeightmapMisfit { edge, added_m })
    }

    /// The cropped ground on square cells.
    pub fn resampled(&self, job: &Job, shape: Shape) -> Result<Grid<f32>> {
        const BAND_ROWS: usize = 32;
        let mut height_m = Grid::zeroed(shape)?;
        job.each(height_m.values_mut().chunks_mut(BAND_ROWS * shape.width).enumerate(), |(band, rows)| {
            let first = IVec2::new(0, (band * BAND_ROWS) as i32);
            let window = Window { first, height: rows.len() / shape.width, ..Window::of(shape) };
            rows.copy_from_slice(&self.on_window(window));
            Ok(())
        })?;
        Ok(height_m)
    }

    /// The same on a window.
    pub fn on_window(&self, window: Window) -> Patch {
        let Crop { cell_m, origin_m, .. } = self.crop;
        let within = |window: Window| stretch_window(&self.height_m, window, origin_m / cell_m, window.cell_m / cell_m);
        self.carried_on(1, window, |window| self.carried_on(0, window, within))
    }

    /// `ground_m` on a window that may reach beyond the file's east edge (`axis` 0) or its south edge (1).
    fn carried_on(&self, axis: usize, window: Window, ground_m: impl Fn(Window) -> Patch) -> Patch {
        let own = self.height_m.shape();
        let last_sample = [own.width - 1, own.height - 1];
        let reach_m = last_sample[axis] as f64 * self.crop.cell_m[axis] - self.crop.origin_m[axis];
        let edge = (reach_m / window.cell_m + 1e-6) as i32;
        let mut height_m = ground_m(window);
        if window.end()[axis] <= edge + 1 {
            return height_m;
        }
        let moved = |mut vertex: IVec2, to: i32| {
            vertex[axis] = to;
            vertex
        };
        let first = moved(window.first, 2 * edge + 1 - window.end()[axis]);
        let inside_m = ground_m(Window::between(first, moved(window.end(), edge + 1), window.cell_m));
        let inside = inside_m.window();
        let along_edge = (0..=last_sample[1 - axis]).map(|k| [(last_sample[0], k), (k, last_sample[1])][axis]);
        let lowest_m = along_edge.map(|sample| self.height_m[sample]).fold(f32::MAX, f32::min);
        for index in (0..window.cells()).filter(|&index| window.vertex(index)[axis] > edge) {
            let vertex = window.vertex(index);
            let [edge_m, mirrored_m] =
                [edge, 2 * edge - vertex[axis]].map(|to| inside_m[inside.index(moved(vertex, to))]);
            height_m[index] = beyond_edge_m(edge_m, mirrored_m, lowest_m);
        }
        height_m
    }
}
