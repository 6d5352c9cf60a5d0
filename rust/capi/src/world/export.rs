//! A world as files for other programs.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use landforge_export::exchange::{self, Kind, Order};
use safer_ffi::derive_ReprC;
use safer_ffi::prelude::repr_c;

use super::LfWorld;
use crate::args::{self, Growable, create, read_growable, required};
use crate::buffer::LfBuffer;
use crate::context::LfContext;
use crate::status::{LfStatus, Result, guard};

/// `normal.png`, with green down as Unreal has it.
pub const LF_EXPORT_NORMAL: u32 = 1;
/// `ao.png`.
pub const LF_EXPORT_AO: u32 = 2;
/// `color.png`, unlit.
pub const LF_EXPORT_COLOR: u32 = 4;
/// `slope.png`.
pub const LF_EXPORT_SLOPE: u32 = 8;
/// `flow_direction.png`.
pub const LF_EXPORT_FLOW_DIRECTION: u32 = 16;
/// `height.exr`, in metres.
pub const LF_EXPORT_EXR: u32 = 32;
/// `height.tif`, in metres.
pub const LF_EXPORT_GEOTIFF: u32 = 64;
/// `terrain.glb`.
pub const LF_EXPORT_GLTF: u32 = 128;
/// `scatter.csv`.
pub const LF_EXPORT_SCATTER: u32 = 256;

const KINDS: [(u32, Kind); Kind::ALL.len()] = [
    (LF_EXPORT_NORMAL, Kind::Normal),
    (LF_EXPORT_AO, Kind::Occlusion),
    (LF_EXPORT_COLOR, Kind::Color),
    (LF_EXPORT_SLOPE, Kind::Slope),
    (LF_EXPORT_FLOW_DIRECTION, Kind::FlowDirection),
    (LF_EXPORT_EXR, Kind::Exr),
    (LF_EXPORT_GEOTIFF, Kind::GeoTiff),
    (LF_EXPORT_GLTF, Kind::Gltf),
    (LF_EXPORT_SCATTER, Kind::Scatter),
];

/// What to export. A field that is 0 has its default.
#[derive_ReprC]
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct LfExport {
    pub struct_size: u32,
    /// `LF_EXPORT_` kinds joined with `|`. By default all.
    pub kinds: u32,
    /// How far the mesh may be from the heightmap. With neither limit: a tenth of a cell, or a million triangles.
    pub mesh_error_m: f64,
    /// By default 8, or more on a map over 16 km.
    pub scatter_spacing_m: f64,
    pub max_triangles: u32,
    /// The layers to scatter points on: bit n is layer n. By default those of woods and of stones.
    pub scatter_layers: u32,
}

// SAFETY: it starts with its size, and zeroes are valid.
unsafe impl Growable for LfExport {}

impl LfExport {
    fn order(&self, world: &LfWorld) -> Result<Order> {
        args::flags(self.kinds, KINDS.iter().map(|(bit, _)| bit).sum(), "order->kinds")?;
        let layers = (0..u32::BITS as usize).filter(|layer| self.scatter_layers >> layer & 1 == 1);
        let name = |layer: usize| Ok(args::item(&world.world().layers, layer, "layers")?.name.clone());
        Ok(Order {
            kinds: KINDS.iter().filter(|(bit, _)| self.kinds & bit != 0).map(|&(_, kind)| kind).collect(),
            mesh_error_m: (self.mesh_error_m != 0.0).then_some(self.mesh_error_m),
            max_triangles: (self.max_triangles != 0).then_some(self.max_triangles),
            scatter_on: layers.map(name).collect::<Result<_>>()?,
            scatter_spacing_m: (self.scatter_spacing_m != 0.0).then_some(self.scatter_spacing_m),
        })
    }
}

/// Writes what `landforge export` would, straight into the folder `path`. It replaces only files that are as an earlier
/// export left them, and fails before any work if another is in the way. `order` may be null. `report` is JSON: `files`,
/// `mesh` with `triangles` and `error_m`, `points` and `warnings`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lf_world_export(
    world: Option<&LfWorld>,
    context: Option<&LfContext>,
    path: *const c_char,
    order: *const LfExport,
    report: Option<&mut MaybeUninit<repr_c::Box<LfBuffer>>>,
) -> LfStatus {
    guard(|| {
        let world = required(world, "world")?;
        let context = required(context, "context")?;
        // SAFETY: the header's rules.
        let path = unsafe { args::path(path, "path") }?;
        let order = if order.is_null() {
            Order::default()
        } else {
            // SAFETY: the header's rules.
            unsafe { read_growable(order, "order") }?.order(world)?
        };
        create(report, "report", || {
            let report = context.run(|job| exchange::export(job, world.runtime.world(), &order, path))?;
            Ok(LfBuffer::new(serde_json::json!(report).to_string()))
        })
    })
}
