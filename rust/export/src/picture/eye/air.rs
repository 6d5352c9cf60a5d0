//! The sun, the sky with its clouds, and the haze before distant land.

use glam::{DVec3, Vec3};
use landforge_grid::math::{exp2, pow, smoothstep};

use super::camera::Ray;
use super::grain::grain;

/// Sunlight above the air, in units in which a white surface that faces a light of 1 has a brightness of 1.
const SUNLIGHT: Vec3 = Vec3::new(2.75, 2.7, 2.62);
/// How often the air halves each colour of a sun overhead.
const SUN_HALVINGS: Vec3 = Vec3::new(0.06, 0.14, 0.29);
const SKYLIGHT: Vec3 = Vec3::new(0.32, 0.43, 0.63);
const ZENITH: Vec3 = Vec3::new(0.035, 0.18, 0.6);
const HORIZON: Vec3 = Vec3::new(0.66, 0.86, 1.2);
/// How much of each colour haze takes, against green. Blue goes first, so distant land turns blue.
const HAZE_TINT: Vec3 = Vec3::new(0.62, 1.0, 1.7);
/// Haze halves the contrast over this many of the map's widths, but over no less than the distance below.
const HAZE_MAP_WIDTHS: f64 = 2.2;
const LEAST_HAZE_M: f64 = 14_000.0;
/// Haze thins by half over this share of that distance upward.
const HAZE_DEPTH: f32 = 0.07;
/// Clouds keep this far over the eye, so that they never hide land.
const CLOUD_HEIGHT_M: f64 = 2200.0;
const CLOUD_SIZE_M: f32 = 2600.0;

pub(super) struct Air {
    pub towards_sun: Vec3,
    pub sunlight: Vec3,
    /// On open, level ground.
    pub skylight: Vec3,
    haze_m: f32,
    /// Where the haze is thickest.
    floor_m: f32,
}

impl Air {
    pub fn new(towards_sun: Vec3, map_width_m: f64, floor_m: f32) -> Air {
        let air_masses = 1.0 / (towards_sun.z + 0.04);
        Air {
            towards_sun,
            sunlight: SUNLIGHT * (-SUN_HALVINGS * air_masses).map(exp2),
            skylight: SKYLIGHT,
            haze_m: (HAZE_MAP_WIDTHS * map_width_m).max(LEAST_HAZE_M) as f32,
            floor_m,
        }
    }

    /// The colour that endless haze has in a direction: brighter and warmer towards the sun.
    pub fn glow(&self, along: Vec3) -> Vec3 {
        let sunward = 0.5 + 0.5 * along.dot(self.towards_sun);
        HORIZON * (0.85 + 0.2 * sunward) + self.sunlight * (0.2 * pow(sunward, 6.0))
    }

    /// What is left of `light` after `distance_m` of haze.
    pub fn veil(&self, light: Vec3, ray: &Ray, distance_m: f64) -> Vec3 {
        let level = |height_m: f64| (height_m as f32 - self.floor_m).max(0.0) / (HAZE_DEPTH * self.haze_m);
        let start = level(ray.from_m.z);
        let end = level(ray.at_m(distance_m).z);
        let mean_density = if (end - start).abs() < 0.05 {
            exp2(-0.5 * (start + end))
        } else {
            (exp2(-start) - exp2(-end)) / ((end - start) * std::f32::consts::LN_2)
        };
        let kept = (HAZE_TINT * (-mean_density * distance_m as f32 / self.haze_m)).map(exp2);
        light * kept + self.glow(ray.along.as_vec3()) * (1.0 - kept)
    }

    pub fn sky(&self, ray: &Ray) -> Vec3 {
        let along = ray.along.as_vec3();
        let glow = self.glow(along);
        if along.z <= 0.0 {
            return glow;
        }
        let sunward = along.dot(self.towards_sun).max(0.0);
        let halo = 0.1 * pow(sunward, 8.0) + 0.35 * pow(sunward, 120.0) + 12.0 * smoothstep(0.99985, 0.99996, sunward);
        let haziness = 0.62 * exp2(-11.0 * along.z) + 0.38 * exp2(-3.6 * along.z);
        let clear = ZENITH.lerp(glow, haziness) + self.sunlight * halo * (1.0 - haziness);
        self.clouded(clear, ray)
    }

    fn clouded(&self, clear: Vec3, ray: &Ray) -> Vec3 {
        // The layer bends down with the earth, so it reaches the horizon at a finite distance.
        let steepness = ray.along.z + 0.06;
        let distance_m = CLOUD_HEIGHT_M / steepness;
        let at_m = (ray.along.truncate() * distance_m).extend(0.0) + DVec3::new(9100.0, 4700.0, 300.0);
        let pixel_m = ray.spread * (distance_m / steepness) as f32;
        let banks = grain(at_m, 3.0 * CLOUD_SIZE_M, 1, 1.0, 0.0).value;
        let puffs = grain(at_m, CLOUD_SIZE_M, 7, 0.54, pixel_m);
        let thickness = puffs.value + 0.6 * banks - 0.22;
        let cover = smoothstep(0.0, 0.55, thickness) * smoothstep(0.0, 0.14, ray.along.z as f32);
        let lit = (0.8 - 0.2 * puffs.tilt.dot(self.towards_sun.with_z(0.0)) - 0.95 * thickness).clamp(0.08, 1.0);
        clear.lerp(0.6 * HORIZON + 0.75 * lit * self.sunlight, cover)
    }
}
