//! Carrying values from one lattice to another, with the same bits in any window.

use std::ops::Range;

use crate::four_taps::FourTaps;
use crate::math::floor_to_int;
use crate::resample::cubic_weights;
use crate::{Grid, Job, Patch, Window};

/// A map samples a level of detail whose cell is at most this many times its own.
pub const COARSEST_LEVEL_RATIO: f64 = 1.15;

/// A lattice this many times coarser than its source averages it.
pub const AVERAGED_RATIO: f64 = 1.3;

/// How a finer lattice is filled in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Curve {
    /// A cubic B-spline. It rounds the source off and never overshoots, so the source's lattice does not show.
    Smooth,
    /// A Catmull-Rom spline, through the source's values.
    Exact,
}

/// The vertices of the lattice with `source_cell_m` that sampling `window` reads.
pub fn source_window(window: Window, source_cell_m: f64) -> Window {
    window.on_lattice(source_cell_m).padded(reach(window.cell_m / source_cell_m))
}

fn reach(ratio: f64) -> usize {
    (ratio.ceil() as usize).max(2)
}

impl Patch {
    /// A whole grid on any window. Beyond the grid's edge it repeats the edge.
    pub fn sampled_from(job: &Job, grid: &Grid<f32>, window: Window, curve: Curve) -> Patch {
        Patch::of_grid(grid, source_window(window, grid.shape().cell_m)).sampled(job, window, curve)
    }

    /// The same ground on another window. The patch must hold that window's [`source_window`].
    pub fn sampled(&self, job: &Job, window: Window, curve: Curve) -> Patch {
        let own = self.window();
        let ratio = window.cell_m / own.cell_m;
        if curve == Curve::Exact && (ratio - 1.0).abs() < 1e-12 {
            let same = self.cropped(Window { cell_m: own.cell_m, ..window });
            return Patch::from_rows(window, |y, values| values.extend_from_slice(same.row(y)));
        }
        if ratio > AVERAGED_RATIO { self.averaged(job, window) } else { self.stretched(job, window, curve) }
    }

    fn stretched(&self, job: &Job, window: Window, curve: Curve) -> Patch {
        let own = self.window();
        let tap = |vertex: i32, source_first: i32| {
            let (before, part) = between(vertex, window.cell_m / own.cell_m);
            let weights = if curve == Curve::Exact { cubic_weights(part) } else { spline_weights(part) };
            ((before - 1 - source_first) as usize, weights)
        };
        let across = FourTaps::new((window.first.x..window.end().x).map(|x| tap(x, own.first.x)));
        // Filtering along a row costs more than blending whole rows, so it is done on the source's few.
        let mut wide = [(); 4].map(|()| vec![0.0; window.width]);
        let mut next = 0;
        Patch::from_rows(window, |y, values| {
            let (first, weights) = tap(window.first.y + y as i32, own.first.y);
            for row in next.max(first)..first + 4 {
                across.stretch(job, &self[row * own.width..], &mut wide[row % 4]);
            }
            next = first + 4;
            let [a, b, c, d] = [0, 1, 2, 3].map(|row| &wide[(first + row) % 4][..window.width]);
            job.extend(values, window.width, move |x| {
                weights[0] * a[x] + weights[1] * b[x] + weights[2] * c[x] + weights[3] * d[x]
            });
        })
    }

    fn averaged(&self, job: &Job, window: Window) -> Patch {
        let own = self.window();
        let ratio = window.cell_m / own.cell_m;
        let across = Tents::new(window.first.x..window.end().x, ratio, own.first.x);
        let down = Tents::new(window.first.y..window.end().y, ratio, own.first.y);
        let mut result = Patch::filled(window, 0.0);
        let mut blended = vec![0.0; own.width];
        job.vectorised(
            #[inline(always)]
            || {
                for (y, row) in result.chunks_mut(window.width).enumerate() {
                    down.blend_rows(self, y, &mut blended);
                    across.along(&blended, row);
                }
            },
        );
        result
    }
}

/// The source vertex before one of a lattice that is `ratio` times as coarse, and how far it is on to the next.
fn between(vertex: i32, ratio: f64) -> (i32, f32) {
    let at = f64::from(vertex) * ratio;
    let before = floor_to_int(at);
    (before, (at - f64::from(before)) as f32)
}

/// For each vertex along one axis, the first source vertex that it averages and `count` weights.
struct Tents {
    firsts: Vec<usize>,
    weights: Vec<f32>,
    count: usize,
}

