//! Ribs and gullies that run down the slopes of a mound.
//!
//! Each set is a blend of short waves whose crests follow the fall line, as in Gabor noise. A finer set follows the
//! slopes that the coarser ones have made, so gullies branch.

use glam::{DVec2, IVec2, Vec2};
use landforge_grid::math::{floor, smoothstep};
use landforge_grid::noise::Seed;
use landforge_grid::{Job, Patch};

/// The widest gullies lie this share of the mound's size apart, and the narrowest no closer than the second.
const WIDEST_SHARE: f32 = 0.6;
const NARROWEST_M: f32 = 9.0;
const MOST_SETS: u64 = 5;
const NARROWING: f32 = 0.47;
/// Half a gully's depth on a slope of 1, as a share of the spacing.
const DEPTH: f32 = 0.085;
/// A wave reaches this many spacings from its middle.
const WAVE_REACH: f32 = 1.2;

/// What to add to `form_m`. The pattern is fixed to `anchor_m`. Reach: one cell.
pub(super) fn gullies_m(job: &Job, seed: Seed, form_m: &Patch, anchor_m: DVec2, size_m: f32) -> Patch {
    let window = form_m.window();
    let [eastward, southward] = form_m.gradients(job);
    Patch::from_vertices(job, window, |i, vertex| {
        let mut rise = Vec2::new(eastward[i], southward[i]);
        let slope = rise.length().min(1.0);
        let mut spacing_m = WIDEST_SHARE * size_m;
        let mut sum_m = 0.0;
        for set in 0..MOST_SETS {
            let resolved = smoothstep(2.5, 5.0, spacing_m / window.cell_m as f32);
            if slope == 0.0 || resolved == 0.0 || spacing_m < NARROWEST_M {
                break;
            }
            let across = rise.perp() / rise.length().max(1e-6);
            let at = (window.position_m(vertex) - anchor_m) / f64::from(spacing_m);
            let (value, change) = waves(seed.nth(set), at, across);
            let depth = DEPTH * slope * resolved;
            sum_m += depth * spacing_m * value;
            rise += across * (depth * change);
            spacing_m *= NARROWING;
        }
        sum_m
    })
}

/// A value from -1 in a gully to 1 on a rib, and its change with each spacing along `across`.
fn waves(seed: Seed, at: DVec2, across: Vec2) -> (f32, f32) {
    let own = (at + 0.5).map(floor);
    let within = (at - own).as_vec2();
    let mut sums = [0.0, 0.0, 1e-6];
    for step in (0..9).map(|k| IVec2::new(k % 3 - 1, k / 3 - 1)) {
        let IVec2 { x, y } = own.as_ivec2() + step;
        let jitter = 0.6 * (Vec2::new(seed.at(2 * x, y), seed.at(2 * x + 1, y)) - 0.5);
        let offset = within - step.as_vec2() - jitter;
        let nearness = (1.0 - offset.length_squared() / (WAVE_REACH * WAVE_REACH)).max(0.0);
        let weight = nearness * nearness * nearness;
        let phase = offset.dot(across);
        // From -1 in one gully to 1 in the next: ribs are round, and gullies sharp.
        let side = 2.0 * (phase - floor(phase.into()) as f32) - 1.0;
        sums[0] += weight * (1.0 - 2.4 * side * side);
        sums[1] += weight * -16.0 * side * (1.0 - side * side);
        sums[2] += weight;
    }
    (sums[0] / sums[2], sums[1] / sums[2])
}
