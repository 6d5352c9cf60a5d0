//! The slopes that are cut and filled beside a drawn shape.

use glam::DVec2;
use landforge_grid::Shape;
use landforge_grid::math::exp2;
use landforge_grid::noise::{Noise, Seed};

pub(super) struct Sides {
    spurs: Noise,
    /// A cell of the base grid: the width over which a slope's foot is rounded.
    pub toe_m: f32,
}

impl Sides {
    pub fn new(seed: Seed, base: Shape) -> Self {
        Self { spurs: Noise::new(seed, base, 3.0 * base.cell_m, 2, 0.5), toe_m: base.cell_m as f32 }
    }

    /// A distance from a shape, moved in and out so that the slope has spurs. It moves by about a cell at most: by
    /// more, the slope would have pits.
    pub fn swayed_m(&self, distance_m: f32, at_m: DVec2) -> f32 {
        let sway_m = distance_m * self.toe_m / (self.toe_m + 0.4 * distance_m.abs());
        distance_m + sway_m * (exp2(0.45 * self.spurs.at(at_m)) - 1.0)
    }

    /// The height of a slope that starts at `gentle` and steepens by `more`, so that it soon meets the land.
    pub fn rise_m(&self, distance_m: f32, gentle: f32, more: f32) -> f32 {
        let distance_m = distance_m.max(0.0);
        distance_m * (gentle + more * distance_m / (distance_m + 8.0 * self.toe_m))
    }
}
