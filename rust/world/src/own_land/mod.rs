//! The land that a designer brings: a heightmap, or a sketch.

mod settings;
mod survey;

use landforge_terrain::relief::{Relief, Shaping};
pub use landforge_terrain::steer::SketchSettings;
use landforge_terrain::steer::{self, Painted, Steering};
use landforge_terrain::{Grid, Job, Result, Shape};
pub use settings::{Encoding, HeightUnit, HeightmapSettings};
pub use survey::{Survey, fitting_size};

use crate::Recipe;
use crate::presets::PRESETS;

/// The files that a recipe names, read by the caller.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Inputs {
    pub heightmap: Option<Survey>,
    pub painted: Painted,
    /// What reading them assumed, noticed and repaired, as sentences for the designer.
    pub notes: Vec<String>,
}

/// The recipe with the size and the extent that its heightmap gives it, if it has one.
pub fn fitted(recipe: &Recipe, inputs: &Inputs) -> Result<Recipe> {
    let Some(survey) = &inputs.heightmap else { return Ok(recipe.clone()) };
    let (size, extent_m) = survey.fit(recipe.size)?;
    // The key is only a record here, and must stay within its range.
    Ok(Recipe { size, extent_km: (extent_m / 1e3).clamp(0.1, 2000.0), wrap_x: false, ..recipe.clone() })
}

/// A sentence about the keys that were set in `asked` and that its heightmap overrules. `fitted` is what is baked.
pub fn unused_keys_warning(asked: &Recipe, fitted: &Recipe) -> Option<String> {
    // A value that some preset has may not have been set at all.
    let is_set = |value: fn(&Recipe) -> f64| PRESETS.iter().all(|preset| value(&(preset.recipe)()) != value(asked));
    let keys = [
        ("extent_km", asked.extent_km != fitted.extent_km && is_set(|recipe| recipe.extent_km)),
        ("wrap_x", asked.wrap_x),
        ("peak_height_m", is_set(|recipe| recipe.land.peak_height_m)),
        ("land_share", is_set(|recipe| recipe.land.land_share)),
        ("level_share", is_set(|recipe| recipe.land.level_share)),
        ("glaciation", is_set(|recipe| recipe.land.glaciation)),
    ];
    let keys: Vec<&str> = keys.into_iter().filter_map(|(key, is_set)| is_set.then_some(key)).collect();
    (!asked.heightmap.file.is_empty() && !keys.is_empty()).then(|| {
        let advice = if keys == ["wrap_x"] { "" } else { " To scale it, use heightmap.cell_m, low_m and high_m." };
        format!("A heightmap overrules {}.{advice}", keys.join(", "))
    })
}

/// The map's width on the ground.
pub(crate) fn extent_m(recipe: &Recipe, inputs: &Inputs) -> Result<f64> {
    inputs.heightmap.as_ref().map_or(Ok(recipe.extent_km * 1e3), |survey| Ok(survey.fit(recipe.size)?.1))
}

/// The land of a heightmap, with the recipe's shapes and erosion.
pub(crate) fn import(
    job: &Job,
    recipe: &Recipe,
    survey: &Survey,
    shaping: &Shaping,
    steering: &mut Steering,
    map: Shape,
) -> Result<Relief> {
    let mut height_m = survey.resampled(job, map)?;
    steering.shape_survey(job, &mut height_m)?;
    steer::weather(job, shaping, height_m, |shape| steering.hardness(job, shape), recipe.heightmap.erode as f32)
}

impl Inputs {
    /// The heights that a keep mask holds when it has none of its own.
    pub(crate) fn kept_survey_m(&self, job: &Job, map: Shape) -> Result<Option<Grid<f32>>> {
        let is_kept = self.painted.keep.is_some() && self.painted.keep_heights_m.is_none();
        self.heightmap.as_ref().filter(|_| is_kept).map(|survey| survey.resampled(job, map)).transpose()
    }

    /// Whether only river beds may change the heights.
    pub(crate) fn keeps_heights(&self, recipe: &Recipe) -> bool {
        self.heightmap.is_some() && recipe.heightmap.erode == 0.0
    }

    /// What the designer should know about how these were used on `map`.
    pub fn warnings(&self, map: Shape) -> Vec<String> {
        let mut warnings = self.notes.clone();
        if let Some(survey) = &self.heightmap {
            warnings.extend(survey.misfit(map));
            let Painted { land, uplift, plates, .. } = &self.painted;
            let unused = [("land", land.is_some()), ("uplift", uplift.is_some()), ("plates", plates.is_some())];
            let unused = unused.into_iter().filter(|(_, given)| *given);
            warnings
                .extend(unused.map(|(key, _)| format!("sketch.{key} does nothing to a heightmap, and was left out.")));
        } else if self.painted.land.as_ref().is_some_and(|land| land.values().iter().all(|&shade| shade <= 0.5)) {
            warnings
                .push("sketch.land has nothing lighter than mid-grey, so the map is all sea. Paint land white.".into());
        }
        warnings
    }
}
