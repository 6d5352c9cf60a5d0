//! The plan's atlas as one map has it.

use std::collections::BTreeMap;

use landforge_grid::noise::Seed;
use landforge_grid::{Job, Result};
use landforge_model::Frame;
use landforge_model::atlas::{Atlas, Bridge, Claim, Link, Names, OFF_THE_MAP, Peak, Regions, Road, Settlement, Tunnel};
use landforge_model::settings::AtlasSettings;
use landforge_model::water::Water;

use crate::channels::Channels;
use crate::roads::lengthened;

/// On a coarser map, channels run into each other, and bridges keep the length of the true water.
const COARSEST_BRIDGED_CELL_M: f64 = 300.0;
/// A window has at least this many regions.
const FEWEST_REGIONS: f64 = 16.0;

/// Positions count from the map's corner, and ids are those of the map's own lists. A road that a window cuts apart is
/// listed once for each part, under one `uid`. `waters` are the plan's and the map's.
pub fn on_map(job: &Job, settings: &AtlasSettings, plan: &Atlas, waters: [&Water; 2], frame: &Frame) -> Result<Atlas> {
    let mut settlements = Vec::new();
    let mut ids = vec![None; plan.settlements.len()];
    for (id, town) in ids.iter_mut().zip(&plan.settlements) {
        if let Some(at_m) = frame.place_m(town.at_m) {
            *id = Some(settlements.len() as u32);
            settlements.push(Settlement { at_m, ..town.clone() });
        }
    }
    let regions = if frame.is_whole {
        plan.regions.clone()
    } else {
        let mut regions = regions(job, settings, plan, &ids, &mut settlements, frame)?;
        waters[1].rivers.iter().for_each(|river| crate::regions::add_flow(&mut regions, river));
        regions
    };
    let mut roads: Vec<Road> = plan.roads.iter().flat_map(|road| road_parts(road, &ids, waters, frame)).collect();
    if frame.window.cell_m < COARSEST_BRIDGED_CELL_M && roads.iter().any(|road| !road.bridges.is_empty()) {
        // A coarse map has its channels wider than the rivers are.
        let channels = Channels::new(waters[1], frame.shape());
        for road in &mut roads {
            let is_in_tunnel = |at_m: glam::DVec2| {
                road.tunnels.iter().any(|tunnel| {
                    [tunnel.first, tunnel.last].iter().any(|&portal| road.points_m[portal as usize] == at_m)
                })
            };
            let is_ashore = |at_m| is_in_tunnel(at_m) || channels.is_clear(at_m, 0.7 * frame.window.cell_m);
            road.bridges = lengthened(road.bridges.iter().copied(), &road.points_m, is_ashore);
        }
    }
    let link =
        |link: &Link| Some(Link { between: [ids[link.between[0] as usize]?, ids[link.between[1] as usize]?], ..*link });
    let peak = |peak: &Peak| Some(Peak { at_m: frame.place_m(peak.at_m)?, ..peak.clone() });
    Ok(Atlas {
        regions,
        roads,
        links: plan.links.iter().filter_map(link).collect(),
        peaks: plan.peaks.iter().filter_map(peak).collect(),
        names: names(&plan.names, waters),
        cover: plan.cover.clone(),
        levelled: plan.levelled,
        settlements,
    })
}

