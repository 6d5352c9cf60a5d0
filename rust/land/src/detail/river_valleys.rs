//! The plan's rivers as lines, so that each valley's bottom lies where its river does.

use glam::Vec2;
use landforge_grid::{Grid, LineIndex, Window};
use landforge_model::water::{River, RiverPoint};

use super::line::Line;
use super::valleys::RECUT_REACH;

/// The V is left this far above the water, as the river's bank.
const BANK_M: f32 = 0.8;
/// A river undercuts its valley's sides, so they are steepest at the foot.
const SIDE_STEEPENING: f32 = 1.5;
const LEAST_SIDE: f32 = 0.25;

#[derive(Debug, Default)]
pub(crate) struct RiverValleys {
    rivers: Vec<Vec<Line>>,
    index: LineIndex,
}

impl RiverValleys {
    pub fn new(rivers: &[River], surface_m: &Grid<f32>) -> RiverValleys {
        let plan = surface_m.shape();
        let line = |ends: &[RiverPoint]| {
            let middle_m = ends[0].at_m.midpoint(ends[1].at_m);
            let aside_m = (ends[1].at_m - ends[0].at_m).normalize_or_zero().perp() * plan.cell_m;
            let rise_m = surface_m.sample(middle_m + aside_m).max(surface_m.sample(middle_m - aside_m))
                - surface_m.sample(middle_m);
            Line {
                ends_m: [ends[0].at_m, ends[1].at_m],
                bow_m: Vec2::ZERO,
                bed_m: [0, 1].map(|end| ends[end].surface_m + BANK_M),
                sediment_m: [0.0; 2],
                side: (SIDE_STEEPENING * rise_m / plan.cell_m as f32).max(LEAST_SIDE),
                rounding_m: 0.5 * ends[0].width_m,
                area_m2: f32::MAX,
                is_dry: false,
                raggedness: 0.0,
                salt: 0,
            }
        };
        let points = |river: &River| river.points.iter().map(|point| (point.at_m, 0.0)).collect();
        RiverValleys {
            rivers: rivers.iter().map(|river| river.points.windows(2).map(line).collect()).collect(),
            index: LineIndex::new(plan, rivers.iter().map(points)),
        }
    }

    pub fn near(&self, window: Window) -> Vec<Line> {
        let mut lines = Vec::new();
        for section in self.index.near(window.padded(RECUT_REACH as usize + 1)) {
            let shifted = |line: &Line| Line { ends_m: line.ends_m.map(|end_m| end_m + section.shift_m), ..*line };
            lines.extend(self.rivers[section.line][section.pieces.clone()].iter().map(shifted));
        }
        lines
    }
}
