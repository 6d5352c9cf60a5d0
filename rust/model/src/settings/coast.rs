use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The shore and the sea.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct CoastSettings {
    /// Whether the sea lies all round the map's edge.
    pub surrounded: bool,
    /// How far the sea has drowned the valleys.
    #[schemars(range(min = 0, max = 1))]
    pub inlets: f64,
    /// How high waves have cut the headlands.
    #[schemars(range(min = 0, max = 1))]
    pub cliffs: f64,
    /// How far rivers have built deltas out into the sea. Above 0.6 they add to the share of land.
    #[schemars(range(min = 0, max = 1))]
    pub deltas: f64,
}

impl Default for CoastSettings {
    fn default() -> Self {
        Self { surrounded: true, inlets: 0.5, cliffs: 0.5, deltas: 0.3 }
    }
}
