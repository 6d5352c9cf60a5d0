//! What painting keeps while it works along one row of the map.

use std::ops::Range;

use landforge_grid::math::{lerp, smoothstep};
use landforge_grid::surface::{gradients, length};
use landforge_grid::{Grid, Shape};

use super::parcels::LANES;
use super::{evened, holds_trees};
use crate::FinishedLand;

/// Values along one row of the map. All but the slope go from 0 to 1.
pub(super) struct Row {
    pub slope: Vec<f32>,
    pub ragged: Vec<f32>,
    /// How fit for the plough the ground is.
    pub level: Vec<f32>,
    pub wood: Vec<f32>,
    pub field: Vec<f32>,
}

impl Row {
    pub fn new(width: usize) -> Self {
        let [slope, ragged, level, wood, field] = [(); 5].map(|()| vec![0.0; width + LANES]);
        Self { slope, ragged, level, wood, field }
    }

    /// Turns the share of ground that is wooded into woods with edges, before any field is cleared.
    #[inline(always)]
    pub fn grow_wild(&mut self, ground: &FinishedLand, y: usize, noise: &[f32]) {
        let (width, rises) = (noise.len(), gradients(ground.height_m, y));
        let (rises, curvature, water) =
            (&rises[..width], &ground.curvature.row(y)[..width], &ground.water.row(y)[..width]);
        let (ragged, level, wood) = (&mut self.ragged[..width], &mut self.level[..width], &mut self.wood[..width]);
        let slopes = &mut self.slope[..width];
        for x in 0..width {
            let slope = length(rises[x]);
            slopes[x] = slope;
            ragged[x] = evened(noise[x]);
            // On hills the edge of a wood follows the ground: up the gullies, and back from the crests.
            let exposure = lerp(ragged[x], f32::from(curvature[x]) * (1.0 / 255.0), 0.6 * smoothstep(0.04, 0.3, slope));
            wood[x] = smoothstep(-0.06, 0.06, 1.12 * wood[x] - 0.06 - exposure) * holds_trees(0.9 * slope);
            level[x] = smoothstep(0.3, 0.24, slope + 0.06 * (ragged[x] - 0.5)) * f32::from(water[x] < u8::MAX);
        }
        self.field.fill(0.0);
    }
}

/// The rows of a coarse grid that a band of the map reads, as shares from 0 to 1 at the map's columns.
pub(super) struct Stretched {
    first: usize,
    rows: Vec<Vec<f32>>,
    /// Coarse cells in one of the map's.
    ratio: f64,
}

impl Stretched {
    #[inline(always)]
    pub fn new(coarse: &Grid<u8>, map: Shape, band: &Range<usize>) -> Self {
        let ratio = map.cell_m / coarse.shape().cell_m;
        let [first, last] = [band.start, band.end - 1].map(|y| (y as f64 * ratio) as usize);
        let stretched = |y: usize| {
            let columns = 0..(map.width as f64 * ratio) as isize + 2;
            let shares: Vec<f32> = columns.map(|x| f32::from(coarse.at(x, y as isize)) / 255.0).collect();
            let share = |x: i32| {
                let at = f64::from(x) * ratio;
                let west = at as i32;
                lerp(shares[west as usize], shares[west as usize + 1], (at - f64::from(west)) as f32)
            };
            (0..map.width as i32).map(share).collect()
        };
        Self { first, rows: (first..last + 2).map(stretched).collect(), ratio }
    }

    #[inline(always)]
    pub fn fill(&self, y: usize, out: &mut [f32]) {
        let at = y as f64 * self.ratio;
        let (rows, part) = (&self.rows[at as usize - self.first..], (at - (at as usize) as f64) as f32);
        for (out, (&north, &south)) in out.iter_mut().zip(rows[0].iter().zip(&rows[1])) {
            *out = lerp(north, south, part);
        }
    }
}
