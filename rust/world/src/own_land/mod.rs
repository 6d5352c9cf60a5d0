//! The land that a designer brings: a heightmap, or a sketch.

mod settings;
mod survey;

use landforge_terrain::Result;
use landforge_terrain::steer::Painted;
pub use landforge_terrain::steer::SketchSettings;
pub use settings::{Encoding, HeightUnit, HeightmapSettings};
pub use survey::{Survey, fitting_size};

use crate::Recipe;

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
