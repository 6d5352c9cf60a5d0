//! Where older lines cross a level's lattice, so that new channels can end on them.

use glam::{IVec2, Vec2};
use landforge_grid::math::{lerp, split};
use landforge_grid::{Job, Patch, Window};

use super::line::Line;

/// Close enough that water cannot slip between two marks along a diagonal.
const MARKS_PER_CELL: f32 = 2.5;
/// Of each of a step's two parts.
const STEP_BITS: u32 = 12;
const STEP_UNITS: f32 = (1 << STEP_BITS) as f32;
/// A step's square is at most half a cell's, so this ranks it under 255.
const RANKS_PER_SQUARE_CELL: f32 = 500.0;

/// The place on a line that is nearest to a vertex, if any is within its cell.
///
/// From the top, its bits are the rank of that place's distance, the step to it, and the floor there. So the least of
/// some marks is the nearest, whatever their order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Mark(u64);

impl Default for Mark {
    fn default() -> Self {
        Self(u64::MAX)
    }
}

impl Mark {
    /// `part` says where the place is in the vertex's cell, from 0 to 1 each way.
    #[inline(always)]
    fn new(part: Vec2, floor_m: f32) -> Mark {
        let rank = (RANKS_PER_SQUARE_CELL * (part - 0.5).length_squared()) as u64;
        let units = |part: f32| ((part * STEP_UNITS) as i32).min((1 << STEP_BITS) - 1) as u64;
        let place = (rank << STEP_BITS | units(part.x)) << STEP_BITS | units(part.y);
        Mark(place << 32 | u64::from(floor_m.to_bits()))
    }

    #[inline(always)]
    pub fn is_on_line(self) -> bool {
        (self.0 >> 32) as u32 != u32::MAX
    }

    /// From the vertex to the line, in cells.
    #[inline(always)]
    pub fn step(self) -> Vec2 {
        let part = |shift: u32| ((self.0 >> (32 + shift)) as i32 & ((1 << STEP_BITS) - 1)) as f32 / STEP_UNITS;
        Vec2::new(part(STEP_BITS), part(0)) - 0.5
    }

    #[inline(always)]
    pub fn floor_m(self) -> f32 {
        f32::from_bits(self.0 as u32)
    }
}

pub(super) fn marks<'a>(job: &Job, window: Window, lines: impl Iterator<Item = &'a Line>) -> Patch<Mark> {
    let mut marks = Patch::filled(window, Mark::default());
    job.vectorised(
        #[inline(always)]
        || {
            for line in lines {
                mark(line, &mut marks);
            }
        },
    );
    marks
}

#[inline(always)]
fn mark(line: &Line, marks: &mut Patch<Mark>) {
    let window = marks.window();
    let per_cell = 1.0 / window.cell_m;
    let gaps = (MARKS_PER_CELL * line.length_m() * per_cell as f32) as i32 + 1;
    let per_gap = 1.0 / gaps as f32;
    let [upper_m, lower_m] = line.floor_m();
    for along in (0..gaps + 1).map(|gap| gap as f32 * per_gap) {
        let at = line.ends_m[0].lerp(line.ends_m[1], along.into()) * per_cell + 0.5;
        let (column, east) = split(at.x);
        let (row, south) = split(at.y);
        let vertex = IVec2::new(column, row);
        if window.contains(vertex) {
            let nearest = &mut marks[window.index(vertex)];
            *nearest = Mark::new(Vec2::new(east, south), lerp(upper_m, lower_m, along)).min(*nearest);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mark_keeps_its_step_and_its_floor_and_the_nearer_is_the_lesser() {
        let near = Mark::new(Vec2::new(0.75, 0.375), 812.5);
        let corner = Mark::new(Vec2::ONE, -3.0);
        assert_eq!((near.step(), near.floor_m()), (Vec2::new(0.25, -0.125), 812.5));
        assert!(corner.is_on_line() && corner.step().abs_diff_eq(Vec2::splat(0.5), 1e-3));
        assert!(near < corner && corner < Mark::default() && !Mark::default().is_on_line());
    }
}
