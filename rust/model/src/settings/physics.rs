use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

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
