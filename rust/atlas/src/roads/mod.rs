//! Roads: a network is planned on the overview's grid, then each stretch is found again on the map, and smoothed.

mod line;
mod network;
mod route;

use glam::DVec2;
use landforge_grid::noise::{Noise, Seed};
use landforge_grid::{Job, Result, Shape};
use landforge_model::atlas::{Bridge, Link, Road, Settlement, SettlementKind};
use landforge_model::settings::AtlasSettings;
use line::Surveyor;
use network::{End, Stretch};

use crate::Land;
use crate::channels::{Channels, project};
use crate::overview::{Overview, above_tides};

/// Cells of the grid that a line is found on, across one of the overview's.
const FINEST_DIVISION: f64 = 4.0;
/// Ground is steep where it rises this many times as fast as a road should.
const STEEP: f32 = 1.7;

/// What dry ground adds to a cell of road, where a level one costs 1: cutting into a slope, keeping the sea off, and
/// noise for all else. Without that a road over a plain would be a ruled line.
fn ground_toll(height_m: f32, slope: f32, noise: f32) -> f32 {
    5.0 * slope * slope + 4.0 * (1.0 - above_tides(height_m)) + (0.8 + 0.6 * noise).max(0.0)
}

pub(crate) fn build(
    job: &Job,
    settings: &AtlasSettings,
    seed: Seed,
    land: &Land,
    overview: &Overview,
    channels: &Channels,
    settlements: &[Settlement],
) -> Result<(Vec<Road>, Vec<Link>)> {
    let (map, coarse_m) = (land.height_m.shape(), overview.shape.cell_m);
    let grade = (settings.road_grade_percent / 100.0) as f32;
    let wander = Noise::new(seed, overview.shape, 4.0 * coarse_m, 1, 0.5).grid(job, overview.shape)?;
    let fine_m = if map.cell_m < coarse_m / 1.6 { map.cell_m.max(coarse_m / FINEST_DIVISION) } else { coarse_m };
    let surveyor = Surveyor { land, channels, wander: &wander, coarse_m, fine_m, grade };
    let refine = |stretch: Stretch| {
        let cells = [stretch.cells[0], stretch.cells[stretch.cells.len() - 1]].map(|cell| cell.as_dvec2() * coarse_m);
        let ends_m = [0, 1].map(|k| match stretch.ends[k] {
            End::Settlement(id) => cells[k] + map.between_m(cells[k], settlements[id as usize].at_m),
            End::Junction(_) => cells[k],
        });
        Ok(surveyor.smooth(surveyor.refine(job, &stretch.cells, ends_m)?))
    };
    let ((stretches, links), lines) =
        job.each_as_made(|laid| network::plan(job, &wander, overview, settlements, grade, laid), refine)?;
    job.report(0.9);

    let mut roads: Vec<Road> = Vec::with_capacity(lines.len());
    for (stretch, mut line) in stretches.iter().zip(lines) {
        job.check()?;
        for end in stretch.ends {
            line.reverse();
            let meets = |road: usize| match (end, stretches[road].ends) {
                (End::Junction(parent), _) => parent == road,
                (End::Settlement(id), ends) => {
                    ends.iter().any(|end| matches!(end, End::Settlement(other) if *other == id))
                }
            };
            let others: Vec<&Road> = (0..roads.len()).filter(|&road| meets(road)).map(|road| &roads[road]).collect();
            join(&mut line, &others, map, 1.2 * fine_m);
        }
        let mut points_m = line;
        let last_m = DVec2::new(if map.wrap_x { f64::MAX } else { map.extent_m().x }, map.extent_m().y);
        let first_m = DVec2::new(if map.wrap_x { f64::MIN } else { 0.0 }, 0.0);
        points_m.iter_mut().for_each(|at_m| *at_m = at_m.clamp(first_m, last_m));
        let is_lane = SettlementKind::of(stretch.traffic) == SettlementKind::Hamlet;
        let width_m = settings.road_width_m * if is_lane { 0.65 } else { 1.0 };
        let bridges = bridges(&points_m, channels, map.cell_m);
        roads.push(Road { uid: 0, points_m, width_m, between: stretch.between, bridges, tunnels: Vec::new() });
    }
    Ok((roads, links))
}

/// Ends a line on one of `others`, where its second half first comes within `near_m` of them, so that no two run side by side.
fn join(line: &mut Vec<DVec2>, others: &[&Road], map: Shape, near_m: f64) {
    let nearest = |at_m: DVec2| {
        let offers = others.iter().flat_map(|road| road.points_m.windows(2)).map(|pair| {
            let (from_m, along_m) = (map.between_m(pair[0], at_m), pair[1] - pair[0]);
            let (part, squared_m2) = project(from_m, along_m);
            (squared_m2, at_m - from_m + along_m * part)
        });
        offers.min_by(|a, b| a.0.total_cmp(&b.0))
    };
    let (mut k, last) = (line.len() / 2, line.len() - 1);
    while let Some((squared_m2, on_road_m)) = nearest(line[k]) {
        let gap_m = squared_m2.sqrt() - near_m;
        if gap_m <= 0.0 || k == last {
            line.truncate(k);
            return line.push(on_road_m);
        }
        // Points are less than `near_m` apart, so none before this can be near enough.
        k = (k + 1 + (gap_m / near_m) as usize).min(last);
    }
}

fn bridges(points_m: &[DVec2], channels: &Channels, cell_m: f64) -> Vec<Bridge> {
    let on_bank = |&point: &usize| channels.is_clear(points_m[point], 0.7 * cell_m);
    let mut bridges: Vec<Bridge> = Vec::new();
    for (k, pair) in points_m.windows(2).enumerate() {
        let spanned = bridges.last().map_or(0, |bridge| bridge.last as usize);
        if let Some(river) = channels.crossed(pair[0], pair[1]).filter(|_| k >= spanned) {
            let first = (spanned.max(k.saturating_sub(8))..=k).rev().find(on_bank).unwrap_or(k);
            let last = (k + 1..points_m.len().min(k + 10)).find(on_bank).unwrap_or(k + 1);
            bridges.push(Bridge { river, first: first as u32, last: last as u32 });
        }
    }
    bridges
}
