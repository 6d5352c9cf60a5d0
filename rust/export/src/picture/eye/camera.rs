//! Where a view is taken from, and the ray of each of its pixels.

use std::ops::RangeInclusive;

use glam::{DVec2, DVec3, Vec3};
use landforge_model::World;
use landforge_runtime::query::{self, MAX_COORDINATE_M};

use crate::{Error, Result};

/// Light from the side, and a little from ahead, shows the most form.
const SUN_FROM_HEADING_DEG: f64 = -80.0;

/// A camera over a world. Bearings are clockwise from north.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Viewpoint {
    /// The world's position, as in a recipe.
    pub at_m: DVec2,
    /// Over the ground or the water.
    pub eye_m: f64,
    pub heading_deg: f64,
    /// Above level.
    pub pitch_deg: f64,
    /// From the left edge to the right.
    pub fov_deg: f64,
    /// The sun's bearing. Without one it stands to the left.
    pub sun_deg: Option<f64>,
    pub sun_height_deg: f64,
    /// Whether the ground is plain clay, to show its form alone.
    pub clay: bool,
    /// Width and height.
    pub pixels: [u32; 2],
}

impl Viewpoint {
    pub const DEFAULT: Viewpoint = Viewpoint {
        at_m: DVec2::ZERO,
        eye_m: 1.7,
        heading_deg: 0.0,
        pitch_deg: 0.0,
        fov_deg: 70.0,
        sun_deg: None,
        sun_height_deg: 27.0,
        clay: false,
        pixels: [1600, 900],
    };

    pub(super) fn check(&self, world: &World) -> Result<()> {
        let within = |name: &str, value: f64, range: RangeInclusive<f64>, unit: &str| {
            if range.contains(&value) {
                return Ok(());
            }
            Err(Error::Invalid(format!("{name} must be from {} to {} {unit}, not {value}", range.start(), range.end())))
        };
        within("the eye's height", self.eye_m, 0.5..=1e6, "m")?;
        within("the heading", self.heading_deg, -360.0..=360.0, "degrees")?;
        within("the pitch", self.pitch_deg, -90.0..=90.0, "degrees")?;
        within("the field of view", self.fov_deg, 1.0..=140.0, "degrees")?;
        within("the sun's bearing", self.sun_deg.unwrap_or(0.0), -360.0..=360.0, "degrees")?;
        within("the sun's height", self.sun_height_deg, 2.0..=89.0, "degrees")?;
        for side in self.pixels {
            within("each side of the picture", side.into(), 8.0..=8192.0, "pixels")?;
        }
        if query::is_on_map(&world.heights, self.on_map_m(world)) && self.at_m.x.abs() <= MAX_COORDINATE_M {
            return Ok(());
        }
        let first = DVec2::from(world.origin_m);
        let last = first + world.heights.codes.shape().extent_m();
        Err(Error::Invalid(format!(
            "{}, {} is not on this map, whose x runs from {} to {} m and y from {} to {} m",
            self.at_m.x,
            self.at_m.y,
            first.x.ceil(),
            last.x.floor(),
            first.y.ceil(),
            last.y.floor()
        )))
    }

    /// From the map's own corner.
    pub(super) fn on_map_m(&self, world: &World) -> DVec2 {
        world.heights.on_map(self.at_m - DVec2::from(world.origin_m))
    }

    pub(super) fn towards_sun(&self) -> Vec3 {
        direction(self.sun_deg.unwrap_or(self.heading_deg + SUN_FROM_HEADING_DEG), self.sun_height_deg).as_vec3()
    }
}

fn direction(bearing_deg: f64, height_deg: f64) -> DVec3 {
    let level = DVec2::from_angle((bearing_deg - 90.0).to_radians());
    let tilt = DVec2::from_angle(height_deg.to_radians());
    (level * tilt.x).extend(tilt.y)
}

#[derive(Clone, Copy)]
pub(super) struct Ray {
    pub from_m: DVec3,
    /// Of unit length.
    pub along: DVec3,
    /// The angle that the middle pixel spans, in radians.
    pub spread: f32,
    /// How far it has come before a reflection.
    pub travelled_m: f32,
}

impl Ray {
    pub fn at_m(&self, distance_m: f64) -> DVec3 {
        self.from_m + self.along * distance_m
    }

    /// How wide its pixel is on a surface that faces it.
    pub fn width_m(&self, distance_m: f64) -> f32 {
        self.spread * (self.travelled_m + distance_m as f32)
    }
}

pub(super) struct Camera {
    eye_m: DVec3,
    /// The direction of the top left corner, and what a pixel to the right and a pixel down add to it.
    corner: DVec3,
    right: DVec3,
    down: DVec3,
}

impl Camera {
    /// `foot_m` is the ground or the water under it.
    pub fn new(viewpoint: &Viewpoint, foot_m: DVec3) -> Camera {
        let [width, height] = viewpoint.pixels.map(f64::from);
        let pixel = 2.0 * libm::tan(0.5 * viewpoint.fov_deg.to_radians()) / width;
        let right = direction(viewpoint.heading_deg + 90.0, 0.0) * pixel;
        let down = direction(viewpoint.heading_deg, viewpoint.pitch_deg - 90.0) * pixel;
        let ahead = direction(viewpoint.heading_deg, viewpoint.pitch_deg);
        Camera {
            eye_m: foot_m + DVec3::Z * viewpoint.eye_m,
            corner: ahead - 0.5 * (right * width + down * height),
            right,
            down,
        }
    }

    /// `at` is in pixels from the top left corner.
    pub fn ray(&self, at: DVec2) -> Ray {
        let through = self.corner + self.right * at.x + self.down * at.y;
        Ray { from_m: self.eye_m, along: through.normalize(), spread: self.right.length() as f32, travelled_m: 0.0 }
    }
}
