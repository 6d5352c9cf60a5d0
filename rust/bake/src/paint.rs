//! A map's layers.

use landforge_grid::noise::Seed;
use landforge_grid::{Job, Result};
use landforge_land::cover::{self, Canvas};
use landforge_land::edits;
use landforge_model::Recipe;
use landforge_model::cover::Layer;

/// What the recipe's rules paint, and then its edits.
pub(crate) fn layers(job: &Job, recipe: &Recipe, canvas: &Canvas) -> Result<Vec<Layer>> {
    let seed = Seed::new(recipe.seed).named("paint");
    let mut layers = cover::paint(job, &recipe.layers, seed, canvas)?;
    edits::paint(job, &recipe.edits, seed.named("edits"), &canvas.frame, &mut layers)?;
    Ok(layers)
}
