//! The beds of gullies and dry washes: a notch with sharp banks along each line.

use glam::Vec2;
use landforge_grid::math::{lerp, pow, smoothstep};
use landforge_grid::surface::length;
use landforge_grid::{Job, Patch, Stroke, Window};

use super::place::{Ground, Landform, Place};
use crate::detail::Line;

/// No line changes the ground further from it than this, or than [`REACH_CELLS`].
pub(super) const REACH_M: f32 = 22.0;
pub(super) const REACH_CELLS: f32 = 2.0;

/// Half the width and the depth of the bed below a hectare of damp ground. Cloudbursts on dry ground cut more.
const HECTARE_BED_M: [f32; 2] = [0.55, 0.3];
const DRY_FACTORS: [f32; 2] = [2.6, 2.8];
const WIDEST_BED_M: f32 = 8.0;
/// How far a bed winds from its line: on a steep slope, and on a floor.
const WINDING_M: [f32; 2] = [0.5, 2.4];

fn reach_m(window: Window) -> f32 {
    REACH_M.max(REACH_CELLS * window.cell_m as f32)
}

/// From 0 in a channel to 1 well clear of any. Larger channels keep more ground clear.
pub(super) fn clearance(job: &Job, window: Window, lines: &[Line]) -> Patch {
    let mut clearance = Patch::filled(window, 1.0f32);
    job.vectorised(
        #[inline(always)]
        || {
            for line in lines {
                let clear_m =
                    (5.0 + 0.07 * line.area_m2.sqrt()).max(REACH_CELLS * window.cell_m as f32).min(reach_m(window));
                let Some(stroke) = Stroke::new(window, line.ends_m, clear_m).map(Stroke::widened) else { continue };
                for span in stroke.spans() {
                    for (x, clearance) in clearance[span.indices.clone()].iter_mut().enumerate() {
                        let own = smoothstep(0.0, clear_m, span.at(x).distance_m);
                        *clearance = if own < *clearance { own } else { *clearance };
                    }
                }
            }
        },
    );
    clearance
}

#[derive(Debug)]
pub(super) struct Channels {
    pub strength: f32,
}

impl Landform for Channels {
    fn shape(&self, place: &Place, ground: &mut Ground) {
        let Place { job, window, local, steepness, .. } = place;
        let cell_m = place.cell_m();
        let [east_m, south_m] = ["east", "south"].map(|axis| {
            let bends = place.noise(&format!("bends {axis}"), 13.0, 3, 0.4);
            place.patch(|i| {
                let free = smoothstep(0.0, 0.15, ground.deposits[i]).max(smoothstep(0.2, 0.05, steepness[i]));
                lerp(WINDING_M[0], WINDING_M[1], free) * bends[i].clamp(-2.0, 2.0)
            })
        });
        let swelling = place.noise("banks", 11.0, 3, 0.6);
        let mut depths_m = place.patch(|_| 0.0);
        job.vectorised(
            #[inline(always)]
            || {
                for line in place.lines.iter().filter(|line| line.is_dry) {
                    let arid = place.country.arid.sample(line.ends_m[0]);
                    let hectares = line.area_m2 / 1e4;
                    let half_width_m =
                        (HECTARE_BED_M[0] * lerp(1.0, DRY_FACTORS[0], arid) * pow(hectares, 0.36)).min(WIDEST_BED_M);
                    let drawn_m = half_width_m.max(0.8 * cell_m);
                    // A hollow that soil still fills has no bed.
                    let scoured = smoothstep(6.0, 1.5, line.rounding_m);
                    let depth_m = HECTARE_BED_M[1] * lerp(1.0, DRY_FACTORS[1], arid) * pow(hectares.min(30.0), 0.2);
                    let depth_m = depth_m * scoured * (half_width_m / drawn_m).sqrt();
                    let outer_m = (1.6 * drawn_m + 0.6 * cell_m + 3.0 * WINDING_M[1]).min(reach_m(*window));
                    let Some(stroke) = Stroke::new(*window, line.ends_m, outer_m) else { continue };
                    let along_m = line.along_m();
                    let per_length2 = 1.0 / along_m.length_squared().max(1e-9);
                    for span in stroke.spans() {
                        let range = span.indices.clone();
                        let noises =
                            east_m[range.clone()].iter().zip(&south_m[range.clone()]).zip(&swelling[range.clone()]);
                        let outputs = depths_m[range.clone()].iter_mut().zip(&mut ground.catchment_m2[range]);
                        for (x, ((deepest_m, catchment_m2), ((east_m, south_m), swell))) in
                            outputs.zip(noises).enumerate()
                        {
                            let beside = span.at(x);
                            let wound_m = beside.offset_m + along_m * beside.part + Vec2::new(*east_m, *south_m);
                            let part = (wound_m.dot(along_m) * per_length2).clamp(0.0, 1.0);
                            let bank_m = drawn_m * (1.0 + 0.22 * swell.clamp(-1.5, 2.0));
                            let inside = smoothstep(
                                bank_m + 0.6 * cell_m,
                                0.55 * bank_m - 0.3 * cell_m,
                                length(wound_m - along_m * part),
                            );
                            let inside = if beside.distance_m < outer_m { inside } else { 0.0 };
                            *deepest_m = deepest_m.max(depth_m * inside);
                            *catchment_m2 = catchment_m2.max(line.area_m2 * inside * inside * inside);
                        }
                    }
                }
            },
        );
        let stretches = place.noise("scoured", 60.0, 2, 0.6);
        depths_m.update(job, |i, depth_m| {
            let ashore = smoothstep(0.0, 3.0, ground.height_m[i]) * (1.0 - ground.sand[i]);
            depth_m * self.strength * ashore * (0.9 + 0.3 * stretches[i].clamp(-2.0, 1.5))
        });
        ground.height_m.update(job, |i, height| height - depths_m[i]);
        let bed = place.patch(|i| smoothstep(0.1, 0.45, depths_m[i]));
        ground.stones.update(job, |i, stones| stones.max(bed[i] * lerp(0.45, 1.0, local.arid[i].max(local.bare[i]))));
        ground.wear.update(job, |i, wear| {
            wear.max(bed[i]).max(0.6 * (1.0 - place.clearance[i]) * smoothstep(0.1, 0.5, steepness[i]))
        });
        ground.soil.update(job, |i, soil| soil * (1.0 - bed[i]));
    }
}
