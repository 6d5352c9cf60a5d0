//! The look of a sea, a lake or a river at one point.

use glam::{DVec3, Vec2, Vec3};
use landforge_grid::math::{exp2, lerp, pow, smoothstep};

use super::air::Air;
use super::camera::Ray;
use super::grain::grain;

/// The share of light that water reflects head on.
const REFLECTANCE: f32 = 0.02;
const FOAM: Vec3 = Vec3::splat(0.72);
/// A river breaks white between these speeds.
const RAPIDS_M_S: [f32; 2] = [2.0, 6.0];

#[derive(Clone, Copy)]
pub(super) enum Body {
    Sea,
    Lake,
    River { velocity_m_s: Vec2 },
}

struct Nature {
    /// How often a metre of it halves each colour.
    halvings_per_m: Vec3,
    /// Of deep water.
    color: Vec3,
    wave_m: f32,
    steepness: f32,
}

impl Body {
    fn nature(self) -> Nature {
        let fresh = Nature {
            halvings_per_m: Vec3::new(0.75, 0.42, 0.5),
            color: Vec3::new(0.008, 0.034, 0.04),
            wave_m: 0.9,
            steepness: 0.014,
        };
        match self {
            Body::Sea => Nature {
                halvings_per_m: Vec3::new(0.42, 0.13, 0.11),
                color: Vec3::new(0.004, 0.03, 0.065),
                wave_m: 6.0,
                steepness: 0.1,
            },
            Body::Lake => fresh,
            Body::River { velocity_m_s } => {
                Nature { steepness: 0.03 + 0.02 * velocity_m_s.length().min(RAPIDS_M_S[1]), ..fresh }
            }
        }
    }
}

/// Where a ray meets water.
pub(super) struct Splash {
    pub body: Body,
    pub distance_m: f64,
    pub at_m: DVec3,
    pub depth_m: f32,
}

/// The water's surface in one pixel.
pub(super) struct Ripple {
    nature: Nature,
    normal: Vec3,
    /// The slope of the waves that are too small to see.
    roughness: f32,
    foam: f32,
    depth_m: f32,
    pub reflected: Ray,
}

impl Ripple {
    pub fn new(ray: &Ray, splash: &Splash) -> Ripple {
        let nature = splash.body.nature();
        let along = ray.along.as_vec3();
        let pixel_m = ray.width_m(splash.distance_m) / along.z.abs().max(0.01).sqrt();
        let level_m = splash.at_m.with_z(0.0);
        let waves = grain(level_m * DVec3::new(1.0, 0.55, 0.0), nature.wave_m, 7, 0.95, pixel_m);
        let gusts = 1.0 + 0.45 * grain(level_m, 260.0, 3, 0.6, pixel_m).value;
        let roughness = nature.steepness * gusts * lerp(0.3, 1.6, smoothstep(0.0, 0.3 * nature.wave_m, pixel_m));
        // Of waves too small to see, the sides that face the eye are the ones that show.
        let facing = -along.with_z(0.0) * roughness * (1.0 - along.z.abs());
        let normal = (Vec3::Z + facing - waves.tilt.with_z(0.0) * nature.steepness * gusts).normalize();
        let mirrored = along.reflect(normal);
        let churn = match splash.body {
            Body::Sea => 0.75 * smoothstep(0.45, 0.0, splash.depth_m),
            Body::Lake => 0.0,
            Body::River { velocity_m_s } => 0.55 * smoothstep(RAPIDS_M_S[0], RAPIDS_M_S[1], velocity_m_s.length()),
        };
        let froth = || smoothstep(0.0, 0.9, 1.6 * churn - 0.8 + 0.5 * grain(level_m, 14.0, 8, 0.85, pixel_m).value);
        Ripple {
            nature,
            normal,
            roughness,
            foam: if churn > 0.0 { froth() * smoothstep(0.0, 0.2, churn) } else { 0.0 },
            depth_m: splash.depth_m,
            reflected: Ray {
                from_m: splash.at_m + DVec3::Z * 0.02,
                along: mirrored.with_z(mirrored.z.abs().max(0.004)).normalize().as_dvec3(),
                spread: 3.0 * ray.spread,
                travelled_m: splash.distance_m as f32,
            },
        }
    }

    /// How much of the bed's light comes back up. Refraction makes the way up about as long as the way down.
    pub fn clearness(&self) -> Vec3 {
        (self.nature.halvings_per_m * (-2.4 * self.depth_m)).map(exp2)
    }

    /// `sunlit` is the share of the sun that shines here; `bed` and `mirrored` are the light from below and above.
    pub fn light(&self, air: &Air, along: Vec3, sunlit: f32, bed: Vec3, mirrored: Vec3) -> Vec3 {
        let daylight = air.skylight + air.sunlight * (sunlit * air.towards_sun.z);
        let body = self.nature.color * daylight * (1.0 - self.clearness()) + 0.7 * bed * self.clearness();
        // Schlick (1994).
        let fresnel = |cosine: f32| lerp(pow(1.0 - cosine.clamp(0.0, 1.0), 5.0), 1.0, REFLECTANCE);
        let halfway = (air.towards_sun - along).normalize_or(Vec3::Z);
        let spread = self.roughness * self.roughness + 4e-4;
        let glint =
            exp2(-(halfway - self.normal).length_squared() / spread) / spread * 0.2 * fresnel(-along.dot(halfway));
        let wet_edge = smoothstep(0.0, 0.03, self.depth_m);
        let water = body.lerp(mirrored, wet_edge * fresnel(-along.dot(self.normal))) + air.sunlight * (sunlit * glint);
        water.lerp(FOAM * daylight, self.foam * wet_edge)
    }
}
