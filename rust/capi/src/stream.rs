//! A large world that is baked round its viewers while a game runs.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::sync::Arc;

use glam::DVec2;
use landforge_bake::context::{Context, MAX_THREADS};
use landforge_bake::stream::{FEWEST_CHUNKS, Stream};
use landforge_model::World;
use landforge_runtime::mesh::{self, Part};
use landforge_runtime::query::MAX_COORDINATE_M;
use landforge_runtime::stream::{Listed, Node, Quadtree, Viewer};
use safer_ffi::derive_ReprC;
use safer_ffi::prelude::repr_c;

use crate::args::{self, Growable, create, destroy, fill, output, required, slice, text, write_growable};
use crate::mesh::LfMesh;
use crate::point::LfPoint;
use crate::query::LfScatterRule;
use crate::recipe::LfRecipe;
use crate::status::{Failure, LfStatus, Result, guard};
use crate::world::LfWorld;

/// A flag of `LfChunk`: draw it. The drawn chunks never overlap, and cover the world once its coarsest are there.
pub const LF_CHUNK_DRAWN: u32 = 1;
/// A flag of `LfChunk`: it is of the finest level and near a body, so give it collision.
pub const LF_CHUNK_SOLID: u32 = 2;

/// A flag of `lf_world_chunk_mesh`: add a wall from the rim down to the world's lowest height, which closes the gap to a
/// neighbour of any level. Drawing needs it, and collision does not.
pub const LF_MESH_SKIRT: u32 = 1;

/// Beyond what any machine holds.
const MOST_CHUNKS: usize = 1 << 16;

/// Bakes the chunks of a world on threads of its own: fine near its viewers and coarse far away.
#[derive_ReprC]
#[repr(opaque)]
pub struct LfStream {
    stream: Stream,
}

/// A camera, a body, or both. Positions count from the whole world's north-west corner.
#[derive_ReprC]
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct LfViewer {
    pub at: LfPoint,
    /// East and south. Ground is made for the next three seconds of its path.
    pub velocity_m_s: [f64; 2],
    /// Above the ground. It counts as distance for what is drawn.
    pub height_m: f64,
    /// The finest level is drawn within this, and each coarser one twice as far. 0 for what sees nothing.
    pub detail_m: f64,
    /// Chunks within this are solid. 0 for what touches nothing.
    pub solid_m: f64,
}

/// A square of the world. Its window is a world of its own, a little larger.
#[derive_ReprC]
#[repr(C)]
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct LfChunk {
    /// Never 0, and never used again. A chunk gets a new one when it is baked anew, as after an edit.
    pub id: u64,
    /// Level 0 has the recipe's cell, and each further one doubles it.
    pub level: u32,
    /// Counted in chunks of that level from the north-west. They are the same on every machine.
    pub x: u32,
    pub y: u32,
    /// `LF_CHUNK_` flags.
    pub flags: u32,
    /// Its corners in the whole world.
    pub north_west: LfPoint,
    pub south_east: LfPoint,
}

/// What `lf_stream_update` found.
#[derive_ReprC]
#[repr(C)]
#[derive(Debug, Clone, Copy)]
pub struct LfStreamState {
    pub struct_size: u32,
    /// How often edits have changed the world's range of heights. That rounds every height anew, by a step at most.
    pub rescale_count: u32,
    /// How many were written.
    pub chunk_count: usize,
    /// How many chunks are still to be baked for these viewers. With 0 the ground is complete, and has every edit.
    pub pending_count: usize,
    /// The whole world's size, from west to east and from north to south.
    pub extent_m: [f64; 2],
}

// SAFETY: it starts with its size, and zeroes are valid.
unsafe impl Growable for LfStreamState {}

fn chunk(tree: &Quadtree, Listed { node, id, is_drawn, is_solid }: Listed) -> LfChunk {
    let [north_west, south_east] = tree.corners_m(node).map(|at_m| LfPoint { x_m: at_m.x, y_m: at_m.y });
    let flags = u32::from(is_drawn) * LF_CHUNK_DRAWN + u32::from(is_solid) * LF_CHUNK_SOLID;
    LfChunk { id, level: node.level, x: node.x, y: node.y, flags, north_west, south_east }
}

