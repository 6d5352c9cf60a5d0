//! Randomness that belongs to places in the world, and so goes round the seam of a wrapping one.

use glam::IVec2;

use crate::Shape;
use crate::noise::{Noise, Seed};

/// The lattice of a grid over the whole world.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Lattice(pub Shape);

impl Lattice {
    /// The same place on the world's first lap.
    #[inline]
    pub fn wrapped(self, vertex: IVec2) -> IVec2 {
        if self.0.wrap_x { IVec2::new(vertex.x.rem_euclid(self.0.width as i32), vertex.y) } else { vertex }
    }

    /// A number in [0, 1) for a vertex.
    #[inline]
    pub fn random(self, seed: Seed, vertex: IVec2) -> f32 {
        let vertex = self.wrapped(vertex);
        seed.at(vertex.x, vertex.y)
    }

    /// See [`Noise::new`].
    pub fn noise(self, seed: Seed, feature_m: f64, octaves: usize, gain: f32) -> Noise {
        Noise::new(seed, self.0, feature_m, octaves, gain)
    }
}
