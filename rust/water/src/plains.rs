//! Flood plains: a river that has cut down into its valley's floor planes a lower one, and leaves the old as a terrace.

use landforge_grid::math::{higher, lerp, lower, smoothstep};
use landforge_grid::noise::Seed;
use landforge_grid::{Beside, Job, Patch, RUN, Stroke};

use crate::meander::wander;
use crate::waterways::{Bend, Waterways};

/// A river steeper than the first has no flood plain, and one gentler than the second a full one.
pub(crate) const GRADES: [f32; 2] = [0.09, 0.025];
/// The least and the most that it reaches to each side, in the river's widths.
const WIDTHS: [f32; 2] = [2.0, 10.0];
/// The plain lies this far above the water, and half the river's depth more.
const BANK_M: f32 = 0.3;
/// Rise over run across the plain, away from the river.
const CAMBER: f32 = 0.006;
/// Rise over run on a terrace's edge, and how far that edge may reach.
const SCARP_SLOPE: f32 = 0.5;
const SCARP_M: f32 = 26.0;
/// The scars in that edge are about this wide. Between two, the plain has this share of its width.
const SCAR_M: f64 = 70.0;
const SCAR_SHARE: f32 = 0.25;
/// Slips and rills notch it about this far apart, and this far back.
const FRAYING_M: [f32; 2] = [17.0, 2.2];
/// So many of a river's points make one piece here. It divides the pieces in a section of the index.
const STRIDE: usize = 4;
/// The height of the ridges that a bend leaves as it moves, and their spacing.
const SCROLL_M: [f32; 2] = [0.1, 9.0];

/// The plain widens and narrows over these two lengths, in the river's widths.
const SWING_WIDTHS: [f64; 2] = [23.0, 6.0];
/// The length of the bends in its ridges, and how far they sway, in spacings.
const SCROLL_BEND_M: f64 = 45.0;
const SCROLL_SWAY: f32 = 0.45;
/// Stands for the distance to a river that is out of reach.
const FAR_M: f32 = 1e4;

/// How far the plain reaches at a place `along` the river. Both are in the river's widths.
pub(crate) fn widths(seed: Seed, along: f64) -> f32 {
    let swing = 0.5 + 0.3 * wander(seed, along / SWING_WIDTHS[0]) + 0.2 * wander(seed.nth(1), along / SWING_WIDTHS[1]);
    lerp(WIDTHS[0], WIDTHS[1], (swing * swing) as f32)
}

pub(crate) fn reach_m(bend: &Bend) -> f32 {
    bend.plain_m + SCARP_M
}

/// Returns how near each vertex is to a river: 1 on its bank, and 0 beyond its floods.
pub(crate) fn cut(job: &Job, waterways: &Waterways, loose_m: &Patch, height_m: &mut Patch) -> Patch {
    let window = height_m.window();
    let mut cuts_m = Patch::filled(window, 0.0f32);
    let mut riverside = cuts_m.clone();
    let pieces: Vec<_> = waterways.pieces(window, STRIDE).collect();
    if pieces.is_empty() {
        return riverside;
    }
    let wobble = waterways.noise(job, "scrolls", SCROLL_BEND_M, 2, window);
    // Old bends have bitten arcs out of the terrace, which meet in cusps.
    let mut kept = waterways.noise(job, "scars", SCAR_M, 3, window);
    kept.update(job, |_, scar| lerp(SCAR_SHARE, 1.0, smoothstep(-1.6, 1.6, scar.abs()) * 2.0 - 1.0));
    let mut frayed_m = waterways.noise(job, "scarps", FRAYING_M[0].into(), 4, window);
    frayed_m.update(job, |_, fray| FRAYING_M[1] * (1.0 - fray.abs().min(2.0)));
    let mut nearest_m = Patch::filled(window, FAR_M);
    job.vectorised(
        #[inline(always)]
        || {
            for piece in &pieces {
                let outer_m = reach_m(piece.bends[0]).min(reach_m(piece.bends[1]));
                let Some(stroke) = Stroke::new(window, piece.ends_m, outer_m) else { continue };
                let [upper_m, lower_m] = piece.points.map(|point| point.surface_m + BANK_M + 0.5 * point.depth_m);
                let [upper_plain_m, lower_plain_m] = piece.bends.map(|bend| bend.plain_m);
                // A plain that rose less than the river falls would undercut the one upstream.
                let camber = CAMBER + piece.bends[0].grade;
                stroke.each_run(
                    #[inline(always)]
                    |run| {
                        let kept = run.read(&kept);
                        let frayed_m = run.read(&frayed_m);
                        let ground_m = run.read(height_m);
                        let mut own_cuts_m = run.read(&cuts_m);
                        let mut own_riverside = run.read(&riverside);
                        let mut own_nearest_m = run.read(&nearest_m);
                        for lane in 0..RUN {
                            let Beside { distance_m, part, .. } = run.at(lane);
                            let edge_m = kept[lane] * lerp(upper_plain_m, lower_plain_m, part);
                            let beyond_m = higher(distance_m + frayed_m[lane] - edge_m, 0.0);
                            let plain_m = lerp(upper_m, lower_m, part) + camber * distance_m + SCARP_SLOPE * beyond_m;
                            let held = smoothstep(outer_m, outer_m - 0.5 * SCARP_M, distance_m);
                            let flooded = smoothstep(outer_m, 0.2 * outer_m, distance_m);
                            let reached_m = if distance_m < outer_m { distance_m } else { FAR_M };
                            own_cuts_m[lane] = higher((ground_m[lane] - plain_m) * held, own_cuts_m[lane]);
                            own_riverside[lane] = higher(flooded, own_riverside[lane]);
                            own_nearest_m[lane] = lower(reached_m, own_nearest_m[lane]);
                        }
                        run.write(&mut cuts_m, own_cuts_m);
                        run.write(&mut riverside, own_riverside);
                        run.write(&mut nearest_m, own_nearest_m);
                    },
                );
            }
        },
    );
    let scroll_m = SCROLL_M[0] * smoothstep(2.0, 4.0, SCROLL_M[1] / window.cell_m as f32);
    height_m.update(
        job,
        #[inline(always)]
        |i, height| {
            let phase = nearest_m[i] / SCROLL_M[1] + SCROLL_SWAY * wobble[i];
            let ridge = smoothstep(0.0, 0.5, (phase - phase.floor() - 0.5).abs()) * smoothstep(-1.0, 1.0, wobble[i]);
            height - cuts_m[i].min(loose_m[i]) + 2.0 * scroll_m * ridge * smoothstep(0.1, 0.6, cuts_m[i])
        },
    );
    riverside
}
