//! Visiting the vertices of a window that lie near a straight piece of a line.

use std::ops::Range;

use glam::{DVec2, IVec2, Vec2};

use crate::Window;
use crate::window::vertex_before;

/// The vertices in a [`Run`]: one vector of AVX2.
pub const RUN: usize = 8;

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
    reach_m: f32,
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

/// Some vertices of a [`Span`], and perhaps a few beside it, to fill a vector.
#[derive(Debug, Clone, Copy)]
pub struct Run<'a> {
    span: &'a Span<'a>,
    /// Among the window's values.
    start: usize,
}

impl Stroke {
    /// `None` if nothing within `reach_m` of it is in the window.
    #[inline(always)]
    pub fn new(window: Window, [from_m, to_m]: [DVec2; 2], reach_m: f32) -> Option<Stroke> {
        let per_cell = 1.0 / window.cell_m;
        let vertex = |at_m: DVec2| vertex_before(at_m * per_cell);
        let first = vertex(from_m.min(to_m) - f64::from(reach_m)) + 1;
        let end = vertex(from_m.max(to_m) + f64::from(reach_m)) + 1;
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
            reach_m,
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

    /// Calls `visit` for runs that hold each vertex of the spans once. That is much faster than a loop over each span, which
    /// is too short to fill vectors. `visit` must leave a vertex as it is at the stroke's reach and beyond.
    #[inline(always)]
    pub fn each_run(&self, mut visit: impl FnMut(Run)) {
        let last_start = self.window.cells().checked_sub(RUN).expect("a window is padded, and so longer than a run");
        for mut span in self.spans() {
            while !span.indices.is_empty() {
                visit(Run { span: &span, start: span.indices.start.min(last_start) });
                span.indices.start += RUN;
                span.west += RUN as i32;
            }
        }
    }
}

impl Span<'_> {
    /// How the `x`th vertex of the row lies.
    #[inline(always)]
    pub fn at(&self, x: usize) -> Beside {
        self.beside(x as i32)
    }

    #[inline(always)]
    fn beside(&self, x: i32) -> Beside {
        let Stroke { start_m, along_m, per_length2, window, .. } = *self.stroke;
        let east_m = (self.west + x) as f32 * window.cell_m as f32 - start_m.x;
        let ahead = (east_m * along_m.x + self.south_m * along_m.y) * per_length2;
        let part = ahead.clamp(0.0, 1.0);
        let offset_m = Vec2::new(east_m - along_m.x * part, self.south_m - along_m.y * part);
        Beside { ahead, part, distance_m: (offset_m.x * offset_m.x + offset_m.y * offset_m.y).sqrt(), offset_m }
    }
}

impl Run<'_> {
    /// How one of its vertices lies. Those that only fill it are said to lie at the stroke's reach.
    #[inline(always)]
    pub fn at(&self, lane: usize) -> Beside {
        let Range { start, end } = self.span.indices;
        let x = lane as i32 - (start - self.start) as i32;
        let beside = self.span.beside(x);
        let is_in_span = (x as u32) < (end - start) as u32;
        Beside { distance_m: if is_in_span { beside.distance_m } else { self.span.stroke.reach_m }, ..beside }
    }

    /// Its part of the window's values.
    #[inline(always)]
    pub fn read<T: Copy>(&self, values: &[T]) -> [T; RUN] {
        *values[self.start..].first_chunk().expect("the values are those of the window")
    }

    #[inline(always)]
    pub fn write<T: Copy>(&self, values: &mut [T], own: [T; RUN]) {
        values[self.start..self.start + RUN].copy_from_slice(&own);
    }

    /// Replaces its part of the window's values by `update(lane, value)`.
    #[inline(always)]
    pub fn replace<T: Copy>(&self, values: &mut [T], update: impl Fn(usize, T) -> T) {
        let mut own = self.read(values);
        for (lane, value) in own.iter_mut().enumerate() {
            *value = update(lane, *value);
        }
        self.write(values, own);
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

    #[test]
    fn runs_hold_each_vertex_in_reach_once_even_at_the_windows_end() {
        for width in [3, 8, 13, 40] {
            let window = Window { first: IVec2::new(-2, 4), width, height: 5, cell_m: 2.0 };
            let stroke = Stroke::new(window, [DVec2::new(1.0, 9.0), DVec2::new(70.0, 19.0)], 7.0).unwrap();
            let mut by_spans = vec![0.0; window.cells()];
            for span in stroke.spans() {
                span.indices
                    .clone()
                    .enumerate()
                    .for_each(|(x, i)| by_spans[i] = (7.0 - span.at(x).distance_m).max(0.0));
            }
            let mut by_runs = vec![0.0; window.cells()];
            stroke
                .each_run(|run| run.replace(&mut by_runs, |lane, sum| sum + (7.0 - run.at(lane).distance_m).max(0.0)));
            assert!(by_spans.iter().any(|&nearness| nearness > 0.0));
            assert_eq!(by_runs, by_spans);
        }
    }
}
