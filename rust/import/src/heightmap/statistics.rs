//! Figures over a grid that may have voids.

use landforge_grid::{Grid, Job};

use crate::Result;

/// Of the samples that are not voids.
#[derive(Debug, Clone, Copy)]
pub(super) struct Statistics {
    pub count: usize,
    pub min: f32,
    pub max: f32,
    pub sum: f64,
}

impl Statistics {
    pub fn of(job: &Job, values: &Grid<f32>) -> Result<Option<Self>> {
        let merge = |a: Self, b: Self| Self {
            count: a.count + b.count,
            min: a.min.min(b.min),
            max: a.max.max(b.max),
            sum: a.sum + b.sum,
        };
        let one = |&value: &f32| Self { count: 1, min: value, max: value, sum: value.into() };
        let rows = values.per_row(job, |_, row| row.iter().filter(|value| !value.is_nan()).map(one).reduce(merge))?;
        Ok(rows.into_iter().flatten().reduce(merge))
    }
}

pub(super) fn count(job: &Job, values: &Grid<f32>, is_counted: impl Fn(f32) -> bool + Sync) -> Result<usize> {
    Ok(values.per_row(job, |_, row| row.iter().filter(|&&value| is_counted(value)).count())?.into_iter().sum())
}

/// The values of side-by-side samples, from all over the map and without voids: enough of them for statistics.
pub(super) fn neighbour_pairs(values: &Grid<f32>) -> Vec<[f32; 2]> {
    const PLACES: usize = 65_536;
    let shape = values.shape();
    let stride = (shape.cells() / PLACES).isqrt().max(1);
    let places = (0..shape.height)
        .step_by(stride)
        .flat_map(|y| (y / stride % stride..shape.width).step_by(stride).map(move |x| (x, y)));
    let pairs = places
        .flat_map(|(x, y)| [(1, 0), (0, 1)].map(|step| Some([values[(x, y)], values[shape.offset(x, y, step)?]])));
    pairs.flatten().filter(|[a, b]| !a.is_nan() && !b.is_nan()).collect()
}

/// The value below which `share` of `values` lie. It reorders them.
pub(super) fn quantile(values: &mut [f32], share: f64) -> Option<f32> {
    let rank = (values.len().checked_sub(1)? as f64 * share).round() as usize;
    Some(*values.select_nth_unstable_by(rank, f32::total_cmp).1)
}

/// The step between neighbours that `share` of the sloping ground stays below.
pub(super) fn sloping_step(pairs: impl Iterator<Item = [f32; 2]>, share: f64) -> Option<f32> {
    let mut steps: Vec<f32> = pairs.map(|[a, b]| (a - b).abs()).filter(|&step| step > 0.0).collect();
    quantile(&mut steps, share)
}
