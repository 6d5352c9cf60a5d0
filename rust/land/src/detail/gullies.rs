//! The birth of new channels on the hillsides between the old ones.
//!
//! Water is followed for a counted number of cells, so every result has a bounded reach. A channel starts where enough
//! ground drains to it, which is a size in metres (Montgomery and Dietrich 1992): once a level resolves that, finer ones
//! find nothing new.

use std::f32::consts::FRAC_1_SQRT_2;

use glam::Vec2;
use landforge_grid::math::{exp2, lerp, log2, smoothstep};
use landforge_grid::noise::Seed;
use landforge_grid::{Job, Lattice, NEIGHBOURS, Patch};

use super::country::Local;
use super::line::Line;
use super::streams::{NOWHERE, Streams};

/// How many cells water is followed for: first to find where it gathers, then to find the channels.
const TRIAL_STEPS: usize = 7;
const STEPS: usize = 12;
/// How many cells a channel carries on for where the ground would not start one.
const CARRIED_STEPS: usize = 9;
/// How many cells downstream a bed feels.
const BED_STEPS: usize = 7;
/// Of [`find`], beyond that of its inputs.
pub(super) const REACH: usize = (1 + TRIAL_STEPS) + 3 + (1 + STEPS) + CARRIED_STEPS + BED_STEPS;

/// A channel drains at least this many cells, or the lattice would show in it.
pub(super) const FEWEST_CELLS: f32 = 6.0;
/// No more than this many can be counted in [`STEPS`].
pub(super) const MOST_CELLS: f32 = 45.0;
/// The unevenness that turns water aside, as a share of the slope's fall over one cell.
const UNEVENNESS: f32 = 0.55;
/// How strongly the first paths draw their neighbours in, in the same unit.
const CAPTURE: f32 = 1.1;
/// A gully's depth, as a share of the slope's fall over the square root of its catchment.
const DEPTH: f32 = 0.4;
/// Plain faces and gullied ones are about this many cells wide.
const FACE_CELLS: f64 = 22.0;
/// Each halving of the cell weakens new channels by this power of two.
const FINE_FADING: f32 = 0.25;
/// No channel is born where it would be weaker than this.
const FAINTEST: f32 = 0.2;
/// A bed falls at least this share as steeply as its hillside.
const LEAST_FALL: f32 = 0.3;

const STENCIL: [[i32; 2]; 9] = [[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1], [0, 0]];

/// What new channels are cut into.
pub(super) struct Hillsides<'a> {
    pub lattice: Lattice,
    pub seed: Seed,
    pub ground_m: &'a Patch,
    pub steepness: &'a Patch,
    pub local: &'a Local,
}

/// The new channels, which end on `older` ones.
pub(super) fn find<'a>(job: &Job, land: &Hillsides, older: impl Iterator<Item = &'a Line>) -> Streams {
    let Hillsides { lattice, seed, ground_m, steepness, local } = *land;
    let window = ground_m.window();
    let cell_m = window.cell_m as f32;
    let (to_older_m, floors_m) = mark(older, ground_m);
    let is_outlet = Patch::from_fn(job, window, |i| to_older_m[i].is_some() | (ground_m[i] <= 0.0));

    let mut uneven_m = lattice.noise(seed.named("bumps"), 2.4 * window.cell_m, 1, 1.0).over(job, window);
    uneven_m.update(job, |i, bump| ground_m[i] + UNEVENNESS * cell_m * steepness[i] * bump);
    let trial = count(job, &directions(job, ground_m, &uneven_m, &is_outlet), TRIAL_STEPS);
    let gathered = Patch::from_fn(job, window, |i| f32::from(trial[i]).sqrt()).blurred(job, 1);
    let around = gathered.blurred_across(job, 2);
    uneven_m.update(job, |i, uneven| uneven - CAPTURE * cell_m * steepness[i] * (gathered[i] - around[i]));
    let directions = directions(job, ground_m, &uneven_m, &is_outlet);
    let cells = count(job, &directions, STEPS);

    let head_cells = |i: usize| (local.head_m2(i, steepness[i]) / (cell_m * cell_m)).max(FEWEST_CELLS);
    let areas_m2 = Patch::from_fn(job, window, |i| {
        let cells = f32::from(cells[i]);
        let is_channel =
            (cells >= head_cells(i)) & (head_cells(i) < MOST_CELLS) & (strength(local, i, steepness[i]) > FAINTEST);
        if is_channel & !is_outlet[i] { cells * cell_m * cell_m } else { 0.0 }
    });
    let mut streams = Streams { directions, areas_m2, floors_m, to_older_m };
    carry_on(&mut streams, &is_outlet);
    let lowest_m = Patch::from_fn(job, window, |i| {
        let run_m = (streams.areas_m2[i].sqrt() - 0.5 * head_cells(i).min(MOST_CELLS).sqrt() * cell_m).max(0.0);
        let depth_m = DEPTH * strength(local, i, steepness[i]) * steepness[i].min(0.7) * run_m;
        streams.floors_m[i] - depth_m.min(0.8 * ground_m[i].max(0.0))
    });
    streams.floors_m.copy_from_slice(&lowest_m);
    grade(&mut streams, &lowest_m, land);
    streams
}

