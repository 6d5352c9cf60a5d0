//! Blades of grass near the camera, which give a view from eye height its scale.
//!
//! They stand in rings round the camera. A ray that is about to hit the ground crosses a few of those, and each ring is a
//! row of blades that a hash describes, so no blade is stored.

use glam::{DVec3, Vec3};
use landforge_grid::math::{exp2, lerp, log2, smoothstep};

use super::camera::Ray;
use super::grain::{grain, random, split};
use super::materials::STRAW;

const TALLEST_M: f32 = 0.26;
/// From one blade of a ring to the next.
const SPACING_M: f32 = 0.016;
/// Rings from one distance to its double.
const RINGS_PER_DOUBLING: f32 = 70.0;
/// No ray is followed through more.
const MOST_RINGS: i32 = 28;
/// Blades sink into the ground's own texture between these distances.
const FADE_M: [f32; 2] = [25.0, 110.0];

/// What a blade does to the colour and the normal of the turf under it.
pub(super) struct Blade {
    pub tint: Vec3,
    pub tilt: Vec3,
}

/// What a ray meets on its way down to ground that it hits after `distance_m`: a blade, or the shade between them.
pub(super) fn blade(ray: &Ray, distance_m: f64, normal: Vec3, growth: f32) -> Option<Blade> {
    let near = smoothstep(FADE_M[1], FADE_M[0], distance_m as f32);
    let level = ray.along.truncate().length() as f32;
    if near == 0.0 || growth < 0.05 || level < 0.1 || ray.travelled_m > 0.0 {
        return None;
    }
    let radius_m = distance_m as f32 * level;
    // How much nearer to the ground the ray comes in a level metre.
    let descent = (-ray.along.as_vec3().dot(normal) / (normal.z * level)).max(0.01);
    let bearing = libm::atan2(ray.along.x, ray.along.y);
    let first = (log2((radius_m - TALLEST_M / descent).max(0.5 * radius_m)) * RINGS_PER_DOUBLING).ceil() as i32;
    let last = (log2(radius_m) * RINGS_PER_DOUBLING).floor() as i32;
    let mut vigour = 0.0;
    for (n, ring) in (first.max(last - MOST_RINGS)..=last).enumerate() {
        let ring_m = exp2(ring as f32 / RINGS_PER_DOUBLING);
        if n == 0 || ring % 2 == 0 {
            vigour = tussocks(ray.at_m((ring_m / level).into()));
        }
        let height = (radius_m - ring_m) * descent / (TALLEST_M * vigour * lerp(0.5, 1.0, growth));
        if height >= 1.0 {
            continue;
        }
        let spacing_m = SPACING_M.max(1.6 * ray.spread * ring_m);
        let (slot, across) = split(bearing * f64::from(ring_m / spacing_m) + f64::from(random(ring, 0, 0)));
        // Blades lean over their neighbours' places.
        for step in -2..=2 {
            let own = |n: i32| random(slot + step, ring, n);
            let length = lerp(0.3, 1.0, own(1) * own(1));
            let up = height / length;
            if up >= 1.0 {
                continue;
            }
            let lean = 2.0 * own(2) - 1.0;
            let centre = step as f32 + 0.5 + 2.2 * lean * up * (0.4 + 0.6 * up);
            if (across - centre).abs() < 0.3 * (1.0 - up * up) && own(3) < growth {
                let dry = own(4) * own(4) * own(4);
                let tint =
                    Vec3::ONE.lerp(1.15 * STRAW, dry - 0.2) * lerp(0.42, 1.45, height.sqrt()) * lerp(0.8, 1.2, own(5));
                let tilt = Vec3::new(lean, 2.0 * own(6) - 1.0, 0.0) * 0.35;
                return Some(Blade { tint: Vec3::ONE.lerp(tint, near), tilt: tilt * near });
            }
        }
    }
    (growth > 0.5).then(|| Blade { tint: Vec3::splat(lerp(1.0, 0.5, near * (2.0 * growth - 1.0))), tilt: Vec3::ZERO })
}

/// The height of the grass at a place, as a share of the tallest.
fn tussocks(at_m: DVec3) -> f32 {
    (0.62 + 0.4 * grain(at_m.with_z(0.0), 0.45, 1, 1.0, 0.0).value).min(1.0)
}