fn within_reach(numbers: impl IntoIterator<Item = f64>, name: &str) -> Result {
    match numbers.into_iter().find(|number| !(-MAX_COORDINATE_M..=MAX_COORDINATE_M).contains(number)) {
        Some(number) => Err(Failure::argument(format!("{name} has {number}, which is not within 1e9 of zero"))),
        None => Ok(()),
    }
}

fn viewer(&LfViewer { at, velocity_m_s, height_m, detail_m, solid_m }: &LfViewer) -> Result<Viewer> {
    within_reach([at.x_m, at.y_m, height_m, detail_m, solid_m].into_iter().chain(velocity_m_s), "a viewer")?;
    Ok(Viewer { at_m: at.into(), velocity_m_s: velocity_m_s.into(), height_m, detail_m, solid_m })
}

/// The worker's failure, which every later call repeats.
fn stopped(error: Arc<landforge_store::Error>) -> Failure {
    Failure::from(&*error)
}

/// Starts to stream a copy of a recipe that has `cell_m`. Its `size`, from 64 to 505, is that of a chunk's window. The call
/// reads the recipe's files, and leaves the plan to `threads` threads of its own, or with 0 one for each core. Viewers get
/// at most `max_chunks` chunks, which is from 64 to 65536.
#[unsafe(no_mangle)]
pub extern "C" fn lf_stream_start(
    recipe: Option<&LfRecipe>,
    threads: u32,
    max_chunks: u32,
    stream: Option<&mut MaybeUninit<repr_c::Box<LfStream>>>,
) -> LfStatus {
    guard(|| {
        let request = &required(recipe, "recipe")?.request;
        let threads = threads as usize;
        let most = max_chunks as usize;
        if threads > MAX_THREADS {
            return Err(Failure::argument(format!("threads is {threads}; the most is {MAX_THREADS}")));
        }
        if !(FEWEST_CHUNKS..=MOST_CHUNKS).contains(&most) {
            return Err(Failure::argument(format!("max_chunks is {most}, not from {FEWEST_CHUNKS} to {MOST_CHUNKS}")));
        }
        create(stream, "stream", || {
            Ok(LfStream { stream: Stream::start(Context::new(threads, true)?, request, most)? })
        })
    })
}

/// Call it each frame. It replaces the viewers, and lists the chunks that are drawn or solid now, the most urgent first.
/// A `capacity` of `max_chunks` is always enough. It does not wait, and fails only for good, if a chunk could not be baked.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lf_stream_update(
    stream: Option<&LfStream>,
    viewers: *const LfViewer,
    count: usize,
    chunks: *mut LfChunk,
    capacity: usize,
    state: *mut LfStreamState,
) -> LfStatus {
    guard(|| {
        let stream = &required(stream, "stream")?.stream;
        // SAFETY: the header's rules. The state is read first, so that a bad one leaves the chunks unwritten.
        unsafe {
            args::read_growable(state, "state")?;
            let viewers: Vec<Viewer> = slice(viewers, count, "viewers")?.iter().map(viewer).collect::<Result<_>>()?;
            let update = stream.update(&viewers).map_err(stopped)?;
            let tree = stream.tree();
            fill(chunks, capacity, "chunks", update.chunks.iter().map(|&listed| chunk(tree, listed)))?;
            let chunk_count = update.chunks.len();
            let pending_count = update.pending;
            let rescale_count = update.rescale_count;
            let extent_m = tree.extent_m.into();
            let value = LfStreamState { struct_size: 0, rescale_count, chunk_count, pending_count, extent_m };
            write_growable(state, "state", value)
        }
    })
}

