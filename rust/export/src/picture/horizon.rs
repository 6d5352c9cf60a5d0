//! How high the ground stands round each vertex, which gives both cast shadows and ambient occlusion.

use std::f32::consts::TAU;

use glam::Vec2;
use landforge_grid::surface::gradients;
use landforge_grid::{Grid, Job, Result};

/// Occlusion looks this many ways.
const DIRECTIONS: usize = 12;
/// Each sample is this much farther than the last. Occlusion is a mean of many ways, and can take long steps.
const OCCLUSION_GROWTH: f32 = 1.6;
const SHADOW_GROWTH: f32 = 1.03;
/// Ground farther off than this hides no sky.
const OCCLUSION_REACH_M: f32 = 500.0;
/// On a coarse map it must still reach across a valley.
const LEAST_OCCLUSION_REACH_CELLS: f32 = 16.0;
/// The tangent of the horizon where there is no ground that way.
const NO_HORIZON: f32 = -100.0;

/// The tangent of the horizon's angle above level in one direction, as far as `reach_m`.
pub fn horizon(job: &Job, height_m: &Grid<f32>, towards: Vec2, reach_m: f32) -> Result<Grid<f32>> {
    let shape = height_m.shape();
    let longest_cells = shape.width.max(shape.height) as f32;
    let samples = Sample::along(towards, (reach_m / shape.cell_m as f32).min(longest_cells), SHADOW_GROWTH);
    Grid::from_costly_rows(
        job,
        shape,
        shape.width * samples.len(),
        #[inline(always)]
        |y, tangents| {
            tangents.fill(NO_HORIZON);
            raise(height_m, y, &samples, tangents);
        },
    )
}

/// The share of the light from all round that reaches each vertex: 1 on a plane of any slope, and at the bottom of a
/// V-shaped valley the cosine of its sides' angle.
pub fn openness(job: &Job, height_m: &Grid<f32>) -> Result<Grid<f32>> {
    let shape = height_m.shape();
    let reach_cells = (OCCLUSION_REACH_M / shape.cell_m as f32).max(LEAST_OCCLUSION_REACH_CELLS);
    let way = |n: usize| {
        let towards = Vec2::from_angle(TAU * n as f32 / DIRECTIONS as f32);
        (towards, Sample::along(towards, reach_cells, OCCLUSION_GROWTH))
    };
    let ways: Vec<_> = (0..DIRECTIONS).map(way).collect();
    Grid::from_costly_rows(
        job,
        shape,
        shape.width * DIRECTIONS,
        #[inline(always)]
        |y, open| {
            let rises = gradients(height_m, y);
            let mut tangents = vec![0.0; shape.width];
            for (towards, samples) in &ways {
                for (tangent, rise) in tangents.iter_mut().zip(&rises) {
                    *tangent = rise.dot(*towards);
                }
                raise(height_m, y, samples, &mut tangents);
                for ((open, &tangent), rise) in open.iter_mut().zip(&tangents).zip(&rises) {
                    // The squared cosine of the angle between the horizon and the ground's own plane.
                    let own = rise.dot(*towards);
                    let aligned = (1.0 + tangent * own).max(0.0);
                    *open += aligned * aligned / ((1.0 + tangent * tangent) * (1.0 + own * own) * DIRECTIONS as f32);
                }
            }
        },
    )
}

/// Where a line of sight crosses a row or a column of the grid, in cells from its start.
struct Sample {
    between: [(isize, isize); 2],
    part: f32,
    distance: f32,
}

impl Sample {
    fn along(towards: Vec2, reach_cells: f32, growth: f32) -> Vec<Sample> {
        let step = towards / towards.abs().max_element();
        let counts = std::iter::successors(Some(1.0_f32), |count| Some((count * growth).round().max(count + 1.0)));
        let sample = |count: f32| {
            // Rounded, so that a line along an axis stays on it.
            let at = (step * count * 1024.0).round() / 1024.0;
            Sample {
                between: [at.floor(), at.ceil()].map(|corner| (corner.x as isize, corner.y as isize)),
                part: (at - at.floor()).max_element(),
                distance: at.length(),
            }
        };
        counts.take_while(|count| count * step.length() <= reach_cells.max(1.5)).map(sample).collect()
    }
}

/// Raises a row's tangents to those of the samples. A whole row takes each sample at once, which vectorises.
#[inline(always)]
fn raise(height_m: &Grid<f32>, y: usize, samples: &[Sample], tangents: &mut [f32]) {
    let shape = height_m.shape();
    let width = shape.width as isize;
    let laps: &[isize] = if shape.wrap_x { &[-1, 0, 1] } else { &[0] };
    for sample in samples {
        let [(west, north), (east, south)] = sample.between;
        if y as isize + north < 0 || y as isize + south >= shape.height as isize {
            break;
        }
        let per_m = 1.0 / (sample.distance * shape.cell_m as f32);
        for lap in laps {
            let first = (lap * width - west).max(0);
            let end = ((lap + 1) * width - east).min(width);
            if first >= end {
                continue;
            }
            let row = |dx: isize, dy: isize| {
                &height_m.row(y.wrapping_add_signed(dy))[(first + dx - lap * width) as usize..]
                    [..(end - first) as usize]
            };
            let own = &height_m.row(y)[first as usize..end as usize];
            let there = row(west, north).iter().zip(row(east, south));
            for ((tangent, own_m), (a_m, b_m)) in tangents[first as usize..end as usize].iter_mut().zip(own).zip(there)
            {
                let seen = (a_m + (b_m - a_m) * sample.part - own_m) * per_m;
                *tangent = if seen > *tangent { seen } else { *tangent };
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::DVec2;
    use landforge_grid::Shape;

    use super::*;

    fn land(wrap_x: bool, height_m: impl Fn(DVec2) -> f64 + Sync) -> Grid<f32> {
        let shape = Shape { width: 81, height: 81, cell_m: 5.0, wrap_x };
        Grid::from_fn(&Job::default(), shape, |x, y| height_m(shape.position_m(x, y)) as f32).unwrap()
    }

    #[test]
    fn a_plane_is_open_and_a_valley_is_as_open_as_the_cosine_of_its_sides() {
        let job = Job::default();
        let plane = openness(&job, &land(false, |at| 0.9 * at.x - 0.4 * at.y)).unwrap();
        assert!(plane.values().iter().all(|open| (open - 1.0).abs() < 1e-4));
        let valley = openness(&job, &land(false, |at| 0.75 * (at.x - 200.0).abs())).unwrap();
        assert!((valley[(40, 40)] - 0.8).abs() < 1e-3, "{}", valley[(40, 40)]);
    }

    #[test]
    fn a_wall_is_the_horizon_at_any_bearing_and_over_the_seam() {
        let job = Job::default();
        let wall = |at: DVec2| if at.x <= 50.0 { 60.0 } else { 0.0 };
        let oblique = horizon(&job, &land(false, wall), Vec2::new(-0.8, 0.6), 1e4).unwrap();
        assert!((oblique[(30, 10)] - 60.0 / 125.0).abs() < 1e-4);
        assert_eq!(horizon(&job, &land(false, wall), Vec2::X, 1e4).unwrap()[(71, 10)], 0.0);
        assert!((horizon(&job, &land(true, wall), Vec2::X, 1e4).unwrap()[(71, 10)] - 60.0 / 50.0).abs() < 1e-4);
    }
}