/// How hard a level's new channels work at a vertex. Weak ones fade, so that none is cut off where the valleys' spacing
/// grows.
#[inline(always)]
pub(super) fn strength(local: &Local, index: usize, slope: f32) -> f32 {
    let cell_m = local.vigour.window().cell_m as f32;
    local.vigour[index] * smoothstep(MOST_CELLS, 0.3 * MOST_CELLS, local.head_m2(index, slope) / (cell_m * cell_m))
}

/// Leaves some faces of a level plain, and lets finer levels cut less than coarser ones.
pub(super) fn spare_faces(job: &Job, lattice: Lattice, seed: Seed, local: &mut Local) {
    let window = local.vigour.window();
    let cell_m = window.cell_m as f32;
    let faces = lattice.noise(seed.named("faces"), FACE_CELLS * window.cell_m, 2, 0.5).over(job, window);
    let Local { vigour, spacing_m, .. } = local;
    vigour.update(job, |i, vigour| {
        // Levels that are coarser than the valleys' spacing are spared less.
        let octaves = log2(4.0 * cell_m / spacing_m[i]).clamp(-3.0, 2.0);
        vigour * exp2(FINE_FADING * octaves.min(0.0)) * smoothstep(-0.8, 0.8, faces[i] + 0.5 * octaves)
    });
}

/// For each vertex that a line crosses, the step to the line. Also the ground, with the lines' floors at those vertices.
fn mark<'a>(lines: impl Iterator<Item = &'a Line>, ground_m: &Patch) -> (Patch<Option<Vec2>>, Patch) {
    /// Close enough that water cannot slip between two marks along a diagonal.
    const MARKS_PER_CELL: f32 = 2.5;
    let window = ground_m.window();
    let mut to_line_m: Patch<Option<Vec2>> = Patch::filled(window, None);
    let mut marked_m = ground_m.clone();
    for line in lines {
        let marks = (MARKS_PER_CELL * line.length_m() / window.cell_m as f32) as usize + 1;
        for part in (0..=marks).map(|mark| mark as f32 / marks as f32) {
            let at_m = line.ends_m[0].lerp(line.ends_m[1], part.into());
            let vertex = window.nearest(at_m);
            if window.contains(vertex) {
                let index = window.index(vertex);
                let step_m = (at_m - window.position_m(vertex)).as_vec2();
                if to_line_m[index].is_none_or(|other_m| step_m.length_squared() < other_m.length_squared()) {
                    let [upper_m, lower_m] = line.floor_m();
                    to_line_m[index] = Some(step_m);
                    marked_m[index] = lerp(upper_m, lower_m, part).min(ground_m[index]);
                }
            }
        }
    }
    (to_line_m, marked_m)
}

