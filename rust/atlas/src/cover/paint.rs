//! Land use at every vertex.

use std::ops::Range;

use landforge_terrain::cover::LandUse;
use landforge_terrain::math::{lerp, smoothstep, to_byte};
use landforge_terrain::noise::{Noise, Seed};
use landforge_terrain::surface::{gradients, length};
use landforge_terrain::{Grid, Job, Result, Shape};

use super::built::{draw_road, draw_town};
use super::farms::Farms;
use super::{evened, holds_trees};
use crate::{Atlas, Ground};

/// Rows that share the work of stretching what is coarse. Their noise should stay in the cache.
const BAND_ROWS: usize = 32;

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
    let (edges, farms) = (edges.rows(map), Farms::new(job, &cover.ploughed, seed.named("parcels"), map)?);
    let [fields, woods] = [&mut land.field, &mut land.wood].map(|of| of.values_mut().chunks_mut(BAND_ROWS * map.width));
    job.each(fields.zip(woods).enumerate(), |(band, (fields, woods))| {
        let rows = band * BAND_ROWS..band * BAND_ROWS + fields.len() / map.width;
        let outputs = fields.chunks_mut(map.width).zip(woods.chunks_mut(map.width));
        job.vectorised(
            #[inline(always)]
            || {
                let (noise, wildwood) = (edges.band(rows.clone()), Stretched::new(&cover.wildwood, map, &rows));
                let (mut row, mut farms) = (Row::new(map.width), farms.band(&rows));
                for ((y, noise), (fields, woods)) in rows.zip(noise.chunks(map.width)).zip(outputs) {
                    wildwood.fill(y, &mut row.wood);
                    row.grow_wild(ground, y, noise);
                    farms.clear(y, &mut row);
                    let taken = [ground.water, &land.town, &land.road].map(|grid| grid.row(y));
                    keep_off(&row.field, taken, fields);
                    keep_off(&row.wood, taken, woods);
                }
            },
        );
        Ok(())
    })?;
    Ok(land)
}

/// Shares as bytes, where nothing else has the ground.
#[inline(always)]
fn keep_off(shares: &[f32], [water, town, road]: [&[u8]; 3], bytes: &mut [u8]) {
    let taken = town.iter().zip(road).zip(water).map(|((&town, &road), &water)| town.max(road).max(water));
    for ((byte, share), taken) in bytes.iter_mut().zip(shares).zip(taken) {
        *byte = to_byte(share * (f32::from(255 - taken) * (1.0 / 255.0)));
    }
}

/// Each from 0 to 1, along one row of the map.
pub(super) struct Row {
    pub ragged: Vec<f32>,
    /// How fit for the plough the ground is.
    pub level: Vec<f32>,
    pub wood: Vec<f32>,
    pub field: Vec<f32>,
}

impl Row {
    fn new(width: usize) -> Self {
        let [ragged, level, wood, field] = [(); 4].map(|()| vec![0.0; width + super::parcels::LANES]);
        Self { ragged, level, wood, field }
    }

    /// Turns the share of ground that is wooded into woods with edges, before any field is cleared.
    #[inline(always)]
    fn grow_wild(&mut self, ground: &Ground, y: usize, noise: &[f32]) {
        let (width, rises) = (noise.len(), gradients(ground.height_m, y));
        let (rises, curvature, water) =
            (&rises[..width], &ground.curvature.row(y)[..width], &ground.water.row(y)[..width]);
        let (ragged, level, wood) = (&mut self.ragged[..width], &mut self.level[..width], &mut self.wood[..width]);
        for x in 0..width {
            let slope = length(rises[x]);
            ragged[x] = evened(noise[x]);
            // On hills the edge of a wood follows the ground: up the gullies, and back from the crests.
            let exposure = lerp(ragged[x], f32::from(curvature[x]) * (1.0 / 255.0), 0.6 * smoothstep(0.04, 0.3, slope));
            wood[x] = smoothstep(-0.06, 0.06, 1.12 * wood[x] - 0.06 - exposure) * holds_trees(0.9 * slope);
            level[x] = smoothstep(0.3, 0.24, slope + 0.06 * (ragged[x] - 0.5)) * f32::from(water[x] < u8::MAX);
        }
        self.field.fill(0.0);
    }
}

/// The rows of a coarse grid that a band of the map reads, as shares from 0 to 1 at the map's columns.
pub(super) struct Stretched {
    first: usize,
    rows: Vec<Vec<f32>>,
    /// Coarse cells in one of the map's.
    ratio: f64,
}

impl Stretched {
    #[inline(always)]
    pub fn new(coarse: &Grid<u8>, map: Shape, band: &Range<usize>) -> Self {
        let ratio = map.cell_m / coarse.shape().cell_m;
        let [first, last] = [band.start, band.end - 1].map(|y| (y as f64 * ratio) as usize);
        let stretched = |y: usize| {
            let columns = 0..(map.width as f64 * ratio) as isize + 2;
            let shares: Vec<f32> = columns.map(|x| f32::from(coarse.at(x, y as isize)) / 255.0).collect();
            let share = |x: i32| {
                let at = f64::from(x) * ratio;
                let west = at as i32;
                lerp(shares[west as usize], shares[west as usize + 1], (at - f64::from(west)) as f32)
            };
            (0..map.width as i32).map(share).collect()
        };
        Self { first, rows: (first..last + 2).map(stretched).collect(), ratio }
    }

    #[inline(always)]
    pub fn fill(&self, y: usize, out: &mut [f32]) {
        let at = y as f64 * self.ratio;
        let (rows, part) = (&self.rows[at as usize - self.first..], (at - (at as usize) as f64) as f32);
        for (out, (&north, &south)) in out.iter_mut().zip(rows[0].iter().zip(&rows[1])) {
            *out = lerp(north, south, part);
        }
    }
}
