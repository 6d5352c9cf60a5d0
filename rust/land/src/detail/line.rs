//! A channel as a line in metres, so that it is as sharp as any level can hold.

use glam::{DVec2, Vec2};
use landforge_grid::math::lerp;
use landforge_grid::noise::Seed;
use landforge_grid::surface::length;

/// A piece is split once it is this many cells long.
const LONGEST_CELLS: f32 = 2.8;

/// A short, nearly straight piece of a gully or a valley. The upper end comes first.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Line {
    pub ends_m: [DVec2; 2],
    /// From the middle of the chord to the middle of the curve.
    pub bow_m: Vec2,
    /// The bottom of the V that it has cut.
    pub bed_m: [f32; 2],
    /// How deep sediment lies in that V.
    pub sediment_m: [f32; 2],
    /// Rise over run on the V's sides.
    pub side: f32,
    /// Creep has rounded the bottom of the V over this distance.
    pub rounding_m: f32,
    /// The ground that drains through it.
    pub area_m2: f32,
    /// Whether no river runs in it.
    pub is_dry: bool,
    /// How far a new middle strays from the curve, as a share of the piece's length.
    pub raggedness: f32,
    /// Decides that straying, and the order in which lines are summed.
    pub salt: u32,
}

impl Line {
    pub fn middle_m(&self) -> DVec2 {
        self.ends_m[0].midpoint(self.ends_m[1])
    }

    pub fn along_m(&self) -> Vec2 {
        (self.ends_m[1] - self.ends_m[0]).as_vec2()
    }

    pub fn length_m(&self) -> f32 {
        length(self.along_m())
    }

    /// The fall of its floor for each metre.
    pub fn fall(&self) -> f32 {
        let [upper_m, lower_m] = self.floor_m();
        ((upper_m - lower_m) / self.length_m().max(1e-3)).max(0.0)
    }

    /// The top of its sediment at each end.
    pub fn floor_m(&self) -> [f32; 2] {
        [0, 1].map(|end| self.bed_m[end] + self.sediment_m[end])
    }

    /// From the middle of its floor to the foot of each side.
    pub fn floor_half_width_m(&self) -> f32 {
        self.sediment_m[0].max(self.sediment_m[1]) / self.side
    }

    /// Adds the piece to the lines of a level with this cell, in halves if it is long there.
    pub fn split_into(&self, cell_m: f32, lines: &mut Vec<Line>) {
        let along_m = self.along_m();
        if length(along_m) < LONGEST_CELLS * cell_m {
            return lines.push(*self);
        }
        let seed = Seed::new(self.salt.into());
        let stray = self.raggedness * (2.0 * seed.unit() as f32 - 1.0);
        let middle_m = self.middle_m() + (self.bow_m + along_m.perp() * stray).as_dvec2();
        // Halving a parabola quarters its bow. The stray is rounded off in the same way.
        let bow_m = 0.25 * self.bow_m + along_m.perp() * (0.125 * stray);
        let halves = |[upper, lower]: [f32; 2]| [[upper, lerp(upper, lower, 0.5)], [lerp(upper, lower, 0.5), lower]];
        let ends_m = [[self.ends_m[0], middle_m], [middle_m, self.ends_m[1]]];
        lines.extend([0, 1].map(|half| Line {
            ends_m: ends_m[half],
            bow_m,
            bed_m: halves(self.bed_m)[half],
            sediment_m: halves(self.sediment_m)[half],
            salt: seed.nth(half as u64).bits() as u32,
            ..*self
        }));
    }
}
