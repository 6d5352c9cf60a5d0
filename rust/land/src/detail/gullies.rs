//! The birth of new channels on the hillsides between the old ones.
//!
//! Water is followed for a counted number of cells, so every result has a bounded reach. A channel starts where enough
//! ground drains to it, which is a size in metres (Montgomery and Dietrich 1992): once a level resolves that, finer ones
//! find nothing new.

use landforge_grid::math::{exp2, log2, lower, smoothstep};
use landforge_grid::noise::Seed;
use landforge_grid::{Job, Lattice, NEIGHBOURS, Patch};

use super::country::Local;
use super::line::Line;
use super::marks::marks;
use super::runoff::{count, directions};
use super::streams::Streams;
use super::tile::working_slope;

/// How many cells water is followed for: first to find where it gathers, then to find the channels.
const TRIAL_STEPS: usize = 6;
const STEPS: usize = 10;
/// How many cells a channel carries on, up and down, from where the ground starts one.
const CARRIED_STEPS: usize = 12;
/// A bed is graded to what lies up to this many cells downstream.
const BED_STEPS: usize = 6;
/// Of [`find`], beyond that of its inputs.
pub(super) const REACH: usize = (1 + TRIAL_STEPS) + 3 + (1 + STEPS) + CARRIED_STEPS + BED_STEPS;

/// A channel drains at least this many cells, or the lattice would show in it.
pub(super) const FEWEST_CELLS: f32 = 6.0;
/// Where a head needs more than this many, the slopes are too long for a new channel to reach the stream below.
pub(super) const MOST_CELLS: f32 = 22.0;
/// The unevenness that turns water aside, as a share of the slope's fall over one cell.
const UNEVENNESS: f32 = 0.55;
/// How strongly the first paths draw their neighbours in, in the same unit.
const CAPTURE: f32 = 1.1;
/// A gully's depth, as a share of the slope's fall over the square root of its catchment.
const DEPTH: f32 = 0.34;
/// Plain faces and gullied ones are about this many cells wide.
const FACE_CELLS: f64 = 30.0;
/// Each halving of the cell weakens new channels by this power of two.
const FINE_FADING: f32 = 0.25;
/// No channel is born where it would be weaker than this.
const FAINTEST: f32 = 0.38;
/// A bed falls at least this share as steeply as its hillside.
const LEAST_FALL: f32 = 0.3;

/// The width of the bumps that turn water aside.
const BUMP_CELLS: f64 = 2.4;
/// This is taken from the square root of a gully's catchment, so that its head is shallow.
const HEAD_RUN_CELLS: f32 = 1.4;

/// What new channels are cut into.
pub(super) struct Hillsides<'a> {
    pub lattice: Lattice,
    pub seed: Seed,
    pub ground_m: &'a Patch,
    pub steepness: &'a Patch,
    /// From [`strength`].
    pub strength: &'a Patch,
    pub local: &'a Local,
}

/// The new channels, which end on `older` ones.
pub(super) fn find<'a>(job: &Job, land: &Hillsides, older: impl Iterator<Item = &'a Line>) -> Streams {
    let Hillsides { lattice, seed, ground_m, steepness, strength, local } = *land;
    let window = ground_m.window();
    let cell_m = window.cell_m as f32;
    let marks = marks(job, window, older);
    let floors_m = Patch::from_fn(job, window, |i| {
        if marks[i].is_on_line() { lower(marks[i].floor_m(), ground_m[i]) } else { ground_m[i] }
    });
    let is_outlet = Patch::from_fn(job, window, |i| marks[i].is_on_line() | (ground_m[i] <= 0.0));

    let mut uneven_m = lattice.noise(seed.named("bumps"), BUMP_CELLS * window.cell_m, 1, 1.0).over(job, window);
    uneven_m.update(job, |i, bump| ground_m[i] + UNEVENNESS * cell_m * steepness[i] * bump);
    // With a diagonal of random length, the mean way down a plane is its true fall line (Fairfield and Leymarie 1991).
    let diagonals = seed.named("diagonals");
    let per_diagonal = Patch::from_vertices(job, window, |_, vertex| 1.0 / (1.0 + lattice.random(diagonals, vertex)));
    let trial = count(job, &directions(job, ground_m, &uneven_m, &per_diagonal, &is_outlet), TRIAL_STEPS);
    let gathered = Patch::from_fn(job, window, |i| f32::from(trial[i]).sqrt()).blurred(job, 1);
    let around = gathered.blurred_across(job, 2);
    uneven_m.update(job, |i, uneven| uneven - CAPTURE * cell_m * steepness[i] * (gathered[i] - around[i]));
    let directions = directions(job, ground_m, &uneven_m, &per_diagonal, &is_outlet);
    let cells = count(job, &directions, STEPS);

    let areas_m2 = Patch::from_fn(
        job,
        window,
        #[inline(always)]
        |i| {
            let area_m2 = f32::from(cells[i]) * cell_m * cell_m;
            let head_m2 = local.head_m2(i, steepness[i]).max(FEWEST_CELLS * cell_m * cell_m);
            if (area_m2 >= head_m2) & (strength[i] > FAINTEST) & !is_outlet[i] { area_m2 } else { 0.0 }
        },
    );
    let mut streams = Streams { directions, areas_m2, floors_m, marks };
    let started = streams.channels(job);
    let upstream = head_back(&streams, &started, &cells);
    carry_on(&mut streams, &started, &is_outlet);
    for index in upstream {
        streams.areas_m2[index] = streams.areas_m2[index].max(f32::from(cells[index]) * cell_m * cell_m);
    }
    let lowest_m = Patch::from_fn(
        job,
        window,
        #[inline(always)]
        |i| {
            let run_m = (streams.areas_m2[i].sqrt() - HEAD_RUN_CELLS * cell_m).max(0.0);
            let depth_m = DEPTH * strength[i] * working_slope(steepness[i]) * run_m;
            streams.floors_m[i] - depth_m.min(0.8 * ground_m[i].max(0.0))
        },
    );
    streams.floors_m.copy_from_slice(&lowest_m);
    grade(job, &mut streams, &lowest_m, land);
    streams
}

