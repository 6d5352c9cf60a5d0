//! Many windows of one world, whose files are read and whose plan is made only once.

use glam::DVec2;
use landforge_grid::{HeightScale, Job};
use landforge_model::inputs::Survey;
use landforge_model::layout::Size;
use landforge_model::settings::Edit;
use landforge_model::{GENERATOR, Recipe, World};
use landforge_store::Result;

use crate::bake::bake_with;
use crate::plan::Cache;
use crate::{Prepared, Stage, map};

/// The most quads along the longer side of an overview. No plan of plates has more.
const OVERVIEW_QUADS: f64 = 2016.0;
/// The fewest that Unreal takes.
const FEWEST_QUADS: f64 = 7.0;

/// A recipe with `cell_m`, of which any window can be baked.
#[derive(Debug)]
pub struct Windows {
    prepared: Prepared,
    cache: Cache,
}

impl Windows {
    /// It keeps the plan whatever its size, and `detail_bytes` of the detail that was made lately.
    pub fn new(mut prepared: Prepared, detail_bytes: usize) -> Result<Windows> {
        if !prepared.recipe.is_window() {
            let error = landforge_grid::Error::in_key("cell_m", "must be given: it is the distance between vertices");
            return Err(prepared.locate(error));
        }
        let size = prepared.layout.size();
        prepared.recipe = Recipe { generator: GENERATOR, size, window_m: None, ..prepared.recipe };
        Ok(Windows { prepared, cache: Cache::keeping_plan(detail_bytes) })
    }

    /// Its recipe has a legal size, and names no window.
    pub fn prepared(&self) -> &Prepared {
        &self.prepared
    }

    /// Of the whole world.
    pub fn extent_m(&self) -> DVec2 {
        self.prepared.inputs.heightmap.as_ref().map_or(self.prepared.recipe.extent_m(), Survey::extent_m)
    }

    /// The window with this north-west corner.
    pub fn bake(&mut self, job: &Job, corner_m: DVec2, enter: &mut dyn FnMut(Stage)) -> Result<World> {
        let recipe = Recipe { window_m: Some(corner_m.into()), ..self.prepared.recipe.clone() };
        self.map(job, &recipe, enter)
    }

    /// The same, with another cell than the recipe's.
    pub(crate) fn bake_with_cell(&mut self, job: &Job, corner_m: DVec2, cell_m: f64) -> Result<World> {
        let recipe = Recipe { window_m: Some(corner_m.into()), cell_m, ..self.prepared.recipe.clone() };
        self.map(job, &recipe, &mut |_| ())
    }

    pub(crate) fn add_edits(&mut self, edits: Vec<Edit>) {
        self.prepared.recipe.edits.extend(edits);
    }

    /// That of every window, until an edit does not fit into it. It makes the plan if need be.
    pub(crate) fn height_scale(&mut self, job: &Job) -> Result<HeightScale> {
        let Prepared { recipe, inputs, inputs_hash, .. } = &self.prepared;
        let plan = self.cache.plan(job, recipe, inputs, *inputs_hash, &mut |_| ());
        plan.and_then(|plan| map::scale(job, recipe, inputs, &plan)).map_err(|error| self.prepared.locate(error))
    }

    /// The whole world as one map, which is coarser than the windows if they are many.
    pub fn overview(&mut self, job: &Job) -> Result<World> {
        let (recipe, extent_m) = (&self.prepared.recipe, self.extent_m());
        let cell_m = recipe.cell_m.max(extent_m.max_element() / OVERVIEW_QUADS);
        let [width, height] = (extent_m / cell_m).round().to_array().map(|quads| quads.max(FEWEST_QUADS) as u32 + 1);
        let extent_y_km = recipe.extent_m().y / 1e3;
        let recipe = Recipe { size: Size { width, height }, cell_m: 0.0, extent_y_km, ..recipe.clone() };
        self.map(job, &recipe, &mut |_| ())
    }

    fn map(&mut self, job: &Job, recipe: &Recipe, enter: &mut dyn FnMut(Stage)) -> Result<World> {
        let prepared = &self.prepared;
        let world = bake_with(job, recipe, &prepared.inputs, (&mut self.cache, prepared.inputs_hash), None, enter);
        let mut world = world.map_err(|error| prepared.locate(error))?;
        world.warnings.splice(0..0, prepared.warnings.iter().cloned());
        Ok(world)
    }
}
