//! The graph of regions.

use std::mem::MaybeUninit;

use glam::DVec2;
use landforge_model::atlas::Travel;
use safer_ffi::derive_ReprC;

use super::atlas_of;
use crate::args::{Growable, fill, finite, item, output, write_growable};
use crate::point::{LF_NONE, LfPoint};
use crate::status::{Failure, LfStatus, guard};
use crate::world::LfWorld;

/// Land by use, in square kilometres. It adds up to a region's area.
#[derive_ReprC]
#[repr(C)]
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct LfLandUse {
    pub forest_km2: f64,
    pub habitation_km2: f64,
    pub farm_km2: f64,
    pub bare_km2: f64,
    pub mountain_km2: f64,
    pub water_km2: f64,
}

impl From<[f64; 6]> for LfLandUse {
    fn from([forest_km2, habitation_km2, farm_km2, bare_km2, mountain_km2, water_km2]: [f64; 6]) -> Self {
        Self { forest_km2, habitation_km2, farm_km2, bare_km2, mountain_km2, water_km2 }
    }
}

#[derive_ReprC]
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct LfRegion {
    pub struct_size: u32,
    /// The commonest, as a code of `lf_biome_name`.
    pub biome: u32,
    pub centre: LfPoint,
    pub area_km2: f64,
    /// As it was baked. An economy has its own.
    pub land_use: LfLandUse,
    /// The mean of its land; where it has none, of the bed.
    pub height_m: f32,
    pub rainfall_mm_yr: f32,
    /// The settlement that works this land, or `LF_NONE`.
    pub settlement: u32,
    /// Of its outline.
    pub point_count: usize,
    pub neighbour_count: usize,
}

// SAFETY: it starts with its size, and zeroes are valid.
unsafe impl Growable for LfRegion {}

/// One of the atlas's regions, by an index below its `region_count`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lf_atlas_region(world: Option<&LfWorld>, index: usize, region: *mut LfRegion) -> LfStatus {
    guard(|| {
        let found = item(atlas_of(world)?.regions.all(), index, "regions")?;
        let value = LfRegion {
            struct_size: 0,
            biome: found.biome as u32,
            centre: LfPoint { x_m: found.centre_m.x, y_m: found.centre_m.y },
            area_km2: found.area_km2,
            land_use: found.land_km2.into(),
            height_m: found.height_m,
            rainfall_mm_yr: found.rain_mm_yr,
            settlement: found.settlement.unwrap_or(LF_NONE),
            point_count: found.outline_m.len(),
            neighbour_count: found.neighbours.len(),
        };
        // SAFETY: the header's rules.
        unsafe { write_growable(region, "region", value) }
    })
}

/// Copies a region's `point_count` corners, clockwise. At the seam of a wrapping map they reach over the edge.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lf_atlas_region_outline(
    world: Option<&LfWorld>,
    index: usize,
    points: *mut LfPoint,
    capacity: usize,
) -> LfStatus {
    guard(|| {
        let outline_m = item(atlas_of(world)?.regions.all(), index, "regions")?.outline_m.iter();
        // SAFETY: the header's rules.
        unsafe { fill(points, capacity, "points", outline_m.map(|at_m| LfPoint { x_m: at_m.x, y_m: at_m.y })) }
    })
}

#[derive_ReprC]
#[repr(C)]
#[derive(Debug, Clone, Copy, Default)]
pub struct LfNeighbour {
    pub region: u32,
    /// What rivers carry out to it, less what they carry in from it.
    pub flow_m3_s: f32,
}

/// Copies a region's `neighbour_count` neighbours.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lf_atlas_region_neighbours(
    world: Option<&LfWorld>,
    index: usize,
    neighbours: *mut LfNeighbour,
    capacity: usize,
) -> LfStatus {
    guard(|| {
        let borders = item(atlas_of(world)?.regions.all(), index, "regions")?.neighbours.iter();
        let values = borders.map(|border| LfNeighbour { region: border.region, flow_m3_s: border.flow_m3_s });
        // SAFETY: the header's rules.
        unsafe { fill(neighbours, capacity, "neighbours", values) }
    })
}

/// The region that holds a point. Beyond the edge it is the one at the edge, and a wrapping map repeats.
#[unsafe(no_mangle)]
pub extern "C" fn lf_atlas_region_at(
    world: Option<&LfWorld>,
    x_m: f64,
    y_m: f64,
    region: Option<&mut MaybeUninit<u32>>,
) -> LfStatus {
    guard(|| {
        output(region, "region", || {
            Ok(atlas_of(world)?.regions.at(DVec2::new(finite(x_m, "x_m")?, finite(y_m, "y_m")?)))
        })
    })
}

/// Through regions that are at least a third land.
pub const LF_TRAVEL_OVERLAND: u32 = 0;
/// Through regions that are at least a third water.
pub const LF_TRAVEL_BY_WATER: u32 = 1;
pub const LF_TRAVEL_ANY: u32 = 2;

/// The easiest way between two regions, with both ends; steep land counts as longer. `travel` is an `LF_TRAVEL_` value.
/// `found` is the number of regions on it, and 0 if there is no way. Room for `region_count` is always enough.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lf_atlas_path(
    world: Option<&LfWorld>,
    from: usize,
    to: usize,
    travel: u32,
    regions: *mut u32,
    capacity: usize,
    found: Option<&mut MaybeUninit<usize>>,
) -> LfStatus {
    guard(|| {
        let graph = &atlas_of(world)?.regions;
        item(graph.all(), from.max(to), "regions")?;
        let travel = match travel {
            LF_TRAVEL_OVERLAND => Travel::Overland,
            LF_TRAVEL_BY_WATER => Travel::ByWater,
            LF_TRAVEL_ANY => Travel::Any,
            _ => return Err(Failure::argument(format!("travel is {travel}, which is no LF_TRAVEL_ value"))),
        };
        output(found, "found", || {
            let path = graph.path(from as u32, to as u32, travel).unwrap_or_default();
            // SAFETY: the header's rules.
            unsafe { fill(regions, capacity, "regions", path.iter().copied()) }?;
            Ok(path.len())
        })
    })
}
