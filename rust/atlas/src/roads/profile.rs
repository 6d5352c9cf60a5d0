//! The height of every road: as near to the ground as its grade allows.
//!
//! The points of all roads make one graph. An edge says how far its two heights may differ: along a road by the grade,
//! and across to another road by the bank that fits between them. The least and the greatest of two sets of heights that
//! keep to those limits keep to them too, so each wish is spread over the graph once and then applied as a bound.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::ops::Range;

use glam::DVec2;
use landforge_grid::polyline::smooth;
use landforge_grid::{Job, Result, Shape};
use landforge_model::atlas::{Road, Tunnel};
use landforge_model::settings::AtlasSettings;

use crate::Land;
use crate::channels::Channels;

/// Roads are planned at this share of their grade, since a map's cells and steps of height add a little.
const GRADE_MARGIN: f64 = 0.96;
/// Rounds of evening out the ground, which rounds the crests and the dips.
const EVENING_ROUNDS: usize = 16;
/// A road stays this far above water that it passes, and a bridge's deck the second.
const FREEBOARD_M: [f64; 2] = [0.8, 1.5];
/// A river counts within this of a road.
const RIVERSIDE_M: f64 = 8.0;
/// Rise over run on the bank between two roads, and the share of the grade that is left where they overlap.
const BANK_SLOPE: f64 = 0.7;
const JUNCTION_GRADE: f64 = 0.3;
/// Roads further apart than this, beyond their widths, do not bear on each other.
const NEIGHBOURLY_M: f64 = 20.0;
const SHOULDERS_M: f64 = 4.0;
/// A shorter tunnel is cut open, and two with a shorter gap are one.
const SHORTEST_TUNNEL_M: f64 = 25.0;
/// Where the ground has changed, a road is built anew for this far each way.
const REBUILT_M: f64 = 250.0;

/// At each point of one road.
#[derive(Debug, Clone, Default)]
pub(crate) struct Profile {
    pub heights_m: Vec<f32>,
    /// What it was planned on.
    pub ground_m: Vec<f32>,
    /// The least height at which it stayed dry.
    dry_m: Vec<f32>,
}

impl Profile {
    /// Puts so many points of which nothing is known in the place of some.
    pub fn forget(&mut self, points: Range<usize>, count: usize) {
        for values in [&mut self.heights_m, &mut self.ground_m, &mut self.dry_m] {
            values.splice(points.clone(), vec![f32::NAN; count]);
        }
    }
}

pub(crate) struct Engineer<'a> {
    pub settings: &'a AtlasSettings,
    pub land: &'a Land<'a>,
    pub channels: &'a Channels,
}

/// For each point, its neighbours and how far their heights may differ from its own.
struct Graph(Vec<Vec<(u32, f32)>>);

