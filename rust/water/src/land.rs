//! The land over which rivers are laid.

use glam::DVec2;
use landforge_grid::{Grid, NEIGHBOURS};
use landforge_model::water::Mouth;

use crate::drainage::Drainage;
use crate::lakes::Lakes;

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

    /// Whether a point lies on the rim of a lake that stands above a valley's floor.
    pub fn is_on_rim_above(&self, at_m: DVec2, floor_m: f64) -> bool {
        /// The rim's width, in cells.
        const RIM_CELLS: isize = 2;
        let shape = self.height_m.shape();
        let (x, y) = shape.nearest_xy(at_m);
        if !self.lakes.may_be_near(x, y, RIM_CELLS as usize) {
            return false;
        }
        let is_above = |lake: usize| f64::from(self.lakes.basins()[lake].level_m) > floor_m;
        let steps = (1..=RIM_CELLS).flat_map(|cells| NEIGHBOURS.map(|(east, south)| (cells * east, cells * south)));
        steps.filter_map(|step| self.lakes.at(shape.offset(x, y, step)?)).any(is_above)
    }

    /// The vertices from a source to the first that is water, the edge or one to stop at.
    pub(crate) fn way_down(&self, source: usize, stops_at: impl Fn(usize) -> bool) -> Vec<usize> {
        let goes_on = |cell: usize| cell == source || !(self.end_at(cell).is_some() || stops_at(cell));
        std::iter::successors(Some(source), |&cell| self.drainage.below(cell).filter(|_| goes_on(cell))).collect()
    }

    /// The water or the edge at a vertex, and its level.
    pub fn end_at(&self, cell: usize) -> Option<(Mouth, Option<f32>)> {
        match self.lakes.at(cell) {
            Some(lake) => Some((Mouth::Lake(lake as u32), Some(self.lakes.basins()[lake].level_m))),
            None if self.height_m[cell] <= 0.0 => Some((Mouth::Sea, Some(0.0))),
            None if self.drainage.below(cell).is_some() => None,
            None => {
                let shape = self.height_m.shape();
                let (x, y) = shape.xy(cell);
                Some(if shape.on_edge(x, y) { (Mouth::Edge, None) } else { (Mouth::Sink, Some(self.height_m[cell])) })
            }
        }
    }
}
