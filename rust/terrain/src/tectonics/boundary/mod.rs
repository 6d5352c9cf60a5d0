//! Where plates meet, and what each stretch of their contact is doing.

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::Grid;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    Transform,
    Collision,
    Subduction,
    Rift,
    Ridge,
}

impl Kind {
    pub const ALL: [Kind; 5] = [Kind::Transform, Kind::Collision, Kind::Subduction, Kind::Rift, Kind::Ridge];

    pub fn name(self) -> &'static str {
        ["transform", "collision", "subduction", "rift", "ridge"][self as usize]
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Vertex {
    pub at_m: DVec2,
    /// Of unit length, from plate `a` into plate `b`.
    pub normal: DVec2,
    /// Positive where the plates converge.
    pub closing_m_yr: f64,
    /// Plate `a`'s velocity relative to `b`, along the line.
    pub slip_m_yr: f64,
    pub kind: Kind,
    /// The plate that stays on top, at a subduction margin.
    pub over: Option<usize>,
}

/// One unbroken contact between plates `a < b`. X is unwrapped, and a closed line ends on a copy of its first vertex.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Boundary {
    pub a: usize,
    pub b: usize,
    pub vertices: Vec<Vertex>,
}

/// Every contact on a wrapping grid of plate ids whose cell centres lie at `(x + 0.5, y + 0.5) * cell_m`.
pub fn trace(
    _owner: &Grid<u8>,
    _plates: &[super::Plate],
    _velocity_m_yr: impl Fn(usize, DVec2) -> DVec2,
    _oblique_deg: f64,
) -> Vec<Boundary> {
    Vec::new()
}

/// In the order of [`Kind::ALL`].
pub fn length_by_kind_m(_boundaries: &[Boundary]) -> [f64; 5] {
    [0.0; 5]
}
