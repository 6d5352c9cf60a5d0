//! Random worlds, cameras and contacts, and a few fixed ones.

use std::f64::consts::{PI, TAU};

use glam::{DAffine3, DMat3, DQuat, DVec2, DVec3, EulerRot};
use landforge_billboard::{Camera, Contact, Frame, Icon, Lens, Settings, Space, Surface, Tracker, View, WGS84_RADII_M};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub const VIEWPORT_PX: DVec2 = DVec2::new(1280.0, 800.0);
/// With it, a point at 45° to the right is on the right edge.
pub const SQUARE_LENS: Lens = Lens::Perspective { horizontal_fov_rad: PI / 2.0 };

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

/// The size of the shorter turn between two angles.
pub fn turn(from: impl Into<f64>, to: impl Into<f64>) -> f64 {
    libm::remainder(to.into() - from.into(), TAU).abs()
}

pub fn on_earth(longitude_deg: f64, latitude_deg: f64, height_m: f64) -> DVec3 {
    Space::WGS84.geodetic_to_engine(DVec3::new(longitude_deg, latitude_deg, height_m)).unwrap()
}

pub fn looking(space: &Space, eye: impl Into<DVec3>, target: impl Into<DVec3>) -> View {
    View::new(space, &Camera::looking_at(space, eye.into(), target.into(), SQUARE_LENS, VIEWPORT_PX)).unwrap()
}

/// With no deadband, so that each frame shows its own rotation.
pub fn frame(view: View) -> Frame {
    Frame { view, time_s: 0.0, settings: Settings { deadband_rad: 0.0, ..Settings::default() } }
}

/// An Unreal level from 100 m above its origin, with north up. A metre is 6.4 px.
pub fn overhead() -> Frame {
    frame(looking(&Space::UNREAL_FLAT, [0.0, 0.0, 1e4], DVec3::ZERO))
}

/// The contact that [`overhead`] shows at a pixel.
pub fn at_pixel(id: u64, x: f64, y: f64) -> Contact {
    Contact { id, position: [(x - 640.0) / 0.064, (y - 400.0) / 0.064, 0.0], ..Contact::default() }
}

pub fn on_course(contact: Contact, course_deg: f32) -> Contact {
    Contact { course_deg, flags: contact.flags | Contact::HAS_COURSE, ..contact }
}

pub fn new_tracker() -> Tracker {
    Tracker::with_capacity(0).unwrap()
}

pub fn icons(tracker: &mut Tracker, frame: &Frame, contacts: &[Contact]) -> Vec<Icon> {
    let mut icons = vec![Icon::default(); contacts.len()];
    tracker.frame(frame, contacts, &mut icons).unwrap();
    icons
}

#[derive(Debug, Clone, Copy)]
pub struct Scene {
    pub space: Space,
    pub camera: Camera,
    /// The eye's longitude, latitude and height. Only a planet uses the first two.
    pub geodetic: DVec3,
    /// In engine units: about how far away things are.
    pub range: f64,
}

impl Scene {
    pub fn view(&self) -> View {
        View::new(&self.space, &self.camera).unwrap()
    }

    /// A position from parts along the camera's right, up and forward, in ranges.
    pub fn position(&self, parts: DVec3) -> DVec3 {
        self.camera.position + self.camera.axes * parts * self.range
    }
}

pub fn vector() -> impl Strategy<Value = DVec3> {
    prop::array::uniform3(-1.0..1.0f64).prop_map(DVec3::from)
}

pub fn rotation() -> impl Strategy<Value = DMat3> {
    vector()
        .prop_map(|turns| DMat3::from_quat(DQuat::from_euler(EulerRot::ZYX, turns.x * PI, turns.y * PI, turns.z * PI)))
}

/// Turned, scaled, shifted by up to 10,000 km, and half of the time mirrored.
pub fn placement() -> impl Strategy<Value = DAffine3> {
    (rotation(), -2.0..1.0f64, any::<bool>(), vector()).prop_map(|(turn, decades, mirrored, shift)| {
        let scale = DVec3::new(1.0, if mirrored { -1.0 } else { 1.0 }, 1.0) * libm::exp10(decades);
        DAffine3 { matrix3: turn * DMat3::from_diagonal(scale), translation: shift * 1e7 }
    })
}

/// Any world, seen from 1 m to 30,000 km up, in any direction and with any roll.
pub fn scene() -> impl Strategy<Value = Scene> {
    let planet = |radii_m| Just(Surface::Ellipsoid { radii_m });
    let surface = prop_oneof![Just(Surface::Flat), planet(WGS84_RADII_M), planet(DVec3::new(2.1e5, 2.0e5, 1.7e5))];
    let lens = (prop::bool::weighted(0.75), (-2.0..0.4f64).prop_map(libm::exp10));
    (surface, placement(), vector(), 0.0..7.5f64, rotation(), lens).prop_map(
        |(surface, engine_to_planet, place, decades, axes, (perspective, field))| {
            let space = Space { surface, lowest_ground_m: -100.0, engine_to_planet };
            let geodetic = DVec3::new(place.x * 180.0, place.y * 90.0, libm::exp10(decades));
            let on_flat = engine_to_planet.inverse().transform_point3(geodetic);
            let position = space.geodetic_to_engine(geodetic).unwrap_or(on_flat);
            let range = geodetic.z * libm::exp10(1.0 + place.z) / engine_to_planet.matrix3.x_axis.length();
            let lens = match perspective {
                true => Lens::Perspective { horizontal_fov_rad: field },
                false => Lens::Orthographic { width: field * range },
            };
            // Right is forward × up in the planet's frame, which is right-handed.
            let right = axes.z_axis.cross(axes.y_axis) * engine_to_planet.matrix3.determinant().signum();
            let axes = DMat3 { x_axis: right, ..axes };
            Scene {
                space,
                camera: Camera { position, axes, lens, viewport_px: VIEWPORT_PX, near: 0.0 },
                geodetic,
                range,
            }
        },
    )
}