fn road_parts(road: &Road, settlement_ids: &[Option<u32>], [plan, map]: [&Water; 2], frame: &Frame) -> Vec<Road> {
    let part = |points: Vec<(f64, glam::DVec2)>| {
        let stretch = |first: u32, last: u32| {
            let from = points.iter().position(|point| point.0 >= f64::from(first))?;
            let to = points.iter().rposition(|point| point.0 <= f64::from(last))?;
            (from < to).then_some((from as u32, to as u32))
        };
        let bridge = |bridge: &Bridge| {
            let (first, last) = stretch(bridge.first, bridge.last)?;
            let river = map.rivers.iter().find(|river| river.uid == plan.rivers[bridge.river as usize].uid)?;
            Some(Bridge { river: river.id, first, last })
        };
        let tunnel = |tunnel: &Tunnel| stretch(tunnel.first, tunnel.last).map(|(first, last)| Tunnel { first, last });
        Road {
            uid: road.uid,
            points_m: points.iter().map(|point| point.1).collect(),
            width_m: road.width_m,
            between: road.between.map(|id| settlement_ids.get(id as usize).copied().flatten().unwrap_or(OFF_THE_MAP)),
            bridges: road.bridges.iter().filter_map(bridge).collect(),
            tunnels: road.tunnels.iter().filter_map(tunnel).collect(),
        }
    };
    frame.clip(&road.points_m).into_iter().map(part).collect()
}

fn names(plan_names: &Names, [plan, map]: [&Water; 2]) -> Names {
    let uids = |water: &Water| -> [Vec<u64>; 2] {
        [water.rivers.iter().map(|river| river.uid).collect(), water.lakes.iter().map(|lake| lake.uid).collect()]
    };
    let [plan_uids, map_uids] = [plan, map].map(uids);
    let ids = |kind: usize, plan_id: u32| {
        let uid = plan_uids[kind][plan_id as usize];
        (0u32..).zip(&map_uids[kind]).filter(move |(_, own)| **own == uid).map(|(id, _)| id)
    };
    let named = |kind: usize, names: &BTreeMap<u32, String>| {
        names.iter().flat_map(|(&plan_id, name)| ids(kind, plan_id).map(|id| (id, name.clone()))).collect()
    };
    Names {
        rivers: named(0, &plan_names.rivers),
        lakes: named(1, &plan_names.lakes),
        ranked: [0, 1].map(|kind| plan_names.ranked[kind].iter().flat_map(|&plan_id| ids(kind, plan_id)).collect()),
        ..plan_names.clone()
    }
}

/// A window is tiled with regions of its own. Each is its share of the world's region that holds its middle.
fn regions(
    job: &Job,
    settings: &AtlasSettings,
    plan: &Atlas,
    settlement_ids: &[Option<u32>],
    settlements: &mut [Settlement],
    frame: &Frame,
) -> Result<Regions> {
    let size_m = frame.shape().extent_m();
    let share = (size_m / frame.extent_m).element_product().min(1.0);
    let count = (share * f64::from(settings.regions)).max(FEWEST_REGIONS) as u32;
    let mut regions = Regions::new(job, settings.region_shape, count, size_m, false, Seed::new(plan.cover.seed))?;
    for region in regions.all_mut() {
        let whole = &plan.regions.all()[plan.regions.at(frame.origin_m() + region.centre_m) as usize];
        let part = region.area_km2 / whole.area_km2;
        let claim = |claim: &Claim| {
            Some(Claim {
                settlement: settlement_ids[claim.settlement as usize]?,
                farm_km2: part * claim.farm_km2,
                habitation_km2: part * claim.habitation_km2,
                wildwood_km2: part * claim.wildwood_km2,
                fertility: claim.fertility,
            })
        };
        region.height_m = whole.height_m;
        region.slope = whole.slope;
        region.rain_mm_yr = whole.rain_mm_yr;
        region.biome = whole.biome;
        region.fertility = whole.fertility;
        region.land_km2 = whole.land_km2.map(|km2| part * km2);
        region.arable_km2 = part * whole.arable_km2;
        region.wildwood_km2 = part * whole.wildwood_km2;
        region.settlement = whole.settlement.and_then(|id| settlement_ids[id as usize]);
        region.claims = whole.claims.iter().filter_map(claim).collect();
    }
    for (id, town) in settlements.iter_mut().enumerate().rev() {
        town.region = regions.at(town.at_m);
        regions.all_mut()[town.region as usize].settlement = Some(id as u32);
    }
    Ok(regions)
}
