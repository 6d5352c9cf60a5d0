use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How the land is fitted to an Unreal landscape.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct UnrealSettings {
    /// Room left for sculpting above the highest point and below the lowest, as a share of the land's height range.
    #[schemars(range(min = 0, max = 0.35))]
    pub headroom: f64,
    /// The lowest height that the landscape can hold. Set it and high_m to keep one Z scale from bake to bake, which
    /// sculpting needs. With both 0 the range follows the land.
    #[schemars(range(min = -1_000_000, max = 1_000_000), extend("unit" = "m"))]
    pub low_m: f64,
    /// The greatest height that the landscape can hold.
    #[schemars(range(min = -1_000_000, max = 1_000_000), extend("unit" = "m"))]
    pub high_m: f64,
}

impl Default for UnrealSettings {
    fn default() -> Self {
        Self { headroom: 0.15, low_m: 0.0, high_m: 0.0 }
    }
}
