//! The land that a designer brings: a heightmap, or a sketch.

use landforge_grid::{Job, Result, Shape};
use landforge_land::relief::{Relief, Shaping};
use landforge_land::steer;
use landforge_land::steer::Steering;
use landforge_model::inputs::{Inputs, Survey};
use landforge_model::presets::PRESETS;
use landforge_model::{Recipe, Warning};

/// The recipe with the size and the extent that its heightmap gives it, if it has one.
pub fn fitted(recipe: &Recipe, inputs: &Inputs) -> Result<Recipe> {
    let Some(survey) = &inputs.heightmap else { return Ok(recipe.clone()) };
    let (size, extent_m) = survey.fit(recipe.size)?;
    // The key is only a record here, and must stay within its range.
    Ok(Recipe { size, extent_km: (extent_m / 1e3).clamp(0.1, 2000.0), wrap_x: false, ..recipe.clone() })
}

/// A warning about the keys that were set in `asked` and that its heightmap overrules. `fitted` is what is baked.
pub fn unused_keys_warning(asked: &Recipe, fitted: &Recipe) -> Option<Warning> {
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
    (!asked.heightmap.file.is_empty() && !keys.is_empty()).then_some(Warning::OverruledByHeightmap(keys))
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
