//! Bedrock: hard beds that stand as cliffs, and jointed crags that break through the soil.

use landforge_grid::Patch;
use landforge_grid::math::{lerp, pow, smoothstep, split};
use landforge_grid::noise::Seed;

use super::joints::Joints;
use super::place::{Ground, Landform, Place};
use crate::relief::Shaping;

/// The widths of blocks, and the height of the largest. Smaller ones are a little steeper.
const BLOCKS_M: [f32; 7] = [95.0, 44.0, 21.0, 10.0, 4.8, 2.3, 1.1];
const LARGEST_BLOCK_HEIGHT_M: f32 = 8.0;
const BLOCK_HEIGHT_POWER: f32 = 0.78;
/// Where a joint has opened, the rock steps by this share of its block's height.
const JOINT_STEP: f32 = 0.4;
/// Rock starts to show on slopes this steep: under deep soil, and where it holds none. It is all bare on slopes that
/// are steeper by the third.
const BARING_SLOPES: [f32; 3] = [0.75, 0.42, 0.45];
/// That slope is this far the whole mountainside's, so that a crest between bare flanks is bare too.
const MOUNTAINSIDE_SHARE: f32 = 0.5;
/// How deep the crags lie under the slope where none shows, and where all do.
const BURIAL_M: [f32; 2] = [9.0, -2.0];

/// The thickest beds are this share of the world's relief, within these limits.
const THICKEST_BED_SHARE: f32 = 0.5;
const THICKEST_BED_M: [f32; 2] = [4.0, 320.0];
/// Each set of beds is this many times thinner than the last.
const THINNING: f32 = 3.3;
const THINNEST_BED_M: f32 = 1.2;
/// A bed thickens and thins over this many of its thicknesses: in rock that is hardly bedded, and in a pile of beds.
const LENS_THICKNESSES: [f32; 2] = [4.5, 22.0];
/// Ribs of rock show through thin soil by this share of their height.
const VEILED_CRAGS: f32 = 0.55;
/// How nearly level a bench is: in the thickest set, and in the others.
const BENCH_FLATNESS: [f32; 2] = [0.9, 0.8];
/// A bench is worn down by at most this share of its height above the valley's floor.
const DEEPEST_WEAR: f32 = 0.7;
/// Rock that is hardly bedded has a wall here and there, this bold.
const LONE_WALLS: f32 = 0.8;
/// Between the cliffs of bedded rock lie slopes of waste, which must be this much steeper to be bare.
const WASTE_SLOPE: f32 = 0.15;
/// How far a cliff's edge follows the crags, as a share of their height.
const JAGGEDNESS: f32 = 2.2;
/// The width of the folds that tilt the beds.
const FOLD_M: f64 = 2600.0;

/// A world with less relief than this has lower crags.
const FULL_CRAGS_RELIEF_M: f32 = 250.0;
/// The widths of outcrops, and of the patches of massive and of shattered rock.
const OUTCROP_M: f64 = 170.0;
const BLOCKINESS_M: f64 = 130.0;
/// Half the span of a bed's wall, as a share of its thickness: where it is sheer, and where it is a ramp.
const WALL_HALF_WIDTHS: [f32; 2] = [0.06, 0.22];
/// Coarse cells widen that up to this.
const WIDEST_WALL: f32 = 0.22;
/// Each of these starts on the first slope and is full on the second: lone walls, the thickest beds, and thinner ones.
const LONE_WALL_SLOPES: [f32; 2] = [0.5, 0.95];
const CLIFF_SLOPES: [f32; 2] = [0.08, 0.45];
const LEDGE_SLOPES: [f32; 2] = [0.2, 0.55];
/// How far a thin, hard bed stands out of the slope, as a share of its thickness.
const PROUD_SHARE: f32 = 0.15;
/// A set of beds that is thinner than this many cells is left out.
const THINNEST_BED_CELLS: f32 = 2.6;

#[derive(Debug)]
pub(super) struct Rock {
    strata: f32,
    bedded: f32,
    /// From 0 to 1: how fully the plan's heights already show the thickest beds as steps.
    stairs: f32,
    thickest_bed_m: f32,
    /// How high the folds are.
    fold_m: f32,
    /// Scales the crags, which must suit the mountain that they stand on.
    scale: f32,
}

/// The ways in which rock shows at each vertex, each from 0 to 1.
struct Showing {
    /// How far the soil has been stripped from it.
    exposure: Patch,
    /// How boldly its thickest beds stand as cliffs.
    boldness: Patch,
    /// How much of the crags' shape shows through the soil.
    veiled: Patch,
}

impl Rock {
    pub fn new(shaping: &Shaping, relief_m: f32, strength: f32, is_imported: bool) -> Rock {
        let settings = shaping.rock;
        Rock {
            bedded: shaping.bedding() * strength.min(1.0),
            stairs: if is_imported { 1.0 } else { shaping.level_bedding() },
            strata: settings.strata as f32 * strength.min(1.0),
            thickest_bed_m: (THICKEST_BED_SHARE * relief_m).clamp(THICKEST_BED_M[0], THICKEST_BED_M[1]),
            fold_m: 0.6 * (libm::tan(settings.tilt_deg.to_radians()) * FOLD_M) as f32,
            scale: strength.min(1.0) * (relief_m / FULL_CRAGS_RELIEF_M).sqrt().clamp(0.05, 1.0),
        }
    }

