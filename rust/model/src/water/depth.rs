//! The water as grids, for pictures, paint layers and queries.

use std::ops::Range;

use landforge_grid::math::to_byte;
use landforge_grid::{Grid, Job, Result, Shape};

use super::raster::{self, Near};
use super::{Lake, RiverPoint, Water, between};

/// A river this many cells from its centre line to its edge covers an unbroken chain of vertices.
const UNBROKEN_CELLS: f64 = 0.55;

/// How deep the sea, a lake or a river is over each vertex; 0 on dry ground. A river is at least a vertex wide.
pub fn depth_m(job: &Job, water: &Water, height_m: &Grid<f32>) -> Result<Grid<f32>> {
    with_inland_water(job, water, height_m, height_m.map(job, |height| (-height).max(0.0))?)
}

/// As [`depth_m`], on a map that has no sea.
pub fn inland_depth_m(job: &Job, water: &Water, height_m: &Grid<f32>) -> Result<Grid<f32>> {
    with_inland_water(job, water, height_m, Grid::zeroed(height_m.shape())?)
}

fn with_inland_water(job: &Job, water: &Water, height_m: &Grid<f32>, mut depth_m: Grid<f32>) -> Result<Grid<f32>> {
    let shape = height_m.shape();
    for lake in &water.lakes {
        job.check()?;
        inside(lake, shape).for_each(|cell| depth_m[cell] = depth_m[cell].max(lake.level_m - height_m[cell]));
    }
    let edge_m = |point: &RiverPoint| (0.5 * f64::from(point.width_m)).max(UNBROKEN_CELLS * shape.cell_m);
    let gather = |nearest: &mut Option<(f32, f32)>, _, near: &Near| {
        let point = point_at(water, near);
        if f64::from(near.distance_m) < edge_m(&point) && nearest.is_none_or(|(least_m, _)| near.distance_m < least_m) {
            *nearest = Some((near.distance_m, point.surface_m));
        }
    };
    let finish = |nearest: &Option<(f32, f32)>, cell: usize, own_m: f32| {
        nearest.map_or(own_m, |(_, surface_m)| own_m.max(surface_m - height_m[cell]))
    };
    raster::paint(job, &water.rivers, &mut depth_m, |river, i| edge_m(&water.rivers[river].points[i]), gather, finish)?;
    Ok(depth_m)
}

/// The share of the cell round each vertex that rivers and lakes cover, out of 255: their outline, anti-aliased.
///
/// `height_m` may be of any resolution.
pub fn inland_cover(job: &Job, water: &Water, height_m: &Grid<f32>) -> Result<Grid<u8>> {
    let shape = height_m.shape();
    let mut cover = Grid::<u8>::zeroed(shape)?;
    for lake in &water.lakes {
        job.check()?;
        inside(lake, shape).filter(|&cell| height_m[cell] < lake.level_m).for_each(|cell| cover[cell] = u8::MAX);
        for &shore_m in &lake.outline_m {
            let corner = (shore_m / shape.cell_m).floor();
            for (dx, dy) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
                let (x, y) = (shape.column(corner.x as isize + dx), shape.row(corner.y as isize + dy));
                let rise_m = (height_m.gradient(x, y).length() * shape.cell_m as f32).max(1e-3);
                cover[(x, y)] = to_byte((0.5 + (lake.level_m - height_m[(x, y)]) / rise_m).clamp(0.0, 1.0));
            }
        }
    }
    let reach_m = |river: usize, i: usize| 0.5 * f64::from(water.rivers[river].points[i].width_m) + shape.cell_m;
    let gather = |share: &mut f32, _, near: &Near| {
        // The part of a tent filter, a cell to each side, that lies over the river.
        let below = |edge_m: f32| {
            let cells = ((edge_m - near.distance_m) / shape.cell_m as f32).clamp(-1.0, 1.0);
            cells - 0.5 * cells * cells.abs()
        };
        let half_m = 0.5 * point_at(water, near).width_m;
        *share = share.max(below(half_m) - below(-half_m));
    };
    raster::paint(job, &water.rivers, &mut cover, reach_m, gather, |&share, _, own| own.max(to_byte(share)))?;
    Ok(cover)
}

fn point_at(water: &Water, near: &Near) -> RiverPoint {
    let points = &water.rivers[near.river].points;
    between(&points[near.point], &points[near.point + 1], near.part)
}

/// The vertices within a lake's outline.
fn inside(lake: &Lake, shape: Shape) -> impl Iterator<Item = usize> {
    let mut crossings = Vec::new();
    for (from, to) in lake.outline_m.iter().zip(lake.outline_m.iter().cycle().skip(1)) {
        let (from, to) = (*from / shape.cell_m, *to / shape.cell_m);
        for y in from.y.min(to.y).ceil() as usize..(from.y.max(to.y).ceil() as usize).min(shape.height) {
            crossings.push((y, from.x + (to.x - from.x) * (y as f64 - from.y) / (to.y - from.y)));
        }
    }
    crossings.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    let span = |pair: &[(usize, f64)]| {
        let first = pair[0].1.ceil() as isize;
        (pair[0].0, first..(pair[1].1.ceil() as isize).min(first.saturating_add(shape.width as isize)))
    };
    let spans: Vec<(usize, Range<isize>)> = crossings.chunks_exact(2).map(span).collect();
    spans.into_iter().flat_map(move |(y, columns)| columns.map(move |x| shape.index(shape.column(x), y)))
}
