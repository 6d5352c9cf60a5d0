use landforge_atlas::{AtlasSettings, NameSettings};
use landforge_terrain::water::WaterSettings;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::layout::{Size, UnrealSettings};
use crate::own_land::{HeightmapSettings, SketchSettings};

/// The version of the generator. It goes up whenever a recipe would give another world.
pub const GENERATOR: u32 = 1;

/// Everything that decides a world.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Recipe {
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
    pub heightmap: HeightmapSettings,
    pub sketch: SketchSettings,
    pub water: WaterSettings,
    pub atlas: AtlasSettings,
    pub names: NameSettings,
    pub unreal: UnrealSettings,
}

impl Default for Recipe {
    fn default() -> Self {
        Self {
            seed: 1,
            size: Size { width: 1009, height: 1009 },
            extent_km: 12.0,
            wrap_x: false,
            heightmap: HeightmapSettings::default(),
            sketch: SketchSettings::default(),
            water: WaterSettings::default(),
            atlas: AtlasSettings::default(),
            names: NameSettings::default(),
            unreal: UnrealSettings::default(),
        }
    }
}
