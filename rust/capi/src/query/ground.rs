//! Batched questions about points and rays. None uses another thread, and any number of threads may ask at once.

use landforge_runtime::query;
use safer_ffi::derive_ReprC;

use super::{Located, batch};
use crate::args::{item, required};
use crate::point::{LF_NONE, LfPoint};
use crate::status::{LfStatus, guard};
use crate::world::LfWorld;

/// What is at a point.
#[derive_ReprC]
#[repr(C)]
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct LfGround {
    pub height_m: f64,
    /// Of the sea, a lake or a river over the ground; 0 where it is dry.
    pub water_depth_m: f64,
    /// East, south and up, of unit length, as the meshes are shaded.
    pub normal: [f32; 3],
    pub slope_deg: f32,
    /// The index of the heaviest layer at the nearest vertex, or `LF_NONE` in a world without layers.
    pub layer: u32,
    /// The code of the nearest vertex's biome.
    pub biome: u8,
    pub on_map: bool,
}

/// The point of a river's centre line that is nearest to a position.
#[derive_ReprC]
#[repr(C)]
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct LfNearestRiver {
    /// On the water's surface.
    pub position_m: [f64; 3],
    /// Measured level.
    pub distance_m: f64,
    /// East and south.
    pub velocity_m_s: [f32; 2],
    /// Of its channel in the ground, which is never under about three cells.
    pub width_m: f32,
    pub depth_m: f32,
    /// The river's index, or `LF_NONE`, with zeros for the rest, in a world without rivers.
    pub river: u32,
}

/// A straight line between two positions, each east, south and up.
#[derive_ReprC]
#[repr(C)]
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct LfRay {
    pub from_m: [f64; 3],
    pub to_m: [f64; 3],
}

/// Where a ray first goes under the ground.
#[derive_ReprC]
#[repr(C)]
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct LfRayHit {
    /// The end of the ray if it missed.
    pub position_m: [f64; 3],
    /// 0 at the start of the ray and 1 at its end.
    pub fraction: f64,
    /// Zeros if it missed.
    pub normal: [f32; 3],
    pub hit: bool,
}

impl Located for LfRay {
    const NAME: &str = "rays";

    fn coordinates(self) -> impl IntoIterator<Item = f64> {
        self.from_m.into_iter().chain(self.to_m)
    }
}

/// The height of the ground at each point, on the triangles of the meshes at level 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lf_world_sample_heights(
    world: Option<&LfWorld>,
    points: *const LfPoint,
    heights_m: *mut f64,
    count: usize,
) -> LfStatus {
    guard(|| {
        let ground = &required(world, "world")?.world().heights;
        // SAFETY: the header's rules.
        unsafe { batch(points, (heights_m, "heights_m"), count, |point| Ok(query::height_m(ground, point.into()))) }
    })
}

/// The height, normal, water, biome and main layer at each point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lf_world_sample_ground(
    world: Option<&LfWorld>,
    points: *const LfPoint,
    samples: *mut LfGround,
    count: usize,
) -> LfStatus {
    guard(|| {
        let runtime = &required(world, "world")?.runtime;
        let sample = |point: LfPoint| {
            let ground = runtime.ground(point.into());
            Ok(LfGround {
                height_m: ground.height_m,
                water_depth_m: ground.water_depth_m,
                normal: ground.normal.into(),
                slope_deg: query::slope_deg(ground.normal),
                layer: ground.layer.map_or(LF_NONE, |layer| layer as u32),
                biome: ground.biome,
                on_map: ground.on_map,
            })
        };
        // SAFETY: the header's rules.
        unsafe { batch(points, (samples, "samples"), count, sample) }
    })
}

/// The weight of one layer at each point, from 0 to 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lf_world_sample_layer(
    world: Option<&LfWorld>,
    index: usize,
    points: *const LfPoint,
    weights: *mut f32,
    count: usize,
) -> LfStatus {
    guard(|| {
        let runtime = &required(world, "world")?.runtime;
        let grid = &item(&runtime.world().layers, index, "layers")?.weights;
        // SAFETY: the header's rules.
        unsafe { batch(points, (weights, "weights"), count, |point| Ok(runtime.weight(grid, point.into()))) }
    })
}

/// The value of one mask at each point, from 0 to 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lf_world_sample_mask(
    world: Option<&LfWorld>,
    index: usize,
    points: *const LfPoint,
    values: *mut f32,
    count: usize,
) -> LfStatus {
    guard(|| {
        let runtime = &required(world, "world")?.runtime;
        let grid = item(&runtime.world().masks, index, "masks")?.values.plain()?;
        // SAFETY: the header's rules.
        unsafe { batch(points, (values, "values"), count, |point| Ok(runtime.weight(grid, point.into()))) }
    })
}

/// The nearest river to each point. On a wrapping map it may lie over the seam, at an x outside the map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lf_world_nearest_rivers(
    world: Option<&LfWorld>,
    points: *const LfPoint,
    rivers: *mut LfNearestRiver,
    count: usize,
) -> LfStatus {
    guard(|| {
        let runtime = &required(world, "world")?.runtime;
        let nearest = |point: LfPoint| {
            let none = LfNearestRiver { river: LF_NONE, ..LfNearestRiver::default() };
            Ok(runtime.nearest_river(point.into()).map_or(none, |near| LfNearestRiver {
                position_m: near.point.at_m.extend(near.point.surface_m.into()).into(),
                distance_m: near.distance_m,
                velocity_m_s: (near.downstream * near.point.speed_m_s).into(),
                width_m: near.point.width_m,
                depth_m: near.point.depth_m,
                river: near.river,
            }))
        };
        // SAFETY: the header's rules.
        unsafe { batch(points, (rivers, "rivers"), count, nearest) }
    })
}

/// Casts rays at the ground; water does not stop them. One that starts under the ground hits at once, and one that only
/// touches it misses. There is no ground beyond the edge of the map. A ray is followed 64 times round a wrapping one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lf_world_cast_rays(
    world: Option<&LfWorld>,
    rays: *const LfRay,
    hits: *mut LfRayHit,
    count: usize,
) -> LfStatus {
    guard(|| {
        let runtime = &required(world, "world")?.runtime;
        let cast = |ray: LfRay| {
            let miss = LfRayHit { position_m: ray.to_m, fraction: 1.0, ..LfRayHit::default() };
            Ok(runtime.cast_ray(ray.from_m.into(), ray.to_m.into())?.map_or(miss, |hit| LfRayHit {
                position_m: hit.at_m.into(),
                fraction: hit.fraction,
                normal: hit.normal.into(),
                hit: true,
            }))
        };
        // SAFETY: the header's rules.
        unsafe { batch(rays, (hits, "hits"), count, cast) }
    })
}
