//! A number that stays the same while the camera does, so that a caller can skip work.

use std::f64::consts::{FRAC_PI_2, TAU};

use glam::DVec3;
use xxhash_rust::xxh3::xxh3_64;

use crate::{RotationMode, View};

impl View {
    /// Equal for two views that a mode cannot tell apart.
    ///
    /// For [`RotationMode::Exact`] it notices a centimetre of movement, 10⁻⁴ rad of turn, a like change of zoom, and
    /// the viewport's size. For the other modes it notices 10 m, and 10⁻³ rad of heading, pitch or roll.
    pub fn signature(&self, mode: RotationMode) -> u64 {
        match mode {
            RotationMode::Exact => self.fine_signature(),
            RotationMode::CameraBasis | RotationMode::Probe => self.coarse_signature(),
        }
    }

    fn fine_signature(&self) -> u64 {
        let [px_per_m, w_per_m] = self.row_lengths();
        let zoom = if self.projection.perspective { px_per_m / w_per_m } else { px_per_m };
        let offset = self.projection.offset;
        hash([
            cells(self.eye, 0.01),
            cells(self.rows.row(0) / px_per_m, 1e-4),
            cells(self.rows.row(1) / px_per_m, 1e-4),
            cells(self.onto_axes.row(2), 1e-4),
            cells((self.half_px * 2.0).extend(libm::log(zoom)), 1e-4),
            cells(offset, 0.1),
        ])
    }

    fn coarse_signature(&self) -> u64 {
        let to_local = self.space.surface.east_north_up(self.eye).transpose();
        let [right, up, forward] = [0, 1, 2].map(|row| to_local * self.onto_axes.row(row).normalize());
        // Looking straight up or down, heading and roll are one turn, which counts as heading.
        let (ahead, roll) = if forward.z.abs() >= 0.999 { (up, 0.0) } else { (forward, libm::atan2(-right.z, up.z)) };
        let heading = FRAC_PI_2 - libm::atan2(ahead.y, ahead.x);
        let pitch = libm::asin(forward.z.clamp(-1.0, 1.0));
        hash([cells(self.eye, 10.0), [within_turn(heading), pitch, within_turn(roll)].map(milliradians)])
    }
}

/// Rounding noise about 0 would otherwise throw a level camera's roll from one end of the range to the other.
fn within_turn(angle: f64) -> f64 {
    if angle < -1e-12 { angle + TAU } else { angle.max(0.0) }
}

/// The sign counts even where the rest rounds to 0.
fn milliradians(angle: f64) -> i64 {
    let size = (angle.abs() * 1e3).round() as i64;
    if angle < -1e-12 { !size } else { size }
}

fn cells(vector: DVec3, size: f64) -> [i64; 3] {
    vector.to_array().map(|part| (part / size + 0.5).floor() as i64)
}

fn hash<const N: usize>(cells: [[i64; 3]; N]) -> u64 {
    xxh3_64(bytemuck::cast_slice(cells.map(|three| three.map(i64::to_le)).as_flattened()))
}
