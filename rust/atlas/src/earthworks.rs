//! Levelling roads and towns into one window of the ground.

use glam::DVec2;
use landforge_grid::math::{lerp, smoothstep};
use landforge_grid::{Job, Patch, Section, Stroke};
use landforge_model::atlas::{Road, Settlement};

use crate::backwater::UNDAMMED_M;
use crate::limits::{AROUND_POINTS, CUT_SLOPE, FILL_SLOPE, SHOULDER_M, VERGE};
use crate::works::{TOWN_REACH, Works};

/// Roads are not levelled on a map with wider cells than this, and fully on one with the second.
pub(crate) const COARSEST_CELL_M: f64 = 32.0;
const RESOLVED_CELL_M: f32 = 12.0;
/// Where the plan is too coarse to know the ground, a road gives up its grade at this many times its limits.
const MOST_OVERRUN: f32 = 2.0;
/// The least height of a town above the sea.
const DRY_M: f32 = 0.6;

/// What roads have done to a window, each from 0 to 1.
pub struct Built {
    /// How far a vertex was cut or filled.
    pub rebuilt: Patch,
    /// How far it carries a road, so that no river's bank may take it.
    pub bench: Patch,
}

pub(crate) fn level_towns(works: &Works, towns: &[Section], smooth_m: &Patch, height_m: &mut Patch) -> Patch {
    let mut rebuilt = Patch::filled(height_m.window(), 0.0f32);
    for Section { line, shift_m, .. } in towns {
        level_town(&works.atlas.settlements[*line], *shift_m, smooth_m, height_m, &mut rebuilt);
    }
    rebuilt
}

/// What the roads ask of one vertex.
#[derive(Clone, Copy)]
struct Claim {
    /// From the nearest bench.
    beyond_m: f32,
    /// The tops of the cuttings' sides and of the embankments'.
    most_m: f32,
    least_m: f32,
    /// The weights of the pieces that pass close by, and the sum of their weighted heights.
    say: f32,
    said_m: f32,
}

impl Default for Claim {
    fn default() -> Self {
        Claim { beyond_m: f32::MAX, most_m: f32::MAX, least_m: f32::MIN, say: 0.0, said_m: 0.0 }
    }
}

fn road_height_m(works: &Works, broad_m: &Patch, road: usize, point: usize, shift_m: DVec2) -> f32 {
    let ground_m = broad_m.sample(works.atlas.roads[road].points_m[point] + shift_m).max(0.0);
    let overrun_m = MOST_OVERRUN * (works.limits.cut_m + works.limits.fill_m);
    works.road_heights_m[road][point].clamp(ground_m - overrun_m, ground_m + overrun_m)
}

/// How much of its earthworks a map with this cell gets, from 0 to 1.
pub(crate) fn resolved(cell_m: f64) -> f32 {
    smoothstep(COARSEST_CELL_M as f32, RESOLVED_CELL_M, cell_m as f32)
}

/// The height of the roads at the vertices of the broad ground that lie under them.
pub(crate) fn crests_m(works: &Works, roads: &[Section], broad_m: &Patch, resolved: f32) -> Patch {
    /// So wide that no water slips through along a diagonal.
    const HALF_WIDTH_CELLS: f32 = 0.75;
    let window = broad_m.window();
    let half_width_m = HALF_WIDTH_CELLS * window.cell_m as f32;
    let mut crests_m = Patch::filled(window, UNDAMMED_M);
    for Section { line, pieces, shift_m } in roads {
        let road = &works.atlas.roads[*line];
        for piece in pieces.clone().filter(|&piece| is_on_ground(road, piece as u32)) {
            let ends_m = [piece, piece + 1].map(|point| road.points_m[point] + shift_m);
            let Some(stroke) = Stroke::new(window, ends_m, half_width_m) else { continue };
            let [from_m, to_m] = [piece, piece + 1].map(|point| road_height_m(works, broad_m, *line, point, *shift_m));
            for span in stroke.spans() {
                for (x, index) in span.indices.clone().enumerate() {
                    let beside = span.at(x);
                    let crest_m = lerp(broad_m[index], lerp(from_m, to_m, beside.part), resolved);
                    if beside.distance_m < half_width_m && (crests_m[index] == UNDAMMED_M || crest_m < crests_m[index])
                    {
                        crests_m[index] = crest_m;
                    }
                }
            }
        }
    }
    crests_m
}

