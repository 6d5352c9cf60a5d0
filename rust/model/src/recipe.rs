use glam::DVec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::layout::Size;
use crate::settings::{
    AskedMask, AtlasSettings, ClimateSettings, CoastSettings, Edit, HeightmapSettings, LandSettings, LayerRule,
    NameSettings, PhysicsSettings, PlateSettings, RockSettings, SketchSettings, UnrealSettings, WaterSettings,
    default_rules, own_masks,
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
    /// Vertices from west to east and north to south, as 1009 or "2017x1009". On a whole map it sets only the
    /// resolution.
    pub size: Size,
    /// The whole world's width on the ground, from west to east.
    #[schemars(range(min = 0.1, max = 2000), extend("unit" = "km"))]
    pub extent_km: f64,
    /// The whole world's length from north to south. With 0 it follows from `size` on a whole map; the world of a window
    /// is then square, or half as long as it is wide if it wraps.
    #[schemars(range(min = 0, max = 2000), extend("unit" = "km"))]
    pub extent_y_km: f64,
    /// With any value but 0, the map is a window of the world: `size` vertices, exactly this far apart.
    #[schemars(range(min = 0, max = 10_000), extend("unit" = "m"))]
    pub cell_m: f64,
    /// The window's north-west corner, as [x, y] in the world. It moves to a multiple of `cell_m`. By default a good
    /// spot is chosen.
    #[schemars(inner(range(min = 0, max = 50_000_000)), extend("unit" = "m"))]
    pub window_m: Option<[f64; 2]>,
    /// Whether the world is a whole planet, so that its east edge joins its west edge.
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
    /// Changes to single places, applied in order. Each leaves the rest of the world as it was.
    #[schemars(length(max = 100_000))]
    pub edits: Vec<Edit>,
}

impl Default for Recipe {
    fn default() -> Self {
        Self {
            generator: GENERATOR,
            seed: 1,
            size: Size { width: 1009, height: 1009 },
            extent_km: 16.0,
            extent_y_km: 0.0,
            cell_m: 0.0,
            window_m: None,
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
            edits: Vec::new(),
        }
    }
}

impl Recipe {
    /// Whether ground at or below 0 m is sea. Only a heightmap can be without one.
    pub fn has_sea(&self) -> bool {
        self.heightmap.file.is_empty() || self.heightmap.sea_level_m.is_some()
    }

    /// Whether the map is a window of its world, and not the whole.
    pub fn is_window(&self) -> bool {
        self.cell_m > 0.0
    }

    /// The whole world's size from west to east and from north to south. `size` must be legal.
    pub fn extent_m(&self) -> DVec2 {
        let width_m = self.extent_km * 1e3;
        let length_m = match () {
            () if self.extent_y_km > 0.0 => self.extent_y_km * 1e3,
            () if self.is_window() => width_m / if self.wrap_x { 2.0 } else { 1.0 },
            () => width_m * (f64::from(self.size.height - 1) / f64::from(self.size.width - 1)),
        };
        DVec2::new(width_m, length_m)
    }

    /// Whether this recipe's world can be made from the finished map of `other`. The names of a window are drawn for its
    /// whole world, and a sketch's places take their part in naming, so other names need a bake there.
    pub fn repaints(&self, other: &Recipe) -> bool {
        let needs_plan = self.is_window() || self.sketch != self.sketch.forces();
        let has_masks = AskedMask::of(&self.layers) == AskedMask::of(&other.layers)
            && own_masks(&self.layers) == own_masks(&other.layers);
        self.has_ground_of(other) && has_masks && !(needs_plan && self.names != other.names)
    }

    /// Whether two recipes differ in nothing but paint rules and names, which repainting can change.
    pub fn has_ground_of(&self, other: &Recipe) -> bool {
        *other == Recipe { layers: other.layers.clone(), names: other.names.clone(), ..self.clone() }
    }
}
