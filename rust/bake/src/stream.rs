//! A world that is baked bit by bit, on threads of its own, wherever a game needs it.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use glam::DVec2;
use landforge_grid::{HeightScale, Job};
use landforge_import::files::Files;
use landforge_model::settings::{Edit, UnrealSettings, check_edits};
use landforge_model::{Fault, Recipe, World};
use landforge_runtime::stream::{Listed, Node, Quadtree, Schedule, Viewer};
use landforge_store::{Error, Result, recipe};

use crate::context::{Context, Task};
use crate::patch::EDIT_REACH_CELLS;
use crate::{Baked, Request, Windows};

/// Room for the roots of any world's tree.
pub const FEWEST_CHUNKS: usize = 64;
/// Of a chunk's window, in vertices.
const SIZES: [u32; 2] = [64, 505];
/// For the detail under the chunks round a few viewers.
const DETAIL_BYTES: usize = 192 << 20;
/// As for a recipe.
const MOST_EDITS: usize = 100_000;

#[derive(Debug)]
struct State {
    schedule: Schedule<Arc<World>>,
    /// Those that the worker has not taken yet.
    new_edits: Vec<Edit>,
    /// All that were given, and those of them for which the worker has found the height range, once it has the plan.
    edit_count: usize,
    ranged_edit_count: Option<usize>,
    /// Why the worker has stopped.
    failure: Option<Arc<Error>>,
    is_closing: bool,
}

#[derive(Debug)]
struct Shared {
    state: Mutex<State>,
    changed: Condvar,
}

impl Shared {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait<'a>(&self, state: MutexGuard<'a, State>) -> MutexGuard<'a, State> {
        self.changed.wait(state).unwrap_or_else(PoisonError::into_inner)
    }
}

/// What an update found.
#[derive(Debug)]
pub struct Update {
    pub chunks: Vec<Listed>,
    /// How many chunks are still to be made for these viewers.
    pub pending: usize,
}

/// Any thread may use it. Dropping it stops its threads, and waits for them.
#[derive(Debug)]
pub struct Stream {
    shared: Arc<Shared>,
    tree: Quadtree,
    /// Without its edits.
    recipe: Recipe,
    files: Files,
    _worker: Task<(), Error>,
}

impl Stream {
    /// Reads the recipe's files, and makes the plan in the background. The context is the stream's alone from now on.
    pub fn start(context: Context, request: &Request, most_chunks: usize) -> Result<Stream> {
        let mut request = request.clone();
        // A pinned range is for a landscape, and one deep pit would end the stream.
        request.recipe.unreal = UnrealSettings { low_m: 0.0, high_m: 0.0, ..request.recipe.unreal };
        let size = request.recipe.size;
        if size.width != size.height || !(SIZES[0]..=SIZES[1]).contains(&size.width) {
            let [least, most] = SIZES;
            let why =
                format!("is {size}, but a stream's chunks must be square, from {least} to {most}; 127 suits most");
            return Err(landforge_grid::Error::in_key("size", why).into());
        }
        let mut windows = Windows::new(context.run(|job| request.prepare(job))??, DETAIL_BYTES)?;
        let (mut recipe, files) = (windows.prepared().recipe.clone(), windows.prepared().files.clone());
        let tree = Quadtree::new(windows.extent_m(), recipe.cell_m, recipe.size.width);
        let edits = std::mem::take(&mut recipe.edits);
        check_edits(&edits, &recipe.layers, tree.extent_m)?;
        crate::map::check_cell(recipe.cell_m, tree.extent_m)?;

        let state = State {
            schedule: Schedule::new(tree, most_chunks),
            new_edits: Vec::new(),
            edit_count: edits.len(),
            ranged_edit_count: None,
            failure: None,
            is_closing: false,
        };
        let shared = Arc::new(Shared { state: Mutex::new(state), changed: Condvar::new() });
        let own = shared.clone();
        let worker = context.start(move |worker| {
            let ended = Fault::catch(|| work(worker.job(), &own, &tree, &mut windows));
            own.state().failure = ended.unwrap_or_else(|fault| Err(fault.into())).err().map(Arc::new);
            own.changed.notify_all();
            Ok(())
        })?;
        Ok(Stream { shared, tree, recipe, files, _worker: worker })
    }

