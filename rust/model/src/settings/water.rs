use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Rivers and lakes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct WaterSettings {
    /// How many streams become rivers: 0 is none, 0.1 only the largest, and 1 every brook.
    #[schemars(range(min = 0, max = 1))]
    pub rivers: f64,
    /// Multiplies the width of every river. At 1 they are a few times wider than nature's, to suit a game's small world.
    #[schemars(range(min = 0.1, max = 4))]
    pub river_width: f64,
    /// How far rivers wind where the ground lets them: 0 follows the valley, and 1 makes full loops.
    #[schemars(range(min = 0, max = 1))]
    pub meander: f64,
    /// Whether large hollows hold lakes. Without lakes they silt up into plains.
    pub lakes: bool,
    /// The smallest lake, as the width of a round one. 0 is a hundredth of the world's width, from 60 to 400 m.
    #[schemars(range(min = 0, max = 100_000), extend("unit" = "m"))]
    pub smallest_lake_m: f64,
    /// Whether hollows that hold no lake are reshaped to drain. By default they are, except on a heightmap that is not
    /// eroded.
    #[schemars(extend("auto" = true))]
    pub drain_hollows: Option<bool>,
}

impl Default for WaterSettings {
    fn default() -> Self {
        Self { rivers: 0.5, river_width: 1.0, meander: 0.7, lakes: true, smallest_lake_m: 0.0, drain_hollows: None }
    }
}
