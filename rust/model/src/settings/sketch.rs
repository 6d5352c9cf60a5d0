use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Painted maps and shapes that the land follows. A painted map may have any size and is stretched over the whole map.
/// Shapes are in metres from the north-west corner, x east and y south.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct SketchSettings {
    /// A painted map of the coast: white is land and black is sea.
    #[schemars(extend("format" = "path"))]
    pub land: String,
    /// A painted map of where the ranges go: white rises to the peak height and black is lowland.
    #[schemars(extend("format" = "path"))]
    pub uplift: String,
    /// A painted map of the rock: white is hard and stands steep, black is soft, and mid-grey changes nothing.
    #[schemars(extend("format" = "path"))]
    pub hardness: String,
    /// A painted map of the rain: white is four times as wet, black a quarter as wet, and mid-grey changes nothing.
    #[schemars(extend("format" = "path"))]
    pub rainfall: String,
    /// A painted map of the plates, each in one flat colour.
    #[schemars(extend("format" = "path"))]
    pub plates: String,
    /// A painted mask. Under its white, the heights are exactly those of `keep_heights`, or else of the heightmap.
    #[schemars(extend("format" = "path"))]
    pub keep: String,
    /// A heightmap of the whole map, which counts only under the keep mask.
    #[schemars(extend("format" = "path"))]
    pub keep_heights: String,
    /// The height of black in `keep_heights`. With both ends 0, the file must hold metres.
    #[schemars(range(min = -100_000, max = 100_000), extend("unit" = "m"))]
    pub keep_low_m: f64,
    /// The height of white in `keep_heights`.
    #[schemars(range(min = -100_000, max = 100_000), extend("unit" = "m"))]
    pub keep_high_m: f64,
    /// Mountain ranges along lines.
    #[schemars(length(max = 256))]
    pub ranges: Vec<DrawnRange>,
    /// Rivers along lines.
    #[schemars(length(max = 256))]
    pub rivers: Vec<DrawnRiver>,
    /// Volcanoes at points.
    #[schemars(length(max = 256))]
    pub volcanoes: Vec<DrawnVolcano>,
    /// Lakes within outlines.
    #[schemars(length(max = 256))]
    pub lakes: Vec<DrawnLake>,
    /// Exactly level ground, for a town or an arena.
    #[schemars(length(max = 256))]
    pub sites: Vec<DrawnSite>,
}

/// A mountain range along a line.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct DrawnRange {
    /// The line of its crest, as [x, y] points that are joined by a smooth curve.
    #[schemars(length(max = 4096), extend("unit" = "m"))]
    pub points_m: Vec<[f64; 2]>,
    /// The height of its summit above the sea.
    #[schemars(range(min = 1, max = 12_000), extend("unit" = "m"))]
    pub height_m: f64,
    /// Its width from foot to foot.
    #[schemars(range(min = 10, max = 1_000_000), extend("unit" = "m"))]
    pub width_m: f64,
}

impl Default for DrawnRange {
    fn default() -> Self {
        Self { points_m: Vec::new(), height_m: 1200.0, width_m: 4500.0 }
    }
}

/// A river along a line. Its valley is cut through whatever stands in the way.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct DrawnRiver {
    /// Its course as [x, y] points, source first, which are joined by a smooth curve. From the last it finds its own way.
    #[schemars(length(max = 4096), extend("unit" = "m"))]
    pub points_m: Vec<[f64; 2]>,
    /// The flow at its source, to which the rain adds. More makes it wider and deeper.
    #[schemars(range(min = 0.01, max = 100_000), extend("unit" = "m³/s"))]
    pub flow_m3_s: f64,
}

impl Default for DrawnRiver {
    fn default() -> Self {
        Self { points_m: Vec::new(), flow_m3_s: 0.1 }
    }
}

/// A volcano: a gullied cone with a crater.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct DrawnVolcano {
    /// One [x, y] point: the middle of the crater.
    #[schemars(length(max = 1), extend("unit" = "m"))]
    pub points_m: Vec<[f64; 2]>,
    /// The height of the crater's rim above the sea.
    #[schemars(range(min = 1, max = 12_000), extend("unit" = "m"))]
    pub height_m: f64,
    /// From the middle to the foot.
    #[schemars(range(min = 10, max = 500_000), extend("unit" = "m"))]
    pub radius_m: f64,
    /// From the middle to the crater's rim; 0 gives a plain summit.
    #[schemars(range(min = 0, max = 100_000), extend("unit" = "m"))]
    pub crater_radius_m: f64,
}

impl Default for DrawnVolcano {
    fn default() -> Self {
        Self { points_m: Vec::new(), height_m: 1200.0, radius_m: 2500.0, crater_radius_m: 250.0 }
    }
}

/// A lake.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct DrawnLake {
    /// Its outline as three or more [x, y] points; or, with `radius_m`, its middle as one or two.
    #[schemars(length(max = 4096), extend("unit" = "m"))]
    pub points_m: Vec<[f64; 2]>,
    /// How far it reaches beyond its points.
    #[schemars(range(min = 0, max = 500_000), extend("unit" = "m"))]
    pub radius_m: f64,
    /// The height of its water above the sea; 0 follows the land.
    #[schemars(range(min = 0, max = 12_000), extend("unit" = "m"))]
    pub level_m: f64,
    /// The depth in its middle.
    #[schemars(range(min = 1, max = 2000), extend("unit" = "m"))]
    pub depth_m: f64,
}

impl Default for DrawnLake {
    fn default() -> Self {
        Self { points_m: Vec::new(), radius_m: 0.0, level_m: 0.0, depth_m: 20.0 }
    }
}

/// Exactly level ground.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct DrawnSite {
    /// Its outline as three or more [x, y] points; or, with `radius_m`, its middle as one or two.
    #[schemars(length(max = 4096), extend("unit" = "m"))]
    pub points_m: Vec<[f64; 2]>,
    /// How far it reaches beyond its points.
    #[schemars(range(min = 0, max = 500_000), extend("unit" = "m"))]
    pub radius_m: f64,
    /// Its height above the sea; 0 follows the land.
    #[schemars(range(min = -12_000, max = 12_000), extend("unit" = "m"))]
    pub height_m: f64,
}
