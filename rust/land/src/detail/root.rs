//! The level that all others come from: a grid over the whole world, and the true paths of water over it.

use std::sync::Arc;

use landforge_flow::{Network, Routing};
use landforge_grid::noise::Seed;
use landforge_grid::resample::blur;
use landforge_grid::surface::slopes;
use landforge_grid::{Grid, Job, Lattice, NEIGHBOURS, Patch, Result, Shape, Window};

use super::country::Country;
use super::gullies::FEWEST_CELLS;
use super::river_valleys::RiverValleys;
use super::streams::{self, NOWHERE, Streams};
use super::tile::{FLANKS_REACH, Tile, flanks};
use super::{fans, line, spurs, valleys};

/// A valley's depth, as a share of the slope's fall over the root of its catchment, which counts up to so many cells.
const DEPTH: f32 = 0.25;
const DEEPEST_CELLS: f32 = 7.0;
/// A plain is cut into as if it were this much steeper.
const PLAINS_SLOPE: f32 = 0.04;
/// A stream falls at least this share as steeply as the ground did.
const LEAST_FALL: f32 = 0.4;

#[derive(Debug)]
pub(crate) struct Root {
    pub seed: Seed,
    pub hill_m: Grid<f32>,
    pub fill_m: Grid<f32>,
    pub country: Arc<Country>,
    pub rivers: RiverValleys,
    /// The floors of its valleys, if those have yet to be cut.
    floors_m: Option<Grid<f32>>,
    /// Of the neighbour that each vertex drains to.
    directions: Grid<u8>,
    areas_m2: Grid<f32>,
}

impl Root {
    /// Water runs to the sea, the edge, and the vertices that are `in_water`.
    pub fn new(
        job: &Job,
        seed: Seed,
        [hill_m, fill_m]: [Grid<f32>; 2],
        country: Arc<Country>,
        in_water: &Grid<bool>,
        cuts_valleys: bool,
    ) -> Result<Root> {
        let shape = hill_m.shape();
        let mut surface_m = Grid::from_fn(job, shape, |x, y| hill_m[(x, y)].max(fill_m[(x, y)]))?;
        let outlets =
            Grid::from_fn(job, shape, |x, y| shape.on_edge(x, y) | (surface_m[(x, y)] <= 0.0) | in_water[(x, y)])?;
        let mut network = Network::new(shape)?;
        network.drain(job, &mut surface_m, &outlets)?;
        network.route(job, &surface_m, &outlets, Routing::Scattered { seed })?;
        let mut areas_m2 = Grid::filled(job, shape, (shape.cell_m * shape.cell_m) as f32)?;
        network.accumulate(job, &mut areas_m2)?;
        let ground_m = Grid::from_fn(job, shape, |x, y| hill_m[(x, y)].max(fill_m[(x, y)]))?;
        let floors_m =
            cuts_valleys.then(|| floors_m(job, &network, [&ground_m, &surface_m], &areas_m2, &country)).transpose()?;
        let directions = Grid::from_fn(job, shape, |x, y| {
            let below = Some(network.receiver(shape.index(x, y)));
            NEIGHBOURS.iter().position(|&step| shape.offset(x, y, step) == below).map_or(NOWHERE, |k| k as u8)
        })?;
        let rivers = RiverValleys::default();
        Ok(Root { seed, hill_m, fill_m, country, rivers, floors_m, directions, areas_m2 })
    }

    /// The whole world on a level.
    pub fn shape(&self, level: u32) -> Shape {
        doubled(self.hill_m.shape(), level)
    }

    pub fn lattice(&self, level: u32) -> Lattice {
        Lattice(self.shape(level))
    }

    pub fn bytes(&self) -> usize {
        self.hill_m.shape().cells() * (3 * size_of::<f32>() + 1)
    }

    pub fn tile(&self, job: &Job, wanted: Window) -> Tile {
        let reach = if self.floors_m.is_some() { spurs::REACH + fans::REACH } else { 0.0 };
        let window = wanted.padded(FLANKS_REACH + streams::REACH + reach as usize + 4);
        let hill_m = Patch::of_grid(&self.hill_m, window);
        let fill_m = Patch::of_grid(&self.fill_m, window);
        let mut tile = Tile { steepness: flanks(job, &hill_m), hill_m, fill_m, lines: Vec::new() };

        let local = self.country.local(job, window);
        let directions = Patch::of_grid(&self.directions, window);
        let ground_m = tile.surface_m(job);
        let flanks = flanks(job, &ground_m);
        let fewest_m2 = FEWEST_CELLS * (window.cell_m * window.cell_m) as f32;
        let mut areas_m2 = Patch::of_grid(&self.areas_m2, window);
        areas_m2.update(job, |i, area_m2| {
            let is_channel = (area_m2 >= local.head_m2(i, flanks[i]).max(fewest_m2)) & (directions[i] != NOWHERE);
            if is_channel { area_m2 } else { 0.0 }
        });
        let floors_m = self.floors_m.as_ref().map_or(ground_m, |floors_m| Patch::of_grid(floors_m, window));
        let streams = Streams { directions, areas_m2, floors_m, to_older_m: Patch::filled(window, None) };
        let mut lines = streams.lines(self.lattice(0), self.seed.named("valleys"), &flanks, &local);
        if self.floors_m.is_some() {
            line::sort(&mut lines);
            spurs::carve(job, &[&lines], &flanks, &local, &mut tile);
            valleys::lay_floors(job, &lines, &mut tile.fill_m);
            fans::heap(job, &lines, &local.bare, &mut tile.fill_m);
        }
        tile.lines = lines;
        tile.cropped(wanted)
    }
}

/// Each stream sinks into the ground by a depth that grows with its catchment, as far as it still falls to its mouth.
/// `drained_m` is the ground with its hollows filled; those are left as they are.
fn floors_m(
    job: &Job,
    network: &Network,
    [ground_m, drained_m]: [&Grid<f32>; 2],
    areas_m2: &Grid<f32>,
    country: &Country,
) -> Result<Grid<f32>> {
    let shape = ground_m.shape();
    let slope = blur(job, &slopes(job, ground_m)?, 2.0 * shape.cell_m, shape)?;
    let cell_m = shape.cell_m as f32;
    let mut floors_m = drained_m.try_clone(job)?;
    network.sweep_upstream(job, &mut floors_m, |i, drained, below| {
        let run_m = (areas_m2[i].sqrt() - cell_m).min(DEEPEST_CELLS * cell_m);
        let depth_m = DEPTH * country.vigour[i] * (slope[i].min(0.4) + PLAINS_SLOPE) * run_m;
        let drop_m = drained - drained_m[network.receiver(i)].max(0.0);
        if drained > ground_m[i] + 0.01 {
            drained
        } else {
            (drained - depth_m).max(below.value.max(0.0) + LEAST_FALL * drop_m).min(drained)
        }
    })?;
    floors_m.update(job, |i, floor| floor.min(ground_m[i]))?;
    Ok(floors_m)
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
