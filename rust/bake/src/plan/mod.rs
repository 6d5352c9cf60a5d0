//! The plan: all that needs the whole world. It never depends on a map's size or window.
//!
//! Each stage is a pure function of its keys and the stages before it, so a later bake redoes only what has changed.

mod directed;
mod land;
mod places;
#[cfg(test)]
mod tests;
mod waters;

use std::sync::Arc;

pub(crate) use directed::{Directed, FinalWater};
pub(crate) use land::{Land, extent_m, plan_vertices};
use landforge_grid::noise::Seed;
use landforge_grid::{Job, Result};
use landforge_land::edits::Edits;
use landforge_land::steer::check_shapes;
use landforge_model::Recipe;
use landforge_model::inputs::Inputs;
use landforge_model::settings::{Edit, check_edits};
pub(crate) use places::Places;
pub(crate) use waters::{Source, Waters};

use crate::Stage;

/// What a context keeps between bakes unless it is told otherwise.
pub const DEFAULT_CACHE_BYTES: usize = 384 << 20;

#[derive(Debug, Clone)]
pub(crate) struct Plan {
    pub land: Arc<Land>,
    pub waters: Arc<Waters>,
    pub places: Arc<Places>,
    pub directed: Arc<Directed>,
    pub edits: Arc<Edits>,
}

impl Plan {
    pub fn water(&self) -> FinalWater<'_> {
        self.directed.water(&self.waters)
    }
}

/// A stage's result, with all that decides it.
type Kept<T> = Option<(Key, Arc<T>)>;
/// The hash of the recipe's files, and the recipe without the keys that a stage does not read.
type Key = (u128, Recipe);

/// The stages of the last plan, and the tiles that were made of it.
#[derive(Debug)]
pub struct Cache {
    limit_bytes: usize,
    /// Whether the plan stays whatever its size, and the limit is of the tiles alone.
    keeps_plan: bool,
    land: Kept<Land>,
    waters: Kept<Waters>,
    places: Kept<Places>,
    directed: Kept<Directed>,
    /// On the ground and the sites of `directed`.
    edits: Option<(Vec<Edit>, Arc<Edits>)>,
}

impl Default for Cache {
    fn default() -> Self {
        Self {
            limit_bytes: DEFAULT_CACHE_BYTES,
            keeps_plan: false,
            land: None,
            waters: None,
            places: None,
            directed: None,
            edits: None,
        }
    }
}

impl Cache {
    pub(crate) fn keeping_plan(tile_bytes: usize) -> Cache {
        Cache { limit_bytes: tile_bytes, keeps_plan: true, ..Cache::default() }
    }

    /// The plan of a settled recipe. `inputs_hash` stands for the files that `inputs` was read from.
    pub(crate) fn plan(
        &mut self,
        job: &Job,
        recipe: &Recipe,
        inputs: &Inputs,
        inputs_hash: u128,
        enter: &mut dyn FnMut(Stage),
    ) -> Result<Plan> {
        let extent_m = extent_m(recipe, inputs);
        check_shapes(&recipe.sketch, extent_m)?;
        check_edits(&recipe.edits, &recipe.layers, extent_m)?;
        let [of_land, of_waters, of_places, of_directed] = keys(recipe).map(|recipe| (inputs_hash, recipe));
        // What is stale goes first, so that two plans are never held at once.
        self.directed.take_if(|kept| kept.0 != of_directed);
        self.places.take_if(|kept| kept.0 != of_places);
        self.waters.take_if(|kept| kept.0 != of_waters);
        self.edits.take_if(|kept| self.directed.is_none() || kept.0 != recipe.edits);
        self.land.take_if(|kept| kept.0 != of_land);

        let land = kept_or(&mut self.land, of_land, |recipe| Land::raise(job, recipe, inputs, enter))?;
        let waters = kept_or(&mut self.waters, of_waters, |recipe| {
            enter(Stage::Water);
            Waters::find(job, recipe, &land)
        })?;
        let places = kept_or(&mut self.places, of_places, |recipe| Places::settle(job, recipe, &land, &waters, enter))?;
        let directed = kept_or(&mut self.directed, of_directed, |recipe| {
            enter(Stage::Names);
            Directed::new(job, recipe, &land, &waters, &places)
        })?;
        let edits = match &self.edits {
            Some((_, edits)) => edits.clone(),
            None => {
                let seed = Seed::new(recipe.seed).named("edits");
                let surface_m = directed.water(&waters).surface_m;
                let edits = Edits::new(job, &recipe.edits, seed, &directed.sites, surface_m, land.lift_m)?;
                self.edits.insert((recipe.edits.clone(), Arc::new(edits))).1.clone()
            }
        };
        self.limit_tiles(usize::MAX);
        Ok(Plan { land, waters, places, directed, edits })
    }

