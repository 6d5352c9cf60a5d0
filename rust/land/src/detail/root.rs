//! The level that all others come from: a grid over the whole world, and the true paths of water over it.

use std::sync::Arc;

use landforge_flow::{Network, Routing};
use landforge_grid::math::smoothstep;
use landforge_grid::noise::Seed;
use landforge_grid::resample::{blur, resample};
use landforge_grid::surface::slopes;
use landforge_grid::{Grid, Job, Lattice, NEIGHBOURS, Patch, Result, Shape, Window};

use super::country::{Country, head_m2};
use super::gullies::{self, FEWEST_CELLS};
use super::marks::Mark;
use super::river_valleys::RiverValleys;
use super::runoff::NOWHERE;
use super::streams::{self, Streams};
use super::tile::{FLANKS_REACH, Tile, flanks};
use super::{fans, spurs, valleys};

/// A valley's depth, as a share of the slope's fall over the root of its catchment.
const DEPTH: f32 = 0.2;
/// That root counts up to so many cells, and for the notch in a valley's bottom up to so many metres.
const VALLEY_RUN_CELLS: f32 = 7.0;
const NOTCH_RUN_M: f32 = 95.0;
/// It counts from this share of the root at the head, so that a valley starts shallow and not as a pit.
const HEAD_SHORTFALL: f32 = 0.7;
/// A plain is cut into as if it were this much steeper, or less if it is dead level.
const PLAINS_SLOPE: f32 = 0.11;
/// A notch is as deep on any gentler slope as on this one, so that lowlands drain through real valleys.
const GENTLEST_NOTCHED_SLOPE: f32 = 0.4;
/// That starts on the first of these slopes, under which lie marshes and flood plains, and is whole on the second.
const NOTCHED_SLOPES: [f32; 2] = [0.0, 0.07];
/// A stream falls at least this share as steeply as the ground did: in a valley, and in a notch.
const LEAST_FALLS: [f32; 2] = [0.62, 0.5];
/// A stream that drains this many cells carries off the fans that would dam it.
const TRUNK_CELLS: f32 = 70.0;

/// A steeper hillside has no deeper valleys.
const STEEPEST_SLOPE: f32 = 0.4;

/// What a root's streams cut.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cut {
    /// Whole valleys, with spurs between them and fans at their mouths.
    Valleys,
    /// Only a notch along the bottom of the valleys that are there.
    Notches,
}

#[derive(Debug)]
pub(crate) struct Root {
    pub seed: Seed,
    pub hill_m: Grid<f32>,
    pub fill_m: Grid<f32>,
    pub country: Arc<Country>,
    pub rivers: RiverValleys,
    cut: Cut,
    /// Of the neighbour that each vertex drains to.
    directions: Grid<u8>,
    /// The catchment of each vertex that lies in a channel; 0 elsewhere.
    areas_m2: Grid<f32>,
    floors_m: Grid<f32>,
}

