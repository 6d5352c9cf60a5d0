//! Slope, curvature and distance: measures of a surface that several stages need.

use glam::Vec2;

use crate::{Grid, Job, NEIGHBOURS, Result};

/// Calls `visit(x, [north, west, here, east, south])` along row `y`. Beyond the edge the ground carries on straight.
#[inline(always)]
pub fn each_cross(grid: &Grid<f32>, y: usize, mut visit: impl FnMut(usize, [f32; 5])) {
    let shape = grid.shape();
    let (width, last) = (shape.width, shape.width - 1);
    let (north, here, south) = (grid.row(shape.row(y as isize - 1)), grid.row(y), grid.row(shape.row(y as isize + 1)));
    let (at_top, at_bottom) = (y == 0, y + 1 == shape.height);
    let mut cross = |x: usize, north: f32, west: f32, here: f32, east: f32, south: f32| {
        let (north, south) =
            (if at_top { 2.0 * here - south } else { north }, if at_bottom { 2.0 * here - north } else { south });
        visit(x, [north, west, here, east, south]);
    };
    let (second, last_but_one) = (here[1.min(last)], here[last.saturating_sub(1)]);
    let (before, after) =
        if shape.wrap_x { (here[last], here[0]) } else { (2.0 * here[0] - second, 2.0 * here[last] - last_but_one) };
    cross(0, north[0], before, here[0], second, south[0]);
    let (north, south) = (&north[..width], &south[..width]);
    for x in 1..last {
        cross(x, north[x], here[x - 1], here[x], here[x + 1], south[x]);
    }
    cross(last, north[last], last_but_one, here[last], after, south[last]);
}

/// A grid of `measure([north, west, here, east, south])`.
pub fn map_crosses<T: Copy + Send + Sync + bytemuck::Zeroable>(
    job: &Job,
    grid: &Grid<f32>,
    measure: impl Fn([f32; 5]) -> T + Sync,
) -> Result<Grid<T>> {
    Grid::from_rows(
        job,
        grid.shape(),
        #[inline(always)]
        |y, row: &mut [T]| each_cross(grid, y, |x, cross| row[x] = measure(cross)),
    )
}

/// Rise per metre eastward and southward along one row.
#[inline(always)]
pub fn gradients(grid: &Grid<f32>, y: usize) -> Vec<Vec2> {
    let mut row = vec![Vec2::ZERO; grid.shape().width];
    let per_m = 0.5 / grid.shape().cell_m as f32;
    each_cross(grid, y, |x, [north, west, _, east, south]| row[x] = Vec2::new(east - west, south - north) * per_m);
    row
}

/// The tangent of the slope at each vertex.
pub fn slopes(job: &Job, grid: &Grid<f32>) -> Result<Grid<f32>> {
    let per_m = 0.5 / grid.shape().cell_m as f32;
    map_crosses(job, grid, |[north, west, _, east, south]| Vec2::new(east - west, south - north).length() * per_m)
}

/// The distance from each vertex to the nearest where `is_source`, by a chamfer transform. Serial: for coarse grids.
pub fn distance_m(job: &Job, is_source: &Grid<bool>) -> Result<Grid<f32>> {
    let shape = is_source.shape();
    let far_m = shape.extent_m().length() as f32;
    let mut distance = is_source.map(job, |source| if source { 0.0 } else { far_m })?;
    let mut relax = |index: usize, steps: &[(isize, isize)]| {
        let (x, y) = shape.xy(index);
        for &step in steps {
            // Borgefors's weights (1986), within 4% of the true distance.
            let length_m = if step.0 * step.1 == 0 { 0.955 } else { 1.369 } * shape.cell_m as f32;
            if let Some(from) = shape.offset(x, y, step) {
                distance[index] = distance[index].min(distance[from] + length_m);
            }
        }
    };
    for _ in 0..1 + usize::from(shape.wrap_x) {
        job.check()?;
        (0..shape.cells()).for_each(|index| relax(index, &NEIGHBOURS[..4]));
        (0..shape.cells()).rev().for_each(|index| relax(index, &NEIGHBOURS[4..]));
    }
    Ok(distance)
}

/// The value that `share` of the values exceed; 0 if there are none.
pub fn exceeded_by(values: &[f32], share: f64) -> f32 {
    if values.is_empty() {
        return 0.0;
    }
    let mut values = values.to_vec();
    let rank = (((1.0 - share) * values.len() as f64) as usize).min(values.len() - 1);
    *values.select_nth_unstable_by(rank, f32::total_cmp).1
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Shape;

    #[test]
    fn a_plane_has_one_slope_up_to_its_corners() {
        let (job, shape) = (Job::default(), Shape { width: 9, height: 7, cell_m: 10.0, wrap_x: false });
        let plane = Grid::from_fn(&job, shape, |x, y| 3.0 * x as f32 + 4.0 * y as f32).unwrap();
        assert!(slopes(&job, &plane).unwrap().values().iter().all(|slope| (slope - 0.5).abs() < 1e-6));
    }

    #[test]
    fn distance_goes_round_the_seam() {
        let (job, shape) = (Job::default(), Shape { width: 40, height: 30, cell_m: 10.0, wrap_x: true });
        let distance = distance_m(&job, &Grid::from_fn(&job, shape, |x, y| (x, y) == (2, 5)).unwrap()).unwrap();
        assert!((distance[(36, 13)] - 100.0).abs() < 5.0, "{}", distance[(36, 13)]);
    }
}
