//! Resampling what a designer brings, whose cells need not be square and whose cliffs must not ring.

use glam::DVec2;

use crate::resample::cubic_weights;
use crate::{Grid, Job, Patch, Result, Shape, Window};

/// How one output sample is made of a line of input samples.
enum Tap {
    /// Between the middle two of these four.
    Cubic([usize; 4], [f32; 4]),
    /// A weighted mean from this sample on.
    Mean(usize, Vec<f32>),
}

impl Tap {
    fn new(at: f64, step: f64, samples: usize) -> Self {
        let last = samples as f64 - 1.0;
        // On a sample to within rounding, so that a map of the same size is copied exactly.
        let at = if (at - at.round()).abs() < 1e-6 { at.round() } else { at }.clamp(0.0, last);
        if step <= 1.5 {
            let around = [-1.0, 0.0, 1.0, 2.0].map(|k| (at.floor() + k).clamp(0.0, last) as usize);
            return Self::Cubic(around, cubic_weights(at.fract() as f32));
        }
        // It narrows at the edges and so stays centred: a slope keeps its ends.
        let reach = (0.75 * step).min(at + 1.0).min(last - at + 1.0);
        let first = ((at - reach).floor() + 1.0).max(0.0) as usize;
        let tent = (first..samples).map(|k| 1.0 - (k as f64 - at).abs() / reach).take_while(|&weight| weight > 0.0);
        let total: f64 = tent.clone().sum();
        Self::Mean(first, tent.map(|weight| (weight / total) as f32).collect())
    }

    /// The samples that it reads.
    fn columns(&self) -> std::ops::Range<usize> {
        match self {
            Self::Cubic(around, _) => around[0]..around[3] + 1,
            Self::Mean(first, weights) => *first..first + weights.len(),
        }
    }

    #[inline(always)]
    fn apply(&self, sample: impl Fn(usize) -> f32) -> f32 {
        match self {
            Self::Cubic(around, w) => {
                let [a, b, c, d] = around.map(sample);
                let value = b + w[0] * (a - b) + w[2] * (c - b) + w[3] * (d - b);
                // A crest or a valley floor may round out between its samples, by as much as its gentler side allows.
                // Beside level ground there is no such room, so coasts and cliffs stay clean.
                let room = |rise: f32, fall: f32| 0.25 * rise.min(fall).max(0.0);
                value.max(b.min(c) - room(a - b, d - c)).min(b.max(c) + room(b - a, c - d))
            }
            Self::Mean(first, weights) => {
                let base = sample(*first);
                base + weights.iter().enumerate().map(|(k, weight)| weight * (sample(first + k) - base)).sum::<f32>()
            }
        }
    }
}

/// `from` on the grid `shape`, whose vertex (x, y) lies at `origin + (x, y) * steps`, counted in the samples of `from`.
pub fn stretch(job: &Job, from: &Grid<f32>, shape: Shape, origin: DVec2, steps: DVec2) -> Result<Grid<f32>> {
    let own = from.shape();
    let across: Vec<Tap> =
        (0..shape.width).map(|x| Tap::new(origin.x + x as f64 * steps.x, steps.x, own.width)).collect();
    Grid::from_rows(job, shape, |y, row| {
        let down = Tap::new(origin.y + y as f64 * steps.y, steps.y, own.height);
        let line: Vec<f32> = (0..own.width).map(|x| down.apply(|y| from[(x, y)])).collect();
        row.iter_mut().zip(&across).for_each(|(out, tap)| *out = tap.apply(|x| line[x]));
    })
}

/// The same on a window, whose lattice vertex (x, y) lies at `origin + (x, y) * steps`.
pub fn stretch_window(from: &Grid<f32>, window: Window, origin: DVec2, steps: DVec2) -> Patch {
    let own = from.shape();
    let across: Vec<Tap> = (window.first.x..window.end().x)
        .map(|x| Tap::new(origin.x + f64::from(x) * steps.x, steps.x, own.width))
        .collect();
    let west = across.iter().map(|tap| tap.columns().start).min().unwrap_or(0);
    let east = across.iter().map(|tap| tap.columns().end).max().unwrap_or(west);
    let mut patch = Patch::filled(window, 0.0);
    for (y, row) in (window.first.y..).zip(patch.chunks_mut(window.width)) {
        let down = Tap::new(origin.y + f64::from(y) * steps.y, steps.y, own.height);
        let line: Vec<f32> = (west..east).map(|x| down.apply(|y| from[(x, y)])).collect();
        row.iter_mut().zip(&across).for_each(|(out, tap)| *out = tap.apply(|x| line[x - west]));
    }
    patch
}

#[cfg(test)]
mod tests {
    use super::*;

    const FROM: Shape = Shape { width: 40, height: 30, cell_m: 1.0, wrap_x: false };

    #[test]
    fn a_plane_stays_that_plane_at_any_step() {
        let job = Job::default();
        let plane = Grid::from_fn(&job, FROM, |x, y| 3.0 * x as f32 - y as f32).unwrap();
        for steps in [DVec2::ONE, DVec2::new(0.3, 0.7), DVec2::new(4.0, 0.5)] {
            let stretched = stretch(&job, &plane, FROM, DVec2::ZERO, steps).unwrap();
            assert!((f64::from(stretched[(7, 9)]) - (21.0 * steps.x - 9.0 * steps.y)).abs() < 1e-4, "{steps}");
        }
        assert_eq!(stretch(&job, &plane, FROM, DVec2::ZERO, DVec2::ONE).unwrap(), plane);
    }

    #[test]
    fn a_cliff_does_not_ring() {
        let job = Job::default();
        let cliff = Grid::from_fn(&job, FROM, |x, y| if x + y > 9 { 50.0 } else { 0.0 }).unwrap();
        let stretched = stretch(&job, &cliff, FROM, DVec2::ZERO, DVec2::splat(0.23)).unwrap();
        assert_eq!(stretched.range(&job).unwrap(), (0.0, 50.0));
    }
}
