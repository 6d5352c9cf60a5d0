//! The plan's water as one map has it: clipped to the map, and ending on that map's own shores.

use glam::{DVec2, IVec2};
use landforge_grid::{Grid, HeightField, Job, Result};
use landforge_model::water::{Basin, Lake, Mouth, River, RiverPoint, Water};
use landforge_model::{Biome, Frame};

use crate::clusters::{self, Cluster};
use crate::waterways::Waterways;

/// An arm of a lake that a window cuts off from the rest is listed if it has this many vertices.
const FEWEST_ARM_CELLS: usize = 16;

/// A finished map. Its grids are [open](Grid::opened).
pub struct MapGround<'a> {
    pub frame: &'a Frame,
    pub heights: &'a HeightField,
    /// The plan's heights lie this far above the map's.
    pub lift_m: f32,
    pub biomes: &'a Grid<u8>,
}

/// Positions count from the map's corner. A river or a lake that a window cuts apart is listed once for each part,
/// under one `uid`.
pub fn on_map(job: &Job, plan: &Water, waterways: &Waterways, map: &MapGround) -> Result<Water> {
    let (lakes, plan_lakes): (Vec<Lake>, Vec<usize>) = lakes(job, plan, waterways, map)?.into_iter().unzip();
    let mut parts: Vec<(&River, Vec<RiverPoint>, [bool; 2])> = Vec::new();
    for river in &plan.rivers {
        job.check()?;
        let places_m: Vec<DVec2> = river.points.iter().map(|point| point.at_m).collect();
        for part in map.frame.clip(&places_m) {
            let point = |&(along, at_m): &(f64, DVec2)| RiverPoint { at_m, ..river.point_at(along) };
            let has_ends = [part[0].0 == 0.0, part[part.len() - 1].0 == (places_m.len() - 1) as f64];
            parts.push((river, part.iter().map(point).collect(), has_ends));
        }
    }

    let gap_m = |line_m: &mut dyn Iterator<Item = DVec2>, to_m: DVec2| {
        line_m.map(|at_m| map.biomes.shape().between_m(at_m, to_m).length_squared()).fold(f64::MAX, f64::min)
    };
    let nearest_part = |plan_id: u32, to_m: DVec2| {
        let own = (0..).zip(&parts).filter(|(_, part)| part.0.id == plan_id);
        let gaps = own.map(|(id, part)| (gap_m(&mut part.1.iter().map(|point| point.at_m), to_m), id));
        gaps.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
    };
    let nearest_lake = |plan_id: u32, to_m: DVec2| {
        let own = lakes.iter().filter(|lake| plan_lakes[lake.id as usize] == plan_id as usize);
        let gaps = own.map(|lake| (gap_m(&mut lake.outline_m.iter().copied(), to_m), lake.id));
        gaps.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
    };
    let rivers = job.each((0..).zip(&parts), |(id, (river, points, [has_source, has_mouth]))| {
        let end_m = points[points.len() - 1].at_m;
        let mouth = match drowned_mouth(river, plan, waterways, map, end_m).unwrap_or(river.mouth) {
            _ if !has_mouth => None,
            Mouth::River(trunk) => nearest_part(trunk, end_m).map(Mouth::River),
            Mouth::Lake(lake) => nearest_lake(lake, end_m).map(Mouth::Lake),
            other => Some(other),
        };
        let mouth = mouth.unwrap_or(Mouth::Edge);
        let from = river.from.filter(|_| *has_source).and_then(|trunk| nearest_part(trunk, points[0].at_m));
        let mut points = points.clone();
        match mouth {
            Mouth::Lake(lake) => end_at_lake(&mut points, &lakes[lake as usize], map),
            Mouth::Sea => end_at_sea(&mut points, map),
            _ => {}
        }
        // A branch may fork at a lake's level too, and is no outlet.
        let source = waterways
            .shores
            .lake_near(river.points[0].at_m)
            .filter(|&lake| river.from.is_none() && plan.lakes[lake].level_m == points[0].surface_m);
        if let Some(lake) = source.filter(|_| *has_source).and_then(|lake| nearest_lake(lake as u32, points[0].at_m)) {
            points.reverse();
            end_at_lake(&mut points, &lakes[lake as usize], map);
            points.reverse();
        }
        Ok(River { id, uid: river.uid, from, mouth, points })
    })?;
    let basins = plan.basins.iter().flat_map(|basin| map.frame.clip_outline(&basin.outline_m));
    Ok(Water { rivers, basins: basins.map(|outline_m| Basin { outline_m }).collect(), lakes })
}

