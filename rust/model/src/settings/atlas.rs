use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Regions, settlements and roads.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct AtlasSettings {
    /// Whether the world has regions, settlements, roads and names. Without them it is wilderness.
    pub enabled: bool,
    /// About how many regions the map is divided into.
    #[schemars(range(min = 16, max = 50000))]
    pub regions: u32,
    /// The shape of a region.
    pub region_shape: Tiling,
    /// How many settlements to found, where there is room. By default it follows from the land.
    #[schemars(range(min = 0, max = 500))]
    #[schemars(extend("auto" = true))]
    pub settlements: Option<u32>,
    /// How much of the good land may be under the plough. Less gives smaller towns and more woods.
    #[schemars(range(min = 0, max = 1))]
    pub farmland: f64,
    /// The width of a main road. Lanes to hamlets are narrower.
    #[schemars(range(min = 1, max = 40), extend("unit" = "m"))]
    pub road_width_m: f64,
    /// The grade that roads stay under. Less gives longer, more winding roads, and more earthworks.
    #[schemars(range(min = 3, max = 40), extend("unit" = "%"))]
    pub road_grade_percent: f64,
    /// The deepest cutting. Where a road would need a deeper one, it goes through a tunnel.
    #[schemars(range(min = 1, max = 100), extend("unit" = "m"))]
    pub road_cut_m: f64,
    /// The highest embankment. Where a road would need a higher one, it keeps lower and cuts more.
    #[schemars(range(min = 1, max = 100), extend("unit" = "m"))]
    pub road_fill_m: f64,
    /// The radius of the tightest bend.
    #[schemars(range(min = 4, max = 40), extend("unit" = "m"))]
    pub road_turn_m: f64,
    /// Whether settlements and roads are levelled into the heights.
    pub earthworks: bool,
}

impl Default for AtlasSettings {
    fn default() -> Self {
        Self {
            enabled: true,
            regions: 1000,
            region_shape: Tiling::Voronoi,
            settlements: None,
            farmland: 0.6,
            road_width_m: 6.0,
            road_grade_percent: 12.0,
            road_cut_m: 14.0,
            road_fill_m: 8.0,
            road_turn_m: 10.0,
            earthworks: true,
        }
    }
}

/// The shape of a region.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Tiling {
    /// Irregular polygons of about one size.
    Voronoi,
    /// Hexagons in rows from west to east.
    Hexagon,
    /// Squares, each with four neighbours.
    Square,
}