impl Engineer<'_> {
    /// `earlier` are the profiles of the first roads, which stay wherever their ground has. A road meets the ground at
    /// its loose ends, and wherever it `is_anchored`.
    pub fn profiles(
        &self,
        job: &Job,
        roads: &[Road],
        earlier: &[Profile],
        is_anchored: impl Fn(DVec2) -> bool,
    ) -> Result<Vec<Profile>> {
        let survey = || job.each(roads, |road| Ok(self.surveyed(road)));
        let (graph, mut profiles) = job.both(|| self.graph(job, roads), survey)?;
        let count = graph.0.len();
        let [mut wanted_m, mut floors_m, mut ceilings_m] = [(); 3].map(|()| Vec::with_capacity(count));
        let mut pins_m: Vec<Option<f64>> = Vec::with_capacity(count);
        for (id, (road, profile)) in roads.iter().zip(&profiles).enumerate() {
            job.check()?;
            let Profile { ground_m, dry_m, .. } = profile;
            let mut evened_m: Vec<f64> = ground_m.iter().map(|&ground| f64::from(ground.max(0.0))).collect();
            smooth(&mut evened_m, EVENING_ROUNDS);
            for (k, &at_m) in road.points_m.iter().enumerate() {
                let is_loose_end = graph.0[floors_m.len()].len() == 1;
                let floor_m = f64::from(dry_m[k]);
                let anchor_m = (is_loose_end || is_anchored(at_m)).then_some(f64::from(ground_m[k]));
                floors_m.push(anchor_m.map_or(floor_m, |anchor_m| anchor_m.max(floor_m)));
                ceilings_m.push(anchor_m.unwrap_or(f64::from(ground_m[k].max(0.0)) + self.settings.road_fill_m));
            }
            wanted_m.extend(evened_m);
            pins_m.extend(pins(road, profile, earlier.get(id)));
        }

        let bounds = |highs_m: &[f64], lows_m: &[f64]| job.both(|| Ok(graph.under(highs_m)), || Ok(graph.over(lows_m)));
        let (under_m, over_m) = bounds(&wanted_m, &wanted_m)?;
        let (ceilings_m, floors_m) = bounds(&ceilings_m, &floors_m)?;
        let pinned = |otherwise: f64| pins_m.iter().map(|pin_m| pin_m.unwrap_or(otherwise)).collect::<Vec<_>>();
        let (most_m, least_m) = bounds(&pinned(f64::INFINITY), &pinned(f64::NEG_INFINITY))?;
        let mut heights_m = (0..count).map(|k| {
            let balanced_m = under_m[k].midpoint(over_m[k]).min(ceilings_m[k]).max(floors_m[k]);
            pins_m[k].unwrap_or(balanced_m.min(most_m[k]).max(least_m[k])) as f32
        });
        for profile in &mut profiles {
            profile.heights_m = heights_m.by_ref().take(profile.ground_m.len()).collect();
        }
        Ok(profiles)
    }

    /// A road's ground and water, without its own heights.
    fn surveyed(&self, road: &Road) -> Profile {
        Profile {
            heights_m: Vec::new(),
            ground_m: road.points_m.iter().map(|&at_m| self.land.height_m.sample(at_m)).collect(),
            dry_m: (0..road.points_m.len()).map(|point| self.floor_m(road, point) as f32).collect(),
        }
    }

    /// Where a road lies too deep for a cutting.
    pub fn tunnels(&self, road: &Road, profile: &Profile) -> Vec<Tunnel> {
        let shortest = ((SHORTEST_TUNNEL_M / spacing_m(road)).round() as u32).max(2);
        let is_bridged = |first: u32, last: u32| road.bridges.iter().any(|span| span.first < last && first < span.last);
        let mut tunnels: Vec<Tunnel> = Vec::new();
        for (k, (ground_m, height_m)) in (0u32..).zip(profile.ground_m.iter().zip(&profile.heights_m)) {
            if f64::from(ground_m - height_m) <= self.settings.road_cut_m || is_bridged(k.saturating_sub(1), k + 1) {
                continue;
            }
            match tunnels.last_mut().filter(|open| k - open.last <= shortest && !is_bridged(open.last, k)) {
                Some(open) => open.last = k,
                None => tunnels.push(Tunnel { first: k, last: k }),
            }
        }
        tunnels.retain(|tunnel| tunnel.last - tunnel.first >= shortest);
        // A portal stands where the cutting is still within its limit.
        for tunnel in &mut tunnels {
            tunnel.first = tunnel.first.saturating_sub(1);
            tunnel.last = (tunnel.last + 1).min(road.points_m.len() as u32 - 1);
        }
        tunnels
    }

    /// The least height at which a point of a road stays dry.
    fn floor_m(&self, road: &Road, point: usize) -> f64 {
        let at_m = road.points_m[point];
        let hydrology = self.land.hydrology;
        let plan = hydrology.lake_numbers.shape();
        let (x, y) = plan.nearest_xy(at_m);
        let around = (0..9).filter_map(|k| plan.offset(x, y, (k % 3 - 1, k / 3 - 1)));
        let lakes = around.filter_map(|cell| usize::from(hydrology.lake_numbers[cell]).checked_sub(1));
        let levels_m = lakes.map(|lake| hydrology.water.lakes[lake].level_m);
        let water_m = levels_m.chain(self.channels.surface_m(at_m, RIVERSIDE_M)).fold(0.0, f32::max);
        let is_bridged = road.bridges.iter().any(|span| (span.first..=span.last).contains(&(point as u32)));
        f64::from(water_m) + FREEBOARD_M[usize::from(is_bridged)]
    }

    fn graph(&self, job: &Job, roads: &[Road]) -> Result<Graph> {
        let map = self.land.height_m.shape();
        let grade = GRADE_MARGIN * self.settings.road_grade_percent / 100.0;
        let widest_m = roads.iter().map(|road| road.width_m).fold(0.0, f64::max);
        let mut squares = Squares::new(map, widest_m + SHOULDERS_M + NEIGHBOURLY_M);
        let mut points: Vec<(usize, DVec2)> = Vec::new();
        let mut edges: Vec<Vec<(u32, f32)>> = Vec::new();
        for (id, road) in roads.iter().enumerate() {
            job.check()?;
            let spacing_m = spacing_m(road);
            for (k, &at_m) in road.points_m.iter().enumerate() {
                let own = points.len();
                let along = (k > 0).then(|| (own - 1, grade * at_m.distance(road.points_m[k - 1])));
                let across = squares.near(at_m).filter_map(|other| {
                    let (other_id, other_m) = points[other];
                    let gap_m = map.between_m(at_m, other_m).length();
                    let overlap_m = road.width_m.midpoint(roads[other_id].width_m) + SHOULDERS_M;
                    let is_same_leg = other_id == id && (own - other) as f64 * spacing_m < 1.5 * gap_m + overlap_m;
                    let rise_m = JUNCTION_GRADE * grade * gap_m + BANK_SLOPE * (gap_m - overlap_m).max(0.0);
                    (!is_same_leg && gap_m < overlap_m + NEIGHBOURLY_M).then_some((other, rise_m))
                });
                let found: Vec<_> =
                    along.into_iter().chain(across).map(|(to, rise)| (to as u32, rise as f32)).collect();
                found.iter().for_each(|&(other, rise_m)| edges[other as usize].push((own as u32, rise_m)));
                edges.push(found);
                points.push((id, at_m));
                squares.add(at_m, own);
            }
        }
        Ok(Graph(edges))
    }
}

