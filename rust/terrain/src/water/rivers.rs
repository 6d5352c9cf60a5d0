//! Lays the rivers one after another, largest first. Each ends where it first meets an earlier one, so none can cross.

use glam::DVec2;

use super::drainage::Drainage;
use super::lakes::Lakes;
use super::meander::{self, Station};
use super::profile::{self, Ends};
use super::streams::{self, Stream, Streams};
use super::{Mouth, River, RiverPoint, WaterSettings, heading};
use crate::noise::Seed;
use crate::{Grid, Job, Result, Shape};

/// The ground that rivers are laid on, with no hollows left but its lakes.
pub struct Land<'a> {
    pub height_m: &'a Grid<f32>,
    pub drainage: &'a Drainage,
    pub lakes: &'a Lakes,
}

impl Land<'_> {
    /// Whether a point is on the map, and in neither a lake nor the sea.
    pub fn is_dry(&self, at_m: DVec2) -> bool {
        let shape = self.height_m.shape();
        let (cell, inside) = (shape.nearest(at_m), at_m.min(shape.extent_m() - at_m));
        inside.y > 0.0 && (shape.wrap_x || inside.x > 0.0) && self.height_m[cell] > 0.0 && self.lakes.at(cell).is_none()
    }

    /// The water or the edge at a vertex, and its level.
    fn end_at(&self, cell: usize) -> Option<(Mouth, Option<f32>)> {
        match self.lakes.at(cell) {
            Some(lake) => Some((Mouth::Lake(lake as u32), Some(self.lakes.basins()[lake].level_m))),
            None if self.height_m[cell] <= 0.0 => Some((Mouth::Sea, Some(0.0))),
            None => self.drainage.below(cell).is_none().then_some((Mouth::Edge, None)),
        }
    }
}

pub fn lay(job: &Job, settings: &WaterSettings, seed: Seed, land: &Land, streams: &Streams) -> Result<Vec<River>> {
    let shape = land.height_m.shape();
    let mut laid = Laid::new(shape)?;
    for stream in &streams.list {
        job.check()?;
        let cells = laid.way_down(land, stream.source);
        if cells.len() < 2 {
            continue;
        }
        let path = stations(land, streams, stream, &cells);
        let mut course = meander::wind(land, &path, settings.meander, seed.nth(stream.source as u64));
        let source_lake = land.lakes.at(stream.source);
        let last = cells[cells.len() - 1];
        let end = match (laid.first_contact(&course), land.end_at(last)) {
            (None, Some(end)) => Some(end),
            (contact, _) => laid.join(&mut course, contact),
        };
        let Some((mouth, mouth_level_m)) = end else { continue };

        let source_level_m = source_lake.map(|lake| land.lakes.basins()[lake].level_m);
        let (first, end) = (course[0], course[course.len() - 1]);
        let would_climb = mouth_level_m.is_some_and(|level| {
            f64::from(level) > end.floor_m + tolerance_m(&end) || source_level_m.is_some_and(|source| level > source)
        });
        let shores = [(source_lake, first), (land.lakes.at(last).filter(|_| matches!(mouth, Mouth::Lake(_))), end)];
        let on_island =
            shores.iter().any(|(lake, end)| lake.is_some_and(|lake| !land.lakes.on_outer_shore(lake, end.at_m)));
        let is_stub = course.len() < 12 && source_lake.is_none() && !laid.rivers.is_empty();
        if would_climb || on_island || is_stub {
            continue;
        }
        let shared_m = if let Mouth::River(_) = mouth { laid.nearest(end.at_m, shape.cell_m) } else { None };
        let shared_m = shared_m.map_or(0.0, |near| 0.5 * laid.point(near).channel_width_m(shape.cell_m));
        let points = profile::points(land, &course, &Ends { source_lake, source_level_m, mouth_level_m, shared_m });
        cells[..=end.step as usize].iter().for_each(|&cell| laid.taken[cell] = true);
        laid.add(mouth, points);
    }
    Ok(laid.rivers)
}

/// How far above a valley's floor another river may run and still be joined.
fn tolerance_m(station: &Station) -> f64 {
    0.3 + f64::from(streams::depth_m(station.width_m as f32))
}

fn stations(land: &Land, streams: &Streams, stream: &Stream, cells: &[usize]) -> Vec<Station> {
    let shape = land.height_m.shape();
    let position_m = |cell: usize| {
        let (x, y) = shape.xy(cell);
        shape.position_m(x, y)
    };
    let (mut at_m, mut floor_m) = (position_m(cells[0]), f32::INFINITY);
    let station = |(step, &cell): (usize, &usize)| {
        at_m += shape.between_m(at_m, position_m(cell));
        floor_m = floor_m.min(land.end_at(cell).and_then(|(_, level)| level).unwrap_or(land.height_m[cell]));
        let discharge_m3_s = land.drainage.discharge_m3_s[cells[step.max(1)]].min(stream.mouth_m3_s);
        let width_m = streams.width_m(discharge_m3_s).into();
        Station { at_m, floor_m: floor_m.into(), width_m, discharge_m3_s: discharge_m3_s.into(), step: step as f64 }
    };
    cells.iter().enumerate().map(station).collect()
}

