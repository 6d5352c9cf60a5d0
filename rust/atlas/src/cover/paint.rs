//! Land use at every vertex.

use landforge_grid::math::to_byte;
use landforge_grid::noise::{Noise, Seed};
use landforge_grid::{Grid, Job, Result};
use landforge_model::atlas::Atlas;
use landforge_model::cover::LandUse;

use super::built::{Town, draw_road};
use super::farms::Farms;
use super::row::{Row, Stretched};
use crate::FinishedLand;

/// Rows that share the work of stretching what is coarse. Their noise should stay in the cache.
const BAND_ROWS: usize = 32;

pub(crate) fn paint(job: &Job, atlas: &Atlas, ground: &FinishedLand) -> Result<LandUse> {
    let (map, cover) = (ground.height_m.shape(), &atlas.cover);
    let seed = Seed::new(cover.seed);
    let none = || Grid::<u8>::zeroed(map);
    let mut land = LandUse { field: none()?, wood: none()?, town: none()?, road: none()? };
    let towns = (0..).zip(&atlas.settlements).map(|(id, town)| Town::new(seed.named("towns").nth(id), town, map));
    let towns: Vec<Town> = towns.collect();
    let feature_m = cover.wildwood.shape().cell_m.max(60.0);
    let edges = Noise::new(seed.named("edges"), map, feature_m, 4, 0.6).resolved_at(1.5 * map.cell_m);
    let (edges, farms) = (edges.rows(map), Farms::new(job, &cover.ploughed, seed.named("parcels"), map)?);
    let [fields, woods, houses, roads] = [&mut land.field, &mut land.wood, &mut land.town, &mut land.road]
        .map(|of| of.values_mut().chunks_mut(BAND_ROWS * map.width));
    job.each(fields.zip(woods).zip(houses.zip(roads)).enumerate(), |(band, ((fields, woods), (houses, roads)))| {
        let rows = band * BAND_ROWS..band * BAND_ROWS + fields.len() / map.width;
        job.vectorised(
            #[inline(always)]
            || {
                for road in &atlas.roads {
                    draw_road(road, map, &rows, roads);
                }
                let towns: Vec<_> = towns.iter().filter_map(|town| town.band(&rows)).collect();
                let (noise, wildwood) = (edges.band(rows.clone()), Stretched::new(&cover.wildwood, map, &rows));
                let (mut row, mut farms) = (Row::new(map.width), farms.band(&rows));
                for (y, first) in rows.zip((0..).step_by(map.width)) {
                    let (span, water) = (first..first + map.width, ground.water.row(y));
                    wildwood.fill(y, &mut row.wood);
                    row.grow_wild(ground, y, &noise[span.clone()]);
                    farms.clear(y, &mut row);
                    for town in &towns {
                        town.draw(y, &row.slope, water, &mut houses[span.clone()]);
                    }
                    let taken = [water, &houses[span.clone()], &roads[span.clone()]];
                    keep_off(&row.field, taken, &mut fields[span.clone()]);
                    keep_off(&row.wood, taken, &mut woods[span]);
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
