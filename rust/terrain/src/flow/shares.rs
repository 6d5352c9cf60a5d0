//! The shares of a cell's water that its lower neighbours get.
//!
//! Storing them would take 32 bytes a cell. They are worked out again in each sweep instead, for a batch of cells at
//! a time so that the arithmetic vectorises.

use super::stencil::{Code, DIAGONAL, Steps};
use crate::math::pow;

pub(super) const BATCH: usize = 32;

/// Lifts the smallest drop that a float can hold to where its reciprocal is finite.
const LIFT: f32 = (1 << 25) as f32;

pub(super) struct Shares {
    /// By direction and place in the batch. The largest of a cell's is about 1, so they cannot all underflow.
    pub weights: [[f32; BATCH]; 8],
    exponent: f32,
}

impl Shares {
    pub fn new(exponent: f32) -> Self {
        Self { weights: [[0.0; BATCH]; 8], exponent }
    }

    /// Weighs the neighbours of up to [`BATCH`] cells, each of which has a lower one.
    #[inline(always)]
    pub fn weigh(&mut self, steps: &Steps, codes: &[Code], surface: &[f32], cells: &[u32]) {
        let mut own = [0.0; BATCH];
        for (place, &cell) in cells.iter().enumerate().take(BATCH) {
            let (cell, code) = (cell as usize, codes[cell as usize]);
            own[place] = surface[cell];
            for k in 0..8 {
                self.weights[k][place] = surface[steps.neighbour(cell, code, k)];
            }
        }
        match self.exponent {
            1.0 => self.raise(&own, |ratio| ratio),
            2.0 => self.raise(&own, |ratio| ratio * ratio),
            3.0 => self.raise(&own, |ratio| ratio * ratio * ratio),
            4.0 => self.raise(&own, |ratio| square(square(ratio))),
            8.0 => self.raise(&own, |ratio| square(square(square(ratio)))),
            exponent => self.raise(
                &own,
                #[inline(always)]
                |ratio| if ratio > 0.0 { pow(ratio.min(1.0), exponent) } else { 0.0 },
            ),
        }
    }

    /// Turns the neighbours' heights into weights.
    #[inline(always)]
    fn raise(&mut self, own: &[f32; BATCH], power: impl Fn(f32) -> f32) {
        let mut largest = [f32::MIN_POSITIVE; BATCH];
        for (weights, diagonal) in self.weights.iter_mut().zip(DIAGONAL) {
            for place in 0..BATCH {
                let drop = (own[place] - weights[place]) * if diagonal { 0.5 * LIFT } else { LIFT };
                weights[place] = if drop > 0.0 { drop } else { 0.0 };
                largest[place] = if drop > largest[place] { drop } else { largest[place] };
            }
        }
        largest.iter_mut().for_each(|largest| *largest = 1.0 / *largest);
        for weights in &mut self.weights {
            for place in 0..BATCH {
                weights[place] = power(weights[place] * largest[place]);
            }
        }
    }

    /// The weights as shares that sum to 1 so closely that a long river neither gains nor loses water.
    #[inline(always)]
    pub fn exact(&self, shares: &mut [[f64; BATCH]; 8]) {
        for place in 0..BATCH {
            let scale = 1.0 / (0..8).fold(f64::MIN_POSITIVE, |sum, k| sum + f64::from(self.weights[k][place]));
            for k in 0..8 {
                shares[k][place] = f64::from(self.weights[k][place]) * scale;
            }
        }
    }

    /// Scales the weights to sum to 1, and gives the mean length of a step, in cells.
    #[inline(always)]
    pub fn normalise(&mut self) -> [f32; BATCH] {
        let mut lengths = [0.0; BATCH];
        for (place, length) in lengths.iter_mut().enumerate() {
            let w = &mut self.weights;
            let axial = (w[1][place] + w[3][place]) + (w[4][place] + w[6][place]);
            let diagonal = (w[0][place] + w[2][place]) + (w[5][place] + w[7][place]);
            let scale = 1.0 / (axial + diagonal + f32::MIN_POSITIVE);
            *length = (axial + diagonal * std::f32::consts::SQRT_2) * scale;
            w.iter_mut().for_each(|weights| weights[place] *= scale);
        }
        lengths
    }
}

#[inline(always)]
fn square(value: f32) -> f32 {
    value * value
}
