//! Visiting the vertices of a window that lie near a straight piece of a line.

use std::ops::Range;

use glam::{DVec2, IVec2, Vec2};

use crate::Window;
use crate::math::floor;

/// A straight piece of a line, and how far it reaches.
#[derive(Debug, Clone, Copy)]
pub struct Stroke {
    window: Window,
    /// The vertices of the window that it may reach.
    within: Window,
    /// A lattice vertex at its start. Offsets count from there, so they are the same in any window.
    anchor: IVec2,
    /// From the anchor to its start.
    start_m: Vec2,
    along_m: Vec2,
    per_length2: f32,
}

/// How a vertex lies to a stroke.
#[derive(Debug, Clone, Copy)]
pub struct Beside {
    /// How far along the stroke's own straight line it lies: 0 at the start and 1 at the end.
    pub ahead: f32,
    /// The same for the nearest place on the stroke, so from 0 to 1.
    pub part: f32,
    pub distance_m: f32,
    /// From that place to the vertex.
    pub offset_m: Vec2,
}

/// One row of the vertices that a stroke may reach.
#[derive(Debug, Clone)]
pub struct Span<'a> {
    stroke: &'a Stroke,
    /// Among the window's values.
    pub indices: Range<usize>,
    west: i32,
    south_m: f32,
}

impl Stroke {
    /// `None` if nothing within `reach_m` of it is in the window.
    #[inline(always)]
    pub fn new(window: Window, [from_m, to_m]: [DVec2; 2], reach_m: f32) -> Option<Stroke> {
        let per_cell = 1.0 / window.cell_m;
        let vertex = |at_m: DVec2| (at_m * per_cell).map(floor).as_ivec2();
        let first = vertex(from_m.min(to_m) - f64::from(reach_m)).saturating_add(IVec2::ONE);
        let end = vertex(from_m.max(to_m) + f64::from(reach_m)).saturating_add(IVec2::ONE);
        let within = Window::between(first.max(window.first), end.min(window.end()), window.cell_m);
        let anchor = vertex(from_m);
        let along_m = (to_m - from_m).as_vec2();
        (within.cells() > 0).then(|| Stroke {
            window,
            within,
            anchor,
            start_m: (from_m - window.position_m(anchor)).as_vec2(),
            along_m,
            per_length2: 1.0 / along_m.length_squared().max(1e-12),
        })
    }

    /// Its rows. They hold every vertex in reach, and some that are not.
    #[inline(always)]
    pub fn spans(&self) -> impl Iterator<Item = Span<'_>> {
        (self.within.first.y..self.within.end().y).map(|y| {
            let start = self.window.index(IVec2::new(self.within.first.x, y));
            Span {
                stroke: self,
                indices: start..start + self.within.width,
                west: self.within.first.x - self.anchor.x,
                south_m: (y - self.anchor.y) as f32 * self.window.cell_m as f32 - self.start_m.y,
            }
        })
    }

    /// The same with rows that are whole vectors wide, where the window has room. That is faster, if the caller does
    /// nothing to a vertex that is out of reach.
    #[inline(always)]
    pub fn widened(mut self) -> Stroke {
        const LANES: usize = 8;
        let room = (self.window.end().x - self.within.first.x) as usize;
        self.within.width = self.within.width.next_multiple_of(LANES).min(room);
        self
    }
}

impl Span<'_> {
    /// How the `x`th vertex of the row lies.
    #[inline(always)]
    pub fn at(&self, x: usize) -> Beside {
        let Stroke { start_m, along_m, per_length2, window, .. } = *self.stroke;
        let east_m = (self.west + x as i32) as f32 * window.cell_m as f32 - start_m.x;
        let ahead = (east_m * along_m.x + self.south_m * along_m.y) * per_length2;
        let part = ahead.clamp(0.0, 1.0);
        let offset_m = Vec2::new(east_m - along_m.x * part, self.south_m - along_m.y * part);
        Beside { ahead, part, distance_m: (offset_m.x * offset_m.x + offset_m.y * offset_m.y).sqrt(), offset_m }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_vertex_in_reach_is_visited_with_its_true_distance() {
        let window = Window { first: IVec2::new(49_990, -6), width: 40, height: 30, cell_m: 2.0 };
        let ends_m = [DVec2::new(99_975.5, 3.0), DVec2::new(100_020.0, 31.25)];
        let mut found = vec![f32::INFINITY; window.cells()];
        for span in Stroke::new(window, ends_m, 9.0).unwrap().spans() {
            span.indices.clone().enumerate().for_each(|(x, index)| found[index] = span.at(x).distance_m);
        }
        for (index, found_m) in found.into_iter().enumerate() {
            let at_m = window.position_m(window.vertex(index));
            let on_line = (0..=4000).map(|step| ends_m[0].lerp(ends_m[1], f64::from(step) / 4000.0));
            let true_m = on_line.map(|place| place.distance(at_m)).fold(f64::MAX, f64::min) as f32;
            assert!((found_m - true_m).abs() < 0.01 || (true_m > 9.0 && found_m.is_infinite()), "{at_m}");
        }
        assert!(Stroke::new(window, [DVec2::ZERO; 2], 9.0).is_none());
    }
}
