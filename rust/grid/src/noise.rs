//! Random numbers from a hash of seed, purpose and position, and smooth noise made of them.

use glam::{DVec2, IVec2};

use crate::four_taps::FourTaps;
use crate::math::floor_to_int;
use crate::sampling::spline_weights;
use crate::{Grid, Job, Patch, RUN, Result, Shape, Window};

/// A source of random numbers that has no state, so no order of calls can change them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Seed(u64);

impl Seed {
    pub fn new(seed: u64) -> Self {
        Self(0).nth(seed)
    }

    /// An independent source for one purpose.
    pub fn named(self, purpose: &str) -> Self {
        purpose.bytes().fold(self, |seed, byte| seed.nth(u64::from(byte)))
    }

    /// The `n`th of a family of independent sources (the SplitMix64 mixer; Steele, Lea and Flood 2014).
    #[inline]
    pub fn nth(self, n: u64) -> Self {
        let mut z = self.0.wrapping_add(n.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(z ^ (z >> 31))
    }

    #[inline]
    pub fn bits(self) -> u64 {
        self.0
    }

    /// A number in [0, 1).
    #[inline]
    pub fn unit(self) -> f64 {
        (self.0 >> 11) as f64 / (1u64 << 53) as f64
    }

    /// A number in [`low`, `high`).
    #[inline]
    pub fn between(self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.unit()
    }

    /// A number in [0, 1) for a lattice point, in 32-bit arithmetic so that loops vectorise.
    #[inline(always)]
    pub fn at(self, x: i32, y: i32) -> f32 {
        let mut z = (x as u32).wrapping_mul(0x9e37_79b1).wrapping_add(self.0 as u32);
        z = (z ^ (z >> 15) ^ (y as u32).wrapping_add((self.0 >> 32) as u32).wrapping_mul(0x85eb_ca77))
            .wrapping_mul(0x7feb_352d);
        z = (z ^ (z >> 15)).wrapping_mul(0x846c_a68b);
        ((z ^ (z >> 16)) >> 8) as i32 as f32 * (1.0 / 16_777_216.0)
    }
}

/// Smooth fractal noise, defined in metres, with mean 0 and a standard deviation near 1.
///
/// Each octave is a cubic B-spline through random values. That kernel is nearly round, so the lattice does not show.
#[derive(Debug, Clone)]
pub struct Noise {
    octaves: Vec<Octave>,
}

#[derive(Debug, Clone)]
struct Octave {
    seed: Seed,
    knots_per_m: f64,
    shift: DVec2,
    /// Knots round the cylinder, if the map wraps.
    period: Option<i64>,
    amplitude: f32,
}

/// Of a B-spline surface through values that are uniform in [-1/2, 1/2).
const SPLINE_DEVIATION: f32 = 0.138;
/// A grid is shared among threads in bands of so many rows.
const BAND_ROWS: usize = 64;

impl Noise {
    /// Bumps about `feature_m` across, and `octaves - 1` finer sets, each half as wide and `gain` times as high.
    /// Of `map`, only its period matters.
    pub fn new(seed: Seed, map: Shape, feature_m: f64, octaves: usize, gain: f32) -> Self {
        let mut spacing_m = feature_m;
        let mut amplitude = 1.0;
        let mut layers = Vec::with_capacity(octaves);
        for n in 0..octaves as u64 {
            let seed = seed.nth(n);
            let period_m = map.extent_m().x;
            // The period is rounded to a millimetre, since grids of different sizes differ in its last bits.
            let period = map.wrap_x.then(|| ((period_m * 1e3).round() / 1e3 / spacing_m).round().max(2.0) as i64);
            let knots_per_m = period.map_or(1.0 / spacing_m, |knots| knots as f64 / period_m);
            let shift = DVec2::new(seed.nth(0).unit(), seed.nth(1).unit());
            layers.push(Octave { seed, knots_per_m, shift, period, amplitude });
            spacing_m /= 2.0;
            amplitude *= gain;
        }
        let deviation = layers.iter().map(|layer| layer.amplitude * layer.amplitude).sum::<f32>().sqrt();
        layers.iter_mut().for_each(|layer| layer.amplitude /= deviation * SPLINE_DEVIATION);
        Self { octaves: layers }
    }

