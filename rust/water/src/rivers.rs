//! Lays a winding line along each stream, largest first.

use glam::DVec2;
use landforge_grid::noise::Seed;
use landforge_grid::{Grid, Job, Result};
use landforge_model::settings::WaterSettings;
use landforge_model::water::{Mouth, River};

use super::drainage::Drainage;
use super::junctions::Laid;
use super::lakes::Lakes;
use super::meander::{self, Station};
use super::streams::{Stream, Streams};

/// The ground that rivers are laid on, with no hollows left but its lakes.
pub struct Land<'a> {
    pub height_m: &'a Grid<f32>,
    pub drainage: &'a Drainage,
    pub lakes: &'a Lakes,
    pub fixed: Option<&'a Grid<bool>>,
}

impl Land<'_> {
    /// Whether no bed can be cut at a point.
    pub fn is_fixed(&self, at_m: DVec2) -> bool {
        self.fixed.is_some_and(|fixed| fixed[fixed.shape().nearest(at_m)])
    }

    /// Whether a point is on the map, and in neither a lake nor the sea.
    pub fn is_dry(&self, at_m: DVec2) -> bool {
        let shape = self.height_m.shape();
        let (cell, inside) = (shape.nearest(at_m), at_m.min(shape.extent_m() - at_m));
        inside.y > 0.0 && (shape.wrap_x || inside.x > 0.0) && self.height_m[cell] > 0.0 && self.lakes.at(cell).is_none()
    }

    /// The vertices from a source to the first that is water, the edge or one to stop at.
    fn way_down(&self, source: usize, stops_at: impl Fn(usize) -> bool) -> Vec<usize> {
        let goes_on = |cell: usize| cell == source || !(self.end_at(cell).is_some() || stops_at(cell));
        std::iter::successors(Some(source), |&cell| self.drainage.below(cell).filter(|_| goes_on(cell))).collect()
    }

    /// The water or the edge at a vertex, and its level.
    pub fn end_at(&self, cell: usize) -> Option<(Mouth, Option<f32>)> {
        match self.lakes.at(cell) {
            Some(lake) => Some((Mouth::Lake(lake as u32), Some(self.lakes.basins()[lake].level_m))),
            None if self.height_m[cell] <= 0.0 => Some((Mouth::Sea, Some(0.0))),
            None => self.drainage.below(cell).is_none().then_some((Mouth::Edge, None)),
        }
    }
}

pub fn lay(job: &Job, settings: &WaterSettings, seed: Seed, land: &Land, streams: &Streams) -> Result<Vec<River>> {
    let wind = |stream: &Stream, cells: &[usize]| {
        let seed = seed.nth(stream.source as u64);
        let course = || meander::wind(land, &stations(land, streams, stream, cells), settings.meander, seed);
        job.check().map(|()| (cells.len() > 1).then(course))
    };
    let draft = |stream: &Stream| wind(stream, &land.way_down(stream.source, |cell| cell == stream.end));
    let drafts = job.each(&streams.list, draft)?;

    let mut laid = Laid::new(land.height_m.shape())?;
    for (stream, draft) in streams.list.iter().zip(drafts) {
        job.check()?;
        // If its trunk has joined another river sooner, a stream carries on down the abandoned valley.
        let cells = land.way_down(stream.source, |cell| laid.taken[cell]);
        if let Some(course) = if cells.last() == Some(&stream.end) { draft } else { wind(stream, &cells)? } {
            laid.try_add(land, &cells, course);
        }
    }
    Ok(laid.rivers)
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
    let mut path: Vec<Station> = cells.iter().enumerate().map(station).collect();

    // A river starts and ends just off the shore, not out at the first vertex under water.
    let last = path.len() - 1;
    for (wet, dry) in [(0, 1), (last, last - 1)] {
        if let Some((_, Some(level_m))) = land.end_at(cells[wet]) {
            let [wet_m, dry_m] = [wet, dry].map(|i| land.height_m[cells[i]]);
            let shore = f64::from((level_m - wet_m) / (dry_m - wet_m).max(1e-6));
            path[wet].at_m = path[wet].at_m.lerp(path[dry].at_m, (shore - 0.3).clamp(0.0, 0.7));
        }
    }
    path
}
