use landforge_grid::noise::{Noise, Seed};
use landforge_grid::resample::cubic_weights;
use landforge_grid::{Grid, Job, Result, Shape};

/// A coarse grid on a finer one, displaced by smooth noise with a deviation of `warp` coarse cells.
///
/// Without the displacement, valleys that follow the coarse grid's axes would be magnified into straight ones.
pub(super) fn enlarge(job: &Job, coarse: &Grid<f32>, shape: Shape, seed: Seed, warp: f32) -> Result<Grid<f32>> {
    let from = coarse.shape();
    let noise = |axis: &str| Noise::new(seed.named(axis), from, 2.2 * from.cell_m, 1, 1.0);
    let east = noise("east").grid(job, shape)?;
    let south = noise("south").grid(job, shape)?;
    let ratio = (shape.cell_m / from.cell_m) as f32;
    Grid::from_rows(
        job,
        shape,
        #[inline(always)]
        |y, row: &mut [f32]| {
            let east = east.row(y);
            let south = south.row(y);
            // The displacement dies away at the edges, where it would reach for ground that is not there.
            let inside = |at: usize, count: usize| (at.min(count - 1 - at) as f32 * ratio * 0.4).min(1.0);
            let warp_y = warp * inside(y, shape.height);
            for (x, out) in row.iter_mut().enumerate() {
                let warp_x = if shape.wrap_x { warp } else { warp * inside(x, shape.width) };
                *out = cubic(coarse, x as f32 * ratio + warp_x * east[x], y as f32 * ratio + warp_y * south[x]);
            }
        },
    )
}

#[inline(always)]
fn cubic(grid: &Grid<f32>, x: f32, y: f32) -> f32 {
    let shape = grid.shape();
    let column = x.floor();
    let row = y.floor();
    let across = cubic_weights(x - column);
    let down = cubic_weights(y - row);
    let column = column as isize - 1;
    let row = row as isize - 1;
    let mut blended = [0.0f32; 4];
    for (k, weight) in down.into_iter().enumerate() {
        let line = grid.row(shape.row(row + k as isize));
        let four = match line.get(column as usize..).and_then(<[f32]>::first_chunk::<4>) {
            Some(four) => *four,
            None => [0, 1, 2, 3].map(|step| line[shape.column(column + step)]),
        };
        (0..4).for_each(|j| blended[j] += weight * four[j]);
    }
    (blended[0] * across[0] + blended[1] * across[1]) + (blended[2] * across[2] + blended[3] * across[3])
}
