//! A world's rivers, lakes and basins.

use landforge_model::water::Mouth;
use safer_ffi::derive_ReprC;

use super::LfWorld;
use crate::args::{Growable, fill, item, required, write_growable};
use crate::point::{LF_NONE, LfPoint};
use crate::status::{LfStatus, guard};

/// Where a river ends.
pub const LF_ENDS_IN_RIVER: u32 = 0;
pub const LF_ENDS_IN_LAKE: u32 = 1;
pub const LF_ENDS_IN_SEA: u32 = 2;
pub const LF_ENDS_IN_EDGE: u32 = 3;
/// It dries up.
pub const LF_ENDS_IN_SINK: u32 = 4;

#[derive_ReprC]
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct LfRiver {
    pub struct_size: u32,
    /// An `LF_ENDS_IN_` value.
    pub ends_in: u32,
    /// The index of the river or lake that it ends in, else `LF_NONE`.
    pub into: u32,
    pub point_count: usize,
    /// The same in every map of the world, and below 2^53. Saved games go by it.
    pub uid: u64,
    /// For a branch, the index of the river that it leaves, else `LF_NONE`.
    pub from: u32,
}

// SAFETY: it starts with its size, and zeroes are valid.
unsafe impl Growable for LfRiver {
    const FIRST_SIZE: usize = std::mem::offset_of!(Self, uid);
}

#[derive_ReprC]
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct LfRiverPoint {
    pub x_m: f64,
    pub y_m: f64,
    pub surface_m: f32,
    /// From bank to bank.
    pub width_m: f32,
    pub depth_m: f32,
    pub speed_m_s: f32,
    pub discharge_m3_s: f32,
}

/// One river, by an index below the world's `river_count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lf_world_river(world: Option<&LfWorld>, index: usize, river: *mut LfRiver) -> LfStatus {
    guard(|| {
        let found = item(&required(world, "world")?.world().water.rivers, index, "rivers")?;
        let (ends_in, into) = match found.mouth {
            Mouth::River(id) => (LF_ENDS_IN_RIVER, id),
            Mouth::Lake(id) => (LF_ENDS_IN_LAKE, id),
            Mouth::Sea => (LF_ENDS_IN_SEA, LF_NONE),
            Mouth::Edge => (LF_ENDS_IN_EDGE, LF_NONE),
            Mouth::Sink => (LF_ENDS_IN_SINK, LF_NONE),
        };
        let value = LfRiver {
            struct_size: 0,
            ends_in,
            into,
            point_count: found.points.len(),
            uid: found.uid,
            from: found.from.unwrap_or(LF_NONE),
        };
        // SAFETY: the header's rules.
        unsafe { write_growable(river, "river", value) }
    })
}

/// Copies a river's `point_count` points, source first. X stays continuous over the seam of a wrapping map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lf_world_river_points(
    world: Option<&LfWorld>,
    index: usize,
    points: *mut LfRiverPoint,
    capacity: usize,
) -> LfStatus {
    guard(|| {
        let river = item(&required(world, "world")?.world().water.rivers, index, "rivers")?;
        let values = river.points.iter().map(|point| LfRiverPoint {
            x_m: point.at_m.x,
            y_m: point.at_m.y,
            surface_m: point.surface_m,
            width_m: point.width_m,
            depth_m: point.depth_m,
            speed_m_s: point.speed_m_s,
            discharge_m3_s: point.discharge_m3_s,
        });
        // SAFETY: the header's rules.
        unsafe { fill(points, capacity, "points", values) }
    })
}

#[derive_ReprC]
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct LfLake {
    pub struct_size: u32,
    pub level_m: f32,
    /// Of its outline.
    pub point_count: usize,
    /// The same in every map of the world, and below 2^53. Saved games go by it.
    pub uid: u64,
}

// SAFETY: it starts with its size, and zeroes are valid.
unsafe impl Growable for LfLake {
    const FIRST_SIZE: usize = std::mem::offset_of!(Self, uid);
}

/// One lake, by an index below the world's `lake_count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lf_world_lake(world: Option<&LfWorld>, index: usize, lake: *mut LfLake) -> LfStatus {
    guard(|| {
        let found = item(&required(world, "world")?.world().water.lakes, index, "lakes")?;
        let value =
            LfLake { struct_size: 0, level_m: found.level_m, point_count: found.outline_m.len(), uid: found.uid };
        // SAFETY: the header's rules.
        unsafe { write_growable(lake, "lake", value) }
    })
}

/// Copies the `point_count` points of a lake's shore. The first is not repeated at the end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lf_world_lake_outline(
    world: Option<&LfWorld>,
    index: usize,
    points: *mut LfPoint,
    capacity: usize,
) -> LfStatus {
    guard(|| {
        let lake = item(&required(world, "world")?.world().water.lakes, index, "lakes")?;
        let values = lake.outline_m.iter().map(|at_m| LfPoint { x_m: at_m.x, y_m: at_m.y });
        // SAFETY: the header's rules.
        unsafe { fill(points, capacity, "points", values) }
    })
}

/// Ground that is meant not to drain, such as a salt pan, a dune field or a dry crater.
#[derive_ReprC]
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct LfBasin {
    pub struct_size: u32,
    /// Of its outline.
    pub point_count: usize,
}

// SAFETY: it starts with its size, and zeroes are valid.
unsafe impl Growable for LfBasin {}

/// One of the world's `basin_count` basins.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lf_world_basin(world: Option<&LfWorld>, index: usize, basin: *mut LfBasin) -> LfStatus {
    guard(|| {
        let found = item(&required(world, "world")?.world().water.basins, index, "basins")?;
        // SAFETY: the header's rules.
        unsafe { write_growable(basin, "basin", LfBasin { struct_size: 0, point_count: found.outline_m.len() }) }
    })
}

/// Copies the `point_count` points of a basin's outline. The first is not repeated at the end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lf_world_basin_outline(
    world: Option<&LfWorld>,
    index: usize,
    points: *mut LfPoint,
    capacity: usize,
) -> LfStatus {
    guard(|| {
        let basin = item(&required(world, "world")?.world().water.basins, index, "basins")?;
        let values = basin.outline_m.iter().map(|at_m| LfPoint { x_m: at_m.x, y_m: at_m.y });
        // SAFETY: the header's rules.
        unsafe { fill(points, capacity, "points", values) }
    })
}