/// A river's id and the index of one of its points.
type Place = (u32, u32);

/// The rivers so far, indexed by position.
struct Laid {
    shape: Shape,
    rivers: Vec<River>,
    /// The vertices whose water some river carries.
    taken: Grid<bool>,
    lattice: Shape,
    buckets: Vec<Vec<Place>>,
    widest_m: f64,
}

impl Laid {
    fn new(shape: Shape) -> Result<Self> {
        let lattice = shape.with_quads((shape.width / 6).clamp(1, 128));
        let buckets = crate::try_filled(lattice.cells(), Vec::new())?;
        Ok(Self { shape, rivers: Vec::new(), taken: Grid::zeroed(shape)?, lattice, buckets, widest_m: 0.0 })
    }

    fn add(&mut self, mouth: Mouth, points: Vec<RiverPoint>) {
        let id = self.rivers.len() as u32;
        for (point, i) in points.iter().zip(0..) {
            self.buckets[self.lattice.nearest(point.at_m)].push((id, i));
            self.widest_m = self.widest_m.max(point.width_m.into());
        }
        self.rivers.push(River { id, mouth, points });
    }

    fn point(&self, (river, i): Place) -> &RiverPoint {
        &self.rivers[river as usize].points[i as usize]
    }

    fn nearest(&self, to_m: DVec2, within_m: f64) -> Option<Place> {
        let [low, high] = [-within_m, within_m].map(|reach| ((to_m + reach) / self.lattice.cell_m + 0.5).floor());
        let (mut nearest, mut least_m2) = (None, within_m * within_m);
        for y in self.lattice.row(low.y as isize)..=self.lattice.row(high.y as isize) {
            for x in low.x as isize..=high.x as isize {
                for &place in &self.buckets[self.lattice.index(self.lattice.column(x), y)] {
                    let gap_m2 = self.shape.between_m(to_m, self.point(place).at_m).length_squared();
                    if gap_m2 < least_m2 {
                        (nearest, least_m2) = (Some(place), gap_m2);
                    }
                }
            }
        }
        nearest
    }

    /// The vertices from a source to the first that is water, the edge or another river's.
    fn way_down(&self, land: &Land, source: usize) -> Vec<usize> {
        let goes_on = |cell: usize| cell == source || (land.end_at(cell).is_none() && !self.taken[cell]);
        std::iter::successors(Some(source), |&cell| land.drainage.below(cell).filter(|_| goes_on(cell))).collect()
    }

    /// The first station that touches a river, or passes close to one that it can flow into.
    fn first_contact(&self, course: &[Station]) -> Option<usize> {
        let cell_m = self.shape.cell_m;
        course.iter().position(|station| {
            let close_m = 2.5 * cell_m + 0.5 * station.width_m;
            self.nearest(station.at_m, 0.5 * (station.width_m + self.widest_m) + close_m).is_some_and(|near| {
                let other = self.point(near);
                let apart_m = self.shape.between_m(station.at_m, other.at_m).length();
                let gap_m = apart_m - 0.5 * (station.width_m + f64::from(other.width_m));
                let fall_m = station.floor_m - f64::from(other.surface_m);
                gap_m < cell_m || (gap_m < close_m && fall_m > 0.0 && fall_m < 0.3 * apart_m)
            })
        })
    }

    /// Ends a course at `contact`, and leads it on to the middle of the nearest river in a curve that leans downstream.
    fn join(&self, course: &mut Vec<Station>, contact: Option<usize>) -> Option<(Mouth, Option<f32>)> {
        let leave = contact.unwrap_or(course.len() - 1);
        let mut direction = heading(course, leave, |station| station.at_m);
        course.truncate(leave + 1);
        let mut station = course[leave];
        let stride_m = (station.width_m / 3.0).max(0.75 * self.shape.cell_m);
        // A winding trunk may have left its valley's axis by several widths.
        let within_m = 8.0 * self.widest_m.max(2.0 * self.shape.cell_m);
        for _ in 0..(3.0 * within_m / stride_m) as usize {
            let near = [0.125, 1.0].into_iter().find_map(|share| self.nearest(station.at_m, share * within_m))?;
            let (trunk, target) = (&self.rivers[near.0 as usize].points, self.point(near));
            let to_trunk_m = self.shape.between_m(station.at_m, target.at_m);
            if to_trunk_m.length() < (1.5 * stride_m).max(0.25 * f64::from(target.width_m)) {
                course.push(Station { at_m: station.at_m + to_trunk_m, ..station });
                return (to_trunk_m.length() > 0.0).then_some((Mouth::River(near.0), Some(target.surface_m)));
            }
            let downstream = heading(trunk, near.1 as usize, |point| point.at_m);
            let wanted = (to_trunk_m.normalize() + 0.7 * downstream).normalize_or(downstream);
            direction = (direction + 0.5 * wanted).normalize_or(wanted);
            station.at_m += direction * stride_m;
            if !self.shape.wrap_x {
                station.at_m.x = station.at_m.x.clamp(0.0, self.shape.extent_m().x);
            }
            station.at_m.y = station.at_m.y.clamp(0.0, self.shape.extent_m().y);
            course.push(station);
        }
        None
    }
}
