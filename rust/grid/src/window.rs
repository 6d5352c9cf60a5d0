//! Rectangles of a lattice that is fixed to the world.

use glam::{DVec2, IVec2};

use crate::Shape;
use crate::math::floor_to_int;

/// Some vertices of an endless lattice, whose vertex (0, 0) is the world's north-west corner.
///
/// Work on a window depends on a vertex's place in the lattice and never on its place in the window. So two windows
/// agree wherever they overlap.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Window {
    /// The lattice vertex at its north-west corner.
    pub first: IVec2,
    pub width: usize,
    pub height: usize,
    pub cell_m: f64,
}

/// The lattice vertex north-west of a place that is given in cells.
#[inline(always)]
pub(crate) fn vertex_before(at: DVec2) -> IVec2 {
    IVec2::new(floor_to_int(at.x), floor_to_int(at.y))
}

impl Window {
    /// The vertices of a whole grid.
    pub fn of(shape: Shape) -> Window {
        Window { first: IVec2::ZERO, width: shape.width, height: shape.height, cell_m: shape.cell_m }
    }

    /// From one vertex up to another, which is left out.
    pub fn between(first: IVec2, end: IVec2, cell_m: f64) -> Window {
        let size = (end - first).max(IVec2::ZERO);
        Window { first, width: size.x as usize, height: size.y as usize, cell_m }
    }

    /// The smallest window that holds a box.
    pub fn round(low_m: DVec2, high_m: DVec2, cell_m: f64) -> Window {
        let vertex = |at_m: DVec2| vertex_before(at_m / cell_m);
        Window::between(vertex(low_m), vertex(high_m) + 2, cell_m)
    }

    pub fn shape(&self) -> Shape {
        Shape { width: self.width, height: self.height, cell_m: self.cell_m, wrap_x: false }
    }

    #[inline]
    pub fn cells(&self) -> usize {
        self.width * self.height
    }

    /// The vertex just beyond its south-east corner.
    #[inline]
    pub fn end(&self) -> IVec2 {
        self.first + IVec2::new(self.width as i32, self.height as i32)
    }

    #[inline]
    pub fn contains(&self, vertex: IVec2) -> bool {
        vertex.cmpge(self.first).all() && vertex.cmplt(self.end()).all()
    }

    /// The place of a lattice vertex among the window's values.
    #[inline]
    pub fn index(&self, vertex: IVec2) -> usize {
        let inside = vertex - self.first;
        inside.x as usize + inside.y as usize * self.width
    }

    #[inline]
    pub fn vertex(&self, index: usize) -> IVec2 {
        self.first + IVec2::new((index % self.width) as i32, (index / self.width) as i32)
    }

    #[inline]
    pub fn position_m(&self, vertex: IVec2) -> DVec2 {
        vertex.as_dvec2() * self.cell_m
    }

    /// The lattice vertex nearest to a point, which may lie outside the window.
    #[inline]
    pub fn nearest(&self, at_m: DVec2) -> IVec2 {
        vertex_before(at_m / self.cell_m + 0.5)
    }

    /// Where its first and its last vertex lie.
    pub fn corners_m(&self) -> [DVec2; 2] {
        [self.position_m(self.first), self.position_m(self.end() - 1)]
    }

    /// With `cells` more on every side.
    pub fn padded(&self, cells: usize) -> Window {
        Window::between(self.first - cells as i32, self.end() + cells as i32, self.cell_m)
    }

    /// The vertices that both hold.
    pub fn overlap(&self, other: &Window) -> Window {
        Window::between(self.first.max(other.first), self.end().min(other.end()), self.cell_m)
    }

    /// The same ground on another lattice.
    pub fn on_lattice(&self, cell_m: f64) -> Window {
        let [low_m, high_m] = self.corners_m();
        Window::round(low_m, high_m, cell_m)
    }

    /// The window in pieces of about equal size, none longer than `side`, row by row.
    pub fn pieces(&self, side: usize) -> Vec<Window> {
        let cuts = |length: usize| {
            let count = length.div_ceil(side).max(1);
            (0..count).map(move |k| [k, k + 1].map(|cut| (cut * length / count) as i32))
        };
        let piece = |[west, east]: [i32; 2], [north, south]: [i32; 2]| {
            Window::between(self.first + IVec2::new(west, north), self.first + IVec2::new(east, south), self.cell_m)
        };
        cuts(self.height).flat_map(|rows| cuts(self.width).map(move |columns| piece(columns, rows))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pieces_hold_each_vertex_once() {
        let window = Window { first: IVec2::new(-7, 3), width: 101, height: 33, cell_m: 2.0 };
        let mut held = vec![0; window.cells()];
        for piece in window.pieces(32) {
            assert!(piece.width <= 32 && piece.height <= 32);
            (0..piece.cells()).for_each(|index| held[window.index(piece.vertex(index))] += 1);
        }
        assert!(held.iter().all(|&times| times == 1));
    }

    #[test]
    fn a_window_on_another_lattice_covers_the_same_ground() {
        let window = Window { first: IVec2::new(-7, 3), width: 20, height: 9, cell_m: 1.0 };
        let [low_m, high_m] = window.on_lattice(3.3).corners_m();
        assert!(low_m.cmple(DVec2::new(-7.0, 3.0)).all() && high_m.cmpge(DVec2::new(12.0, 11.0)).all());
    }
}
