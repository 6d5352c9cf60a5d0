//! The first stages of a bake: bare, eroded land, from plates or from a heightmap.

use landforge_grid::noise::Seed;
use landforge_grid::{Grid, Job, Result, Shape};
use landforge_land::relief::{Relief, Shaping};
use landforge_land::steer::Steering;
use landforge_land::{relief, tectonics};
use landforge_model::inputs::Inputs;
use landforge_model::tectonics::Tectonics;
use landforge_model::{Recipe, Warning};

use crate::{Stage, own_land};

pub(crate) fn raise_land<'a>(
    job: &Job,
    recipe: &Recipe,
    inputs: &'a Inputs,
    enter: &mut dyn FnMut(Stage),
) -> Result<(Tectonics, Relief, Steering<'a>)> {
    let (seed, extent_m) = (Seed::new(recipe.seed), own_land::extent_m(recipe, inputs)?);
    let map = Shape {
        width: recipe.size.width as usize - usize::from(recipe.wrap_x),
        height: recipe.size.height as usize,
        cell_m: extent_m / f64::from(recipe.size.width - 1),
        wrap_x: recipe.wrap_x,
    };
    let coarse = relief::base_shape(map, extent_m);
    let mut steering = Steering::new(&recipe.sketch, &inputs.painted, seed.named("sketch"), map, coarse)?;
    let shaping = Shaping {
        land: &steering.land(&recipe.land),
        rock: &recipe.rock,
        coast: &recipe.coast,
        physics: &recipe.physics,
        climate: &recipe.climate,
        volcanoes: recipe.plates.volcanoes,
        seed: seed.named("relief"),
    };
    if let Some(survey) = &inputs.heightmap {
        enter(Stage::Erosion);
        let relief = own_land::import(job, recipe, survey, &shaping, &mut steering, map)?;
        return Ok((Tectonics::default(), relief, steering));
    }

    enter(Stage::Plates);
    let planet = match steering.planet(job, &recipe.plates, seed.named("plates"))? {
        Some(painted) => painted,
        None => tectonics::planet(job, &recipe.plates, seed.named("plates"), coarse)?,
    };
    let mut crust = tectonics::crust(job, &recipe.plates, seed.named("crust"), &planet, coarse)?;
    steering.shape_crust(job, shaping.land.peak_m(crust.plate_m), &mut crust)?;

    enter(Stage::Erosion);
    let mut base = relief::base(job, &shaping, crust, steering.draws_coast())?;
    steering.shape_base(job, &mut base)?;
    Ok((planet, relief::refine(job, &shaping, &base, map, 1.0)?, steering))
}

/// A warning if the land cannot be as level as the recipe asks.
pub(crate) fn level_warning(job: &Job, recipe: &Recipe, height_m: &Grid<f32>) -> Result<Option<Warning>> {
    // A coarse grid averages slopes away, and says little about the same land at a real size.
    let is_fine = recipe.size.width.max(recipe.size.height) > 400;
    let asked = recipe.land.level_share;
    let missed = relief::level_share(job, height_m)?.filter(|got| is_fine && (got - asked).abs() > 0.08);
    Ok(missed.map(|got| Warning::LevelShareMissed { got, asked }))
}

#[cfg(test)]
mod tests;
