//! Levelling roads and sites into the heights, without changing where water goes.

mod drainage;

use std::ops::Range;

use drainage::{Places, Plot, keep_drainage};
use landforge_grid::math::{lerp, smoothstep};
use landforge_grid::{Grid, Job, Result, Shape, try_filled};
use landforge_model::atlas::{Atlas, Road, Settlement};
use landforge_model::water::Hydrology;

use crate::channels::Channels;
use crate::ribbon::{Near, along_line};
use crate::roads::even_out;

/// No cut or fill is deeper.
const DEEPEST_M: f32 = 3.0;
/// A road's profile evens out bumps shorter than about this.
const PROFILE_M: f64 = 18.0;
/// The share of its bumps and its tilt that the middle of a settlement keeps.
const TOWN_RELIEF: f32 = 0.35;
const BAND_ROWS: usize = 32;

/// What the works want of one vertex.
#[derive(Clone, Copy)]
struct Work {
    vertex: usize,
    /// From 0 to 1.
    strength: f32,
    /// Heights wanted, each times its say.
    wanted_m: f64,
    say: f64,
}

/// The works in some rows of the map.
struct Band {
    map: Shape,
    rows: Range<usize>,
    list: Vec<Work>,
    /// One more than each vertex's place in the list; 0 for most.
    places: Vec<u32>,
}

pub(crate) fn level(job: &Job, atlas: &Atlas, hydrology: &Hydrology, height_m: &mut Grid<f32>) -> Result<()> {
    let map = height_m.shape();
    let (bands, channels) = job.both(|| works(job, atlas, height_m), || Ok(Channels::new(&hydrology.water, map)))?;
    let places = Places::new(map, bands.iter().flatten().map(|work| work.vertex))?;
    let plot = |work: &Work| Plot::new(work.vertex, work.height_m(height_m, hydrology, &channels), height_m, &places);
    let mut plots: Vec<Plot> = job
        .each(bands.iter().flat_map(|band| band.chunks(1024)), |works| Ok(Vec::from_iter(works.iter().map(plot))))?
        .concat();
    keep_drainage(job, &mut plots)?;
    plots.iter().for_each(|plot| height_m[plot.vertex] = plot.new_m);
    Ok(())
}

/// In bands, and in the order of their vertices.
fn works(job: &Job, atlas: &Atlas, height_m: &Grid<f32>) -> Result<Vec<Vec<Work>>> {
    let map = height_m.shape();
    // On a coarse map a road is far narrower than a cell, and levelling for it would only blunt the land.
    let resolved = smoothstep(32.0, 12.0, map.cell_m as f32);
    let roads = atlas.roads.iter().filter(|_| resolved > 0.0);
    let roads: Vec<(&Road, Vec<f64>)> = job.each(roads, |road| Ok((road, profile(road, height_m))))?;
    job.each((0..map.height).step_by(BAND_ROWS), |north| {
        let rows = north..map.height.min(north + BAND_ROWS);
        let mut band = Band { map, places: try_filled(rows.len() * map.width, 0)?, rows, list: Vec::new() };
        job.vectorised(
            #[inline(always)]
            || {
                for (road, profile_m) in &roads {
                    band.add_road(road, profile_m, resolved);
                }
                for town in &atlas.settlements {
                    band.add_town(town, height_m);
                }
            },
        );
        // Nearly all are empty, which shows sooner in a group than in each.
        let groups = band.places.chunks(16).filter(|group| group.iter().fold(0, |any, place| any | place) != 0);
        Ok(groups.flatten().filter_map(|place| Some(band.list[place.checked_sub(1)? as usize])).collect())
    })
}

