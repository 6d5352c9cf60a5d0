//! Values on a [`Window`], and passes over them whose reach is bounded.
//!
//! A patch is small and is worked on by one thread. A pass that reads neighbours leaves nonsense along the border, as
//! far in as it reaches, so a caller pads its window by the sum of its passes' reaches and crops afterwards.

use std::ops::{Deref, DerefMut};

use bytemuck::Zeroable;
use glam::{DVec2, IVec2};

use crate::math::lerp;
use crate::window::vertex_before;
use crate::{Grid, Job, Window};

/// One value at each vertex of a window, row by row.
#[derive(Debug, Clone, PartialEq)]
pub struct Patch<T = f32> {
    window: Window,
    values: Vec<T>,
}

impl<T> Deref for Patch<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.values
    }
}

impl<T> DerefMut for Patch<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.values
    }
}

impl<T: Copy + Default> Patch<T> {
    pub fn filled(window: Window, value: T) -> Self {
        Self { window, values: vec![value; window.cells()] }
    }

    /// Calls `value(index)` for each vertex.
    #[inline(always)]
    pub fn from_fn(job: &Job, window: Window, value: impl Fn(usize) -> T) -> Self {
        let mut values = Vec::new();
        job.extend(&mut values, window.cells(), value);
        Self { window, values }
    }

    /// Calls `add_row(y, values)` for each row, which must add it to `values`.
    #[inline(always)]
    pub fn from_rows(window: Window, mut add_row: impl FnMut(usize, &mut Vec<T>)) -> Self {
        let mut values = Vec::with_capacity(window.cells());
        for y in 0..window.height {
            add_row(y, &mut values);
        }
        assert_eq!(values.len(), window.cells());
        Self { window, values }
    }

    /// Calls `value(index, lattice vertex)` for each vertex.
    #[inline(always)]
    pub fn from_vertices(job: &Job, window: Window, value: impl Fn(usize, IVec2) -> T) -> Self {
        Self::from_rows(window, |y, values| {
            let start = values.len();
            let first = window.first + IVec2::new(0, y as i32);
            job.extend(
                values,
                window.width,
                #[inline(always)]
                |x| value(start + x, IVec2::new(first.x + x as i32, first.y)),
            );
        })
    }

    /// Replaces each value by `update(index, value)`.
    #[inline(always)]
    pub fn update(&mut self, job: &Job, update: impl Fn(usize, T) -> T) {
        job.replace(&mut self.values, update);
    }

    /// The part of a whole grid that lies in a window of its own lattice. Beyond the grid's edge it repeats the edge.
    pub fn of_grid(grid: &Grid<T>, window: Window) -> Self
    where
        T: Send + Sync + Zeroable,
    {
        let shape = grid.shape();
        let columns: Vec<usize> = (window.first.x..window.end().x).map(|x| shape.column(x as isize)).collect();
        let is_inside = window.first.x >= 0 && window.end().x as usize <= shape.width;
        Self::from_rows(window, |y, values| {
            let row = grid.row(shape.row(window.first.y as isize + y as isize));
            if is_inside {
                values.extend_from_slice(&row[window.first.x as usize..][..window.width]);
            } else {
                values.extend(columns.iter().map(|&x| row[x]));
            }
        })
    }

    #[inline(always)]
    pub fn window(&self) -> Window {
        self.window
    }

    #[inline(always)]
    pub fn row(&self, y: usize) -> &[T] {
        &self.values[y * self.window.width..][..self.window.width]
    }

    pub fn cropped(&self, window: Window) -> Self {
        if self.window.overlap(&window) != window {
            let mut part = Self::filled(window, T::default());
            part.paste(self);
            return part;
        }
        Self::from_rows(window, |y, values| {
            let start = self.window.index(window.first + IVec2::new(0, y as i32));
            values.extend_from_slice(&self.values[start..][..window.width]);
        })
    }

    /// The same on a window that may reach beyond this one. There it repeats the border.
    pub fn extended(&self, window: Window) -> Self {
        let last = self.window.end() - 1;
        let nearest = |vertex: IVec2| vertex.clamp(self.window.first, last) - self.window.first;
        let columns: Vec<i32> = (window.first.x..window.end().x).map(|x| nearest(last.with_x(x)).x).collect();
        Self::from_rows(window, |y, values| {
            let row = self.row(nearest(last.with_y(window.first.y + y as i32)).y as usize);
            values.extend(columns.iter().map(|&x| row[x as usize]));
        })
    }

    /// Writes its values into a whole grid that has `corner` of the lattice at its north-west.
    pub fn copy_into(&self, grid: &mut Grid<T>, corner: IVec2) {
        let shape = grid.shape();
        let whole = Window { first: corner, ..Window::of(shape) };
        let shared = self.window.overlap(&whole);
        for y in (shared.first.y..shared.end().y).filter(|_| shared.width > 0) {
            let start = IVec2::new(shared.first.x, y);
            let from = &self.values[self.window.index(start)..][..shared.width];
            grid.values_mut()[whole.index(start)..][..shared.width].copy_from_slice(from);
        }
    }