/// A new handle to the window of a chunk that the last update listed. It outlives the chunk and the stream. Its positions
/// count from its own `origin_m`, and its recipe lists only the edits that reach it.
#[unsafe(no_mangle)]
pub extern "C" fn lf_stream_window(
    stream: Option<&LfStream>,
    chunk: Option<&LfChunk>,
    world: Option<&mut MaybeUninit<repr_c::Box<LfWorld>>>,
) -> LfStatus {
    guard(|| {
        let stream = &required(stream, "stream")?.stream;
        let &LfChunk { level, x, y, .. } = required(chunk, "chunk")?;
        let gone = || Failure::argument(format!("the stream holds no chunk ({x}, {y}) of level {level}"));
        create(world, "world", || stream.window(Node { level, x, y }).map(LfWorld::streamed).ok_or_else(gone))
    })
}

/// The finest chunk at a point of the whole world, or the nearest one, and its window with every edit so far. If it is not
/// there, the call waits while it is baked before any other. So queries get the same answer wherever the viewers are.
#[unsafe(no_mangle)]
pub extern "C" fn lf_stream_wait_at(
    stream: Option<&LfStream>,
    point: Option<&LfPoint>,
    chunk: Option<&mut MaybeUninit<LfChunk>>,
    world: Option<&mut MaybeUninit<repr_c::Box<LfWorld>>>,
) -> LfStatus {
    guard(|| {
        let stream = &required(stream, "stream")?.stream;
        let at_m = DVec2::from(*required(point, "point")?);
        within_reach(at_m.to_array(), "point")?;
        let node = stream.tree().finest_at(at_m);
        let out = required(chunk, "chunk")?;
        create(world, "world", || {
            let (id, window) = stream.wait_for(node).map_err(stopped)?;
            out.write(self::chunk(stream.tree(), Listed { node, id, is_drawn: false, is_solid: false }));
            Ok(LfWorld::streamed(window))
        })
    })
}

/// Bakes a window that covers a rectangle of the whole world, with every edit so far, for queries that reach further than a
/// chunk: sites, rays, rivers and scatter. It has the cell of `level`, or of the coarsest, and is at most 2011 across. The call waits
/// for it, so make it in the background; it runs on further threads, and holds up no viewer's ground.
#[unsafe(no_mangle)]
pub extern "C" fn lf_stream_area(
    stream: Option<&LfStream>,
    west_m: f64,
    north_m: f64,
    east_m: f64,
    south_m: f64,
    level: u32,
    world: Option<&mut MaybeUninit<repr_c::Box<LfWorld>>>,
) -> LfStatus {
    guard(|| {
        let stream = &required(stream, "stream")?.stream;
        for (side_m, name) in [(west_m, "west_m"), (north_m, "north_m"), (east_m, "east_m"), (south_m, "south_m")] {
            within_reach([side_m], name)?;
        }
        let corners_m = [DVec2::new(west_m, north_m), DVec2::new(east_m, south_m)];
        stream.tree().window_over(corners_m, level).map_err(Failure::argument)?;
        create(world, "world", || stream.area(corners_m, level).map(LfWorld::streamed).map_err(stopped))
    })
}

/// Where in the whole world the scatter point with an id lies. Only the rule's seed and spacing count, and no ground is
/// needed. An edit of the kind `clear` with a radius of 0.01 m there removes that point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lf_stream_locate_scatter(
    stream: Option<&LfStream>,
    rule: *const LfScatterRule,
    id: u64,
    point: Option<&mut MaybeUninit<LfPoint>>,
) -> LfStatus {
    guard(|| {
        let stream = &required(stream, "stream")?.stream;
        // SAFETY: the header's rules.
        let rule = unsafe { args::read_growable(rule, "rule") }?;
        output(point, "point", || {
            let at_m = stream.locate_scatter(&rule.limits(), id)?;
            Ok(LfPoint { x_m: at_m.x, y_m: at_m.y })
        })
    })
}

/// Appends to the recipe's `edits`, and has the chunks that they reach baked anew. `edits` is a TOML list, such as
/// `[{kind = "lower", points_m = [[700, 3500]], radius_m = 8, height_m = 3}]`. If one of them is refused, none is added.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lf_stream_add_edits(stream: Option<&LfStream>, edits: *const c_char) -> LfStatus {
    // SAFETY: the header's rules.
    guard(|| Ok(required(stream, "stream")?.stream.add_edits(unsafe { text(edits, "edits") }?)?))
}

