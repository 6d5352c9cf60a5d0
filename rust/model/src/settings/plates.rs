use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::tectonics::Kind;

/// The planet's plates, which decide where ranges, rifts and oceans lie.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct PlateSettings {
    /// The kind of plate boundary that the map is laid over. A map that wraps shows them all.
    pub margin: Margin,
    /// Plates on the planet. More plates give more and smaller ranges.
    #[schemars(range(min = 2, max = 200))]
    pub count: u32,
    /// The share of the plates that are continents.
    #[schemars(range(min = 0, max = 1))]
    pub continental_share: f64,
    /// How wide ranges and rifts are; 1 is about a third of a plate.
    #[schemars(range(min = 0.3, max = 3))]
    pub belt_width: f64,
    /// How high young volcanoes stand over subduction margins; 0 gives none.
    #[schemars(range(min = 0, max = 1))]
    pub volcanoes: f64,
    /// Plates slide past each other where their motion is further than this from head-on.
    #[schemars(range(min = 10, max = 85), extend("unit" = "deg"))]
    pub oblique_deg: f64,
}

impl Default for PlateSettings {
    fn default() -> Self {
        Self {
            margin: Margin::Collision,
            count: 12,
            continental_share: 0.6,
            belt_width: 1.0,
            volcanoes: 0.0,
            oblique_deg: 60.0,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Margin {
    /// Two continents meet: a wide belt of mountains.
    Collision,
    /// An ocean sinks under a continent: a trench, a coast and an arc behind it.
    Subduction,
    /// An ocean sinks under another: a chain of islands.
    IslandArc,
    /// A continent splits: a sunken floor between raised shoulders.
    Rift,
    /// An ocean floor spreads.
    Ridge,
    /// Plates slide past each other: a fault valley, with ranges at its bends.
    Transform,
}

impl Margin {
    pub fn matches(self, kind: Kind, continents: usize) -> bool {
        match self {
            Margin::Collision => kind == Kind::Collision,
            Margin::Subduction => kind == Kind::Subduction && continents == 1,
            Margin::IslandArc => kind == Kind::Subduction && continents == 0,
            Margin::Rift => kind == Kind::Rift,
            Margin::Ridge => kind == Kind::Ridge,
            Margin::Transform => kind == Kind::Transform,
        }
    }
}
