use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::math::{lerp, smoothstep};

/// The broad shape of the land.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct LandSettings {
    /// The height of the highest peak. 0 chooses one that suits the map's extent and ruggedness.
    #[schemars(range(min = 0, max = 20000), extend("unit" = "m"))]
    pub peak_height_m: f64,
    /// The share of the map that lies above the sea.
    #[schemars(range(min = 0, max = 1))]
    pub land_share: f64,
    /// The share of the land that slopes less than 8 degrees, where a level can be built.
    #[schemars(range(min = 0.05, max = 0.9))]
    pub level_share: f64,
    /// From a young plateau cut by gorges (0), through sharp mountains (0.5), to worn hills (1).
    #[schemars(range(min = 0, max = 1))]
    pub age: f64,
    /// From soft, open slopes (0) to deep gullies and crags (1).
    #[schemars(range(min = 0, max = 1))]
    pub ruggedness: f64,
    /// How far ice has widened the high, cold valleys and left lakes in them.
    #[schemars(range(min = 0, max = 1))]
    pub glaciation: f64,
}

impl Default for LandSettings {
    fn default() -> Self {
        Self { peak_height_m: 0.0, land_share: 0.42, level_share: 0.3, age: 0.5, ruggedness: 0.6, glaciation: 0.0 }
    }
}

impl LandSettings {
    /// How much of the old surface is left as a plateau, from 0 to 1.
    pub(super) fn youth(&self) -> f32 {
        smoothstep(0.4, 0.0, self.age as f32)
    }

    /// How deep gullies cut, as a factor near 1.
    pub(super) fn vigour(&self) -> f32 {
        lerp(0.5, 1.2, self.ruggedness as f32) * lerp(1.0, 0.6, self.wear())
    }

    /// How far crests have been rounded, from 0 to 1.
    pub(super) fn wear(&self) -> f32 {
        smoothstep(0.5, 1.0, self.age as f32)
    }

    /// The peak's height, given the width of a plate. Real relief grows more slowly than the ground that it stands on.
    pub fn peak_m(&self, plate_m: f64) -> f32 {
        if self.peak_height_m > 0.0 {
            return self.peak_height_m as f32;
        }
        let steep_m = 0.11 * plate_m / libm::pow(1.0 + plate_m / 16e3, 0.62);
        // Little land has room for only a low peak.
        let steep_m = steep_m * (self.land_share / 0.2).sqrt().clamp(0.2, 1.0);
        (steep_m * (0.15 + 1.4 * self.ruggedness) * (1.0 - 0.25 * f64::from(self.youth()))).round().max(1.0) as f32
    }
}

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
}

impl Default for CoastSettings {
    fn default() -> Self {
        Self { surrounded: true, inlets: 0.5, cliffs: 0.5 }
    }
}

/// The erosion model's constants, for experts.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct PhysicsSettings {
    /// How water is shared out, and along which paths it cuts.
    pub scheme: Scheme,
    /// A cell shares its water among lower neighbours by slope to this power. Higher values make narrower streams.
    #[schemars(range(min = 0.5, max = 16))]
    pub flow_exponent: f64,
    /// The stream power law's m/n: a river's slope falls with its discharge to this power.
    #[schemars(range(min = 0.2, max = 0.7))]
    pub concavity: f64,
    /// The steepest slope that ordinary rock keeps. Hard beds stand steeper.
    #[schemars(range(min = 20, max = 60), extend("unit" = "deg"))]
    pub slope_limit_deg: f64,
}

impl Default for PhysicsSettings {
    fn default() -> Self {
        Self { scheme: Scheme::Single, flow_exponent: 1.5, concavity: 0.47, slope_limit_deg: 40.0 }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Scheme {
    /// Water and cutting are both shared among all lower neighbours.
    Shared,
    /// Water is shared, but cuts only along the steepest path.
    Paired,
    /// All water takes one path, chosen at random among the steep ones.
    Single,
}
