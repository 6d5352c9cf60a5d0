//! Cutting each line's V into the ground, and flooring it with sediment.
//!
//! The ground is the lowest of the cones round all lines, so ridges are what is left between valleys: they zigzag, and
//! dip into saddles where two heads meet. A cone has no hollow, so neither has the result.

use landforge_grid::math::{higher, lerp, lower, smoothstep};
use landforge_grid::{Beside, Job, Patch, RUN, Stroke};

use super::line::Line;
use super::tile::Tile;

/// Enlarging rounds a V off over about this many of the new cells.
pub(super) const RECUT_REACH: f32 = 3.0;
/// A floor is levelled out to at most this many cells. A wider one was levelled on a coarser level.
const WIDEST_FLOOR: f32 = 3.0;
/// How far beyond its edge a floor carries on under the hill, in cells.
const BURIED_FLOOR: f32 = 4.0;
pub(super) const FLOOR_REACH: f32 = WIDEST_FLOOR + BURIED_FLOOR;
/// A floor narrower than this many cells would not show yet.
const NARROWEST_FLOOR: f32 = 0.15;
/// The rise of a floor towards its sides, from what washes off them.
const FLOOR_CAMBER: f32 = 0.025;

/// A floor starts to fade where it lies the first of these times its depth above the ground, and is gone at the second.
const HANGING: [f32; 2] = [1.0, 2.0];

/// A stream that drains this much keeps a trench open through fans and floors, on levels that are finer than this.
const TRENCHING_M2: f32 = 2e4;
const TRENCHING_CELL_M: f32 = 25.0;

/// A cone fades out over this share of its reach.
const FADE_SHARE: f32 = 0.55;

/// How far the cones of `lines` lie under `ground_m`. Each fades out at `reach` cells from its line.
pub(super) fn cuts_m<'a>(job: &Job, ground_m: &Patch, lines: impl Iterator<Item = &'a Line>, reach: f32) -> Patch {
    let window = ground_m.window();
    let reach_m = reach * window.cell_m as f32;
    let mut cuts_m = Patch::filled(window, 0.0);
    job.vectorised(
        #[inline(always)]
        || {
            for line in lines {
                cut(line, reach_m, ground_m, &mut cuts_m);
            }
        },
    );
    cuts_m
}

#[inline(always)]
fn cut(line: &Line, reach_m: f32, ground_m: &Patch, cuts_m: &mut [f32]) {
    let Some(stroke) = Stroke::new(ground_m.window(), line.ends_m, reach_m) else { return };
    let Line { bed_m: [upper_m, lower_m], rounding_m, .. } = *line;
    // A bottom flatter than the line's own fall would undercut the piece above it.
    let fall = line.fall();
    let steepening = (line.side - fall).max(0.25 * fall);
    let per_fade = 1.0 / (FADE_SHARE * reach_m);
    stroke.each_run(
        #[inline(always)]
        |run| {
            let ground_m = run.read(ground_m);
            run.replace(
                cuts_m,
                #[inline(always)]
                |lane, cut_m| {
                    let Beside { distance_m, part, .. } = run.at(lane);
                    let rounded_m = distance_m * distance_m / (distance_m + rounding_m + 1e-6);
                    let cone_m = lerp(upper_m, lower_m, part) + fall * distance_m + steepening * rounded_m;
                    higher((ground_m[lane] - cone_m) * smoothstep(0.0, 1.0, (reach_m - distance_m) * per_fade), cut_m)
                },
            );
        },
    );
}

/// Cuts the larger streams' V into the fill, which enlarging has closed over them, so that they run on to their river.
pub(super) fn trench(job: &Job, lines: &[Line], fill_m: &mut Patch) {
    if fill_m.window().cell_m as f32 <= TRENCHING_CELL_M {
        let cuts_m = cuts_m(job, fill_m, lines.iter().filter(|line| line.area_m2 > TRENCHING_M2), RECUT_REACH);
        fill_m.update(job, |i, fill| fill - cuts_m[i]);
    }
}

/// What the lines' floors ask of each vertex.
struct Floors {
    weights: Patch,
    weighted_m: Patch,
    /// How firmly the firmest holds it, from 0 to 1.
    holds: Patch,
}

impl Floors {
    #[inline(always)]
    fn add(&mut self, line: &Line, ground_m: &Patch) {
        let cell_m = ground_m.window().cell_m as f32;
        let half_width_m = line.floor_half_width_m().min(WIDEST_FLOOR * cell_m);
        let reach_m = half_width_m + BURIED_FLOOR * cell_m;
        let Some(stroke) = Stroke::new(ground_m.window(), line.ends_m, reach_m) else { return };
        let [upper_m, lower_m] = line.floor_m();
        let length_m = line.length_m();
        let deepest_m = line.sediment_m[0].max(line.sediment_m[1]);
        stroke.each_run(
            #[inline(always)]
            |run| {
                let ground_m = run.read(ground_m);
                let mut weights = run.read(&self.weights);
                let mut weighted_m = run.read(&self.weighted_m);
                let mut holds = run.read(&self.holds);
                for lane in 0..RUN {
                    let Beside { ahead, distance_m, .. } = run.at(lane);
                    let plane_m = lerp(upper_m, lower_m, ahead);
                    // Where a deeper valley has cut the ground from under a line, its floor would be a mound.
                    let is_borne = smoothstep(HANGING[1] * deepest_m, HANGING[0] * deepest_m, plane_m - ground_m[lane]);
                    let hold = is_borne * smoothstep(reach_m, half_width_m + cell_m, distance_m);
                    let nearness = cell_m * cell_m / (cell_m * cell_m + distance_m * distance_m);
                    let weight = hold * nearness * nearness * length_m;
                    weights[lane] += weight;
                    weighted_m[lane] += weight * (plane_m + FLOOR_CAMBER * lower(distance_m, half_width_m));
                    holds[lane] = higher(hold, holds[lane]);
                }
                run.write(&mut self.weights, weights);
                run.write(&mut self.weighted_m, weighted_m);
                run.write(&mut self.holds, holds);
            },
        );
    }
}

/// Raises the fill to the floors of those lines that hold sediment.
pub(super) fn lay_floors(job: &Job, lines: &[Line], tile: &mut Tile) {
    let ground_m = tile.surface_m(job);
    let window = ground_m.window();
    let narrowest_m = NARROWEST_FLOOR * window.cell_m as f32;
    let mut floored: Vec<&Line> = lines.iter().filter(|line| line.floor_half_width_m() > narrowest_m).collect();
    // Sums must not depend on how the lines were gathered.
    floored.sort_unstable_by_key(|line| (line.salt, line.bed_m[0].to_bits()));
    let none = || Patch::filled(window, 0.0);
    let mut floors = Floors { weights: none(), weighted_m: none(), holds: none() };
    job.vectorised(
        #[inline(always)]
        || {
            for line in floored {
                floors.add(line, &ground_m);
            }
        },
    );
    let weights = &floors.weights[..];
    let weighted_m = &floors.weighted_m[..];
    let holds = &floors.holds[..];
    tile.fill_m.update(job, |i, fill| fill + holds[i] * (weighted_m[i] / weights[i].max(1e-30) - fill).max(0.0));
}