/// How hard a level's new channels work at each vertex. Weak ones fade, so that none is cut off where the valleys'
/// spacing grows. It is 0 where a valley's head drains more than [`MOST_CELLS`].
pub(super) fn strength(job: &Job, local: &Local, steepness: &Patch) -> Patch {
    let window = steepness.window();
    let per_cell = 1.0 / (window.cell_m * window.cell_m) as f32;
    Patch::from_fn(
        job,
        window,
        #[inline(always)]
        |i| local.vigour[i] * smoothstep(MOST_CELLS, 0.4 * MOST_CELLS, local.head_m2(i, steepness[i]) * per_cell),
    )
}

/// Leaves some faces of a level plain, and lets finer levels cut less than coarser ones.
pub(super) fn spare_faces(job: &Job, lattice: Lattice, seed: Seed, local: &Local, strength: &mut Patch) {
    let window = strength.window();
    let cell_m = window.cell_m as f32;
    let faces = lattice.noise(seed.named("faces"), FACE_CELLS * window.cell_m, 2, 0.5).over(job, window);
    strength.update(
        job,
        #[inline(always)]
        |i, strength| {
            // The coarser a level is beside the valleys' spacing, the fewer of its faces are left plain.
            let octaves = log2(2.0 * cell_m / local.spacing_m[i]).clamp(-3.0, 2.0);
            strength * exp2(FINE_FADING * octaves.min(0.0)) * smoothstep(-0.4, 0.8, faces[i] + 0.5 * octaves)
        },
    );
}

/// The vertices by which the channels eat back towards the crest, each up its wettest way. Without them a gully would
/// be a short nick at the foot of its slope.
fn head_back(streams: &Streams, started: &[usize], cells: &Patch<u8>) -> Vec<usize> {
    /// A path that drains fewer cells is no gully yet.
    const FEWEST_HEAD_CELLS: u8 = 3;
    let wettest = |&index: &usize| {
        let donor = streams.donors(index).max_by_key(|&donor| cells[donor])?;
        (cells[donor] >= FEWEST_HEAD_CELLS && streams.areas_m2[donor] == 0.0).then_some(donor)
    };
    started.iter().flat_map(|start| std::iter::successors(wettest(start), wettest).take(CARRIED_STEPS)).collect()
}

/// Leads each channel on downhill with its catchment, so that it does not stop short of the stream below.
fn carry_on(streams: &mut Streams, started: &[usize], is_outlet: &Patch<bool>) {
    let mut front: Vec<(usize, f32)> = started.iter().map(|&index| (index, streams.areas_m2[index])).collect();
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
fn grade(job: &Job, streams: &mut Streams, lowest_m: &Patch, land: &Hillsides) {
    let window = lowest_m.window();
    let link = |index: usize| {
        let (x, y) = *NEIGHBOURS.get(usize::from(streams.directions[index]))?;
        let run_m = window.cell_m as f32 * if x * y == 0 { 1.0 } else { std::f32::consts::SQRT_2 };
        let below = streams.below(index)?;
        let drop_m = land.ground_m[index] - land.ground_m[below];
        Some((index, below, (LEAST_FALL * land.steepness[index] * run_m).min(drop_m)))
    };
    let links: Vec<_> = streams.channels(job).into_iter().filter_map(link).collect();
    let mut lifted_m = Vec::with_capacity(links.len());
    for _ in 0..BED_STEPS {
        lifted_m.extend(links.iter().map(|&(own, below, rise_m)| lowest_m[own].max(streams.floors_m[below] + rise_m)));
        links.iter().zip(lifted_m.drain(..)).for_each(|(&(own, ..), bed_m)| streams.floors_m[own] = bed_m);
    }
}
