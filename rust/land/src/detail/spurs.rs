//! Spurs: what is left standing between a level's valleys.
//!
//! The ground is lifted, and then cut down to the lowest of the cones round the new channels. So the sides of neighbouring
//! valleys meet, and no trace of the smooth hillside is left between them.

use landforge_grid::math::{lerp, smoothstep};
use landforge_grid::{Job, Patch};

use super::line::Line;
use super::marks::Mark;
use super::tile::{Tile, working_slope};
use super::valleys;

/// A valley's sides reach this many cells.
pub(super) const REACH: f32 = 5.0;
/// The ground is lifted by the slope's fall over this many cells.
const LIFT_CELLS: f32 = 0.19;

/// How far the ground between new valleys is lifted, as a slope. Older channels stay where they are. Reach: one cell.
pub(super) fn lifts(job: &Job, flanks: &Patch, strength: &Patch, marks: &Patch<Mark>) -> Patch {
    let mut lifts = Patch::from_fn(job, flanks.window(), |i| f32::from(marks[i].is_on_line())).blurred(job, 1);
    lifts.update(
        job,
        #[inline(always)]
        |i, near| LIFT_CELLS * working_slope(flanks[i]) * strength[i] * smoothstep(0.4, 0.0, near),
    );
    lifts
}

/// With no lift and no `lines` it changes nothing.
pub(super) fn carve(job: &Job, lines: &[Line], lifts: &Patch, tile: &mut Tile) {
    let window = tile.window();
    let cell_m = window.cell_m as f32;
    let Tile { hill_m, fill_m, .. } = tile;
    let lifted_m = Patch::from_fn(
        job,
        window,
        #[inline(always)]
        |i| {
            let lift_m = cell_m * lifts[i];
            // Plains and shores stay where they are.
            let standing_m = (hill_m[i] - fill_m[i]).min(hill_m[i]);
            (hill_m[i] + lift_m * smoothstep(0.0, 2.0 * lift_m + 1e-6, standing_m)).max(fill_m[i])
        },
    );
    let cuts_m = valleys::cuts_m(job, &lifted_m, lines.iter(), REACH);
    // Sediment that a valley has been cut into is a hill from now on, and is cut afresh on each level.
    let dissected = Patch::from_fn(
        job,
        window,
        #[inline(always)]
        |i| smoothstep(0.0, 0.02 * cell_m, fill_m[i] - (lifted_m[i] - cuts_m[i])),
    );
    let dissected = dissected.blurred(job, 1);
    hill_m.update(
        job,
        #[inline(always)]
        |i, hill| {
            let is_hill = if hill > fill_m[i] { 1.0 } else { (3.0 * dissected[i]).min(1.0) };
            lerp(hill, lifted_m[i], is_hill).min(lifted_m[i] - cuts_m[i])
        },
    );
    fill_m.update(job, |i, fill| fill.min(lifted_m[i] - cuts_m[i]) - 0.03 * cell_m * dissected[i]);
}
