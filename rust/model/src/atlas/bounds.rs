//! The numbers that a stored atlas may hold.

use glam::DVec2;

/// Far beyond any map, and small enough that sums and squares stay finite.
pub(super) const FARTHEST_M: f64 = 1e11;

pub(super) fn is_place(at_m: DVec2) -> bool {
    at_m.x.abs() <= FARTHEST_M && at_m.y.abs() <= FARTHEST_M
}

pub(super) fn is_length(length_m: f64) -> bool {
    (0.0..=FARTHEST_M).contains(&length_m)
}
