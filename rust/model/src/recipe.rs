use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::layout::Size;
use crate::settings::{
    AtlasSettings, ClimateSettings, CoastSettings, HeightmapSettings, LandSettings, LayerRule, NameSettings,
    PhysicsSettings, PlateSettings, RockSettings, SketchSettings, UnrealSettings, WaterSettings, default_rules,
};

/// The version of the generator. It goes up whenever a recipe would give another world.
pub const GENERATOR: u32 = 2;

/// Everything that decides a world.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Recipe {
    /// The version of the generator that the recipe was made for. Another version bakes it with a warning.
    #[schemars(range(min = 1, max = 1_000_000))]
    pub generator: u32,
    /// Another number gives another world of the same kind.
    #[schemars(range(min = 0, max = i64::MAX))]
    pub seed: u64,
    /// Vertices from west to east and north to south, as 1009 or "2017x1009". It sets only the resolution.
    pub size: Size,
    /// The map's width on the ground, from west to east.
    #[schemars(range(min = 0.1, max = 2000), extend("unit" = "km"))]
    pub extent_km: f64,
    /// Whether the map is the whole planet, so that its east edge joins its west edge.
    pub wrap_x: bool,
    #[serde(flatten)]
    pub land: LandSettings,
    pub heightmap: HeightmapSettings,
    pub sketch: SketchSettings,
    pub plates: PlateSettings,
    pub rock: RockSettings,
    pub coast: CoastSettings,
    pub climate: ClimateSettings,
    pub water: WaterSettings,
    pub atlas: AtlasSettings,
    pub names: NameSettings,
    pub unreal: UnrealSettings,
    pub physics: PhysicsSettings,
    /// The rules that paint the ground, bottom first, in up to 32 layers. Giving any replaces them all.
    #[schemars(length(min = 1, max = 256))]
    pub layers: Vec<LayerRule>,
}

impl Default for Recipe {
    fn default() -> Self {
        Self {
            generator: GENERATOR,
            seed: 1,
            size: Size { width: 1009, height: 1009 },
            extent_km: 16.0,
            wrap_x: false,
            land: LandSettings::default(),
            heightmap: HeightmapSettings::default(),
            sketch: SketchSettings::default(),
            plates: PlateSettings::default(),
            rock: RockSettings::default(),
            coast: CoastSettings::default(),
            climate: ClimateSettings::default(),
            water: WaterSettings::default(),
            atlas: AtlasSettings::default(),
            names: NameSettings::default(),
            unreal: UnrealSettings::default(),
            physics: PhysicsSettings::default(),
            layers: default_rules(),
        }
    }
}

impl Recipe {
    /// Whether ground at or below 0 m is sea. Only a heightmap can be without one.
    pub fn has_sea(&self) -> bool {
        self.heightmap.file.is_empty() || self.heightmap.sea_level_m.is_some()
    }

    /// Whether two recipes differ in nothing but paint rules and names, which repainting can change.
    pub fn has_ground_of(&self, other: &Recipe) -> bool {
        *other == Recipe { layers: other.layers.clone(), names: other.names.clone(), ..self.clone() }
    }
}
