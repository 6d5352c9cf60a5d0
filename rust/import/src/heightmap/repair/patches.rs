//! Groups of samples that touch.

use landforge_grid::{Grid, Job, NEIGHBOURS, Shape};

use crate::Result;

/// The up to eight samples round one.
pub(super) fn neighbours(shape: Shape, index: usize) -> impl Iterator<Item = usize> + Clone {
    let (x, y) = shape.xy(index);
    NEIGHBOURS.into_iter().filter_map(move |step| shape.offset(x, y, step))
}

/// The samples that pass a test, in order.
pub(super) fn samples_where(job: &Job, values: &Grid<f32>, test: impl Fn(usize) -> bool + Sync) -> Result<Vec<usize>> {
    let width = values.shape().width;
    Ok(values
        .per_row(job, |y, _| (y * width..(y + 1) * width).filter(|&index| test(index)).collect::<Vec<_>>())?
        .concat())
}

/// Takes out of `remaining` all that can be reached from `starts` through it, and gives those samples.
pub(super) fn take_reached(
    job: &Job,
    remaining: &mut Grid<bool>,
    starts: impl Iterator<Item = usize>,
) -> Result<Vec<usize>> {
    const SAMPLES_PER_CHECK: usize = 1 << 16;
    let shape = remaining.shape();
    let mut take = |index: &usize| std::mem::take(&mut remaining[*index]);
    let mut reached: Vec<usize> = starts.filter(&mut take).collect();
    let mut next = 0;
    while let Some(&index) = reached.get(next) {
        if next % SAMPLES_PER_CHECK == 0 {
            job.check()?;
        }
        reached.extend(neighbours(shape, index).filter(&mut take));
        next += 1;
    }
    Ok(reached)
}
