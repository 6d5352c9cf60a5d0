//! Where water runs on a patch, and how much gathers within a counted number of cells.

use landforge_grid::{Job, NEIGHBOURS, Patch};

/// The direction of a vertex that passes no water on. The others are places in [`NEIGHBOURS`].
pub(super) const NOWHERE: u8 = 8;

/// The steepest way down `uneven_m` that also leads down the true ground, so that the unevenness makes no pits.
/// A fall along a diagonal counts `per_diagonal` times. Reach: one cell.
pub(super) fn directions(
    job: &Job,
    ground_m: &Patch,
    uneven_m: &Patch,
    per_diagonal: &Patch,
    is_outlet: &Patch<bool>,
) -> Patch<u8> {
    let window = ground_m.window();
    let mut directions = Patch::filled(window, NOWHERE);
    let mut steepest = vec![0.0f32; window.width - 2];
    let per_side = vec![1.0; window.width - 2];
    let mut best = vec![0u32; window.width - 2];
    job.vectorised(
        #[inline(always)]
        || {
            for first in (1..window.height - 1).map(|y| y * window.width + 1) {
                steepest.fill(f32::MIN);
                best.fill(NOWHERE.into());
                for (k, (x, y)) in (0..).zip(NEIGHBOURS) {
                    let there = first.wrapping_add_signed(x + y * window.width as isize);
                    let per_step = if x * y == 0 { &per_side[..] } else { &per_diagonal[first..] };
                    let rows = [&ground_m[first..], &ground_m[there..], &uneven_m[first..], &uneven_m[there..]];
                    try_direction(k, per_step, rows, &mut steepest, &mut best);
                }
                for ((direction, &best), &is_outlet) in
                    directions[first..].iter_mut().zip(&best).zip(&is_outlet[first..])
                {
                    *direction = if is_outlet { NOWHERE } else { best as u8 };
                }
            }
        },
    );
    directions
}

/// `rows` are the true ground here and one step away, and then the uneven ground.
#[inline(always)]
fn try_direction(direction: u32, per_step: &[f32], rows: [&[f32]; 4], steepest: &mut [f32], best: &mut [u32]) {
    let count = steepest.len();
    let best = &mut best[..count];
    let per_step = &per_step[..count];
    let [own_m, there_m, uneven_own_m, uneven_there_m] =
        [&rows[0][..count], &rows[1][..count], &rows[2][..count], &rows[3][..count]];
    for x in 0..count {
        let fall = (uneven_own_m[x] - uneven_there_m[x]) * per_step[x];
        let is_better = (there_m[x] < own_m[x]) & (fall > steepest[x]);
        best[x] = if is_better { direction } else { best[x] };
        steepest[x] = if is_better { fall } else { steepest[x] };
    }
}

/// How many vertices drain through each one within `steps` cells, up to 255.
pub(super) fn count(job: &Job, directions: &Patch<u8>, steps: usize) -> Patch<u8> {
    let window = directions.window();
    let margin = window.width + 1;
    let inner = window.cells() - 2 * margin;
    let mut cells = Patch::filled(window, 1u8);
    let mut next = cells.clone();
    for _ in 0..steps {
        job.vectorised(
            #[inline(always)]
            || {
                let sums = &mut next[margin..][..inner];
                sums.fill(1);
                for (k, (x, y)) in (0..8u8).zip(NEIGHBOURS) {
                    let start = margin.wrapping_add_signed(x + y * window.width as isize);
                    for ((sum, &direction), &cells) in sums.iter_mut().zip(&directions[start..]).zip(&cells[start..]) {
                        *sum = sum.saturating_add(if direction == 7 - k { cells } else { 0 });
                    }
                }
            },
        );
        std::mem::swap(&mut cells, &mut next);
    }
    cells
}

/// The direction of the neighbour with the largest of `sizes` among those that drain into each vertex and have one above 0.
/// Reach: one cell.
pub(super) fn largest_donors(job: &Job, directions: &Patch<u8>, sizes: &Patch) -> Patch<u8> {
    let window = directions.window();
    let margin = window.width + 1;
    let inner = window.cells() - 2 * margin;
    let starts = NEIGHBOURS.map(|(x, y)| margin.wrapping_add_signed(x + y * window.width as isize));
    let directions = starts.map(|start| &directions[start..][..inner]);
    let sizes = starts.map(|start| &sizes[start..][..inner]);
    let mut donors = Patch::filled(window, NOWHERE);
    job.replace(
        &mut donors[margin..][..inner],
        #[inline(always)]
        |index, _| {
            let mut largest = f32::MIN_POSITIVE;
            let mut donor = NOWHERE;
            for k in 0..8 {
                let size = sizes[k][index];
                let is_larger = (directions[k][index] == 7 - k as u8) & (size >= largest);
                largest = if is_larger { size } else { largest };
                donor = if is_larger { k as u8 } else { donor };
            }
            donor
        },
    );
    donors
}