    /// `patches` and `walled` are the noises that place outcrops and lone walls.
    fn showing(&self, place: &Place, ground: &Ground, patches: &Patch, walled: &Patch) -> Showing {
        let Place { local, steepness, plan_steepness, clearance, fill_m, .. } = place;
        let is_near_surface = |i: usize| smoothstep(-25.0, -10.0, ground.height_m[i] - fill_m[i]);
        let bedded = self.bedded;
        let exposure = place.patch(
            #[inline(always)]
            |i| {
                let baring = lerp(BARING_SLOPES[0], BARING_SLOPES[1], local.bare[i]) + WASTE_SLOPE * bedded;
                let slope = lerp(steepness[i], plan_steepness[i], MOUNTAINSIDE_SHARE);
                smoothstep(baring, baring + BARING_SLOPES[2], slope * (1.0 + 0.2 * patches[i])) * is_near_surface(i)
            },
        );
        let boldness = place.patch(
            #[inline(always)]
            |i| {
                // This uses only smooth fields: a sudden change in boldness would itself make a step in the ground.
                let is_sheer =
                    smoothstep(LONE_WALL_SLOPES[0], LONE_WALL_SLOPES[1], plan_steepness[i] + 0.2 * local.bare[i]);
                let stripped = bedded.max(LONE_WALLS * is_sheer * smoothstep(0.2, 1.4, walled[i] + self.strata));
                (1.0 - self.stairs)
                    * stripped
                    * smoothstep(CLIFF_SLOPES[0], CLIFF_SLOPES[1], plan_steepness[i])
                    * is_near_surface(i)
                    * lerp(0.7, 1.0, clearance[i])
            },
        );
        let veiled = place.patch(
            #[inline(always)]
            |i| {
                VEILED_CRAGS
                    * smoothstep(0.25, 0.8, local.bare[i] + 0.35 * patches[i])
                    * smoothstep(-0.8, 0.4, patches[i])
                    * (1.0 - bedded)
                    * clearance[i]
                    * is_near_surface(i)
            },
        );
        Showing { exposure, boldness, veiled }
    }

    /// The crags' heights above the slope, before soil buries them.
    fn crags_m(&self, place: &Place) -> Patch {
        let joints = Joints::new(place);
        let mut crags_m = place.patch(|_| 0.0);
        let blockiness = place.noise("blockiness", BLOCKINESS_M, 2, 0.6);
        for (set, size_m) in BLOCKS_M.into_iter().enumerate().filter(|&(_, size_m)| place.resolves(size_m) > 0.0) {
            let height_m =
                LARGEST_BLOCK_HEIGHT_M * pow(size_m / BLOCKS_M[0], BLOCK_HEIGHT_POWER) * place.resolves(size_m);
            // Massive rock has large blocks and shattered rock small ones.
            let liking = 0.11 * (set as f32 - 1.5);
            let facets = joints.facets(set, size_m);
            // Only the larger joints gape.
            let step = JOINT_STEP * smoothstep(2.0, 20.0, size_m);
            let per_edge = 1.0 / (0.6 * place.cell_m() / size_m + 0.05);
            crags_m.update(
                place.job,
                #[inline(always)]
                |i, crag| {
                    let broken = facets[i] + step * (facets[i] * per_edge).clamp(-1.0, 1.0);
                    crag + height_m * (1.0 + liking * blockiness[i]).max(0.15) * broken
                },
            );
        }
        crags_m.update(place.job, |i, crag| crag * self.scale * place.steepness[i].min(1.1));
        crags_m
    }

    /// How far the soft beds of one set have worn into a slope whose rock lies at `rock_m`.
    fn ledges_m(&self, place: &Place, set: i32, rock_m: &Patch, boldness: &Patch) -> Patch {
        let thickness_m = self.thickness_m(set);
        let seed = place.seed.named("beds").nth(set as u64);
        let lens_m = f64::from(lerp(LENS_THICKNESSES[0], LENS_THICKNESSES[1], self.strata * self.strata) * thickness_m);
        let lens = |name: &str| place.noise(&format!("lenses {name}{set}"), lens_m, 2, 0.5);
        let lenses = ["a", "b"].map(lens);
        let breaches = place.noise(&format!("breaches {set}"), 0.9 * f64::from(thickness_m).max(12.0), 2, 0.7);
        let per_thickness = 1.0 / thickness_m;
        let blur = 0.8 * place.cell_m() * per_thickness;
        let height_m = BENCH_FLATNESS[usize::from(set > 0)] * place.resolves(0.5 * thickness_m) * thickness_m;
        place.patch(
            #[inline(always)]
            |i| {
                // A wall is sheer in places, and broken down to a ramp in others.
                let sheerest = lerp(WALL_HALF_WIDTHS[0], WALL_HALF_WIDTHS[1], smoothstep(-0.6, 1.2, breaches[i]));
                let half_width = (blur * place.steepness[i]).max(sheerest).min(WIDEST_WALL);
                let step =
                    ledge(seed, rock_m[i] * per_thickness, half_width, [lenses[0][i], lenses[1][i]], self.strata);
                boldness[i] * height_m * step
            },
        )
    }

