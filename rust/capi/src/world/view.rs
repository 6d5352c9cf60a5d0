//! A world as a player sees it.

use std::mem::MaybeUninit;

use glam::DVec2;
use landforge_export::picture::{self, Viewpoint};
use safer_ffi::derive_ReprC;
use safer_ffi::prelude::repr_c;

use super::LfWorld;
use crate::args::{self, Growable, create, read_growable, required, write_growable};
use crate::buffer::LfBuffer;
use crate::context::LfContext;
use crate::status::{Failure, LfStatus, guard};

/// The ground is plain clay, to show its form alone.
pub const LF_VIEWPOINT_CLAY: u32 = 1;
/// The sun stands at `sun_deg`, and not to the camera's left.
pub const LF_VIEWPOINT_FIXED_SUN: u32 = 2;

/// A camera over a world. Bearings are clockwise from north. Start from `lf_viewpoint_default`.
#[derive_ReprC]
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct LfViewpoint {
    pub struct_size: u32,
    /// `LF_VIEWPOINT_` flags joined with `|`.
    pub flags: u32,
    /// Each from 8 to 8192.
    pub width_px: u32,
    pub height_px: u32,
    /// From the whole world's north-west corner, as in a recipe. It must be on the map.
    pub x_m: f64,
    pub y_m: f64,
    /// Over the ground or the water; at least 0.5.
    pub eye_m: f64,
    pub heading_deg: f64,
    /// Above level.
    pub pitch_deg: f64,
    /// From the left edge to the right; from 1 to 140.
    pub fov_deg: f64,
    pub sun_deg: f64,
    /// From 2 to 89.
    pub sun_height_deg: f64,
}

// SAFETY: it starts with its size, and zeroes are valid.
unsafe impl Growable for LfViewpoint {}

/// 1600 x 900 pixels from 1.7 m over the world's corner, looking north. Set `struct_size` first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lf_viewpoint_default(viewpoint: *mut LfViewpoint) -> LfStatus {
    let Viewpoint { at_m, eye_m, heading_deg, pitch_deg, fov_deg, sun_height_deg, pixels, .. } = Viewpoint::DEFAULT;
    let usual = LfViewpoint {
        struct_size: 0,
        flags: 0,
        width_px: pixels[0],
        height_px: pixels[1],
        x_m: at_m.x,
        y_m: at_m.y,
        eye_m,
        heading_deg,
        pitch_deg,
        fov_deg,
        sun_deg: 0.0,
        sun_height_deg,
    };
    // SAFETY: the header's rules.
    guard(|| unsafe { write_growable(viewpoint, "viewpoint", usual) })
}

/// Draws what `landforge view` would, in some seconds. Pixels are as `lf_world_picture` gives them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lf_world_view(
    world: Option<&LfWorld>,
    context: Option<&LfContext>,
    viewpoint: *const LfViewpoint,
    pixels: Option<&mut MaybeUninit<repr_c::Box<LfBuffer>>>,
) -> LfStatus {
    guard(|| {
        let world = required(world, "world")?.world();
        let context = required(context, "context")?;
        // SAFETY: the header's rules.
        let given = unsafe { read_growable(viewpoint, "viewpoint") }?;
        args::flags(given.flags, LF_VIEWPOINT_CLAY | LF_VIEWPOINT_FIXED_SUN, "viewpoint->flags")?;
        let viewpoint = Viewpoint {
            at_m: DVec2::new(given.x_m, given.y_m),
            eye_m: given.eye_m,
            heading_deg: given.heading_deg,
            pitch_deg: given.pitch_deg,
            fov_deg: given.fov_deg,
            sun_deg: (given.flags & LF_VIEWPOINT_FIXED_SUN != 0).then_some(given.sun_deg),
            sun_height_deg: given.sun_height_deg,
            clay: given.flags & LF_VIEWPOINT_CLAY != 0,
            pixels: [given.width_px, given.height_px],
        };
        create(pixels, "pixels", || {
            let drawn = context.run(|job| {
                let drawn = picture::view_from(job, world, &viewpoint)?;
                Ok::<_, Failure>(drawn.map(job, |[red, green, blue]| [blue, green, red, 255])?)
            })?;
            Ok(LfBuffer::new(drawn.into_values().into_flattened()))
        })
    })
}
