use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The rock that the land is cut from.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct RockSettings {
    /// How much hard and soft bodies of rock differ.
    #[schemars(range(min = 0, max = 1))]
    pub contrast: f64,
    /// How plainly beds of rock show as cliffs and benches.
    #[schemars(range(min = 0, max = 1))]
    pub strata: f64,
    /// How steeply the beds are tilted and folded.
    #[schemars(range(min = 0, max = 45), extend("unit" = "deg"))]
    pub tilt_deg: f64,
}

impl Default for RockSettings {
    fn default() -> Self {
        Self { contrast: 0.6, strata: 0.3, tilt_deg: 12.0 }
    }
}