/// The mesh of a chunk, from its window and in that window's positions. `flags` is 0 or `LF_MESH_SKIRT`.
#[unsafe(no_mangle)]
pub extern "C" fn lf_world_chunk_mesh(
    world: Option<&LfWorld>,
    chunk: Option<&LfChunk>,
    flags: u32,
    mesh: Option<&mut MaybeUninit<repr_c::Box<LfMesh>>>,
) -> LfStatus {
    guard(|| {
        let world = required(world, "world")?.world();
        let chunk = required(chunk, "chunk")?;
        args::flags(flags, LF_MESH_SKIRT, "flags")?;
        let part = part_of(world, chunk)?;
        let make = || mesh::part(&world.heights, &world.layers, part, flags == LF_MESH_SKIRT);
        create(mesh, "mesh", || Ok(LfMesh { mesh: make().map_err(Failure::argument)? }))
    })
}

/// The vertices and triangles of `lf_world_chunk_mesh`, with the heights, normals and paint of `coarser`: the window of a
/// chunk that holds this one. It looks like that chunk, so a blend between the two meshes hides a change of level.
#[unsafe(no_mangle)]
pub extern "C" fn lf_world_draped_chunk_mesh(
    world: Option<&LfWorld>,
    chunk: Option<&LfChunk>,
    coarser: Option<&LfWorld>,
    flags: u32,
    mesh: Option<&mut MaybeUninit<repr_c::Box<LfMesh>>>,
) -> LfStatus {
    guard(|| {
        let world = required(world, "world")?.world();
        let chunk = required(chunk, "chunk")?;
        let coarser = required(coarser, "coarser")?.world();
        args::flags(flags, LF_MESH_SKIRT, "flags")?;
        let part = part_of(world, chunk)?;
        let other = (&coarser.heights, &coarser.layers[..]);
        let corner_m = DVec2::from(world.origin_m) - DVec2::from(coarser.origin_m);
        let make = || mesh::draped_part(&world.heights, part, flags == LF_MESH_SKIRT, other, corner_m);
        create(mesh, "mesh", || Ok(LfMesh { mesh: make().map_err(Failure::argument)? }))
    })
}

/// The sea, lakes and rivers of a chunk as one mesh, in its window's positions. It ends where the next chunk's begins, so
/// a translucent material shows no seam. It has no triangles if the chunk is dry.
#[unsafe(no_mangle)]
pub extern "C" fn lf_world_chunk_water_mesh(
    world: Option<&LfWorld>,
    chunk: Option<&LfChunk>,
    mesh: Option<&mut MaybeUninit<repr_c::Box<LfMesh>>>,
) -> LfStatus {
    guard(|| {
        let world = required(world, "world")?.world();
        let part = part_of(world, required(chunk, "chunk")?)?;
        let make = || mesh::part_water(&world.heights, &world.water, part);
        create(mesh, "mesh", || Ok(LfMesh { mesh: make().map_err(Failure::argument)? }))
    })
}

fn part_of(world: &World, chunk: &LfChunk) -> Result<Part> {
    let cell_m = world.heights.codes.shape().cell_m;
    let vertex = |point: LfPoint| ((DVec2::from(point) - DVec2::from(world.origin_m)) / cell_m).round();
    let first = vertex(chunk.north_west);
    let last = vertex(chunk.south_east);
    if !first.cmpge(DVec2::ZERO).all() {
        return Err(Failure::argument("the chunk is not one of this world's"));
    }
    Ok(Part { first: first.as_uvec2().into(), cells: (last - first).as_uvec2().into() })
}

/// Stops the stream's threads, and waits for them.
#[unsafe(no_mangle)]
pub extern "C" fn lf_stream_destroy(stream: Option<repr_c::Box<LfStream>>) {
    destroy(stream);
}
