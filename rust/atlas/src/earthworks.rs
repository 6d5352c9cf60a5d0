//! Levelling roads and towns into one window of the ground.

use glam::DVec2;
use landforge_grid::math::{lerp, smoothstep};
use landforge_grid::{Job, Patch, Section, Stroke};
use landforge_model::atlas::{Road, Settlement};

use crate::works::{TOWN_REACH, Works};

/// Roads are not levelled on a map with wider cells than this, and fully on one with the second.
pub(crate) const COARSEST_CELL_M: f64 = 32.0;
const RESOLVED_CELL_M: f32 = 12.0;
/// Rise over run on the sides of cuttings and banks, and how far they reach.
const SIDE_SLOPE: f32 = 0.7;
const SIDE_M: f32 = 11.0;
/// A road's height is the ground's, evened out over this many of its points each way.
const EVENING: [f32; 5] = [1.0 / 9.0, 2.0 / 9.0, 3.0 / 9.0, 2.0 / 9.0, 1.0 / 9.0];
/// The least height of a road or a town above the sea.
const DRY_M: f32 = 0.6;

pub(crate) fn reach_m(road: &Road) -> f32 {
    0.5 * road.width_m as f32 + SIDE_M
}

pub(crate) fn margin_m(works: &Works, cell_m: f64) -> f64 {
    let road_m = |road: &Road| {
        let step_m = road.points_m.windows(2).map(|pair| pair[0].distance(pair[1])).fold(0.0, f64::max);
        f64::from(reach_m(road)) + (EVENING.len() / 2 + 1) as f64 * step_m
    };
    works.atlas.roads.iter().map(road_m).fold(0.0, f64::max) + 4.0 * cell_m.max(BLUR_CELL_M)
}

/// The broad ground has cells up to about this wide, and a town reads a few of them round each vertex.
const BLUR_CELL_M: f64 = 12.0;

pub(crate) fn level(job: &Job, works: &Works, broad_m: &Patch, height_m: &mut Patch) -> Patch {
    let window = height_m.window();
    let mut rebuilt = Patch::filled(window, 0.0f32);
    let towns = works.towns.near(window);
    if !towns.is_empty() {
        let smooth_m = broad_m.blurred(job, 2);
        for Section { line, shift_m, .. } in towns {
            level_town(&works.atlas.settlements[line], shift_m, &smooth_m, height_m, &mut rebuilt);
        }
    }

    let cell_m = window.cell_m as f32;
    let mut says = Patch::filled(window, 0.0f32);
    let mut wanted_m = says.clone();
    let mut beyond_m = Patch::filled(window, f32::MAX);
    for Section { line, pieces, shift_m } in works.roads.near(window.padded(2)) {
        let road = &works.atlas.roads[line];
        let bed_m = (0.5 * road.width_m as f32 + 0.5).max(0.6 * cell_m);
        let ground_m = |point: usize| {
            let around =
                (0..EVENING.len()).map(|k| (point + k).saturating_sub(EVENING.len() / 2).min(road.points_m.len() - 1));
            around
                .zip(EVENING)
                .map(|(k, weight)| weight * broad_m.sample(road.points_m[k] + shift_m))
                .sum::<f32>()
                .max(DRY_M)
        };
        for piece in pieces {
            let ends_m = [piece, piece + 1].map(|point| road.points_m[point] + shift_m);
            let outer_m = bed_m + SIDE_M - 0.5;
            let Some(stroke) = Stroke::new(window, ends_m, outer_m) else { continue };
            let [from_m, to_m] = [piece, piece + 1].map(ground_m);
            for span in stroke.spans() {
                for (x, index) in span.indices.clone().enumerate() {
                    let beside = span.at(x);
                    // The nearest piece of road has nearly all the say, and two legs of a hairpin share the slope between.
                    let nearness = bed_m * bed_m / (bed_m * bed_m + beside.distance_m * beside.distance_m);
                    let say = nearness * nearness * nearness * smoothstep(outer_m, bed_m, beside.distance_m);
                    if say > 0.0 {
                        says[index] += say;
                        wanted_m[index] += say * lerp(from_m, to_m, beside.ahead.clamp(-0.5, 1.5));
                        beyond_m[index] = beyond_m[index].min(beside.distance_m - bed_m);
                    }
                }
            }
        }
    }
    let resolved = smoothstep(COARSEST_CELL_M as f32, RESOLVED_CELL_M, cell_m);
    for index in (0..window.cells()).filter(|&index| says[index] > 0.0) {
        let road_m = wanted_m[index] / says[index];
        let leeway_m = SIDE_SLOPE * beyond_m[index].max(0.0);
        let change_m = height_m[index].clamp(road_m - leeway_m, road_m + leeway_m) - height_m[index];
        let held = resolved * smoothstep(SIDE_M - 0.5, 0.5 * SIDE_M, beyond_m[index]);
        height_m[index] += held * change_m;
        rebuilt[index] =
            rebuilt[index].max(held * smoothstep(1.0, 0.0, beyond_m[index]).max(smoothstep(0.0, 0.5, change_m.abs())));
    }
    rebuilt
}

/// A town stands on the broad ground, without the bumps and gullies that the land has there.
fn level_town(town: &Settlement, shift_m: DVec2, smooth_m: &Patch, height_m: &mut Patch, rebuilt: &mut Patch) {
    let window = height_m.window();
    let reach_m = (0.8 * TOWN_REACH * town.radius_m) as f32;
    let Some(stroke) = Stroke::new(window, [town.at_m + shift_m; 2], reach_m) else { return };
    for span in stroke.spans() {
        for (x, index) in span.indices.clone().enumerate() {
            let ashore = smoothstep(DRY_M, 3.0 * DRY_M, height_m[index]);
            let held = smoothstep(reach_m, 0.55 * reach_m, span.at(x).distance_m) * ashore;
            let level_m = smooth_m.sample(window.position_m(window.vertex(index))).max(DRY_M);
            height_m[index] += held * (level_m - height_m[index]);
            rebuilt[index] = rebuilt[index].max(held);
        }
    }
}
