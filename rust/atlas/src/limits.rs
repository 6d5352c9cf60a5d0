//! How deep, how high and how far to the side earthworks may go.

use landforge_grid::sampling::COARSEST_LEVEL_RATIO;
use landforge_model::atlas::Road;
use landforge_model::settings::AtlasSettings;

use crate::backwater;

/// Rise over run on the sides of cuttings, and of embankments.
pub(crate) const CUT_SLOPE: f32 = 1.0;

pub(crate) const FILL_SLOPE: f32 = 0.67;

/// The sides reach this many times as far as the deepest would on level ground.
const SIDE_REACH: f32 = 2.5;

pub(crate) const SHOULDER_M: f32 = 0.5;

/// Of a cell, so much beyond the shoulder is level too, up to the second. Then no cell under the road tilts.
pub(crate) const VERGE: [f32; 2] = [0.75, 2.0];

/// A piece of a road reads the heights of this many points before it and after it.
pub(crate) const AROUND_POINTS: usize = 2;

/// The broad ground has cells up to about this wide, and a town reads a few of them round each vertex.
const BLUR_CELL_M: f64 = 12.0;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Limits {
    pub(crate) cut_m: f32,
    pub(crate) fill_m: f32,
    pub(crate) side_m: f32,
    /// Between two points of any road.
    longest_step_m: f64,
    widest_m: f64,
}

impl Limits {
    pub fn new(settings: &AtlasSettings, roads: &[Road]) -> Limits {
        let cut_m = settings.road_cut_m as f32;
        let fill_m = settings.road_fill_m as f32;
        let steps_m = roads.iter().flat_map(|road| road.points_m.windows(2)).map(|pair| pair[0].distance(pair[1]));
        Limits {
            cut_m,
            fill_m,
            side_m: SIDE_REACH * (cut_m / CUT_SLOPE).max(fill_m / FILL_SLOPE),
            longest_step_m: steps_m.fold(0.0, f64::max),
            widest_m: roads.iter().map(|road| road.width_m).fold(0.0, f64::max),
        }
    }

    pub fn reach_m(&self, road: &Road) -> f32 {
        0.5 * road.width_m as f32 + SHOULDER_M + VERGE[1] + self.side_m
    }

    pub fn margin_m(&self, cell_m: f64) -> f64 {
        let along_m = (1 + AROUND_POINTS) as f64 * self.longest_step_m;
        self.widest_m + f64::from(self.side_m) + along_m + 5.0 * cell_m.max(BLUR_CELL_M) + silt_reach_m(cell_m)
    }
}

/// How far from a road its silt may change a map with this cell.
pub(crate) fn silt_reach_m(cell_m: f64) -> f64 {
    backwater::REACH as f64 * (COARSEST_LEVEL_RATIO * cell_m).max(BLUR_CELL_M)
}
