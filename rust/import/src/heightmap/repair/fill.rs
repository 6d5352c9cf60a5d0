//! Smooth ground across voids.

use landforge_grid::{Grid, Job, Result, Shape};

const SWEEPS: usize = 24;

/// Stretches a membrane over each void: Laplace's equation, relaxed from coarse to fine. Every new value is a mean of
/// others, so none leaves the range of the known ones. At least one value must be known.
pub(in crate::heightmap) fn fill_voids(job: &Job, values: &mut Grid<f32>) -> Result<()> {
    let shape = values.shape();
    let is_void = values.map(job, f32::is_nan)?;
    if shape.cells() == 1 || !is_void.values().contains(&true) {
        return Ok(());
    }
    let half = Shape { width: shape.width.div_ceil(2), height: shape.height.div_ceil(2), ..shape };
    let mut coarse = Grid::from_fn(job, half, |x, y| {
        let block =
            [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(dx, dy)| values.at(2 * x as isize + dx, 2 * y as isize + dy));
        let known = block.into_iter().filter(|value| !value.is_nan());
        (known.clone().map(f64::from).sum::<f64>() / known.count() as f64) as f32
    })?;
    fill_voids(job, &mut coarse)?;
    values.update(job, |index, value| {
        let (x, y) = shape.xy(index);
        if value.is_nan() { coarse.sample((shape.position_m(x, y) - 0.5 * shape.cell_m) / 2.0) } else { value }
    })?;

    let mut next = values.try_clone(job)?;
    for _ in 0..SWEEPS {
        next.update_rows(job, |y, row| {
            for (x, out) in row.iter_mut().enumerate().filter(|&(x, _)| is_void[(x, y)]) {
                let at = |dx: isize, dy: isize| f64::from(values.at(x as isize + dx, y as isize + dy));
                *out = ((at(0, 0) + at(-1, 0) + at(1, 0) + at(0, -1) + at(0, 1)) / 5.0) as f32;
            }
        })?;
        std::mem::swap(values, &mut next);
    }
    Ok(())
}
