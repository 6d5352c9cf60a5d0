//! The world and the camera, which every billboard call takes.

use std::mem::MaybeUninit;

use glam::{DAffine3, DMat3, DMat4, DVec3, DVec4};
use landforge_billboard::{Camera, Lens, RotationMode, Space, Surface, View};
use safer_ffi::derive_ReprC;

use crate::args::{Growable, item, output, read_growable, required, write_growable};
use crate::status::{Failure, LfStatus, Result, guard};

/// A position or direction of the engine's space, in the engine's units, unless a comment says otherwise.
#[derive_ReprC]
#[repr(C)]
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct LfVector {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

impl From<LfVector> for DVec3 {
    fn from(LfVector { x, y, z }: LfVector) -> Self {
        Self { x, y, z }
    }
}

impl From<DVec3> for LfVector {
    fn from(DVec3 { x, y, z }: DVec3) -> Self {
        Self { x, y, z }
    }
}

/// A 4 x 4 matrix with its translation in `m[12]` to `m[14]`: the memory order of Unreal's FMatrix, and of OpenGL.
#[derive_ReprC]
#[repr(C)]
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct LfMatrix {
    pub m: [f64; 16],
}

impl LfMatrix {
    pub(super) fn affine(&self, name: &str) -> Result<DAffine3> {
        let matrix = DMat4::from_cols_array(&self.m);
        if matrix.is_finite() && matrix.row(3).abs_diff_eq(DVec4::W, 1e-9) {
            Ok(DAffine3::from_mat4(matrix))
        } else {
            Err(Failure::argument(format!("{name} must be finite, with m[3], m[7] and m[11] at 0 and m[15] at 1")))
        }
    }
}

/// The world that icons move in. Start from `lf_space_flat` or `lf_space_wgs84`.
#[derive_ReprC]
#[repr(C)]
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct LfSpace {
    pub struct_size: u32,
    /// The planet's radii. Its frame is right-handed and in metres, with z through the north pole and x through
    /// longitude 0. All 0 for a flat world, whose frame has x east, y north and z up.
    pub radii_m: LfVector,
    /// The height of the lowest ground. Only what lies below this can hide a contact.
    pub lowest_ground_m: f64,
    /// May mirror and scale, and may change from frame to frame.
    pub engine_to_planet: LfMatrix,
}

// SAFETY: it is repr(C), starts with its size, and holds only numbers.
unsafe impl Growable for LfSpace {}

impl From<Space> for LfSpace {
    fn from(space: Space) -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            radii_m: if let Surface::Ellipsoid { radii_m } = space.surface { radii_m } else { DVec3::ZERO }.into(),
            lowest_ground_m: space.lowest_ground_m,
            engine_to_planet: LfMatrix { m: DMat4::from(space.engine_to_planet).to_cols_array() },
        }
    }
}

/// A value of `LfCamera.lens`: perspective, from `position`, the three axes and `horizontal_fov_rad`.
pub const LF_LENS_PERSPECTIVE: u32 = 0;
/// From `position`, the three axes and `ortho_width`.
pub const LF_LENS_ORTHOGRAPHIC: u32 = 1;
/// Of either kind, from `view_projection`. An orthographic one needs `position` too.
pub const LF_LENS_MATRIX: u32 = 2;

/// A camera in the engine's space and units. Fields that its lens does not use may be 0.
#[derive_ReprC]
#[repr(C)]
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct LfCamera {
    pub struct_size: u32,
    /// One of the `LF_LENS_` values.
    pub lens: u32,
    /// Width and height. Pixels count from the top left.
    pub viewport_px: [f64; 2],
    pub position: LfVector,
    pub right: LfVector,
    pub up: LfVector,
    pub forward: LfVector,
    pub horizontal_fov_rad: f64,
    pub ortho_width: f64,
    /// In perspective, what is nearer than this along the view counts as behind the camera.
    pub near_distance: f64,
    /// With clip y up, and any depth convention.
    pub view_projection: LfMatrix,
}

// SAFETY: it is repr(C), starts with its size, and holds only numbers.
unsafe impl Growable for LfCamera {}

