//! Which parts of a world's long lines come near a window.

use std::ops::Range;

use glam::DVec2;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use crate::math::floor;
use crate::{Shape, Window};

/// So many pieces of a line share one box.
const PIECES_PER_BOX: usize = 16;

/// A box, with its line, its first piece and the one after its last.
type Entry = GeomWithData<Rectangle<[f64; 2]>, [usize; 3]>;

#[derive(Debug, Default)]
pub struct LineIndex {
    tree: RTree<Entry>,
    /// Of a wrapping world.
    period_m: Option<f64>,
}

/// Some pieces of one line. Piece `k` runs from its point `k` to the next.
#[derive(Debug, Clone, PartialEq)]
pub struct Section {
    pub line: usize,
    pub pieces: Range<usize>,
    /// The whole laps of the world that bring its points to the window.
    pub shift_m: DVec2,
}

impl LineIndex {
    /// Each line is its points, each with how far it reaches. X must stay continuous over the seam.
    pub fn new(world: Shape, lines: impl Iterator<Item = Vec<(DVec2, f32)>>) -> LineIndex {
        let mut entries = Vec::new();
        for (line, points) in lines.enumerate() {
            for first in (0..points.len().saturating_sub(1)).step_by(PIECES_PER_BOX) {
                let end = (first + PIECES_PER_BOX).min(points.len() - 1);
                let points = &points[first..=end];
                let reach_m = f64::from(points.iter().fold(0.0f32, |most, point| most.max(point.1)));
                let low_m = points.iter().fold(DVec2::INFINITY, |low, point| low.min(point.0)) - reach_m;
                let high_m = points.iter().fold(DVec2::NEG_INFINITY, |high, point| high.max(point.0)) + reach_m;
                entries.push(Entry::new(Rectangle::from_corners(low_m.into(), high_m.into()), [line, first, end]));
            }
        }
        LineIndex { tree: RTree::bulk_load(entries), period_m: world.wrap_x.then(|| world.extent_m().x) }
    }

    /// All that may reach a window, in the order of their lines and pieces.
    pub fn near(&self, window: Window) -> Vec<Section> {
        if self.tree.size() == 0 {
            return Vec::new();
        }
        let [low_m, high_m] = window.corners_m();
        let all = self.tree.root().envelope();
        let laps = self.period_m.map_or(0..1, |period_m| {
            let [first, last] =
                [low_m.x - all.upper()[0], high_m.x - all.lower()[0]].map(|gap_m| floor(gap_m / period_m));
            first as i64..last as i64 + 1
        });
        let mut sections = Vec::new();
        for lap in laps {
            let shift_m = DVec2::X * (lap as f64 * self.period_m.unwrap_or(0.0));
            let area = AABB::from_corners((low_m - shift_m).into(), (high_m - shift_m).into());
            let found = self.tree.locate_in_envelope_intersecting(&area).map(|entry| entry.data);
            sections.extend(found.map(|[line, first, end]| Section { line, pieces: first..end, shift_m }));
        }
        sections.sort_by_key(|section| (section.line, section.pieces.start));
        sections
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_found_within_its_reach_and_over_the_seam() {
        let world = Shape { width: 100, height: 50, cell_m: 10.0, wrap_x: true };
        let line: Vec<(DVec2, f32)> = (0..41).map(|k| (DVec2::new(900.0 + 5.0 * f64::from(k), 200.0), 8.0)).collect();
        let index = LineIndex::new(world, [line].into_iter());
        let near = |x: i32, y: i32| index.near(Window { first: [x, y].into(), width: 3, height: 3, cell_m: 1.0 });
        assert_eq!(near(90, 207), [Section { line: 0, pieces: 32..40, shift_m: DVec2::new(-1000.0, 0.0) }]);
        assert_eq!(near(920, 195), [Section { line: 0, pieces: 0..16, shift_m: DVec2::ZERO }]);
        assert_eq!(near(90, 209), []);
    }
}
