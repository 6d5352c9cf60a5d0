//! Land use at every vertex.

use glam::DVec2;
use landforge_terrain::cover::LandUse;
use landforge_terrain::math::{lerp, smoothstep, to_byte};
use landforge_terrain::noise::{Noise, Seed};
use landforge_terrain::surface::{gradients, length};
use landforge_terrain::{Grid, Job, Result, Shape};

use super::parcels::{PARCEL_M, Parcel, Parcels};
use super::{Cover, evened, holds_trees};
use crate::channels::project;
use crate::survey::vertices_near;
use crate::{Atlas, Ground, Road, Settlement};

const HEDGE_WIDTH_M: f32 = 5.0;

pub(crate) fn paint(job: &Job, atlas: &Atlas, ground: &Ground) -> Result<LandUse> {
    let (map, cover) = (ground.height_m.shape(), &atlas.cover);
    let seed = Seed::new(cover.seed);
    let none = || Grid::<u8>::zeroed(map);
    let mut land = LandUse { field: none()?, wood: none()?, town: none()?, road: none()? };
    let mut towns = (0..).map(|id| seed.named("towns").nth(id)).zip(&atlas.settlements);
    job.both(
        || atlas.roads.iter().try_for_each(|road| job.check().map(|()| draw_road(road, &mut land.road))),
        || towns.try_for_each(|(seed, town)| draw_town(job, seed, town, ground, &mut land.town)),
    )?;

    let feature_m = cover.wildwood.shape().cell_m.max(60.0);
    let edges = Noise::new(seed.named("edges"), map, feature_m, 4, 0.6).resolved_at(1.5 * map.cell_m);
    let (edges, coarse) = (edges.rows(map), Columns::new(cover.wildwood.shape(), map));
    let rows = land.field.values_mut().chunks_mut(map.width).zip(land.wood.values_mut().chunks_mut(map.width));
    job.each_in_batches(8, rows.enumerate(), |(y, (fields, woods))| {
        let (ploughed, wildwood) = (coarse.row(&cover.ploughed, y), coarse.row(&cover.wildwood, y));
        let mut farms = Farms::new(cover, seed.named("parcels"), map);
        let (water, town, road) = (ground.water.row(y), land.town.row(y), land.road.row(y));
        job.vectorised(
            #[inline(always)]
            || {
                let wooded = (0..map.width).map(|x| coarse.at(&wildwood, x)).collect();
                let mut row = Row::wild(ground, y, edges.row(y, map.width), wooded);
                for x in (0..map.width).filter(|&x| coarse.any_near(&ploughed, x) && water[x] < u8::MAX) {
                    if row.level[x] > 0.0 {
                        let plot = farms.at(map.position_m(x, y), coarse.at(&ploughed, x), row.ragged[x]);
                        row.field[x] = plot.crop * row.level[x];
                        row.wood[x] = lerp(row.wood[x], plot.hedge, plot.cleared * row.level[x]);
                    }
                }
                for (bytes, shares) in [(fields, &row.field), (woods, &row.wood)] {
                    let taken =
                        town.iter().zip(road).zip(water).map(|((&town, &road), &water)| town.max(road).max(water));
                    for ((byte, share), taken) in bytes.iter_mut().zip(shares).zip(taken) {
                        *byte = to_byte(share * (f32::from(255 - taken) / 255.0));
                    }
                }
            },
        );
        Ok(())
    })?;
    Ok(land)
}

/// Each from 0 to 1, along one row of the map.
struct Row {
    ragged: Vec<f32>,
    /// How fit for the plough the ground is.
    level: Vec<f32>,
    wood: Vec<f32>,
    field: Vec<f32>,
}

impl Row {
    /// Before any field is cleared.
    #[inline(always)]
    fn wild(ground: &Ground, y: usize, noise: Vec<f32>, wooded: Vec<f32>) -> Self {
        let (width, rises) = (noise.len(), gradients(ground.height_m, y));
        let mut row = Self { ragged: noise, level: vec![0.0; width], wood: wooded, field: vec![0.0; width] };
        let shares = row.ragged.iter_mut().zip(&mut row.level).zip(&mut row.wood);
        for (((ragged, level), wood), (&rise, &curvature)) in shares.zip(rises.iter().zip(ground.curvature.row(y))) {
            let slope = length(rise);
            *ragged = evened(*ragged);
            // On hills the edge of a wood follows the ground: up the gullies, and back from the crests.
            let exposure = lerp(*ragged, f32::from(curvature) / 255.0, 0.6 * smoothstep(0.04, 0.3, slope));
            *wood = smoothstep(-0.06, 0.06, 1.12 * *wood - 0.06 - exposure) * holds_trees(0.9 * slope);
            *level = smoothstep(0.3, 0.24, slope + 0.06 * (*ragged - 0.5));
        }
        row
    }
}

/// Each from 0 to 1.
struct Plot {
    cleared: f32,
    crop: f32,
    hedge: f32,
}

struct Farms<'a> {
    cover: &'a Cover,
    parcels: Parcels,
    cell_m: f32,
    /// The last parcel's seed, its crop (0 if it lies wild), and how thick its hedges are.
    last: (Seed, f32, f32),
}

impl<'a> Farms<'a> {
    fn new(cover: &'a Cover, seed: Seed, map: Shape) -> Self {
        Self { cover, parcels: Parcels::new(seed, map), cell_m: map.cell_m as f32, last: (seed, 0.0, 0.0) }
    }

