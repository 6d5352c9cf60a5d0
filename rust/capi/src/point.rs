//! What the queries and the lists of a world both give.

use glam::DVec2;
use safer_ffi::derive_ReprC;

/// In place of the index of a layer, a mask or a river: none.
pub const LF_NONE: u32 = 0xffff_ffff;

/// Metres east and south of vertex (0, 0). Queries take coordinates within 1e9 of zero. Beyond the edge of the map they
/// answer for the nearest edge, and a wrapping map repeats.
#[derive_ReprC]
#[repr(C)]
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct LfPoint {
    pub x_m: f64,
    pub y_m: f64,
}

impl From<LfPoint> for DVec2 {
    fn from(point: LfPoint) -> Self {
        Self::new(point.x_m, point.y_m)
    }
}