impl Root {
    /// Water runs to the sea, the edge, and the vertices that are `in_water`.
    pub fn new(
        job: &Job,
        seed: Seed,
        [hill_m, fill_m]: [Grid<f32>; 2],
        country: Arc<Country>,
        in_water: &Grid<bool>,
        cut: Cut,
    ) -> Result<Root> {
        let shape = hill_m.shape();
        let cell_m = shape.cell_m as f32;
        let ground_m = Grid::from_fn(job, shape, |x, y| hill_m[(x, y)].max(fill_m[(x, y)]))?;
        // Enlarging would close a narrow inlet, so a stream carries on down it, and keeps it open.
        let is_sea = |x: usize, y: usize, (east, south): (isize, isize)| {
            ground_m.at(x as isize + east, y as isize + south) <= 0.0
        };
        let is_open_sea =
            |x: usize, y: usize| is_sea(x, y, (0, 0)) && NEIGHBOURS.into_iter().all(|step| is_sea(x, y, step));
        let outlets = Grid::from_fn(job, shape, |x, y| shape.on_edge(x, y) || in_water[(x, y)] || is_open_sea(x, y))?;
        let mut drained_m = ground_m.try_clone(job)?;
        let mut network = Network::new(shape)?;
        network.drain(job, &mut drained_m, &outlets)?;
        network.route(job, &drained_m, &outlets, Routing::Scattered { seed })?;
        let mut areas_m2 = Grid::filled(job, shape, cell_m * cell_m)?;
        network.accumulate(job, &mut areas_m2)?;
        let directions = Grid::from_fn(job, shape, |x, y| {
            let below = Some(network.receiver(shape.index(x, y)));
            NEIGHBOURS.iter().position(|&step| shape.offset(x, y, step) == below).map_or(NOWHERE, |k| k as u8)
        })?;
        let slope = blur(job, &slopes(job, &ground_m)?, 2.0 * shape.cell_m, shape)?;

        let mut heads_m2 = resample(job, &country.spacing_m, shape)?;
        heads_m2.update(job, |i, spacing_m| head_m2(spacing_m, slope[i]).max(FEWEST_CELLS * cell_m * cell_m))?;

        // Each stream sinks by a depth that grows with its catchment, as far as it still falls to its mouth.
        let longest_m = (VALLEY_RUN_CELLS * cell_m).min(if cut == Cut::Valleys { f32::MAX } else { NOTCH_RUN_M });
        let gentlest = if cut == Cut::Valleys { 0.0 } else { GENTLEST_NOTCHED_SLOPE };
        let least_fall = LEAST_FALLS[usize::from(cut == Cut::Notches)];
        let mut floors_m = resample(job, &country.vigour, shape)?;
        floors_m.update(job, |i, vigour| {
            let run_m = (areas_m2[i].sqrt() - HEAD_SHORTFALL * heads_m2[i].sqrt()).clamp(0.0, longest_m);
            let sloping = smoothstep(-0.02, 0.06, slope[i]);
            let notched = smoothstep(NOTCHED_SLOPES[0], NOTCHED_SLOPES[1], slope[i]);
            let slope = (slope[i].min(STEEPEST_SLOPE) + PLAINS_SLOPE * sloping).max(gentlest * notched);
            let depth_m = DEPTH * vigour.max(0.0) * slope * run_m;
            let is_in_hollow = drained_m[i] > ground_m[i] + 0.01;
            if outlets[i] || is_in_hollow || ground_m[i] <= 0.0 { drained_m[i] } else { drained_m[i] - depth_m }
        })?;
        network.sweep_upstream(job, &mut floors_m, |i, lowest_m, below| {
            let drop_m = drained_m[i] - drained_m[network.receiver(i)].max(0.0);
            lowest_m.max(below.value.max(0.0) + least_fall * drop_m).min(drained_m[i])
        })?;
        floors_m.update(job, |i, floor| floor.min(ground_m[i]))?;

        // A channel that has begun goes on to its mouth, whatever ground it comes to.
        let mut heads = heads_m2;
        heads.update(job, |i, head_m2| f32::from(areas_m2[i] >= head_m2))?;
        network.accumulate(job, &mut heads)?;
        areas_m2.update(job, |i, area_m2| if heads[i] > 0.0 && directions[i] != NOWHERE { area_m2 } else { 0.0 })?;
        Ok(Root { seed, hill_m, fill_m, country, rivers: RiverValleys::default(), cut, directions, areas_m2, floors_m })
    }

    /// The whole world on a level.
    pub fn shape(&self, level: u32) -> Shape {
        doubled(self.hill_m.shape(), level)
    }

    pub fn lattice(&self, level: u32) -> Lattice {
        Lattice(self.shape(level))
    }

    pub fn bytes(&self) -> usize {
        self.hill_m.shape().cells() * (4 * size_of::<f32>() + 1)
    }

    pub fn tile(&self, job: &Job, wanted: Window) -> Tile {
        let window = wanted.padded(FLANKS_REACH + streams::REACH + (spurs::REACH + fans::REACH) as usize + 6);
        let hill_m = Patch::of_grid(&self.hill_m, window);
        let fill_m = Patch::of_grid(&self.fill_m, window);
        let mut tile = Tile { steepness: flanks(job, &hill_m), hill_m, fill_m, lines: Vec::new() };

        let local = self.country.local(job, window);
        let flanks = flanks(job, &tile.surface_m(job));
        let streams = Streams {
            directions: Patch::of_grid(&self.directions, window),
            areas_m2: Patch::of_grid(&self.areas_m2, window),
            floors_m: Patch::of_grid(&self.floors_m, window),
            marks: Patch::filled(window, Mark::default()),
        };
        let lines = streams.lines(job, window, self.lattice(0), self.seed.named("valleys"), &flanks, &local);
        let lifts = match self.cut {
            Cut::Valleys => spurs::lifts(job, &flanks, &gullies::strength(job, &local, &flanks), &streams.marks),
            Cut::Notches => Patch::filled(window, 0.0),
        };
        spurs::carve(job, &lines, &lifts, &mut tile);
        valleys::lay_floors(job, &lines, &mut tile);
        if self.cut == Cut::Valleys {
            let trunk_m2 = TRUNK_CELLS * (window.cell_m * window.cell_m) as f32;
            fans::heap(job, &lines, lines.iter().filter(|line| line.area_m2 > trunk_m2), &local.bare, &mut tile.fill_m);
        }
        tile.lines = lines;
        tile.cropped(wanted)
    }
}

/// A grid over the same ground whose cell is halved `times` over.
pub fn doubled(shape: Shape, times: u32) -> Shape {
    let last_column = usize::from(!shape.wrap_x);
    Shape {
        width: ((shape.width - last_column) << times) + last_column,
        height: ((shape.height - 1) << times) + 1,
        cell_m: shape.cell_m / f64::from(1 << times),
        wrap_x: shape.wrap_x,
    }
}