    #[inline]
    fn at(&mut self, at_m: DVec2, ploughed: f32, ragged: f32) -> Plot {
        if self.cell_m > PARCEL_M {
            let cleared = smoothstep(-0.3, 0.3, 1.6 * ploughed - 0.3 - ragged);
            return Plot { cleared, crop: cleared * (0.6 + 0.3 * ragged), hedge: 0.0 };
        }
        let (Parcel { centre_m, seed }, to_edge_m) = self.parcels.at(at_m);
        if seed != self.last.0 {
            let sown = seed.at(0, 0) * 255.0 < self.cover.ploughed.sample(centre_m);
            self.last = (
                seed,
                if sown { 0.43 + 0.57 * seed.at(1, 0) } else { 0.0 },
                (2.0 * seed.at(2, 0) - 0.3).clamp(0.0, 1.0),
            );
        }
        let (_, crop, hedged) = self.last;
        let margin = line_coverage(to_edge_m, HEDGE_WIDTH_M, self.cell_m);
        let cleared = f32::from(crop > 0.0);
        Plot { cleared, crop: crop * (1.0 - margin), hedge: margin * hedged }
    }
}

/// The share of a vertex's cell that a line covers, with soft sides so that it shows no steps.
#[inline(always)]
fn line_coverage(distance_m: f32, width_m: f32, cell_m: f32) -> f32 {
    let below = |side_m: f32| smoothstep(-0.9 * cell_m, 0.9 * cell_m, side_m - distance_m);
    below(width_m / 2.0) - below(-width_m / 2.0)
}

/// Reads a coarse grid along the rows of a fine one.
struct Columns {
    /// For each fine column, the coarse one to its west and how far it is towards the next.
    places: Vec<(usize, f32)>,
    cells_per_row: f64,
    /// In coarse cells: a parcel reaches this far from its centre.
    reach: isize,
}

/// Shares from 0 to 1 along one row, and whether any is above 0 within a parcel's reach.
type CoarseRow = Vec<(f32, bool)>;

impl Columns {
    fn new(coarse: Shape, map: Shape) -> Self {
        let ratio = map.cell_m / coarse.cell_m;
        let place = |x: usize| ((x as f64 * ratio) as usize, (x as f64 * ratio).fract() as f32);
        let reach = (1.7 * f64::from(PARCEL_M) / coarse.cell_m).ceil().min(16.0) as isize;
        Self { places: (0..map.width).map(place).collect(), cells_per_row: ratio, reach }
    }

    fn row(&self, grid: &Grid<u8>, y: usize) -> CoarseRow {
        let (shape, at) = (grid.shape(), y as f64 * self.cells_per_row);
        let north = at as isize;
        let mut any = vec![0u8; shape.width];
        for y in north - self.reach..=north + 1 + self.reach {
            any.iter_mut().zip(grid.row(shape.row(y))).for_each(|(any, share)| *any |= share);
        }
        let column = |x: isize| {
            let share = lerp(grid.at(x, north).into(), grid.at(x, north + 1).into(), at.fract() as f32) / 255.0;
            (share, (x - self.reach..=x + 1 + self.reach).any(|x| any[shape.column(x)] != 0))
        };
        (0..self.places[self.places.len() - 1].0 as isize + 2).map(column).collect()
    }

    #[inline(always)]
    fn at(&self, row: &CoarseRow, x: usize) -> f32 {
        let (west, part) = self.places[x];
        lerp(row[west].0, row[west + 1].0, part)
    }

    #[inline(always)]
    fn any_near(&self, row: &CoarseRow, x: usize) -> bool {
        row[self.places[x].0].1
    }
}

fn draw_road(road: &Road, weights: &mut Grid<u8>) {
    let map = weights.shape();
    // A road narrower than a cell would fade away, so it is drawn wider than it is.
    let width_m = road.width_m.max(map.cell_m * (0.7 + 0.3 * road.width_m / 6.0).min(1.0));
    for pair in road.points_m.windows(2) {
        for (vertex, at_m) in vertices_near(map, pair[0], pair[1], width_m / 2.0 + map.cell_m) {
            let distance_m = project(at_m - pair[0], pair[1] - pair[0]).1.sqrt();
            let weight = to_byte(1.3 * line_coverage(distance_m as f32, width_m as f32, map.cell_m as f32));
            weights[vertex] = weights[vertex].max(weight);
        }
    }
}

/// A dense core that frays outward and keeps off steep ground.
fn draw_town(job: &Job, seed: Seed, town: &Settlement, ground: &Ground, weights: &mut Grid<u8>) -> Result<()> {
    let (map, height_m) = (weights.shape(), ground.height_m);
    let radius_m = town.radius_m.max(0.8 * map.cell_m);
    let outline = Noise::new(seed, map, 0.7 * radius_m, 4, 0.65).resolved_at(1.5 * map.cell_m);
    for (vertex, at_m) in vertices_near(map, town.at_m, town.at_m, 1.7 * radius_m) {
        let away = (at_m.distance(town.at_m) / radius_m) as f32;
        if away < 1.7 {
            job.check()?;
            let (x, y) = map.xy(vertex);
            let steepness = smoothstep(0.15, 0.5, height_m.gradient(x, y).length());
            let frayed = away * (1.0 + 0.22 * outline.at(at_m).clamp(-1.3, 2.5) + 1.5 * steepness);
            weights[vertex] =
                weights[vertex].max(to_byte(smoothstep(1.15, 0.85, frayed)).min(255 - ground.water[vertex]));
        }
    }
    Ok(())
}
