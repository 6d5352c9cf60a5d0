//! Changing a grid's resolution, and blurring it.

use crate::{Grid, Job, Result, Shape};

/// A value that can be averaged.
pub trait Sample: Copy + Sync + Into<f32> {}

impl Sample for f32 {}
impl Sample for u16 {}

/// Catmull-Rom weights of the four vertices round a position `t` of the way between the middle two.
#[inline(always)]
pub fn cubic_weights(t: f32) -> [f32; 4] {
    let u = 1.0 - t;
    [-0.5 * t * u * u, 1.0 + t * t * (1.5 * t - 2.5), 1.0 + u * u * (1.5 * u - 2.5), -0.5 * u * t * t]
}

/// The same ground on another grid: cubic where that is finer, and averaged where it is much coarser.
pub fn resample<T: Sample>(job: &Job, from: &Grid<T>, shape: Shape) -> Result<Grid<f32>> {
    let ratio = (shape.cell_m / from.shape().cell_m) as f32;
    if ratio > 1.2 {
        return filter(job, from, shape, ratio, &|distance| (1.0 - distance.abs() / ratio).max(0.0));
    }
    filter(job, from, shape, 2.0, &|distance| match distance.abs() {
        d if d < 1.0 => cubic_weights(d)[1],
        d => cubic_weights((d - 1.0).min(1.0))[0],
    })
}

/// A near-Gaussian blur with a standard deviation of `sigma_m`, on any grid. It never overshoots.
///
/// A wide blur is done on a coarse grid, so the cost does not grow with the width.
pub fn blur(job: &Job, from: &Grid<f32>, sigma_m: f64, shape: Shape) -> Result<Grid<f32>> {
    let own = from.shape();
    let sigma = (sigma_m / own.cell_m) as f32;
    if sigma > 3.5 && own.width > 16 {
        // Two passes of sigma / sqrt(2) make one of sigma.
        let pass_m = sigma_m * std::f64::consts::FRAC_1_SQRT_2;
        let coarse = own.with_quads(((own.extent_m().x / pass_m).ceil() as usize).max(4));
        return gaussian(job, &gaussian(job, from, pass_m, coarse)?, pass_m, shape);
    }
    gaussian(job, from, sigma_m, shape)
}

fn gaussian(job: &Job, from: &Grid<f32>, sigma_m: f64, shape: Shape) -> Result<Grid<f32>> {
    // The cubic B-spline has a deviation of 0.577 knots. Narrower than one cell a knot, it would ripple.
    let knot = ((sigma_m / from.shape().cell_m / 0.577) as f32).max(1.0);
    filter(job, from, shape, 2.0 * knot, &|distance| {
        let cube = |v: f32| v.max(0.0) * v * v;
        cube(2.0 - distance.abs() / knot) - 4.0 * cube(1.0 - distance.abs() / knot)
    })
}

/// A separable filter whose `kernel` takes a distance in source cells and is zero beyond `reach`.
fn filter<T: Sample>(
    job: &Job,
    from: &Grid<T>,
    shape: Shape,
    reach: f32,
    kernel: &dyn Fn(f32) -> f32,
) -> Result<Grid<f32>> {
    let own = from.shape();
    let taps = |vertices: usize| Taps::new(vertices, shape.cell_m / own.cell_m, reach, kernel);
    let across = taps(shape.width);
    let down = taps(shape.height);
    // Filtering along a row costs more than blending whole rows, so it is done on whichever grid has fewer.
    if shape.height > own.height * 3 / 2 {
        let wide = Grid::from_rows(
            job,
            Shape { height: own.height, ..shape },
            #[inline(always)]
            |y, out| {
                across
                    .along(own, out, |line| line.iter_mut().zip(from.row(y)).for_each(|(to, &from)| *to = from.into()))
            },
        )?;
        return Grid::from_rows(
            job,
            shape,
            #[inline(always)]
            |y, out| down.blend_rows(&wide, y, out),
        );
    }
    Grid::from_costly_rows(
        job,
        shape,
        shape.width.max(own.width * down.count / 4),
        #[inline(always)]
        |y, out| {
            across.along(
                own,
                out,
                #[inline(always)]
                |line| down.blend_rows(from, y, line),
            );
        },
    )
}