    /// Drops the octaves that a grid with this cell could not hold, leaving the others as they are.
    pub fn resolved_at(mut self, cell_m: f64) -> Self {
        self.octaves.retain(|octave| octave.knots_per_m * cell_m < 1.01);
        self
    }

    pub fn at(&self, at_m: DVec2) -> f32 {
        let value = |octave: &Octave| {
            let (column, across) = spline(at_m.x * octave.knots_per_m + octave.shift.x);
            let (row, down) = spline(at_m.y * octave.knots_per_m + octave.shift.y);
            (0..4).map(|k| across[k] * octave.blend(octave.wrapped(column + k as i64), row, down)).sum::<f32>()
        };
        self.octaves.iter().map(value).sum()
    }

    /// The noise at every vertex: far cheaper than [`Self::at`] for each.
    pub fn grid(&self, job: &Job, shape: Shape) -> Result<Grid<f32>> {
        let mut grid = Grid::zeroed(shape)?;
        let bands = grid.values_mut().chunks_mut(BAND_ROWS * shape.width).enumerate();
        job.each(bands, |(band, values)| {
            let first = IVec2::new(0, (band * BAND_ROWS) as i32);
            let window = Window { first, height: values.len() / shape.width, ..Window::of(shape) };
            values.copy_from_slice(&self.over(job, window));
            Ok(())
        })?;
        Ok(grid)
    }

    /// The noise on a window, with the same bits as on any other window of its lattice.
    pub fn over(&self, job: &Job, window: Window) -> Patch {
        let mut octaves: Vec<OctaveRows> = self.octaves.iter().map(|octave| OctaveRows::new(octave, window)).collect();
        let mut sums = vec![[0.0; RUN]; window.width.div_ceil(RUN)];
        job.vectorised(
            #[inline(always)]
            || {
                Patch::from_rows(
                    window,
                    #[inline(always)]
                    |y, values| {
                        sums.fill([0.0; RUN]);
                        for octave in &mut octaves {
                            octave.add(job, window.first.y + y as i32, &mut sums);
                        }
                        values.extend_from_slice(&sums.as_flattened()[..window.width]);
                    },
                )
            },
        )
    }
}

/// An octave on its way down a window. A row of knots is stretched once for all the rows that read it.
///
/// Rows are whole vectors long, since they are too short to make up for a remainder that is done value by value.
struct OctaveRows<'a> {
    octave: &'a Octave,
    cell_m: f64,
    across: FourTaps,
    columns: Vec<[i32; RUN]>,
    knots: Vec<[f32; RUN]>,
    /// The last four rows of knots, each at its number's remainder, and the number of the next.
    stretched: [Vec<[f32; RUN]>; 4],
    next: i64,
}

impl<'a> OctaveRows<'a> {
    fn new(octave: &'a Octave, window: Window) -> Self {
        let place = |x: i32| spline(f64::from(x) * window.cell_m * octave.knots_per_m + octave.shift.x);
        let west = place(window.first.x).0;
        let east = place(window.end().x - 1).0 + 4 + FourTaps::SLACK as i64;
        let taps = (window.first.x..window.end().x).map(place).map(|(knot, weights)| ((knot - west) as usize, weights));
        let run = |first: i64| std::array::from_fn(|lane| octave.wrapped(first + lane as i64));
        let columns: Vec<[i32; RUN]> = (west..east).step_by(RUN).map(run).collect();
        Self {
            octave,
            cell_m: window.cell_m,
            across: FourTaps::new(taps),
            knots: vec![[0.0; RUN]; columns.len()],
            columns,
            stretched: [(); 4].map(|()| vec![[0.0; RUN]; window.width.div_ceil(RUN) + 1]),
            next: i64::MIN,
        }
    }