/// The steepest way down `uneven_m` that also leads down the true ground, so that the unevenness makes no pits.
fn directions(job: &Job, ground_m: &Patch, uneven_m: &Patch, is_outlet: &Patch<bool>) -> Patch<u8> {
    let lower = ground_m
        .stencil(job, STENCIL, |around| (0..8).fold(0u32, |bits, k| bits | u32::from(around[k] < around[8]) << k));
    let mut steepest = Patch::filled(ground_m.window(), f32::MIN);
    let mut best = Patch::filled(ground_m.window(), u32::from(NOWHERE));
    for (k, [x, y]) in (0..8).zip(STENCIL) {
        let per_step = if x * y == 0 { 1.0 } else { FRAC_1_SQRT_2 };
        let mut falls = uneven_m.stencil(job, [[0, 0], [x, y]], |[own, there]| (own - there) * per_step);
        let lower = &lower[..];
        falls.update(job, |i, fall| if lower[i] >> k & 1 == 1 { fall } else { f32::MIN });
        let (falls, so_far) = (&falls[..], &steepest[..]);
        best.update(job, |i, best| if falls[i] > so_far[i] { k } else { best });
        steepest.update(job, |i, steepest| if falls[i] > steepest { falls[i] } else { steepest });
    }
    Patch::from_fn(job, ground_m.window(), |i| if is_outlet[i] { NOWHERE } else { best[i] as u8 })
}

/// How many vertices drain through each one within `steps` cells, up to 255.
fn count(job: &Job, directions: &Patch<u8>, steps: usize) -> Patch<u8> {
    let window = directions.window();
    let margin = window.width + 1;
    let inner = window.cells() - 2 * margin;
    let mut cells = Patch::filled(window, 1u8);
    let mut next = cells.clone();
    for _ in 0..steps {
        job.vectorised(
            #[inline(always)]
            || {
                let sums = &mut next[margin..][..inner];
                sums.fill(1);
                for (k, (x, y)) in (0..8u8).zip(NEIGHBOURS) {
                    let start = margin.wrapping_add_signed(x + y * window.width as isize);
                    for ((sum, &direction), &cells) in sums.iter_mut().zip(&directions[start..]).zip(&cells[start..]) {
                        *sum = sum.saturating_add(if direction == 7 - k { cells } else { 0 });
                    }
                }
            },
        );
        std::mem::swap(&mut cells, &mut next);
    }
    cells
}

/// Leads each channel on downhill with its catchment, so that it does not stop short of the stream below.
fn carry_on(streams: &mut Streams, is_outlet: &Patch<bool>) {
    let channels = (0..is_outlet.len()).filter(|&index| streams.areas_m2[index] > 0.0);
    let mut front: Vec<(usize, f32)> = channels.map(|index| (index, streams.areas_m2[index])).collect();
    for _ in 0..CARRIED_STEPS {
        front.retain_mut(|(index, area_m2)| {
            let below = streams.below(*index).filter(|&below| !is_outlet[below] && streams.areas_m2[below] < *area_m2);
            *index = below.unwrap_or(*index);
            below.is_some()
        });
        front.iter().for_each(|&(index, area_m2)| streams.areas_m2[index] = streams.areas_m2[index].max(area_m2));
    }
}

/// Lifts each bed from `lowest_m` until it falls all the way to the channel that it joins.
fn grade(streams: &mut Streams, lowest_m: &Patch, land: &Hillsides) {
    let window = lowest_m.window();
    let link = |index: usize| {
        let (x, y) = *NEIGHBOURS.get(usize::from(streams.directions[index]))?;
        let run_m = window.cell_m as f32 * if x * y == 0 { 1.0 } else { std::f32::consts::SQRT_2 };
        let below = streams.below(index)?;
        let drop_m = land.ground_m[index] - land.ground_m[below];
        Some((index, below, (LEAST_FALL * land.steepness[index] * run_m).min(drop_m)))
    };
    let links: Vec<_> = (0..window.cells()).filter(|&index| streams.areas_m2[index] > 0.0).filter_map(link).collect();
    let mut lifted_m = Vec::with_capacity(links.len());
    for _ in 0..BED_STEPS {
        lifted_m.extend(links.iter().map(|&(own, below, rise_m)| lowest_m[own].max(streams.floors_m[below] + rise_m)));
        links.iter().zip(lifted_m.drain(..)).for_each(|(&(own, ..), bed_m)| streams.floors_m[own] = bed_m);
    }
}
