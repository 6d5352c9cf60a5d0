//! The beds of gullies and dry washes: a notch with sharp banks along each line.

use glam::Vec2;
use landforge_grid::math::{higher, lerp, lower, pow, smoothstep};
use landforge_grid::surface::length;
use landforge_grid::{Job, Patch, RUN, Stroke, Window};

use super::place::{Ground, Landform, Place};
use crate::detail::Line;

/// No line changes the ground further from it than this, or than [`REACH_CELLS`].
pub(super) const REACH_M: f32 = 22.0;
pub(super) const REACH_CELLS: f32 = 2.0;

/// Half the width and the depth of the bed below a hectare of damp ground. Cloudbursts on dry ground cut more.
const HECTARE_BED_M: [f32; 2] = [1.1, 1.1];
const DRY_FACTORS: [f32; 2] = [2.0, 1.25];
const WIDEST_BED_M: f32 = 8.0;
/// Its banks have slumped back this many of its half widths, by this share of its depth.
const SHOULDER_WIDTHS: f32 = 5.5;
const SHOULDER_SHARE: f32 = 0.7;
/// How far a bed winds from its line: on a steep slope, and on a floor.
const WINDING_M: [f32; 2] = [0.9, 2.4];

/// A bed's width and depth grow as these powers of its catchment, the depth only up to so many hectares.
const WIDTH_POWER: f32 = 0.36;
const DEPTH_POWER: f32 = 0.2;
const DEEPEST_HECTARES: f32 = 30.0;
/// The lengths of a bed's bends, of its scoured and quiet stretches, and of the bays in its banks.
const BEND_M: f64 = 21.0;
const STRETCH_M: f64 = 60.0;
const BAY_M: f64 = 11.0;
/// A valley whose bottom is rounded over the first of these has no bed, and one rounded over the second a full one.
const SCOURED_ROUNDINGS_M: [f32; 2] = [8.0, 2.5];
/// A bed that falls more gently than the first of these silts up to this share of its depth, and from the second not at all.
const FLUSHING_FALLS: [f32; 2] = [0.01, 0.06];
const SILTED_DEPTH_SHARE: f32 = 0.4;
/// On a dry floor, a bed is shallower by this share.
const DRY_FLOOR_SHALLOWING: f32 = 0.55;
/// A channel keeps this much ground clear to each side, and this share of the square root of its catchment more.
const LEAST_CLEAR_M: f32 = 5.0;
const CLEAR_SHARE: f32 = 0.07;

fn reach_m(window: Window) -> f32 {
    REACH_M.max(REACH_CELLS * window.cell_m as f32)
}

/// From 0 in a channel to 1 well clear of any. Larger channels keep more ground clear.
pub(super) fn clearance(job: &Job, window: Window, lines: &[Line]) -> Patch {
    clearance_from(job, window, lines, LEAST_CLEAR_M)
}

/// The same where even the smallest channel keeps `least_m` clear, up to [`REACH_M`].
pub(super) fn clearance_from(job: &Job, window: Window, lines: &[Line], least_m: f32) -> Patch {
    let mut clearance = Patch::filled(window, 1.0f32);
    job.vectorised(
        #[inline(always)]
        || {
            for line in lines {
                let clear_m = (least_m + CLEAR_SHARE * line.area_m2.sqrt())
                    .max(REACH_CELLS * window.cell_m as f32)
                    .min(reach_m(window));
                let Some(stroke) = Stroke::new(window, line.ends_m, clear_m) else { continue };
                stroke.each_run(
                    #[inline(always)]
                    |run| {
                        let own = |lane: usize| smoothstep(0.0, clear_m, run.at(lane).distance_m);
                        run.replace(&mut clearance, |lane, clearance| lower(own(lane), clearance));
                    },
                );
            }
        },
    );
    clearance
}

#[derive(Debug)]
pub(super) struct Channels {
    pub strength: f32,
}

/// The beds of the dry lines.
struct Beds {
    depths_m: Patch,
    catchments_m2: Patch,
    /// How far a bed winds from its line at each vertex: eastward and southward.
    winding_m: [Patch; 2],
    /// By what share it is wider than usual.
    swelling: Patch,
}

impl Landform for Channels {
    fn shape(&self, place: &Place, ground: &mut Ground) {
        let Place { job, local, steepness, .. } = place;
        let stretches = place.noise("scoured", STRETCH_M, 2, 0.6);
        let mut beds = Beds::none(place, ground, &stretches);
        job.vectorised(
            #[inline(always)]
            || {
                for line in place.lines.iter().filter(|line| line.is_dry) {
                    beds.add(place, line);
                }
            },
        );
        ground.catchment_m2 = beds.catchments_m2;
        let mut depths_m = beds.depths_m;
        depths_m.update(
            job,
            #[inline(always)]
            |i, depth_m| {
                let ashore = smoothstep(0.0, 3.0, ground.height_m[i]) * (1.0 - ground.sand[i]);
                // Floods spread out over a dry floor.
                let spread = 1.0 - DRY_FLOOR_SHALLOWING * local.arid[i] * smoothstep(0.0, 0.2, ground.deposits[i]);
                depth_m * self.strength * spread * ashore * (0.75 + 0.42 * stretches[i].clamp(-1.6, 1.8))
            },
        );
        ground.height_m.update(job, |i, height| height - depths_m[i]);
        let bed = place.patch(|i| smoothstep(0.35, 0.8, depths_m[i]));
        ground.stones.update(job, |i, stones| stones.max(bed[i] * lerp(0.45, 1.0, local.arid[i].max(local.bare[i]))));
        ground.wear.update(
            job,
            #[inline(always)]
            |i, wear| wear.max(bed[i]).max(0.6 * (1.0 - place.clearance[i]) * smoothstep(0.1, 0.5, steepness[i])),
        );
        ground.soil.update(job, |i, soil| soil * (1.0 - bed[i]));
    }
}