/// For each vertex along one axis, the first source vertex that it reads and `count` weights.
struct Taps {
    firsts: Vec<isize>,
    weights: Vec<f32>,
    count: usize,
    /// Whether the two grids have the same cell, so that every vertex has the same weights.
    aligned: bool,
}

impl Taps {
    fn new(vertices: usize, ratio: f64, reach: f32, kernel: impl Fn(f32) -> f32) -> Self {
        let count = (2.0 * reach).ceil() as usize;
        let mut firsts = Vec::with_capacity(vertices);
        let mut weights = Vec::with_capacity(vertices * count);
        for vertex in 0..vertices {
            let at = vertex as f64 * ratio;
            let first = (at - f64::from(reach)).floor() + 1.0;
            let raw = || (0..count).map(|k| kernel((first + k as f64 - at) as f32));
            let total: f32 = raw().sum();
            firsts.push(first as isize);
            weights.extend(raw().map(|weight| weight / total));
        }
        Self { firsts, weights, count, aligned: ratio == 1.0 }
    }

    /// Adds up the source rows of row `y` in `out`, which starts at zero.
    #[inline(always)]
    fn blend_rows<T: Sample>(&self, from: &Grid<T>, y: usize, out: &mut [f32]) {
        for (k, &weight) in self.weights[y * self.count..][..self.count].iter().enumerate() {
            for (sum, &value) in out.iter_mut().zip(from.row(from.shape().row(self.firsts[y] + k as isize))) {
                *sum += weight * value.into();
            }
        }
    }

    /// Filters the row of `own` that `fill` writes into `out`, which starts at zero.
    #[inline(always)]
    fn along(&self, own: Shape, out: &mut [f32], fill: impl FnOnce(&mut [f32])) {
        let count = self.count;
        let west = self.firsts[0].min(0);
        let east = (self.firsts[out.len() - 1] + count as isize).max(own.width as isize);
        let mut line = vec![0.0f32; (east - west) as usize];
        let margin = -west as usize;
        fill(&mut line[margin..][..own.width]);
        for x in (west..0).chain(own.width as isize..east) {
            line[(x - west) as usize] = line[margin + own.column(x)];
        }
        if self.aligned {
            for (k, weight) in self.weights[..count].iter().enumerate() {
                for (sum, value) in out.iter_mut().zip(&line[(self.firsts[0] - west) as usize + k..]) {
                    *sum += weight * value;
                }
            }
            return;
        }
        for ((sum, first), w) in out.iter_mut().zip(&self.firsts).zip(self.weights.chunks_exact(count)) {
            let v = &line[(first - west) as usize..][..count];
            *sum = match (w, v) {
                ([w0, w1, w2, w3], [v0, v1, v2, v3]) => (w0 * v0 + w1 * v1) + (w2 * v2 + w3 * v3),
                _ => w.iter().zip(v).map(|(w, v)| w * v).sum(),
            };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MAP: Shape = Shape { width: 201, height: 161, cell_m: 10.0, wrap_x: false };

    #[test]
    fn a_plane_stays_the_same_plane() {
        let job = Job::default();
        let plane = Grid::from_fn(&job, MAP, |x, y| 3.0 * x as f32 - y as f32).unwrap();
        for quads in [50, 190, 517] {
            let shape = MAP.with_quads(quads);
            let at = shape.position_m(quads / 3, quads / 4) / MAP.cell_m;
            let got = resample(&job, &plane, shape).unwrap()[(quads / 3, quads / 4)];
            assert!((f64::from(got) - (3.0 * at.x - at.y)).abs() < 1e-3, "{quads}");
        }
    }

    #[test]
    fn a_blurred_point_keeps_its_mass_and_has_the_asked_spread() {
        let job = Job::default();
        let point = Grid::from_fn(&job, MAP, |x, y| f32::from((x, y) == (100, 80))).unwrap();
        for sigma in [1.5, 9.0] {
            let blurred = blur(&job, &point, f64::from(sigma) * MAP.cell_m, MAP).unwrap();
            let cells = || blurred.values().iter().enumerate().map(|(i, v)| (MAP.xy(i).0 as f32 - 100.0, *v));
            let spread = cells().map(|(x, v)| x * x * v).sum::<f32>().sqrt();
            assert!((cells().map(|(_, v)| v).sum::<f32>() - 1.0).abs() < 0.02);
            assert!((spread / sigma - 1.0).abs() < 0.05, "{spread} for {sigma}");
        }
    }
}