impl Work {
    /// Banks and shores stay as they are.
    fn height_m(&self, height_m: &Grid<f32>, hydrology: &Hydrology, channels: &Channels) -> f32 {
        let (map, old_m) = (height_m.shape(), height_m[self.vertex]);
        let (x, y) = map.xy(self.vertex);
        let by_lake = around::<5, _>(&hydrology.in_lake, x, y) != [[false; 5]; 5];
        if by_lake || map.on_edge(x, y) {
            return old_m;
        }
        let cell_m = map.cell_m as f32;
        let clear_m = 2.5 * cell_m + 6.0;
        let from_bank_m = channels.bank(map.position_m(x, y), clear_m.into()).distance_m as f32;
        let free = smoothstep(cell_m, clear_m, from_bank_m) * smoothstep(0.5, 2.0, old_m);
        let change_m = (self.wanted_m / self.say) as f32 - old_m;
        let eased_m = change_m / (1.0 + (change_m / DEEPEST_M) * (change_m / DEEPEST_M)).sqrt();
        (old_m + eased_m * self.strength * free).max(old_m.min(0.5))
    }
}

impl Band {
    #[inline(always)]
    fn add(&mut self, vertex: usize, strength: f32, wanted_m: f32, say: f64) {
        let place = &mut self.places[vertex - self.rows.start * self.map.width];
        if *place == 0 {
            self.list.push(Work { vertex, strength: 0.0, wanted_m: 0.0, say: 0.0 });
            *place = self.list.len() as u32;
        }
        let work = &mut self.list[*place as usize - 1];
        work.strength = work.strength.max(strength);
        work.wanted_m += f64::from(wanted_m) * say;
        work.say += say;
    }

    #[inline(always)]
    fn add_road(&mut self, road: &Road, profile_m: &[f64], strength: f32) {
        let (map, rows) = (self.map, self.rows.clone());
        let bed_m = (road.width_m / 2.0).max(0.5 * map.cell_m) as f32;
        let verge_m = bed_m + (1.5 * map.cell_m as f32).max(6.0);
        along_line(map, &rows, &road.points_m, verge_m.into(), |Near { vertex, piece, part, distance_m }| {
            let weight = smoothstep(verge_m, bed_m, distance_m);
            if weight > 0.0 {
                // The nearest piece of road has nearly all the say, and two legs of a hairpin share the slope between.
                let nearness = bed_m * bed_m / (bed_m * bed_m + distance_m * distance_m);
                let wanted_m = lerp(profile_m[piece] as f32, profile_m[piece + 1] as f32, part);
                self.add(vertex, strength * weight, wanted_m, (weight * nearness * nearness).into());
            }
        });
    }

    #[inline(always)]
    fn add_town(&mut self, town: &Settlement, height_m: &Grid<f32>) {
        let (site_m, reach_m, rows) = (height_m.sample(town.at_m), 1.3 * town.radius_m, self.rows.clone());
        along_line(self.map, &rows, &[town.at_m; 2], reach_m, |Near { vertex, distance_m, .. }| {
            let weight = smoothstep(reach_m as f32, 0.2 * reach_m as f32, distance_m);
            if weight > 0.0 {
                self.add(vertex, weight, lerp(site_m, height_m[vertex], TOWN_RELIEF), 4.0 * f64::from(weight));
            }
        });
    }
}

/// The square of values round a vertex.
#[inline(always)]
fn around<const SIDE: usize, T: Copy + Default>(grid: &Grid<T>, x: usize, y: usize) -> [[T; SIDE]; SIDE] {
    let (map, west, north) = (grid.shape(), x as isize - SIDE as isize / 2, y as isize - SIDE as isize / 2);
    let mut square = [[T::default(); SIDE]; SIDE];
    for (y, out) in (north..).zip(&mut square) {
        let row = grid.row(map.row(y));
        match row.get(west as usize..).and_then(<[T]>::first_chunk) {
            Some(values) => *out = *values,
            None => (west..).zip(out).for_each(|(x, out)| *out = row[map.column(x)]),
        }
    }
    square
}

/// The ground under each of a road's points, evened out along it.
fn profile(road: &Road, height_m: &Grid<f32>) -> Vec<f64> {
    let mut profile_m: Vec<f64> = road.points_m.iter().map(|&at_m| height_m.sample(at_m).into()).collect();
    let steps = PROFILE_M * (profile_m.len() - 1) as f64 / road.length_m().max(1.0);
    even_out(&mut profile_m, ((2.0 * steps * steps) as usize).min(200));
    profile_m
}