impl Tents {
    fn new(vertices: Range<i32>, ratio: f64, source_first: i32) -> Self {
        let side = reach(ratio);
        let mut tents = Self { firsts: Vec::new(), weights: Vec::new(), count: 2 * side };
        for (before, part) in vertices.map(|vertex| between(vertex, ratio)) {
            tents.firsts.push((before + 1 - side as i32 - source_first) as usize);
            tents.weights.extend(tent_weights(side, part, ratio as f32));
        }
        tents
    }

    #[inline(always)]
    fn along(&self, source: &[f32], out: &mut [f32]) {
        for ((sum, &first), weights) in out.iter_mut().zip(&self.firsts).zip(self.weights.chunks_exact(self.count)) {
            *sum = match (weights, &source[first..][..self.count]) {
                ([w0, w1, w2, w3], [v0, v1, v2, v3]) => (w0 * v0 + w1 * v1) + (w2 * v2 + w3 * v3),
                (weights, values) => weights.iter().zip(values).map(|(weight, value)| weight * value).sum(),
            };
        }
    }

    /// Averages the source rows of row `y`.
    #[inline(always)]
    fn blend_rows(&self, source: &[f32], y: usize, out: &mut [f32]) {
        out.fill(0.0);
        let rows = source[self.firsts[y] * out.len()..].chunks(out.len());
        for (weight, row) in self.weights[y * self.count..][..self.count].iter().zip(rows) {
            for (sum, value) in out.iter_mut().zip(row) {
                *sum += weight * value;
            }
        }
    }
}

/// The weights of `side` vertices to each side of a position `part` of the way between the middle two, for an average
/// over `radius` cells. A tent alone would be off centre by an amount that comes and goes, and so stripe every slope.
fn tent_weights(side: usize, part: f32, radius: f32) -> impl Iterator<Item = f32> {
    let offsets = move || (1..=2 * side).map(move |vertex| vertex as f32 - side as f32 - part);
    let tent = move |offset: f32| (1.0 - offset.abs() / radius).max(0.0);
    let total: f32 = offsets().map(tent).sum();
    let centre = offsets().map(|offset| tent(offset) * offset).sum::<f32>() / total;
    let variance = offsets().map(|offset| tent(offset) * (offset - centre) * (offset - centre)).sum::<f32>() / total;
    offsets().map(move |offset| tent(offset) / total * (1.0 - centre * (offset - centre) / variance))
}

/// Cubic B-spline weights of the four vertices round a position `t` of the way between the middle two.
#[inline(always)]
pub(crate) fn spline_weights(t: f32) -> [f32; 4] {
    let u = 1.0 - t;
    [u * u * u, 4.0 + t * t * (3.0 * t - 6.0), 4.0 + u * u * (3.0 * u - 6.0), t * t * t]
        .map(|weight| weight * (1.0 / 6.0))
}

#[cfg(test)]
mod tests {
    use glam::IVec2;

    use super::*;
    use crate::Shape;
    use crate::noise::Seed;

    const SOURCE: Shape = Shape { width: 200, height: 200, cell_m: 4.0, wrap_x: false };

    #[test]
    fn a_plane_stays_that_plane_on_any_lattice() {
        let job = Job::default();
        let plane = Grid::from_fn(&job, SOURCE, |x, y| 12.0 * x as f32 - 4.0 * y as f32).unwrap();
        for (cell_m, curve) in [
            (0.7, Curve::Smooth),
            (2.0, Curve::Exact),
            (4.0, Curve::Exact),
            (5.4, Curve::Exact),
            (9.9, Curve::Exact),
            (12.0, Curve::Smooth),
        ] {
            let window = Window { first: IVec2::new(30, 25), width: 9, height: 7, cell_m };
            let patch = Patch::sampled_from(&job, &plane, window, curve);
            for (index, &value) in patch.iter().enumerate() {
                let at_m = window.position_m(window.vertex(index));
                assert!((f64::from(value) - (3.0 * at_m.x - at_m.y)).abs() < 1e-3, "{cell_m}");
            }
        }
    }

    #[test]
    fn two_windows_agree_where_they_overlap() {
        let job = Job::default();
        let rough = Grid::from_fn(&job, SOURCE, |x, y| Seed::new(1).at(x as i32, y as i32)).unwrap();
        for cell_m in [0.37, 4.0, 4.9, 11.3] {
            let large = Window { first: IVec2::new(-9, -4), width: 60, height: 50, cell_m };
            let small = Window { first: IVec2::new(13, 7), width: 11, height: 23, cell_m };
            let [whole, part] = [large, small].map(|window| Patch::sampled_from(&job, &rough, window, Curve::Exact));
            assert_eq!(whole.cropped(small), part);
        }
    }
}
