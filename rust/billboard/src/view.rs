use glam::{DMat3, DVec2, DVec3};

use crate::camera::Projection;
use crate::{Camera, Horizon, Result, Space};

/// A checked camera in a checked space. Its methods take positions and directions in the engine's space.
#[derive(Debug, Clone, Copy)]
pub struct View {
    pub(crate) space: Space,
    /// In the engine's space.
    pub(crate) projection: Projection,
    pub(crate) half_px: DVec2,
    pub(crate) near: f64,
    /// In the planet's frame, like the fields below.
    pub(crate) eye: DVec3,
    /// [`Projection::rows`] for vectors of the planet's frame.
    pub(crate) rows: DMat3,
    /// Takes a vector to its parts along the camera's right, up and forward.
    pub(crate) onto_axes: DMat3,
    pub(crate) horizon: Horizon,
}

impl View {
    pub fn new(space: &Space, camera: &Camera) -> Result<View> {
        space.check()?;
        let projection = camera.projection(space)?;
        let to_planet = space.engine_to_planet;
        let to_engine = to_planet.matrix3.inverse();
        let metres_per_unit = space.metres_per_unit();
        let mut horizon = Horizon::new(space, projection.eye)?;
        if !projection.perspective {
            let width_m = camera.viewport_px.x / projection.focal_px * metres_per_unit;
            horizon = horizon.with_parallel_rays((to_planet.matrix3 * projection.axes.z_axis).normalize(), width_m);
        }
        Ok(View {
            space: *space,
            projection,
            half_px: camera.viewport_px / 2.0,
            near: if projection.perspective { camera.near } else { 0.0 },
            eye: to_planet.transform_point3(projection.eye),
            rows: projection.rows * to_engine,
            onto_axes: projection.axes.transpose() * to_engine * metres_per_unit,
            horizon,
        })
    }

    pub fn horizon(&self) -> &Horizon {
        &self.horizon
    }

    /// Where a position is on the screen or beside it; nothing if it is behind the camera.
    pub fn project(&self, position: DVec3) -> Option<DVec2> {
        let clip = self.clip(self.to_planet(position));
        Some(self.to_pixels(clip.truncate() / clip.z)).filter(|pixel| clip.z > self.near && pixel.is_finite())
    }

    /// The length in engine units that covers one pixel at a position.
    pub fn units_per_px(&self, position: DVec3) -> f64 {
        self.clip(self.to_planet(position)).z.abs() / self.projection.focal_px
    }

    /// Where the line of sight to a position starts: at the eye, or on the plane of an orthographic camera.
    pub fn sight_start(&self, position: DVec3) -> DVec3 {
        let Projection { eye, axes, perspective, .. } = self.projection;
        if perspective { eye } else { position - axes.z_axis * axes.z_axis.dot(position - eye).max(0.0) }
    }

    #[inline(always)]
    pub(crate) fn to_planet(self, position: DVec3) -> DVec3 {
        self.space.engine_to_planet.transform_point3(position)
    }

    /// The (x, y, w) of [`Projection`] for a point of the planet's frame.
    #[inline(always)]
    pub(crate) fn clip(&self, point: DVec3) -> DVec3 {
        self.rows * (point - self.eye) + self.projection.offset
    }

    pub(crate) fn to_pixels(self, from_centre: DVec2) -> DVec2 {
        self.half_px + DVec2::new(from_centre.x, -from_centre.y)
    }
}
