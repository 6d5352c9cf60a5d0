//! The land that a designer brings: a heightmap, or a sketch.

mod settings;
mod survey;

use landforge_terrain::steer::Painted;
pub use landforge_terrain::steer::SketchSettings;
pub use settings::{Encoding, HeightUnit, HeightmapSettings};
pub use survey::{Survey, native_size};

/// The files that a recipe names, read by the caller.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Inputs {
    pub heightmap: Option<Survey>,
    pub painted: Painted,
    /// What reading them assumed, noticed and repaired, as sentences for the designer.
    pub notes: Vec<String>,
}