    pub fn tree(&self) -> &Quadtree {
        &self.tree
    }

    /// Replaces the viewers. It does not wait for the worker.
    pub fn update(&self, viewers: &[Viewer]) -> Result<Update, Arc<Error>> {
        let mut state = self.shared.state();
        state.failure.clone().map_or(Ok(()), Err)?;
        state.schedule.look_from(viewers);
        self.shared.changed.notify_all();
        let is_ranging = state.ranged_edit_count != Some(state.edit_count);
        Ok(Update { chunks: state.schedule.list(), pending: state.schedule.pending().max(is_ranging.into()) })
    }

    /// The newest window of a chunk, if it is there.
    pub fn window(&self, node: Node) -> Option<Baked> {
        self.shared.state().schedule.get(node).map(|(_, world)| self.baked(world))
    }

    /// The window of a chunk with every edit so far, and its id. If need be, it is made before any other.
    pub fn wait_for(&self, node: Node) -> Result<(u64, Baked), Arc<Error>> {
        let mut state = self.shared.state();
        let edit_count = state.edit_count;
        state.schedule.begin_wait(node);
        self.shared.changed.notify_all();
        let found = loop {
            match (
                state.schedule.get_current(node).filter(|_| state.ranged_edit_count >= Some(edit_count)),
                &state.failure,
            ) {
                (Some((id, world)), _) => break Ok((id, self.baked(world))),
                (None, Some(failure)) => break Err(failure.clone()),
                (None, None) => state = self.shared.wait(state),
            }
        };
        state.schedule.end_wait(node);
        found
    }

    fn baked(&self, world: &Arc<World>) -> Baked {
        Baked { world: world.clone(), files: self.files.clone() }
    }

    /// Appends to the recipe's edits: all of a TOML list, or on an error none.
    pub fn add_edits(&self, list: &str) -> Result<()> {
        let edits = recipe::set(&Recipe::default(), "edits", list)?.edits;
        check_edits(&edits, &self.recipe.layers, self.tree.extent_m)?;
        let laps: &[f64] = if self.recipe.wrap_x { &[-2.0, -1.0, 0.0, 1.0, 2.0] } else { &[0.0] };
        let mut state = self.shared.state();
        if state.edit_count + edits.len() > MOST_EDITS {
            return Err(Error::Invalid(format!("a world can have at most {MOST_EDITS} edits")));
        }
        for bounds_m in edits.iter().map(Edit::bounds_m) {
            for shift_m in laps.iter().map(|lap| DVec2::X * lap * self.tree.extent_m.x) {
                state.schedule.outdate(bounds_m.map(|corner_m| corner_m + shift_m), EDIT_REACH_CELLS);
            }
        }
        state.edit_count += edits.len();
        state.new_edits.extend(edits);
        self.shared.changed.notify_all();
        Ok(())
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.shared.state().is_closing = true;
        self.shared.changed.notify_all();
    }
}

/// Makes chunks until the stream closes.
fn work(job: &Job, shared: &Shared, tree: &Quadtree, windows: &mut Windows) -> Result<()> {
    let mut scale: HeightScale = windows.height_scale(job)?;
    let mut state = shared.state();
    state.ranged_edit_count = Some(state.edit_count - state.new_edits.len());
    while !state.is_closing {
        // Under one lock, so that an edit is either in the chunk or outdates it.
        let (edits, edit_count) = (std::mem::take(&mut state.new_edits), state.edit_count);
        let node = state.schedule.begin();
        if edits.is_empty() && node.is_none() {
            state = shared.wait(state);
            continue;
        }
        drop(state);
        let scale_before = scale;
        if !edits.is_empty() {
            windows.add_edits(edits);
            scale = windows.height_scale(job)?;
        }
        let bake = |node: Node| windows.bake_with_cell(job, tree.window_m(node)[0], tree.cell_m(node.level));
        let world = node.map(bake).transpose()?;

        state = shared.state();
        if let Some(world) = world {
            state.schedule.finish(world.into());
        }
        // A wider range rounds every height anew, and a machine that joins later has only that one.
        if scale != scale_before {
            state.schedule.outdate([DVec2::NEG_INFINITY, DVec2::INFINITY], 0);
        }
        state.ranged_edit_count = Some(edit_count);
        shared.changed.notify_all();
    }
    Ok(())
}
