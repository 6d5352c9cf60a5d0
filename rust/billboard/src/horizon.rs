//! What the planet hides, and what stands against the sky.
//!
//! Both are worked out with each axis divided by its radius. That makes the planet a unit sphere and keeps lines
//! straight, so the horizon is the ellipsoid's true outline.

use glam::{DAffine3, DVec3};

use crate::error::is_positive;
use crate::{Result, Space, Surface};

/// The usual half-width of the band in which the sky factor passes from 0 to 1: about 1.1°.
pub const FEATHER_RAD: f64 = 0.019;

/// The planet as seen from one eye. Positions are in the engine's space.
#[derive(Debug, Clone, Copy)]
pub struct Horizon {
    to_planet: DAffine3,
    eye: DVec3,
    /// The outline of the surface, against which the sky is told from the ground.
    pub(crate) outline: Cone,
    /// The outline of the lowest ground. A flat world has none.
    pub(crate) occluder: Option<Cone>,
    round: bool,
    parallel: Option<ParallelRays>,
}

/// The cone from the eye that touches a sphere. From on or inside the sphere it is the eye's level plane.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Cone {
    /// From metres to radii.
    pub shrink: DVec3,
    /// The unit vector towards the centre.
    pub axis: DVec3,
    pub half_angle_rad: f64,
    /// The squared distance from the eye to where the cone touches.
    pub reach_squared: f64,
    /// How far along the axis the cone touches.
    pub rim_depth: f64,
}

#[derive(Debug, Clone, Copy)]
struct ParallelRays {
    forward: DVec3,
    width_m: f64,
}

impl Cone {
    const LEVEL: Cone = Cone {
        shrink: DVec3::ONE,
        axis: DVec3::NEG_Z,
        half_angle_rad: std::f64::consts::FRAC_PI_2,
        reach_squared: 0.0,
        rim_depth: 0.0,
    };

    fn new(radii_m: DVec3, eye: DVec3) -> Cone {
        let shrink = radii_m.recip();
        let eye = eye * shrink;
        let distance = eye.length();
        let reach_squared = (eye.length_squared() - 1.0).max(0.0);
        let half_angle_rad = libm::asin(distance.recip().min(1.0));
        Cone { shrink, axis: -eye / distance, half_angle_rad, reach_squared, rim_depth: reach_squared / distance }
    }

    /// How far a vector reaches along the axis, and how far away from it.
    fn split(&self, vector_m: DVec3) -> (f64, f64) {
        let vector = vector_m * self.shrink;
        (vector.dot(self.axis), vector.cross(self.axis).length())
    }
}

impl Horizon {
    /// An eye that is not finite sees everything, and all of it against the ground.
    pub fn new(space: &Space, eye: DVec3) -> Result<Horizon> {
        space.check()?;
        let to_planet = space.engine_to_planet;
        let eye = to_planet.transform_point3(eye);
        let (outline, occluder) = match space.surface {
            Surface::Flat => (Cone::LEVEL, None),
            Surface::Ellipsoid { radii_m } => {
                (Cone::new(radii_m, eye), Some(Cone::new(radii_m + space.lowest_ground_m, eye)))
            }
        };
        Ok(Horizon { to_planet, eye, outline, occluder, round: occluder.is_some(), parallel: None })
    }

    pub(crate) fn with_parallel_rays(self, forward: DVec3, width_m: f64) -> Horizon {
        Horizon { parallel: Some(ParallelRays { forward, width_m }), ..self }
    }

    /// False where the planet is in the way. From below the lowest ground, that is everything under eye level.
    pub fn is_visible(&self, position: DVec3) -> bool {
        !self.hides(self.to_planet.transform_point3(position))
    }

    /// 0 where the planet is behind a position, 1 where the sky is, and smooth within `feather_rad` of the horizon.
    /// From on or below the surface, and on a flat world, the horizon is at eye level.
    pub fn sky_factor(&self, position: DVec3, feather_rad: f64) -> f64 {
        self.sky_behind(self.to_planet.transform_point3(position), feather_rad)
    }

    pub(crate) fn hides(&self, point: DVec3) -> bool {
        let Some(cone) = self.occluder else { return false };
        if let Some(rays) = self.parallel {
            let pass = rays.pass(cone.shrink, self.eye, point);
            return pass.after_camera && pass.before_point && pass.miss < 0.0;
        }
        let (along, across) = cone.split(point - self.eye);
        along > cone.rim_depth && across * across * cone.reach_squared < along * along
    }

    pub(crate) fn sky_behind(&self, point: DVec3, feather_rad: f64) -> f64 {
        let Some(elevation_rad) = self.elevation_rad(point) else { return 0.0 };
        if feather_rad > 0.0 {
            let t = (elevation_rad / (2.0 * feather_rad) + 0.5).clamp(0.0, 1.0);
            t * t * (3.0 - 2.0 * t)
        } else {
            f64::from(elevation_rad > 0.0)
        }
    }

    /// The angle above the horizon. Parallel rays have no angles, so there the view's width stands for one radian.
    fn elevation_rad(&self, point: DVec3) -> Option<f64> {
        let cone = &self.outline;
        let ray = match self.parallel {
            _ if !point.is_finite() => return None,
            Some(rays) if self.round => {
                let pass = rays.pass(cone.shrink, self.eye, point);
                return Some(if pass.after_camera { pass.miss / (cone.shrink.x * rays.width_m) } else { f64::MAX });
            }
            Some(rays) => rays.forward,
            None => point - self.eye,
        };
        let (along, across) = cone.split(ray);
        is_positive(along.abs() + across).then(|| libm::atan2(across, along) - cone.half_angle_rad)
    }
}

/// Where the ray through a point comes nearest to the planet's centre.
struct Pass {
    /// The height there, in radii.
    miss: f64,
    after_camera: bool,
    before_point: bool,
}

impl ParallelRays {
    fn pass(&self, shrink: DVec3, eye: DVec3, point: DVec3) -> Pass {
        let direction = (self.forward * shrink).normalize();
        let start = point - self.forward * self.forward.dot(point - eye);
        Pass {
            miss: (point * shrink).cross(direction).length() - 1.0,
            after_camera: (start * shrink).dot(direction) < 0.0,
            before_point: (point * shrink).dot(direction) > 0.0,
        }
    }
}
