//! Points for trees and rocks.

use std::mem::MaybeUninit;

use glam::DVec2;
use landforge_runtime::scatter::ScatterRule;
use safer_ffi::derive_ReprC;
use safer_ffi::prelude::repr_c;

use crate::args::{Growable, create, destroy, finite, item, read_growable, required, write_growable};
use crate::point::LF_NONE;
use crate::status::{Failure, LfStatus, guard};
use crate::world::LfWorld;

/// Where points may stand. Start from `lf_scatter_rule_default`. Each pair is the least and the most.
#[derive_ReprC]
#[repr(C)]
#[derive(Debug, Clone, Copy, Default)]
pub struct LfScatterRule {
    pub struct_size: u32,
    /// Rules with the same seed and spacing choose from the same points.
    pub seed: u32,
    /// The index of a layer whose weight thins the points, or `LF_NONE`.
    pub layer: u32,
    /// The index of a mask whose value thins the points, or `LF_NONE`.
    pub mask: u32,
    /// No two points are nearer than this. Before any limit there are about 0.43 to each square of this side.
    pub spacing_m: f64,
    /// The share of the points that are kept, from 0 to 1.
    pub density: f64,
    pub slope_deg: [f64; 2],
    pub height_m: [f64; 2],
    /// Of the sea, a lake or a river over the point. Zeros keep to dry ground.
    pub water_depth_m: [f64; 2],
    /// The least distance from a river's bank; 0 for none.
    pub river_clearance_m: f64,
}

// SAFETY: it starts with its size, and zeroes are valid.
unsafe impl Growable for LfScatterRule {}

impl LfScatterRule {
    /// All of it but the layer and the mask.
    pub(crate) fn limits(self) -> ScatterRule {
        let LfScatterRule { seed, spacing_m, density, slope_deg, height_m, water_depth_m, river_clearance_m, .. } =
            self;
        ScatterRule { seed: seed.into(), spacing_m, density, slope_deg, height_m, water_depth_m, river_clearance_m }
    }
}

#[derive_ReprC]
#[repr(C)]
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct LfScatterPoint {
    /// Unique among the points of one seed and spacing, and the same in every rectangle. It is below 2^63.
    pub id: u64,
    /// On the ground: east, south and up.
    pub position_m: [f64; 3],
    pub normal: [f32; 3],
    pub yaw_deg: f32,
    /// From 0 to 1, to choose a size or a variant with.
    pub random: f32,
}

/// The points in one rectangle.
#[derive_ReprC]
#[repr(opaque)]
pub struct LfScatter {
    points: Vec<LfScatterPoint>,
}

/// Fills a rule with the defaults, for the caller to change.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lf_scatter_rule_default(rule: *mut LfScatterRule) -> LfStatus {
    let ScatterRule { spacing_m, density, slope_deg, height_m, water_depth_m, river_clearance_m, .. } =
        ScatterRule::default();
    let struct_size = 0;
    let seed = 0;
    let layer = LF_NONE;
    let mask = LF_NONE;
    let value = LfScatterRule {
        struct_size,
        seed,
        layer,
        mask,
        spacing_m,
        density,
        slope_deg,
        height_m,
        water_depth_m,
        river_clearance_m,
    };
    // SAFETY: the header's rules.
    guard(|| unsafe { write_growable(rule, "rule", value) })
}

/// The points from the west and north sides of a rectangle up to, but not on, its east and south sides. Rectangles share
/// out one map-wide pattern, so they meet without seams. One may hold up to 2^24 squares of the spacing. Points
/// under an edit of the kind `clear` are left out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lf_world_scatter(
    world: Option<&LfWorld>,
    rule: *const LfScatterRule,
    west_m: f64,
    north_m: f64,
    east_m: f64,
    south_m: f64,
    scatter: Option<&mut MaybeUninit<repr_c::Box<LfScatter>>>,
) -> LfStatus {
    guard(|| {
        let runtime = &required(world, "world")?.runtime;
        // SAFETY: the header's rules.
        let rule = unsafe { read_growable(rule, "rule") }?;
        let weights = match (rule.layer, rule.mask) {
            (LF_NONE, LF_NONE) => None,
            (layer, LF_NONE) => Some(&item(&runtime.world().layers, layer as usize, "layers")?.weights),
            (LF_NONE, mask) => Some(item(&runtime.world().masks, mask as usize, "masks")?.values.plain()?),
            _ => return Err(Failure::argument("the rule names both a layer and a mask; choose one")),
        };
        let north_west = DVec2::new(finite(west_m, "west_m")?, finite(north_m, "north_m")?);
        let south_east = DVec2::new(finite(east_m, "east_m")?, finite(south_m, "south_m")?);
        create(scatter, "scatter", || {
            let points = runtime.scatter(&rule.limits(), weights, [north_west, south_east])?.into_iter();
            let points = points.map(|point| LfScatterPoint {
                id: point.id,
                position_m: point.at_m.into(),
                normal: point.normal.into(),
                yaw_deg: point.yaw_deg,
                random: point.random,
            });
            Ok(LfScatter { points: points.collect() })
        })
    })
}

/// A view of the points, in the order of their ids except over a seam.
#[unsafe(no_mangle)]
pub extern "C" fn lf_scatter_view(
    scatter: Option<&LfScatter>,
    points: Option<&mut MaybeUninit<*const LfScatterPoint>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> LfStatus {
    guard(|| {
        let all = &required(scatter, "scatter")?.points;
        let points = required(points, "points")?;
        let count = required(count, "count")?;
        points.write(all.as_ptr());
        count.write(all.len());
        Ok(())
    })
}

/// Frees scattered points. Their view ends with them.
#[unsafe(no_mangle)]
pub extern "C" fn lf_scatter_destroy(scatter: Option<repr_c::Box<LfScatter>>) {
    destroy(scatter);
}
