//! Noise for textures, which fades out before it gets finer than a pixel.

use glam::{DMat3, DVec2, DVec3, Mat3, Vec2, Vec3, Vec3Swizzles};
use landforge_grid::math::{lerp, smoothstep};

/// Turns each octave against the last, so that no lattice shows.
const TURN: DMat3 = DMat3::from_cols_array(&[0.0, 0.8, 0.6, -0.8, 0.36, -0.48, -0.6, -0.48, 0.64]);
/// Each octave is this much finer than the last.
const LACUNARITY: f32 = 2.3;

/// A number from 0 to 1 for each of a lattice's points, and each `salt`.
#[inline(always)]
pub(super) fn random(x: i32, y: i32, salt: i32) -> f32 {
    let mixed = x.wrapping_mul(0x2c1b_3c6d) ^ y.wrapping_mul(0x297a_2d39) ^ salt.wrapping_mul(0x5851_f42d);
    let mixed = (mixed as u32 ^ (mixed as u32 >> 15)).wrapping_mul(0x846c_a68b);
    let mixed = (mixed ^ (mixed >> 13)).wrapping_mul(0x7feb_352d);
    (mixed >> 8) as i32 as f32 / (1 << 24) as f32
}

/// The lattice point at or below a coordinate, and the way from there to the next.
#[inline(always)]
pub(super) fn split(value: f64) -> (i32, f32) {
    let whole = value as i64;
    let whole = whole.wrapping_sub(i64::from(whole as f64 > value));
    (whole as i32, (value - whole as f64) as f32)
}

/// 1 while something of this size is clear to see, and 0 once it is as small as a pixel.
#[inline(always)]
pub(super) fn clearness(size_m: f32, pixel_m: f32) -> f32 {
    smoothstep(0.9, 2.5, size_m / pixel_m)
}

#[derive(Clone, Copy, Default)]
pub(super) struct Grain {
    /// Mostly from -1 to 1.
    pub value: f32,
    /// The sum of the octaves' gradients, each over its own size.
    pub tilt: Vec3,
}

/// Solid noise in octaves from `size_m` down. Each has `gain` times the strength of the last.
pub(super) fn grain(at_m: DVec3, size_m: f32, octaves: i32, gain: f32, pixel_m: f32) -> Grain {
    let mut sum = Grain::default();
    let mut at = at_m / f64::from(size_m);
    let mut size_m = size_m;
    let mut strength = 1.0;
    let mut back = Mat3::IDENTITY;
    for _ in 0..octaves {
        let weight = strength * clearness(size_m, pixel_m);
        if weight == 0.0 {
            break;
        }
        at = TURN * at;
        back *= TURN.as_mat3().transpose();
        let octave = octave(at);
        sum.value += weight * octave.value;
        sum.tilt += weight * (back * octave.tilt);
        at = at * f64::from(LACUNARITY) + 0.37;
        size_m /= LACUNARITY;
        strength *= gain;
    }
    sum
}

#[inline(always)]
fn octave(at: DVec3) -> Grain {
    let (x, part_x) = split(at.x);
    let (y, part_y) = split(at.y);
    let (z, part_z) = split(at.z);
    let part = Vec3::new(part_x, part_y, part_z);
    let eased = part * part * (3.0 - 2.0 * part);
    // The value and its change along x and y, on one face of the cell.
    let face = |z: i32| {
        let corner = |dx: i32, dy: i32| random(x.wrapping_add(dx), y.wrapping_add(dy), z);
        let [a, b, c, d] = [corner(0, 0), corner(1, 0), corner(0, 1), corner(1, 1)];
        let near = lerp(a, b, eased.x);
        let far = lerp(c, d, eased.x);
        Vec3::new(lerp(b - a, d - c, eased.y), far - near, lerp(near, far, eased.y))
    };
    let low = face(z);
    let high = face(z.wrapping_add(1));
    let mixed = low.lerp(high, eased.z);
    Grain { value: 2.0 * mixed.z - 1.0, tilt: mixed.xy().extend(high.z - low.z) * 6.0 * part * (1.0 - part) }
}

/// The cell of a Voronoi pattern that a point is in. Lengths are in the pattern's spacing.
pub(super) struct Cell {
    /// From its centre to the point.
    pub offset: Vec2,
    /// About how far the point is from its edge.
    pub inset: f32,
    lattice: (i32, i32),
}

impl Cell {
    pub fn at(at: DVec2) -> Cell {
        let (x, part_x) = split(at.x - 0.5);
        let (y, part_y) = split(at.y - 0.5);
        let mut nearest = Cell { offset: Vec2::splat(9.0), inset: 0.0, lattice: (0, 0) };
        let mut second = f32::MAX;
        // Centres keep near the middles of their squares, so the four squares round the point are enough.
        for (dx, dy) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            let lattice = (x.wrapping_add(dx), y.wrapping_add(dy));
            let shift = Vec2::new(random(lattice.0, lattice.1, 1), random(lattice.0, lattice.1, 2)) - 0.5;
            let offset = Vec2::new(part_x - dx as f32, part_y - dy as f32) - 0.75 * shift;
            second = second.min(offset.length_squared().max(nearest.offset.length_squared()));
            if offset.length_squared() < nearest.offset.length_squared() {
                nearest = Cell { offset, inset: 0.0, lattice };
            }
        }
        Cell { inset: 0.5 * (second.sqrt() - nearest.offset.length_squared().sqrt()), ..nearest }
    }

    /// The `n`th of its own numbers, from 0 to 1.
    pub fn random(&self, n: i32) -> f32 {
        random(self.lattice.0, self.lattice.1, 3 + n)
    }
}