fn spacing_m(road: &Road) -> f64 {
    (road.length_m() / (road.points_m.len() - 1) as f64).max(0.1)
}

/// The earlier heights of the points that are far from any change in the ground or the water.
fn pins(road: &Road, now: &Profile, earlier: Option<&Profile>) -> Vec<Option<f64>> {
    let Profile { ground_m, dry_m, .. } = now;
    let Some(earlier) = earlier else { return vec![None; ground_m.len()] };
    let reach = (REBUILT_M / spacing_m(road)) as usize;
    let mut pins_m: Vec<_> = earlier.heights_m.iter().map(|&height_m| Some(height_m.into())).collect();
    for k in (0..ground_m.len()).filter(|&k| ground_m[k] != earlier.ground_m[k] || dry_m[k] != earlier.dry_m[k]) {
        pins_m[k.saturating_sub(reach)..ground_m.len().min(k + reach + 1)].fill(None);
    }
    pins_m
}

impl Graph {
    /// The highest heights that keep to the limits and are nowhere above these (Dijkstra 1959).
    fn under(&self, ceilings_m: &[f64]) -> Vec<f64> {
        /// Heights are queued as whole numbers of this.
        const GRAIN_M: f64 = 1e-6;
        let entry = |height_m: f64, point: usize| Reverse(((height_m / GRAIN_M) as i64, point));
        let mut heights_m = ceilings_m.to_vec();
        let lowers_a_neighbour = |&point: &usize| {
            self.0[point].iter().any(|&(next, rise_m)| heights_m[point] + f64::from(rise_m) < heights_m[next as usize])
        };
        let sources = (0..heights_m.len()).filter(lowers_a_neighbour);
        let mut open: BinaryHeap<_> = sources.map(|point| entry(heights_m[point], point)).collect();
        while let Some(Reverse((_, point))) = open.pop() {
            for &(next, rise_m) in &self.0[point] {
                let reached_m = heights_m[point] + f64::from(rise_m);
                if reached_m < heights_m[next as usize] {
                    heights_m[next as usize] = reached_m;
                    open.push(entry(reached_m, next as usize));
                }
            }
        }
        heights_m
    }

    /// The lowest that are nowhere below these.
    fn over(&self, floors_m: &[f64]) -> Vec<f64> {
        let negated = |heights_m: &[f64]| heights_m.iter().map(|height_m| -height_m).collect::<Vec<_>>();
        negated(&self.under(&negated(floors_m)))
    }
}

/// Points, by the square of the world that they lie in.
struct Squares {
    side_m: f64,
    /// Round a wrapping world.
    columns: Option<i64>,
    points: BTreeMap<[i64; 2], Vec<usize>>,
}

impl Squares {
    fn new(map: Shape, least_m: f64) -> Self {
        let columns = map.wrap_x.then(|| ((map.extent_m().x / least_m) as i64).max(1));
        let side_m = columns.map_or(least_m, |columns| map.extent_m().x / columns as f64);
        Self { side_m, columns, points: BTreeMap::new() }
    }

    fn square(&self, at_m: DVec2, [east, south]: [i64; 2]) -> [i64; 2] {
        let [x, y] = at_m.to_array().map(|along_m| (along_m / self.side_m).floor() as i64);
        [self.columns.map_or(x + east, |columns| (x + east).rem_euclid(columns)), y + south]
    }

    fn add(&mut self, at_m: DVec2, point: usize) {
        self.points.entry(self.square(at_m, [0, 0])).or_default().push(point);
    }

    fn near(&self, at_m: DVec2) -> impl Iterator<Item = usize> {
        (0..9).filter_map(move |k| self.points.get(&self.square(at_m, [k % 3 - 1, k / 3 - 1]))).flatten().copied()
    }
}