/// A rotation mode: the direction in which the contact's image moves. Right everywhere and at any range.
pub const LF_ROTATION_EXACT: u32 = 0;
/// The direction as seen along the camera's axis. Right only at the centre of a perspective picture.
pub const LF_ROTATION_CAMERA_BASIS: u32 = 1;
/// Towards the image of a point 30 m ahead. As that shrinks from 3 px to 0.5 px, it fades into the camera basis.
pub const LF_ROTATION_PROBE: u32 = 2;

pub(super) fn rotation_mode(mode: u32) -> Result<RotationMode> {
    let modes = [RotationMode::Exact, RotationMode::CameraBasis, RotationMode::Probe];
    item(&modes, mode as usize, "rotation modes").copied()
}

/// # Safety
/// As for [`read_growable`].
unsafe fn read_space(space: *const LfSpace) -> Result<Space> {
    // SAFETY: promised by the caller.
    let space = unsafe { read_growable(space, "space") }?;
    let radii_m = DVec3::from(space.radii_m);
    Ok(Space {
        surface: if radii_m == DVec3::ZERO { Surface::Flat } else { Surface::Ellipsoid { radii_m } },
        lowest_ground_m: space.lowest_ground_m,
        engine_to_planet: space.engine_to_planet.affine("space->engine_to_planet")?,
    })
}

/// # Safety
/// As for [`read_growable`].
pub(super) unsafe fn read_view(space: *const LfSpace, camera: *const LfCamera) -> Result<View> {
    // SAFETY: promised by the caller.
    let (space, camera) = unsafe { (read_space(space)?, read_growable(camera, "camera")?) };
    let lenses = [
        Lens::Perspective { horizontal_fov_rad: camera.horizontal_fov_rad },
        Lens::Orthographic { width: camera.ortho_width },
        Lens::Matrix(DMat4::from_cols_array(&camera.view_projection.m)),
    ];
    let camera = Camera {
        position: camera.position.into(),
        axes: DMat3::from_cols(camera.right.into(), camera.up.into(), camera.forward.into()),
        lens: *item(&lenses, camera.lens as usize, "lenses")?,
        viewport_px: camera.viewport_px.into(),
        near: camera.near_distance,
    };
    Ok(View::new(&space, &camera)?)
}

/// Unreal's flat level: centimetres, with x east, y south and z up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lf_space_flat(out: *mut LfSpace) -> LfStatus {
    // SAFETY: the header's rules.
    guard(|| unsafe { write_growable(out, "out", Space::UNREAL_FLAT.into()) })
}

/// The Earth, for an engine that works in Earth-centred, Earth-fixed metres. The lowest ground is at 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lf_space_wgs84(out: *mut LfSpace) -> LfStatus {
    // SAFETY: the header's rules.
    guard(|| unsafe { write_growable(out, "out", Space::WGS84.into()) })
}

/// Sets a planet's `engine_to_planet` for an Unreal level whose origin is at `geodetic`: degrees east, degrees north
/// and metres up. There the level's x is east, y south and z up, in centimetres.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lf_space_set_origin(space: *mut LfSpace, geodetic: Option<&LfVector>) -> LfStatus {
    // SAFETY: the header's rules.
    guard(|| unsafe {
        let moved = read_space(space)?.with_unreal_origin((*required(geodetic, "geodetic")?).into())?;
        write_growable(space, "space", moved.into())
    })
}

/// The engine's position for `geodetic`: degrees east, degrees north and metres above the ellipsoid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lf_space_position(
    space: *const LfSpace,
    geodetic: Option<&LfVector>,
    out: Option<&mut MaybeUninit<LfVector>>,
) -> LfStatus {
    guard(|| {
        // SAFETY: the header's rules.
        let space = unsafe { read_space(space) }?;
        output(out, "out", || Ok(space.geodetic_to_engine((*required(geodetic, "geodetic")?).into())?.into()))
    })
}

/// A number that stays the same while the view does, so that work can be skipped. For `LF_ROTATION_EXACT` it notices
/// 1 cm of movement, 0.0001 rad of turn, zoom and the viewport's size; for the other modes, 10 m and 0.001 rad.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lf_view_signature(
    space: *const LfSpace,
    camera: *const LfCamera,
    mode: u32,
    out: Option<&mut MaybeUninit<u64>>,
) -> LfStatus {
    // SAFETY: the header's rules.
    guard(|| output(out, "out", || Ok(unsafe { read_view(space, camera) }?.signature(rotation_mode(mode)?))))
}