impl Beds {
    /// `stretches` is noise that is high where floods have scoured the beds.
    fn none(place: &Place, ground: &Ground, stretches: &Patch) -> Beds {
        let Place { job, window, steepness, .. } = place;
        let winding_m = ["east", "south"].map(|axis| {
            let bends = place.noise(&format!("bends {axis}"), BEND_M, 3, 0.36);
            place.patch(
                #[inline(always)]
                |i| {
                    let free = smoothstep(0.0, 0.15, ground.deposits[i]).max(smoothstep(0.2, 0.05, steepness[i]));
                    lerp(WINDING_M[0], WINDING_M[1], free) * bends[i].clamp(-2.0, 2.0)
                },
            )
        });
        let mut swelling = place.noise("banks", BAY_M, 3, 0.6);
        swelling.update(job, |i, swell| (0.25 * swell + 0.45 * stretches[i] + 0.25).clamp(-0.45, 1.5));
        Beds { depths_m: Patch::filled(*window, 0.0), catchments_m2: Patch::filled(*window, 0.0), winding_m, swelling }
    }

    #[inline(always)]
    fn add(&mut self, place: &Place, line: &Line) {
        let cell_m = place.cell_m();
        let arid = place.country.arid.sample(line.ends_m[0]);
        let hectares = line.area_m2 / 1e4;
        let half_width_m =
            (HECTARE_BED_M[0] * lerp(1.0, DRY_FACTORS[0], arid) * pow(hectares, WIDTH_POWER)).min(WIDEST_BED_M);
        let drawn_m = half_width_m.max(0.8 * cell_m);
        // A hollow that soil still fills has no bed.
        let scoured = smoothstep(SCOURED_ROUNDINGS_M[0], SCOURED_ROUNDINGS_M[1], line.rounding_m);
        let depth_m =
            HECTARE_BED_M[1] * lerp(1.0, DRY_FACTORS[1], arid) * pow(hectares.min(DEEPEST_HECTARES), DEPTH_POWER);
        let flushed = lerp(SILTED_DEPTH_SHARE, 1.0, smoothstep(FLUSHING_FALLS[0], FLUSHING_FALLS[1], line.fall()));
        let depth_m = depth_m * scoured * flushed * (half_width_m / drawn_m).sqrt();
        let outer_m = (SHOULDER_WIDTHS * drawn_m + 2.0 * WINDING_M[1]).min(reach_m(place.window));
        let Some(stroke) = Stroke::new(place.window, line.ends_m, outer_m) else { return };
        let along_m = line.along_m();
        let per_length2 = 1.0 / along_m.length_squared().max(1e-9);
        let area_m2 = line.area_m2;
        stroke.each_run(
            #[inline(always)]
            |run| {
                let east_m = run.read(&self.winding_m[0]);
                let south_m = run.read(&self.winding_m[1]);
                let swelling = run.read(&self.swelling);
                let mut depths_m = run.read(&self.depths_m);
                let mut catchments_m2 = run.read(&self.catchments_m2);
                for lane in 0..RUN {
                    let beside = run.at(lane);
                    let wound_m = beside.offset_m + along_m * beside.part + Vec2::new(east_m[lane], south_m[lane]);
                    let part = (wound_m.dot(along_m) * per_length2).clamp(0.0, 1.0);
                    let bank_m = drawn_m * (1.0 + swelling[lane]);
                    let aside_m = length(wound_m - along_m * part);
                    let inside = smoothstep(bank_m + 0.6 * cell_m, 0.45 * bank_m - 0.3 * cell_m, aside_m);
                    let shoulder = higher(1.0 - aside_m / (SHOULDER_WIDTHS * bank_m + cell_m), 0.0);
                    let held = smoothstep(outer_m, 0.75 * outer_m, beside.distance_m);
                    let inside = held * inside;
                    depths_m[lane] = higher(depth_m * lerp(inside, held * shoulder, SHOULDER_SHARE), depths_m[lane]);
                    catchments_m2[lane] = higher(area_m2 * inside * inside * inside, catchments_m2[lane]);
                }
                run.write(&mut self.depths_m, depths_m);
                run.write(&mut self.catchments_m2, catchments_m2);
            },
        );
    }
}
