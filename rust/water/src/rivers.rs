//! Lays a winding line along each stream, largest first.

use glam::DVec2;
use landforge_grid::noise::Seed;
use landforge_grid::{Grid, Job, Result};
use landforge_model::settings::WaterSettings;
use landforge_model::water::{Guide, Mouth, River};

use super::drainage::Drainage;
use super::junctions::Laid;
use super::lakes::Lakes;
use super::meander::{self, Station};
use super::streams::{Stream, Streams};
use super::{branches, sinks};

/// The ground that rivers are laid on, with no hollows left but its lakes.
pub struct Land<'a> {
    pub height_m: &'a Grid<f32>,
    pub rain_mm_yr: &'a Grid<f32>,
    pub drainage: &'a Drainage,
    pub lakes: &'a Lakes,
    pub fixed: Option<&'a Grid<bool>>,
    pub cuts_beds: bool,
}

impl Land<'_> {
    /// Whether no bed can be cut at a point.
    pub fn is_fixed(&self, at_m: DVec2) -> bool {
        !self.cuts_beds || self.fixed.is_some_and(|fixed| fixed[fixed.shape().nearest(at_m)])
    }

    pub fn is_on_map(&self, at_m: DVec2) -> bool {
        let shape = self.height_m.shape();
        let inside = at_m.min(shape.extent_m() - at_m);
        inside.y > 0.0 && (shape.wrap_x || inside.x > 0.0)
    }

    /// Whether a point is on the map, and in neither a lake nor the sea.
    pub fn is_dry(&self, at_m: DVec2) -> bool {
        let cell = self.height_m.shape().nearest(at_m);
        self.is_on_map(at_m) && self.height_m[cell] > 0.0 && self.lakes.at(cell).is_none()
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

pub fn lay(
    job: &Job,
    settings: &WaterSettings,
    seed: Seed,
    land: &Land,
    streams: &Streams,
    guide: &Guide,
) -> Result<Vec<River>> {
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
    sinks::dry_up(land.rain_mm_yr, guide, !land.lakes.basins().is_empty(), &mut laid.rivers);
    if laid.rivers.iter().all(|river| river.mouth != Mouth::Sink) && settings.meander > 0.0 {
        branches::add(land, seed, &mut laid);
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
    cells.iter().enumerate().map(station).collect()
}