/// A map's shore may reach further up a valley than the plan's. A tributary that joins its trunk there ends in that water,
/// as the trunk already has. `end_m` is on the map.
fn drowned_mouth(river: &River, plan: &Water, waterways: &Waterways, map: &MapGround, end_m: DVec2) -> Option<Mouth> {
    /// A junction that is further from the water's level lies only beside it.
    const LEVEL_SLACK_M: f32 = 0.5;
    let end = river.points.last().filter(|_| matches!(river.mouth, Mouth::River(_)))?;
    let (mouth, level_m) = match Biome::from_code(map.biomes[map.biomes.shape().nearest(end_m)])? {
        Biome::Sea => (Mouth::Sea, 0.0),
        Biome::Lake => {
            waterways.shores.lake_near(end.at_m).map(|lake| (Mouth::Lake(lake as u32), plan.lakes[lake].level_m))?
        }
        _ => return None,
    };
    ((end.surface_m - level_m).abs() < LEVEL_SLACK_M).then_some(mouth)
}

/// Drops the points that lie out in the sea.
fn end_at_sea(points: &mut Vec<RiverPoint>, map: &MapGround) {
    let is_wet = |point: &RiverPoint| map.biomes[map.biomes.shape().nearest(point.at_m)] == Biome::Sea as u8;
    let kept = points.iter().rposition(|point| !is_wet(point)).map_or(0, |last_dry| last_dry + 2);
    points.truncate(kept.max(2));
    let last = points.len() - 1;
    points[last].surface_m = 0.0;
}

/// Ends a river where it last comes to the lake's outline.
fn end_at_lake(points: &mut Vec<RiverPoint>, lake: &Lake, map: &MapGround) {
    let shape = map.biomes.shape();
    let is_wet = |point: &RiverPoint| map.biomes[shape.nearest(point.at_m)] == Biome::Lake as u8;
    let kept = points.iter().rposition(|point| !is_wet(point)).map_or(0, |last_dry| last_dry + 2);
    points.truncate(kept.max(2));
    let last = points.len() - 1;
    let steps_m = lake.outline_m.iter().map(|&shore_m| shape.between_m(points[last].at_m, shore_m));
    let step_m = steps_m.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared())).unwrap_or_default();
    if step_m.length() > shape.cell_m + 0.5 * f64::from(points[last].width_m) {
        points[last].at_m += step_m;
    }
    points[last].surface_m = lake.level_m;
}

/// Each with its id in the plan.
fn lakes(job: &Job, plan: &Water, waterways: &Waterways, map: &MapGround) -> Result<Vec<(Lake, usize)>> {
    let shape = map.biomes.shape();
    let mut arms: Vec<Vec<Cluster>> = plan.lakes.iter().map(|_| Vec::new()).collect();
    if !plan.lakes.is_empty() {
        for cluster in clusters::find(job, map.biomes, |_, biome| biome == Biome::Lake as u8)? {
            let (x, y) = shape.xy(cluster.first());
            if let Some(lake) = waterways.shores.lake_near(map.frame.origin_m() + shape.position_m(x, y)) {
                arms[lake].push(cluster);
            }
        }
    }
    let is_cut_off = |arm: &Cluster| {
        let on_edge = |cell: usize| shape.on_edge(cell % shape.width, cell / shape.width);
        !map.frame.is_whole && arm.count() >= FEWEST_ARM_CELLS && arm.cells().any(on_edge)
    };
    let mut lakes = Vec::new();
    for (lake, mut arms) in plan.lakes.iter().zip(arms) {
        job.check()?;
        arms.sort_by_cached_key(|arm| std::cmp::Reverse(arm.count()));
        let listed = arms.iter().enumerate().filter(|&(rank, arm)| rank == 0 || is_cut_off(arm));
        let mut outlines_m: Vec<Vec<DVec2>> = listed.filter_map(|(_, arm)| waterline(arm, lake.level_m, map)).collect();
        // A preview may be too coarse to hold a lake, and still lists it.
        if outlines_m.is_empty() && map.frame.is_whole && !lake.outline_m.is_empty() {
            outlines_m.push(lake.outline_m.clone());
        }
        for outline_m in outlines_m {
            lakes.push((
                Lake { id: lakes.len() as u32, uid: lake.uid, level_m: lake.level_m, outline_m },
                lake.id as usize,
            ));
        }
    }
    Ok(lakes)
}

fn waterline(arm: &Cluster, level_m: f32, map: &MapGround) -> Option<Vec<DVec2>> {
    let shape = map.biomes.shape();
    let is_wet = |at: IVec2| {
        let cell = shape.offset(0, 0, (at.x as isize, at.y as isize));
        cell.is_some_and(|cell| map.biomes[cell] == Biome::Lake as u8)
    };
    let height_m = |at: IVec2| {
        map.heights.scale.to_m(map.heights.codes[(shape.column(at.x as isize), shape.row(at.y as isize))].into())
            + map.lift_m
    };
    let outline_m = clusters::outline(shape, arm, is_wet, |wet, dry| {
        (level_m - height_m(wet)) / (height_m(dry) - height_m(wet)).max(1e-6)
    })?;
    let last_m = DVec2::new(if shape.wrap_x { f64::MAX } else { shape.extent_m().x }, shape.extent_m().y);
    let first_m = DVec2::new(if shape.wrap_x { f64::MIN } else { 0.0 }, 0.0);
    Some(outline_m.into_iter().map(|at_m| at_m.clamp(first_m, last_m)).collect())
}
