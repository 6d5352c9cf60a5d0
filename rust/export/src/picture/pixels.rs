//! A picture, and its pixels as linear light.

use glam::Vec3;
use landforge_grid::Grid;

/// In sRGB.
pub type Picture = Grid<[u8; 3]>;

/// A gamma of 2 stands in for sRGB's curve: it costs a square root, and a picture cannot tell them apart.
#[inline(always)]
pub(super) fn to_linear(color: [u8; 3]) -> Vec3 {
    let color = Vec3::new(color[0].into(), color[1].into(), color[2].into()) * (1.0 / 255.0);
    color * color
}

#[inline(always)]
pub(super) fn to_bytes(linear: Vec3) -> [u8; 3] {
    linear.to_array().map(|value| landforge_grid::math::to_byte(value.max(0.0).sqrt()))
}