    /// `y` must not fall from call to call.
    #[inline(always)]
    fn add(&mut self, job: &Job, y: i32, sums: &mut [[f32; RUN]]) {
        let Octave { seed, amplitude, knots_per_m, shift, .. } = *self.octave;
        let (first, w) = spline(f64::from(y) * self.cell_m * knots_per_m + shift.y);
        let slot = |row: i64| (row & 3) as usize;
        for row in self.next.max(first)..first + 4 {
            for (knots, &columns) in self.knots.iter_mut().zip(&self.columns) {
                for (knot, column) in knots.iter_mut().zip(columns) {
                    *knot = (seed.at(column, row as i32) - 0.5) * amplitude;
                }
            }
            self.across.stretch(job, self.knots.as_flattened(), self.stretched[slot(row)].as_flattened_mut());
        }
        self.next = first + 4;
        let row = |row: i64| self.stretched[slot(first + row)].iter().copied();
        for ((((sums, a), b), c), d) in sums.iter_mut().zip(row(0)).zip(row(1)).zip(row(2)).zip(row(3)) {
            for lane in 0..RUN {
                sums[lane] += w[0] * a[lane] + w[1] * b[lane] + w[2] * c[lane] + w[3] * d[lane];
            }
        }
    }
}

impl Octave {
    #[inline]
    fn wrapped(&self, knot: i64) -> i32 {
        self.period.map_or(knot, |period| knot.rem_euclid(period)) as i32
    }

    /// Four knots of one column, weighted.
    #[inline(always)]
    fn blend(&self, column: i32, row: i64, w: [f32; 4]) -> f32 {
        let knot = |k: i32| self.seed.at(column, (row as i32).wrapping_add(k));
        (w[0] * knot(0) + w[1] * knot(1) + w[2] * knot(2) + w[3] * knot(3) - 0.5) * self.amplitude
    }
}

/// The first of four knots round a position, and their cubic B-spline weights.
#[inline(always)]
fn spline(position: f64) -> (i64, [f32; 4]) {
    let knot = floor_to_int(position);
    (i64::from(knot) - 1, spline_weights((position - f64::from(knot)) as f32))
}

#[cfg(test)]
mod tests {
    use super::*;

    const MAP: Shape = Shape { width: 300, height: 200, cell_m: 10.0, wrap_x: true };

    #[test]
    fn grid_matches_points_and_has_unit_deviation() {
        let noise = Noise::new(Seed::new(1), MAP, 47.0, 2, 0.5);
        let grid = noise.grid(&Job::default(), MAP).unwrap();
        assert!((grid[(299, 31)] - noise.at(MAP.position_m(299, 31))).abs() < 1e-5);
        let variance = grid.values().iter().map(|v| v * v).sum::<f32>() / MAP.cells() as f32;
        assert!((variance - 1.0).abs() < 0.15, "{variance}");
    }

    #[test]
    fn a_window_matches_points_however_it_is_cut() {
        // The finest octave has more than four rows of knots to a row of the grid.
        let noise = Noise::new(Seed::new(3), MAP, 64.0, 6, 0.7);
        let window = Window { first: [-9, -5].into(), width: 70, height: 40, cell_m: MAP.cell_m };
        let whole = noise.over(&Job::default(), window);
        for piece in window.pieces(24) {
            assert_eq!(noise.over(&Job::default(), piece), whole.cropped(piece));
        }
        for (index, value) in whole.iter().enumerate() {
            assert!((value - noise.at(window.position_m(window.vertex(index)))).abs() < 1e-5);
        }
    }

    #[test]
    fn a_wrapping_map_has_no_seam() {
        let noise = Noise::new(Seed::new(2), MAP, 430.0, 4, 0.5);
        assert!((noise.at(DVec2::new(12.0, 70.0)) - noise.at(DVec2::new(3012.0, 70.0))).abs() < 1e-4);
    }
}