pub(crate) fn build_roads(job: &Job, works: &Works, roads: &[Section], broad_m: &Patch, height_m: &mut Patch) -> Built {
    let window = height_m.window();
    let cell_m = window.cell_m as f32;
    let side_m = works.limits.side_m;
    // The bench blends into its sides over this width.
    let edge_m = cell_m.max(2.0);
    let mut claims = Patch::filled(window, Claim::default());
    job.vectorised(
        #[inline(always)]
        || {
            for Section { line, pieces, shift_m } in roads {
                let road = &works.atlas.roads[*line];
                let verge_m = (VERGE[0] * cell_m).min(VERGE[1]);
                let bench_m = (0.5 * road.width_m as f32 + SHOULDER_M + verge_m).max(0.6 * cell_m);
                for piece in pieces.clone().filter(|&piece| is_on_ground(road, piece as u32)) {
                    let ends_m = [piece, piece + 1].map(|point| road.points_m[point] + shift_m);
                    let Some(stroke) = Stroke::new(window, ends_m, bench_m + side_m) else { continue };
                    let height_m = |point: usize| road_height_m(works, broad_m, *line, point, *shift_m);
                    let around_m: [f32; 2 * AROUND_POINTS + 2] = std::array::from_fn(|k| {
                        height_m((piece + k).saturating_sub(AROUND_POINTS).min(road.points_m.len() - 1))
                    });
                    let [from_m, to_m] = [around_m[AROUND_POINTS], around_m[AROUND_POINTS + 1]];
                    for span in stroke.spans() {
                        for (x, claim) in claims[span.indices.clone()].iter_mut().enumerate() {
                            let beside = span.at(x);
                            let beyond_m = (beside.distance_m - bench_m).max(0.0);
                            if beyond_m >= side_m {
                                continue;
                            }
                            // A side steepens towards the end of its reach, so that it always meets the ground.
                            let part = beyond_m / side_m;
                            let run_m = beyond_m / (1.0 - part * part * part).max(1e-6);
                            let road_m = lerp(from_m, to_m, beside.part);
                            claim.beyond_m = claim.beyond_m.min(beyond_m);
                            claim.most_m = claim.most_m.min(road_m + CUT_SLOPE * run_m);
                            claim.least_m = claim.least_m.max(road_m - FILL_SLOPE * run_m);
                            if beyond_m < edge_m {
                                let nearness =
                                    bench_m * bench_m / (bench_m * bench_m + beside.distance_m * beside.distance_m);
                                let say = nearness * nearness * nearness * smoothstep(edge_m, 0.0, beyond_m);
                                claim.say += say;
                                claim.said_m += say * abreast_m(&around_m, beside.ahead);
                            }
                        }
                    }
                }
            }
        },
    );
    let resolved = resolved(window.cell_m);
    let mut built = Built { rebuilt: Patch::filled(window, 0.0), bench: Patch::filled(window, 0.0) };
    for (index, claim) in claims.iter().enumerate().filter(|(_, claim)| claim.beyond_m < side_m) {
        let ground_m = height_m[index];
        let sloped_m = if claim.least_m > claim.most_m {
            0.5 * (claim.least_m + claim.most_m)
        } else {
            ground_m.clamp(claim.least_m, claim.most_m)
        };
        let side_height_m = lerp(ground_m, sloped_m, smoothstep(side_m, 0.5 * side_m, claim.beyond_m));
        let on_bench = if claim.say > 0.0 { smoothstep(edge_m, 0.0, claim.beyond_m) } else { 0.0 };
        let change_m = resolved * (lerp(side_height_m, claim.said_m / claim.say.max(1e-30), on_bench) - ground_m);
        height_m[index] += change_m;
        built.rebuilt[index] = (resolved * on_bench).max(smoothstep(0.0, 0.5, change_m.abs()));
        built.bench[index] = resolved * smoothstep(2.0 * edge_m, 0.0, claim.beyond_m);
    }
    built
}

/// The road's height at a place on a piece's own straight line, from the heights of the points round that piece. Carrying
/// the piece's grade on instead would overshoot at every crest and dip.
#[inline(always)]
fn abreast_m(around_m: &[f32; 2 * AROUND_POINTS + 2], ahead: f32) -> f32 {
    let along = (ahead + AROUND_POINTS as f32).clamp(0.0, (around_m.len() - 1) as f32);
    let before = (along as usize).min(around_m.len() - 2);
    lerp(around_m[before], around_m[before + 1], along - before as f32)
}

/// Whether a piece of a road is neither bridge nor tunnel.
fn is_on_ground(road: &Road, piece: u32) -> bool {
    let bridges = road.bridges.iter().map(|span| span.first..span.last);
    !bridges.chain(road.tunnels.iter().map(|span| span.first..span.last)).any(|span| span.contains(&piece))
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
