//! The land that a designer brings, as it was read from their files.

mod crop;
mod survey;

pub use crop::Crop;
use landforge_grid::Grid;
pub use survey::Survey;

use crate::{Frame, Recipe, Warning};

/// The files that a recipe names, read by the caller.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Inputs {
    pub heightmap: Option<Survey>,
    pub painted: Painted,
    /// What reading them assumed, noticed and repaired, as sentences for the designer.
    pub notes: Vec<String>,
}

/// A sketch's painted maps, each at its own size. Shades run from 0 (black) to 1 (white).
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Painted {
    pub land: Option<Grid<f32>>,
    pub uplift: Option<Grid<f32>>,
    pub hardness: Option<Grid<f32>>,
    pub rainfall: Option<Grid<f32>>,
    /// Numbered from 0, the largest first.
    pub plates: Option<Grid<u8>>,
    pub keep: Option<Grid<f32>>,
    pub keep_heights_m: Option<Grid<f32>>,
    /// Of the paint rules, by their names in [`crate::settings::own_masks`].
    pub masks: Vec<(String, Grid<f32>)>,
}

impl Inputs {
    /// Whether ground at or below 0 m is sea. It is not on a heightmap whose sea level is none.
    pub fn has_sea(&self) -> bool {
        self.heightmap.as_ref().is_none_or(|survey| survey.has_sea)
    }

    /// Whether the heights stay as the heightmap has them, so that rivers and roads lie on the ground as it is.
    pub fn keeps_heights(&self, recipe: &Recipe) -> bool {
        self.heightmap.is_some() && recipe.heightmap.erode == 0.0
    }

    /// What the designer should know about how these were used on a map.
    pub fn warnings(&self, frame: &Frame) -> Vec<Warning> {
        let mut warnings: Vec<_> = self.notes.iter().cloned().map(Warning::Reading).collect();
        if let Some(survey) = &self.heightmap {
            warnings.extend(survey.misfit(frame.shape()).filter(|_| frame.is_whole));
            let Painted { land, uplift, plates, .. } = &self.painted;
            let unused = [
                ("sketch.land", land.is_some()),
                ("sketch.uplift", uplift.is_some()),
                ("sketch.plates", plates.is_some()),
            ];
            let unused = unused.into_iter().filter(|(_, given)| *given);
            warnings.extend(unused.map(|(key, _)| Warning::UnusedPainting(key)));
        } else if self.painted.land.as_ref().is_some_and(|land| land.values().iter().all(|&shade| shade <= 0.5)) {
            warnings.push(Warning::NoPaintedLand);
        }
        warnings
    }
}