    /// Keeps at most this many bytes between bakes. A plan that is larger is not kept at all.
    pub fn set_limit(&mut self, limit_bytes: usize) {
        self.limit_bytes = limit_bytes;
        self.trim();
    }

    /// Whether a bake of this recipe would find its land here.
    pub(crate) fn has_land(&self, recipe: &Recipe, inputs_hash: u128) -> bool {
        self.land.as_ref().is_some_and(|((hash, own), _)| *hash == inputs_hash && *own == keys(recipe)[0])
    }

    /// What it holds now.
    pub fn bytes(&self) -> usize {
        let detail = self.waters.as_ref().and_then(|(_, waters)| waters.detail());
        self.plan_bytes() + detail.map_or(0, |detail| detail.cached_bytes())
    }

    /// Lets go of what is over the limit.
    pub(crate) fn trim(&mut self) {
        self.limit_tiles(usize::MAX);
        if !self.keeps_plan && self.plan_bytes() > self.limit_bytes {
            *self = Cache { limit_bytes: self.limit_bytes, ..Cache::default() };
        }
    }

    fn plan_bytes(&self) -> usize {
        self.land.as_ref().map_or(0, |(_, land)| land.bytes())
            + self.waters.as_ref().map_or(0, |(_, waters)| waters.bytes())
            + self.directed.as_ref().map_or(0, |(_, directed)| directed.bytes())
    }

    /// To the limit, or to less until the next [trim](Self::trim).
    pub(crate) fn limit_tiles(&self, most_bytes: usize) {
        if let Some(detail) = self.waters.as_ref().and_then(|(_, waters)| waters.detail()) {
            let plan_bytes = if self.keeps_plan { 0 } else { self.plan_bytes() };
            detail.limit_cache(self.limit_bytes.saturating_sub(plan_bytes).min(most_bytes));
        }
    }
}

/// `make` gets only the keys that the result is kept by, so it cannot come to depend on another.
fn kept_or<T>(kept: &mut Kept<T>, key: Key, make: impl FnOnce(&Recipe) -> Result<T>) -> Result<Arc<T>> {
    if let Some((_, value)) = kept {
        return Ok(value.clone());
    }
    let value = Arc::new(make(&key.1)?);
    *kept = Some((key, value.clone()));
    Ok(value)
}

/// Whether two recipes erode the same land, whatever they then put on it and whichever map of it they ask for.
pub fn have_same_land(one: &Recipe, other: &Recipe) -> bool {
    keys(one)[0] == keys(other)[0]
}

/// The recipe as each stage sees it: the land, the waters, the places, and what the designer puts on them. What a stage does not read has
/// its default, so a new key counts for all of them until it is listed here.
fn keys(recipe: &Recipe) -> [Recipe; 4] {
    let usual = Recipe::default();
    let extent_y_km = recipe.extent_m().y / 1e3;
    let Recipe { size, cell_m, window_m, unreal, layers, edits, names, atlas, water, .. } = usual;
    let mut of_directed = Recipe { extent_y_km, size, cell_m, window_m, unreal, layers, edits, ..recipe.clone() };
    of_directed.generator = usual.generator;
    let of_places = Recipe { names, sketch: recipe.sketch.forces(), ..of_directed.clone() };
    let mut of_waters = Recipe { atlas, ..of_places.clone() };
    of_waters.climate.temperature_c = usual.climate.temperature_c;
    of_waters.climate.summit_temperature_c = None;
    of_waters.climate.polar_cooling_c = usual.climate.polar_cooling_c;
    let of_land = Recipe { water, ..of_waters.clone() };
    [of_land, of_waters, of_places, of_directed]
}
