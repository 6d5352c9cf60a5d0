//! Samples that cannot be ground. Both tests measure against the map's own steepest ground, so they need no units.

use landforge_grid::{Grid, Job, NEIGHBOURS};

use super::{neighbour_pairs, quantile};
use crate::Result;
use crate::heightmap::metres::Statistics;

/// What tools write where they have no height.
const FILL_VALUES: [f32; 14] = [
    0.0, -1.0, 255.0, -500.0, -999.0, -1000.0, 9999.0, -9999.0, -10_000.0, 32_767.0, -32_767.0, -32_768.0, 65_535.0,
    -99_999.0,
];

/// The step between neighbours that 98% of the sloping ground stays below.
fn steep_step(pairs: impl Iterator<Item = [f32; 2]>) -> Option<f32> {
    let mut steps: Vec<f32> = pairs.map(|[a, b]| (a - b).abs()).filter(|&step| step > 0.0).collect();
    quantile(&mut steps, 0.98)
}

/// Makes voids of a lowest or highest value that is a usual fill, and that a cliff parts from every other value.
/// A sea at 0 has no such cliff: its shores come down to it.
pub(super) fn void_fill_values(job: &Job, values: &mut Grid<f32>) -> Result<(usize, Vec<f32>)> {
    let (mut count, mut found) = (0, Vec::new());
    while found.len() < 4 {
        let Some(Statistics { min, max, .. }) = Statistics::of(job, values)? else { break };
        let Some((fill, cells)) = stands_apart(job, values, min)?.or(stands_apart(job, values, max)?) else { break };
        values.update(job, |_, value| if value == fill { f32::NAN } else { value })?;
        count += cells;
        found.push(fill);
    }
    Ok((count, found))
}

/// `extreme` and the number of samples that hold it, if it is a fill.
fn stands_apart(job: &Job, values: &Grid<f32>, extreme: f32) -> Result<Option<(f32, usize)>> {
    let absurd = extreme.abs() >= 999_999.0;
    if !absurd && !FILL_VALUES.contains(&extreme) {
        return Ok(None);
    }
    let rows = values.per_row(job, |_, row| {
        let gaps = row.iter().map(|value| (value - extreme).abs());
        (gaps.clone().filter(|&gap| gap == 0.0).count(), gaps.filter(|&gap| gap > 0.0).fold(f32::INFINITY, f32::min))
    })?;
    let (cells, gap) = rows.into_iter().fold((0, f32::INFINITY), |a, b| (a.0 + b.0, a.1.min(b.1)));
    let others = neighbour_pairs(values).into_iter().filter(|pair| !pair.contains(&extreme));
    let apart = match steep_step(others) {
        Some(steep) => gap > 3.0 * steep,
        // The rest is level, as in a block-out, whose black and white are meant.
        None => gap.is_finite() && (absurd || extreme <= -9999.0),
    };
    Ok(apart.then_some((extreme, cells)))
}

/// The ground round a sample, from 9 x 9 samples `stride` apart: its low side, its middle and its high side.
/// The corner of a cliff fills 31% of such a window, so it lies within these and is no spike.
fn surroundings(values: &Grid<f32>, x: usize, y: usize, stride: isize) -> [f32; 3] {
    let steps = (-4..=4).flat_map(|dy| (-4..=4).map(move |dx| (dx * stride, dy * stride)));
    let inside = steps.filter_map(|step| values.shape().offset(x, y, step));
    let mut window: Vec<f32> = inside.map(|index| values[index]).filter(|value| !value.is_nan()).collect();
    [0.22, 0.5, 0.78].map(|share| quantile(&mut window, share).unwrap_or(f32::NAN))
}

/// Makes voids of samples far above or below nearly all the ground round them, and of the ripples that they spread.
pub(super) fn void_spikes(job: &Job, values: &mut Grid<f32>) -> Result<usize> {
    let shape = values.shape();
    let pairs = neighbour_pairs(values);
    let mut heights: Vec<f32> = pairs.iter().map(|pair| pair[0]).collect();
    let relief = quantile(&mut heights, 0.99).zip(quantile(&mut heights, 0.01)).map_or(0.0, |(high, low)| high - low);
    let Some(steep) = steep_step(pairs.into_iter()) else { return Ok(0) };
    let jump = (6.0 * steep).max(0.05 * relief);

    let seeds = values.per_row(job, |y, row| {
        let is_spike = |&x: &usize| {
            let jumps = |(dx, dy): (isize, isize)| (values.at(x as isize + dx, y as isize + dy) - row[x]).abs() > jump;
            let outside = |stride| {
                let [low, _, high] = surroundings(values, x, y, stride);
                row[x] < low - jump || row[x] > high + jump
            };
            [(-1, 0), (1, 0), (0, -1), (0, 1)].into_iter().any(jumps) && (outside(1) || outside(2))
        };
        (0..shape.width).filter(is_spike).map(|x| shape.index(x, y)).collect::<Vec<_>>()
    })?;
    let mut front = seeds.concat();
    let mut count = 0;
    for ring in 0.. {
        job.check()?;
        count += front.len();
        front.iter().for_each(|&index| values[index] = f32::NAN);
        if ring == 6 {
            break;
        }
        let neighbours = |&index: &usize| {
            let (x, y) = shape.xy(index);
            NEIGHBOURS.into_iter().filter_map(move |step| shape.offset(x, y, step))
        };
        front = front.iter().flat_map(neighbours).collect();
        front.sort_unstable();
        front.dedup();
        front.retain(|&index| {
            let (x, y) = shape.xy(index);
            (values[index] - surroundings(values, x, y, 1)[1]).abs() > 2.0 * steep
        });
    }
    Ok(count)
}
