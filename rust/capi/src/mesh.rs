//! Meshes of a world. Any number of threads may make them at once.

use std::mem::MaybeUninit;

use landforge_model::World;
use landforge_runtime::mesh;
use landforge_runtime::mesh::{Chunk, Mesh};
use safer_ffi::derive_ReprC;
use safer_ffi::prelude::repr_c;

use crate::args::{Growable, create, destroy, finite, item, required, write_growable};
use crate::status::{Failure, LfStatus, Result, guard};
use crate::world::LfWorld;

/// Triangles of the ground or of water.
#[derive_ReprC]
#[repr(opaque)]
pub struct LfMesh {
    pub(crate) mesh: Mesh,
}

/// A view of a mesh. An array that the mesh does not have is null.
#[derive_ReprC]
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct LfMeshView {
    pub struct_size: u32,
    pub vertex_count: usize,
    pub triangle_count: usize,
    pub layer_count: usize,
    /// Three for each vertex: metres east, south and up from vertex (0, 0) at sea level.
    pub positions_m: *const f64,
    /// Three vertices A, B, C for each triangle. It faces along (C - A) x (B - A), which is the side that Unreal draws.
    pub triangles: *const u32,
    /// Three for each vertex.
    pub normals: *const f32,
    /// Two for each vertex. They run from 0 to 1 across a whole chunk, or across the map for a lake or the sea. On a river
    /// U runs from the left bank to the right, and V counts widths downstream.
    pub uvs: *const f32,
    /// Four for each vertex: linear red, green, blue and alpha.
    pub colors: *const u8,
    /// Of the ground, `layer_count` for each vertex. They sum to 255.
    pub weights: *const u8,
    /// Of water, two for each vertex: its velocity east and south.
    pub flows_m_s: *const f32,
}

// SAFETY: it starts with its size, and zeroes are valid.
unsafe impl Growable for LfMeshView {}

fn make(
    world: Option<&LfWorld>,
    out: Option<&mut MaybeUninit<repr_c::Box<LfMesh>>>,
    build: impl FnOnce(&World) -> Result<Mesh>,
) -> LfStatus {
    guard(|| create(out, "mesh", || Ok(LfMesh { mesh: build(required(world, "world")?.world())? })))
}

/// A chunk of the ground to draw. Chunks are `cells` (1 to 1024) cells a side and counted from the north-west; the last
/// in a row or column may be cut short. Level 0 has every vertex, and each level keeps half as many along each axis.
/// The rim keeps all of them, so chunks at any levels meet without cracks.
#[unsafe(no_mangle)]
pub extern "C" fn lf_world_surface_mesh(
    world: Option<&LfWorld>,
    cells: u32,
    x: u32,
    y: u32,
    level: u32,
    mesh: Option<&mut MaybeUninit<repr_c::Box<LfMesh>>>,
) -> LfStatus {
    let chunk = Chunk { x, y, cells };
    make(world, mesh, |world| mesh::surface(&world.heights, &world.layers, chunk, level).map_err(Failure::argument))
}

/// Only the positions and triangles of a chunk at level 0.
#[unsafe(no_mangle)]
pub extern "C" fn lf_world_collision_mesh(
    world: Option<&LfWorld>,
    cells: u32,
    x: u32,
    y: u32,
    mesh: Option<&mut MaybeUninit<repr_c::Box<LfMesh>>>,
) -> LfStatus {
    make(world, mesh, |world| mesh::collision(&world.heights, Chunk { x, y, cells }).map_err(Failure::argument))
}

/// The surface of a river. On a wrapping map, water is cut at the seam and lies wholly on the map.
#[unsafe(no_mangle)]
pub extern "C" fn lf_world_river_mesh(
    world: Option<&LfWorld>,
    index: usize,
    mesh: Option<&mut MaybeUninit<repr_c::Box<LfMesh>>>,
) -> LfStatus {
    make(world, mesh, |world| Ok(mesh::river(&world.heights, item(&world.water.rivers, index, "rivers")?)))
}

/// The surface of a lake.
#[unsafe(no_mangle)]
pub extern "C" fn lf_world_lake_mesh(
    world: Option<&LfWorld>,
    index: usize,
    mesh: Option<&mut MaybeUninit<repr_c::Box<LfMesh>>>,
) -> LfStatus {
    make(world, mesh, |world| Ok(mesh::lake(&world.heights, item(&world.water.lakes, index, "lakes")?)))
}

/// A plane at sea level that reaches `margin_m` beyond the map's edges. It has no vertices if the map has no sea.
#[unsafe(no_mangle)]
pub extern "C" fn lf_world_sea_mesh(
    world: Option<&LfWorld>,
    margin_m: f64,
    mesh: Option<&mut MaybeUninit<repr_c::Box<LfMesh>>>,
) -> LfStatus {
    make(world, mesh, |world| {
        let sea = mesh::sea(&world.heights, finite(margin_m, "margin_m")?).map_err(Failure::argument)?;
        Ok(if world.has_sea() { sea } else { Default::default() })
    })
}

/// A view of a mesh's vertices, triangles and paint weights.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lf_mesh_view(mesh: Option<&LfMesh>, view: *mut LfMeshView) -> LfStatus {
    /// glam's vectors of these sizes are `repr(C)` arrays of their numbers.
    fn numbers<T, Number>(items: &[T]) -> *const Number {
        if items.is_empty() { std::ptr::null() } else { items.as_ptr().cast() }
    }
    guard(|| {
        let mesh = &required(mesh, "mesh")?.mesh;
        let value = LfMeshView {
            struct_size: 0,
            vertex_count: mesh.positions_m.len(),
            triangle_count: mesh.triangles.len(),
            layer_count: mesh.weights.len().checked_div(mesh.positions_m.len()).unwrap_or(0),
            positions_m: numbers(&mesh.positions_m),
            triangles: numbers(&mesh.triangles),
            normals: numbers(&mesh.normals),
            uvs: numbers(&mesh.uvs),
            colors: numbers(&mesh.colors),
            weights: numbers(&mesh.weights),
            flows_m_s: numbers(&mesh.flows_m_s),
        };
        // SAFETY: the header's rules.
        unsafe { write_growable(view, "view", value) }
    })
}

/// Frees a mesh. Its view ends with it.
#[unsafe(no_mangle)]
pub extern "C" fn lf_mesh_destroy(mesh: Option<repr_c::Box<LfMesh>>) {
    destroy(mesh);
}
