//! The plates of a world's planet, and their boundaries. What lies outside the map has positions outside it.

use landforge_model::tectonics::{Kind, Plate, length_by_kind_m};
use safer_ffi::derive_ReprC;

use super::LfWorld;
use crate::args::{Growable, fill, item, required, write_growable};
use crate::point::LF_NONE;
use crate::status::{LfStatus, guard};

/// What plates do where they meet.
pub const LF_BOUNDARY_TRANSFORM: u32 = 0;
pub const LF_BOUNDARY_COLLISION: u32 = 1;
pub const LF_BOUNDARY_SUBDUCTION: u32 = 2;
pub const LF_BOUNDARY_RIFT: u32 = 3;
pub const LF_BOUNDARY_RIDGE: u32 = 4;

fn code(kind: Kind) -> u32 {
    match kind {
        Kind::Transform => LF_BOUNDARY_TRANSFORM,
        Kind::Collision => LF_BOUNDARY_COLLISION,
        Kind::Subduction => LF_BOUNDARY_SUBDUCTION,
        Kind::Rift => LF_BOUNDARY_RIFT,
        Kind::Ridge => LF_BOUNDARY_RIDGE,
    }
}

/// A plate of the planet, which may be larger than the map. It moves, and turns about its pole.
#[derive_ReprC]
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct LfPlate {
    pub struct_size: u32,
    pub continental: bool,
    pub vx_m_yr: f64,
    pub vy_m_yr: f64,
    pub omega_rad_yr: f64,
    pub pole_x_m: f64,
    pub pole_y_m: f64,
}

// SAFETY: it starts with its size, and zeroes are valid.
unsafe impl Growable for LfPlate {}

/// One of the planet's plates, by an index below the world's `plate_count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lf_world_plate(world: Option<&LfWorld>, index: usize, plate: *mut LfPlate) -> LfStatus {
    guard(|| {
        let &Plate { continental, vx_m_yr, vy_m_yr, omega_rad_yr, pole_x_m, pole_y_m, .. } =
            item(&required(world, "world")?.world().tectonics.plates, index, "plates")?;
        let value = LfPlate { struct_size: 0, continental, vx_m_yr, vy_m_yr, omega_rad_yr, pole_x_m, pole_y_m };
        // SAFETY: the header's rules.
        unsafe { write_growable(plate, "plate", value) }
    })
}

/// One unbroken contact between two plates.
#[derive_ReprC]
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct LfBoundary {
    pub struct_size: u32,
    /// The lower index of the two plates.
    pub plate_a: u32,
    pub plate_b: u32,
    /// The `LF_BOUNDARY_` kind with the most length.
    pub dominant: u32,
    pub length_m: f64,
    /// Indexed by `LF_BOUNDARY_` kind.
    pub length_by_kind_m: [f64; 5],
    pub point_count: usize,
}

// SAFETY: it starts with its size, and zeroes are valid.
unsafe impl Growable for LfBoundary {}

#[derive_ReprC]
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct LfBoundaryPoint {
    pub x_m: f64,
    pub y_m: f64,
    /// With `normal_y`, of unit length, from plate a into plate b.
    pub normal_x: f64,
    pub normal_y: f64,
    /// Positive where the plates converge.
    pub closing_m_yr: f64,
    /// Plate a's velocity relative to b, along the line.
    pub slip_m_yr: f64,
    /// An `LF_BOUNDARY_` value.
    pub kind: u32,
    /// The plate that stays on top at a subduction margin, else `LF_NONE`.
    pub over: u32,
}

/// One contact between two plates, by an index below the world's `boundary_count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lf_world_boundary(
    world: Option<&LfWorld>,
    index: usize,
    boundary: *mut LfBoundary,
) -> LfStatus {
    guard(|| {
        let found = item(&required(world, "world")?.world().tectonics.boundaries, index, "boundaries")?;
        let value = LfBoundary {
            struct_size: 0,
            plate_a: found.a as u32,
            plate_b: found.b as u32,
            dominant: code(found.dominant()),
            length_m: found.length_m(),
            length_by_kind_m: length_by_kind_m(std::slice::from_ref(found)),
            point_count: found.vertices.len(),
        };
        // SAFETY: the header's rules.
        unsafe { write_growable(boundary, "boundary", value) }
    })
}

/// Copies a boundary's `point_count` points. A closed line ends on a copy of its first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lf_world_boundary_points(
    world: Option<&LfWorld>,
    index: usize,
    points: *mut LfBoundaryPoint,
    capacity: usize,
) -> LfStatus {
    guard(|| {
        let boundary = item(&required(world, "world")?.world().tectonics.boundaries, index, "boundaries")?;
        let values = boundary.vertices.iter().map(|vertex| LfBoundaryPoint {
            x_m: vertex.at_m.x,
            y_m: vertex.at_m.y,
            normal_x: vertex.normal.x,
            normal_y: vertex.normal.y,
            closing_m_yr: vertex.closing_m_yr,
            slip_m_yr: vertex.slip_m_yr,
            kind: code(vertex.kind),
            over: vertex.over.map_or(LF_NONE, |plate| plate as u32),
        });
        // SAFETY: the header's rules.
        unsafe { fill(points, capacity, "points", values) }
    })
}
