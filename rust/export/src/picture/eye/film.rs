//! From light to the bytes of a picture.

use glam::Vec3;
use landforge_grid::math::{exp2, log2, pow, to_byte};
use landforge_grid::noise::Seed;

use crate::picture::srgb;

/// The mean brightness that needs no change of exposure.
const USUAL_BRIGHTNESS: f32 = 0.19;
/// As a camera would, a dark scene is opened up and a bright one stopped down, though only part of the way.
const ADAPTATION: f32 = 0.55;
const EXPOSURES: [f32; 2] = [0.75, 2.0];
/// Rec. 709.
const LUMA: Vec3 = Vec3::new(0.2126, 0.7152, 0.0722);
const CONTRAST: f32 = 1.36;
/// The light that comes out half as bright as white.
const HALF_WHITE: f32 = 0.54;

/// What to multiply a scene's light by.
pub(super) fn exposure(lights: impl ExactSizeIterator<Item = Vec3>) -> f32 {
    let count = lights.len() as f64;
    let stops: f64 = lights.map(|light| f64::from(log2(light.dot(LUMA).max(1e-3) / USUAL_BRIGHTNESS))).sum();
    exp2(-ADAPTATION * (stops / count) as f32).clamp(EXPOSURES[0], EXPOSURES[1])
}

/// Light as a colour from 0 to 1 in sRGB, on a curve whose shoulder keeps detail in snow.
pub(super) fn develop(light: Vec3) -> Vec3 {
    let steep = (light / HALF_WHITE).map(|value| pow(value, CONTRAST));
    srgb::encode((1.12 * steep / (steep + 1.0)).min(Vec3::ONE))
}

/// Dithered, or the sky would show bands.
pub(super) fn print(color: Vec3, x: usize, y: usize) -> [u8; 3] {
    let dither = (Seed::new(0).at(x as i32, y as i32) - 0.5) / 255.0;
    (color + dither).to_array().map(to_byte)
}
