//! The land that a designer brings: a heightmap, or a sketch.

use landforge_grid::{Error, Result};
use landforge_model::inputs::{Inputs, Survey};
use landforge_model::layout::{MAX_SIDE, Size};
use landforge_model::presets::PRESETS;
use landforge_model::{Recipe, Warning};

/// A world is planned at least eight cells wide, so a longer one would take minutes.
const MOST_ELONGATION: f64 = 32.0;

/// The recipe with the size and the extent that its heightmap gives it, if it has one.
pub fn fitted(recipe: &Recipe, inputs: &Inputs) -> Result<Recipe> {
    if recipe.window_m.is_some() && !recipe.is_window() {
        return Err(Error::in_key("window_m", "needs cell_m, the distance between the window's vertices"));
    }
    if inputs.heightmap.is_none() && recipe.extent_y_km > MOST_ELONGATION * recipe.extent_km {
        return Err(Error::in_key("extent_y_km", format!("may be at most {MOST_ELONGATION} times extent_km")));
    }
    let Some(survey) = &inputs.heightmap else { return Ok(Recipe { size: size_for_length(recipe), ..recipe.clone() }) };
    let (size, extent_m) =
        if recipe.is_window() { (recipe.size, survey.extent_m().x) } else { survey.fit(recipe.size)? };
    // The keys are only a record here, and must stay within their range.
    let extent_y_km = if recipe.is_window() { (survey.extent_m().y / 1e3).clamp(0.1, 2000.0) } else { 0.0 };
    Ok(Recipe { size, extent_km: (extent_m / 1e3).clamp(0.1, 2000.0), extent_y_km, wrap_x: false, ..recipe.clone() })
}

/// The size of a whole map whose world has a given length, from the vertices along its width.
fn size_for_length(recipe: &Recipe) -> Size {
    if recipe.is_window() || recipe.extent_y_km == 0.0 {
        return recipe.size;
    }
    let quads = f64::from(recipe.size.width - 1) * recipe.extent_y_km / recipe.extent_km;
    Size { height: (quads.round() as u32).clamp(1, MAX_SIDE - 1) + 1, ..recipe.size }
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

/// A warning for each other key that was set and does nothing to this bake.
pub fn idle_key_warnings(recipe: &Recipe) -> impl Iterator<Item = Warning> {
    let is_import = !recipe.heightmap.file.is_empty();
    let usual = Recipe::default();
    let has_own_limit =
        PRESETS.iter().all(|preset| (preset.recipe)().physics.slope_limit_deg != recipe.physics.slope_limit_deg);
    let sketch = &recipe.sketch;
    let is_wild = !recipe.atlas.enabled;
    let is_settled = sketch.sites.iter().any(|site| site.settlement.population().is_some());
    let is_misnamed = sketch.sites.iter().any(|site| !site.name.is_empty() && site.settlement.population().is_none());
    let keys = [
        ("heightmap.erode", "without a heightmap.file", !is_import && recipe.heightmap.erode != usual.heightmap.erode),
        ("physics.slope_limit_deg", "on a heightmap", is_import && has_own_limit),
        ("sketch.roads", "with atlas.enabled = false", is_wild && !sketch.roads.is_empty()),
        ("sketch.places", "with atlas.enabled = false", is_wild && !sketch.places.is_empty()),
        ("a site's settlement", "with atlas.enabled = false", is_wild && is_settled),
        ("a site's name", "on the atlas unless the site has a settlement", !is_wild && is_misnamed),
    ];
    keys.into_iter().filter_map(|(key, why, is_idle)| is_idle.then_some(Warning::UnusedKey { key, why }))
}

/// The width on the ground of a heightmap's whole map.
pub(crate) fn width_m(recipe: &Recipe, survey: &Survey) -> Result<f64> {
    Ok(survey.fit(recipe.size)?.1)
}
