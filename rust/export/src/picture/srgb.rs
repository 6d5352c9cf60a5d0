//! The sRGB curve (IEC 61966-2-1).

use glam::Vec3;
use landforge_grid::math::pow;

pub fn decode(color: [u8; 3]) -> Vec3 {
    let linear = |byte: u8| {
        let value = f32::from(byte) / 255.0;
        if value <= 0.04045 { value / 12.92 } else { pow((value + 0.055) / 1.055, 2.4) }
    };
    Vec3::from_array(color.map(linear))
}

/// From 0 to 1.
#[inline(always)]
pub fn encode(linear: Vec3) -> Vec3 {
    linear.map(|value| if value <= 0.003_130_8 { 12.92 * value } else { 1.055 * pow(value, 1.0 / 2.4) - 0.055 })
}