    /// Takes over the values of `other` wherever the two overlap.
    pub fn paste(&mut self, other: &Self) {
        let shared = self.window.overlap(&other.window);
        for y in (shared.first.y..shared.end().y).filter(|_| shared.width > 0) {
            let start = IVec2::new(shared.first.x, y);
            let from = &other.values[other.window.index(start)..][..shared.width];
            self.values[self.window.index(start)..][..shared.width].copy_from_slice(from);
        }
    }

    /// Calls `value(the values a step away)` for each vertex. Reach: the longest step.
    #[inline(always)]
    pub fn stencil<const N: usize, U: Copy + Default>(
        &self,
        job: &Job,
        steps: [[i32; 2]; N],
        value: impl Fn([T; N]) -> U,
    ) -> Patch<U> {
        // Rows run on into each other, so the whole patch is one loop.
        let offsets = steps.map(|[x, y]| x as isize + y as isize * self.window.width as isize);
        let margin = offsets.iter().map(|offset| offset.unsigned_abs()).max().unwrap_or(0);
        let count = self.values.len().saturating_sub(2 * margin);
        let mut values = Vec::with_capacity(self.values.len());
        if count > 0 {
            let inputs = offsets.map(|offset| &self.values[margin.wrapping_add_signed(offset)..][..count]);
            values.resize(margin, U::default());
            job.extend(
                &mut values,
                count,
                #[inline(always)]
                |index| {
                    let mut around = [T::default(); N];
                    for step in 0..N {
                        around[step] = inputs[step][index];
                    }
                    value(around)
                },
            );
        }
        values.resize(self.values.len(), U::default());
        Patch { window: self.window, values }
    }
}

impl Patch {
    /// Passes of a 1-2-1 filter along both axes. Each reaches one cell, and adds half a square cell to the variance.
    pub fn blurred(&self, job: &Job, passes: usize) -> Patch {
        (1..passes).fold(self.blurred_across(job, 1), |patch, _| patch.blurred_across(job, 1))
    }

    /// One such pass over vertices that lie `stride` apart, for a wide blur of what is smooth already.
    pub fn blurred_across(&self, job: &Job, stride: i32) -> Patch {
        let mean = |[before, own, after]: [f32; 3]| 0.25 * (before + after) + 0.5 * own;
        let along_rows = self.stencil(job, [[-stride, 0], [0, 0], [stride, 0]], mean);
        along_rows.stencil(job, [[0, -stride], [0, 0], [0, stride]], mean)
    }

    /// Rise per metre eastward and southward. Reach: one cell.
    pub fn gradients(&self, job: &Job) -> [Patch; 2] {
        let per_span = 0.5 / self.window.cell_m as f32;
        [[1, 0], [0, 1]].map(|[x, y]| self.stencil(job, [[-x, -y], [x, y]], |[from, to]| (to - from) * per_span))
    }

    /// The tangent of the slope. Reach: one cell.
    pub fn slopes(&self, job: &Job) -> Patch {
        let per_span = 0.5 / self.window.cell_m as f32;
        self.stencil(job, [[-1, 0], [1, 0], [0, -1], [0, 1]], |[west, east, north, south]| {
            ((east - west) * (east - west) + (south - north) * (south - north)).sqrt() * per_span
        })
    }

    /// The bilinear value at a point. Beyond the window it is the border's.
    #[inline]
    pub fn sample(&self, at_m: DVec2) -> f32 {
        let at = at_m / self.window.cell_m;
        let corner = vertex_before(at);
        let part = (at - corner.as_dvec2()).as_vec2();
        let last = self.window.end() - 1;
        let near = corner.max(self.window.first).min(last);
        let far = (corner + 1).max(self.window.first).min(last);
        let value = |x: i32, y: i32| self.values[self.window.index(IVec2::new(x, y))];
        let along = |y: i32| lerp(value(near.x, y), value(far.x, y), part.x);
        lerp(along(near.y), along(far.y), part.y)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WINDOW: Window = Window { first: IVec2::new(-20, 5), width: 41, height: 41, cell_m: 2.0 };

    #[test]
    fn a_plane_has_its_slope_and_survives_a_blur() {
        let job = Job::default();
        let plane = Patch::from_vertices(&job, WINDOW, |_, vertex| (6 * vertex.x + 8 * vertex.y) as f32);
        let inner = Window::between(WINDOW.first + 3, WINDOW.end() - 3, WINDOW.cell_m);
        assert!(plane.slopes(&job).cropped(inner).iter().all(|&slope| slope == 5.0));
        assert_eq!(plane.blurred(&job, 3).cropped(inner), plane.cropped(inner));
        assert_eq!(plane.sample(DVec2::new(-3.0, 21.0)), 75.0);
    }

    #[test]
    fn a_blurred_point_keeps_its_mass_and_has_the_stated_variance() {
        let job = Job::default();
        let point = Patch::from_vertices(&job, WINDOW, |_, vertex| f32::from(vertex == IVec2::new(0, 25)));
        let blurred = point.blurred(&job, 6);
        let moment =
            |power: u32| (0..WINDOW.cells()).map(|i| blurred[i] * WINDOW.vertex(i).x.pow(power) as f32).sum::<f32>();
        assert_eq!([moment(0), moment(2)], [1.0f32, 3.0]);
    }
}