    fn thickness_m(&self, set: i32) -> f32 {
        (0..set).fold(self.thickest_bed_m, |thickness_m, _| thickness_m / THINNING)
    }
}

/// How far to lower a point that lies `beds` up the pile, in beds. Soft rock has worn back to a bench, which steepens
/// into a slope of waste under the cliff of the hard rock above. It keeps heights in order. `lenses` thicken and thin
/// each bed's hard part along the hillside.
#[inline(always)]
pub(super) fn ledge(seed: Seed, beds: f32, half_width: f32, lenses: [f32; 2], strata: f32) -> f32 {
    let (bed, within) = split(beds.into());
    let mix = 2.0 * seed.at(bed, 2) - 1.0;
    let lens = mix * lenses[0] + (1.0 - mix.abs()) * lenses[1];
    let hardness = smoothstep(0.0, 1.0, seed.at(bed, 0) + 0.5 * lens + strata - 0.6);
    let cliff = 0.58 + 0.17 * seed.at(bed, 1) + 0.03 * lenses[1].clamp(-1.0, 1.0);
    let below = (1.0 - within / cliff).max(0.0);
    hardness * smoothstep(cliff + half_width, cliff - half_width, within) * 0.5 * cliff * (1.0 - below * below)
}

impl Landform for Rock {
    fn shape(&self, place: &Place, ground: &mut Ground) {
        let Place { job, local, steepness, clearance, fill_m, .. } = place;
        let bedded = self.bedded;
        let patches = place.noise("outcrops", OUTCROP_M, 3, 0.6);
        let walled = place.noise("walls", 4.0 * f64::from(self.thickest_bed_m), 2, 0.6);
        let Showing { exposure, boldness, veiled } = self.showing(place, ground, &patches, &walled);
        ground.stones = place.patch(
            #[inline(always)]
            |i| {
                let shed = exposure[i].max(0.4 * bedded * smoothstep(0.08, 0.35, steepness[i]));
                // Loose stones show only where the ground is too dry or too bare for plants to bind them.
                smoothstep(0.2, 0.7, shed * (0.2 + 0.7 * local.bare[i] + 0.5 * local.arid[i] + 0.2 * patches[i]))
            },
        );
        if exposure.iter().chain(boldness.iter()).chain(veiled.iter()).all(|&share| share == 0.0) {
            return;
        }

        let crags_m = self.crags_m(place);
        let folds = place.noise("dip", FOLD_M, 1, 1.0);
        // Cliffs break along the joints, so their edges are jagged.
        let mut rock_m = place.patch(|i| ground.height_m[i] + self.fold_m * folds[i] + JAGGEDNESS * crags_m[i]);
        let mut worn_m = self.ledges_m(place, 0, &rock_m, &boldness);
        worn_m.update(job, |i, worn| worn.min(DEEPEST_WEAR * (ground.height_m[i] - fill_m[i].max(0.0)).max(0.0)));
        rock_m.update(job, |i, rock| rock - worn_m[i]);
        let layered = place.patch(
            #[inline(always)]
            |i| {
                smoothstep(LEDGE_SLOPES[0], LEDGE_SLOPES[1], steepness[i])
                    * smoothstep(-1.0, 1.0, 3.0 * self.strata - 2.1 - walled[i])
                    * (1.0 - 0.35 * self.stairs)
            },
        );
        ground.height_m.update(job, |i, hill| hill + veiled[i] * (1.0 - exposure[i]) * crags_m[i]);
        let mut standing_m = crags_m;
        // Where the plan is already stepped, the second set of beds is too thick to fit between the steps.
        for set in (1 + i32::from(self.stairs > 0.5)..)
            .take_while(|&set| self.thickness_m(set) >= THINNEST_BED_M.max(THINNEST_BED_CELLS * place.cell_m()))
        {
            // Hard beds stand a little proud of the slope.
            let proud_m = PROUD_SHARE * self.thickness_m(set);
            let ledges_m = self.ledges_m(place, set, &rock_m, &layered);
            standing_m.update(job, |i, standing| standing + proud_m * layered[i] - ledges_m[i]);
        }

        standing_m.update(
            job,
            #[inline(always)]
            |i, standing| {
                let shows = exposure[i] * lerp(0.5, 1.0, clearance[i]);
                let burial_m = self.scale * lerp(BURIAL_M[0], BURIAL_M[1], shows.sqrt());
                (standing - burial_m) * smoothstep(0.0, 0.08, shows)
            },
        );
        // On a coarse map a crag covers only part of a cell, so the mask's edge is softer.
        let edge_m = 0.15 + 0.12 * place.cell_m();
        ground.height_m.update(job, |i, hill| hill - worn_m[i] + standing_m[i].max(0.0));
        ground.rock = place.patch(|i| smoothstep(0.0, edge_m, standing_m[i]));
        ground.wear = exposure;
    }
}
