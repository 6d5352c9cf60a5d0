//! One doubling: a window of a level from its parent.

use landforge_grid::math::smoothstep;
use landforge_grid::sampling::{Curve, source_window};
use landforge_grid::{Job, Patch, Window};

use super::gullies::{self, Hillsides};
use super::line::Line;
use super::root::Root;
use super::tile::{FLANKS_REACH, Tile, flanks};
use super::{crests, fans, knolls, spurs, streams, valleys};

/// Steepness is measured on levels down to this cell, and only enlarged after that.
const STEEPNESS_CELL_M: f64 = 3.0;
/// How much of a crest's rounding a level undoes.
const SHARPENING: f32 = 0.8;
/// Creep rounds a crest of soil over this share of the valleys' spacing.
const CREST_ROUNDING: f32 = 0.12;

const OLD_FORMS_REACH: usize = knolls::REACH + crests::REACH + FLANKS_REACH;
/// Of what new lines do. A fan is heaped on what the lines round its apex have cut.
pub(super) const NEW_FORMS_REACH: usize = spurs::REACH as usize + fans::REACH as usize + 6;
/// The sum of all passes' reaches.
pub(super) const WIDEST_HALO: usize = OLD_FORMS_REACH + gullies::REACH + streams::REACH + NEW_FORMS_REACH;
/// No channel is born on a finer level. It would be a rill, which soil heals within a year.
const FINEST_BIRTH_M: f64 = 1.5;

/// Whether a channel could be born near a window. If not, looking for one would change nothing.
fn has_births(root: &Root, window: Window) -> bool {
    let most_m2 = gullies::MOST_CELLS * (window.cell_m * window.cell_m) as f32;
    window.cell_m >= FINEST_BIRTH_M && root.country.least_head_m2(window.padded(WIDEST_HALO)) < most_m2
}

/// How far round a window its level must work, in cells.
pub(super) fn halo(root: &Root, window: Window) -> usize {
    if has_births(root, window) { WIDEST_HALO } else { OLD_FORMS_REACH }
}

/// What a window needs of the level above: the ground under its halo, and the lines that reach into that.
pub(super) fn parent_window(root: &Root, window: Window) -> Window {
    let line_reach = valleys::FLOOR_REACH as usize + 3;
    source_window(window.padded(halo(root, window) + line_reach), 2.0 * window.cell_m)
}

/// `level` counts from the root, which is 0.
pub(super) fn refine(job: &Job, root: &Root, level: u32, parent: &Tile, wanted: Window) -> Tile {
    let window = wanted.padded(halo(root, wanted));
    let cell_m = window.cell_m as f32;
    let local = root.country.local(job, window);
    let mut tile = Tile {
        hill_m: parent.hill_m.sampled(job, window, Curve::Smooth),
        fill_m: parent.fill_m.sampled(job, window, Curve::Smooth),
        steepness: parent.steepness.sampled(job, window, Curve::Smooth),
        lines: Vec::with_capacity(2 * parent.lines.len()),
    };
    parent.lines.iter().for_each(|line| line.split_into(cell_m, &mut tile.lines));

    let lattice = root.lattice(level);
    knolls::raise(job, lattice, root.seed.named("knolls").nth(window.cell_m.to_bits()), &local, &mut tile);
    let sharpness = Patch::from_fn(
        job,
        window,
        #[inline(always)]
        |i| {
            let rounding_m = CREST_ROUNDING * local.spacing_m[i] * (1.0 - local.bare[i]) + 1e-3;
            SHARPENING * (1.6 * local.vigour[i]).min(1.0) * smoothstep(0.3 * rounding_m, 1.2 * rounding_m, cell_m)
        },
    );
    crests::sharpen(job, &sharpness, &mut tile.hill_m);
    let rivers = root.rivers.near(window);
    let cuts_m = valleys::cuts_m(job, &tile.hill_m, tile.lines.iter().chain(&rivers), valleys::RECUT_REACH);
    tile.hill_m.update(job, |i, hill| hill - cuts_m[i]);
    let mut lines = std::mem::take(&mut tile.lines);
    valleys::trench(job, &lines, &mut tile.fill_m);
    valleys::lay_floors(job, &lines, &mut tile);

    if has_births(root, wanted) {
        let ground_m = tile.surface_m(job);
        let flanks = flanks(job, &ground_m);
        let seed = root.seed.named("gullies").nth(window.cell_m.to_bits());
        let mut strength = gullies::strength(job, &local, &flanks);
        gullies::spare_faces(job, lattice, seed, &local, &mut strength);
        let hillsides =
            Hillsides { lattice, seed, ground_m: &ground_m, steepness: &flanks, strength: &strength, local: &local };
        let streams = gullies::find(job, &hillsides, lines.iter().chain(&rivers));

        // The outer part of the halo was needed only to find the streams.
        let inner = wanted.padded(NEW_FORMS_REACH);
        let mut born: Vec<Line> = streams.lines(job, inner, lattice, seed, &flanks, &local);
        tile = tile.cropped(inner);
        spurs::carve(job, &born, &spurs::lifts(job, &flanks, &strength, &streams.marks).cropped(inner), &mut tile);
        valleys::lay_floors(job, &born, &mut tile);
        fans::heap(job, &born, lines.iter().chain(&rivers), &local.bare, &mut tile.fill_m);
        lines.append(&mut born);
    }
    tile.lines = lines;
    if window.cell_m >= STEEPNESS_CELL_M {
        tile.steepness = flanks(job, &tile.hill_m);
    }
    tile.cropped(wanted)
}
