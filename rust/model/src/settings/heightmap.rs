use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Start from a heightmap instead of plates. The map's width on the ground is then the heightmap's, and a square
/// `size` stands for its longer side.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct HeightmapSettings {
    /// A GeoTIFF, a picture, an EXR, a raw or text grid, or a zip of one; or any one tile of a set named like Name_x0_y0.
    #[schemars(extend("format" = "path"))]
    pub file: String,
    /// Its neighbours: more survey tiles, or more tiles of a web map.
    #[schemars(length(max = 4096), extend("items" = {"type": "string", "format": "path"}))]
    pub more_files: Vec<String>,
    /// The distance on the ground between the file's samples. With 0, the file must say.
    #[schemars(range(min = 0, max = 200_000), extend("unit" = "m"))]
    pub cell_m: f64,
    /// The distance between its samples from north to south, if that differs.
    #[schemars(range(min = 0, max = 200_000), extend("unit" = "m"))]
    pub cell_y_m: f64,
    /// The height of black in a picture, or the new lowest height of a file in metres. With both ends 0, the file must say.
    #[schemars(range(min = -100_000, max = 100_000), extend("unit" = "m"))]
    pub low_m: f64,
    /// The height of white in a picture, or the new highest height of a file in metres.
    #[schemars(range(min = -100_000, max = 100_000), extend("unit" = "m"))]
    pub high_m: f64,
    /// Samples from west to east in a raw file that is not square and has no sidecar.
    #[schemars(range(min = 0, max = 1_000_000))]
    pub raw_width: u32,
    /// Samples from north to south in such a file.
    #[schemars(range(min = 0, max = 1_000_000))]
    pub raw_height: u32,
    /// How a colour picture holds its heights.
    pub encoding: Encoding,
    /// The channel or the layer of an EXR that holds the heights, where there are several to choose from.
    pub channel: String,
    /// The unit of the file's values, where it does not say or is wrong.
    pub height_unit: HeightUnit,
    /// The part to import: its west and north edges, from the file's north-west corner, and then its width and its length.
    #[schemars(extend("unit" = "m"))]
    pub crop_m: Option<[f64; 4]>,
    /// The distance between the landscape's vertices, which then decides `size`. With 0, `size` decides it.
    #[schemars(range(min = 0, max = 200_000), extend("unit" = "m"))]
    pub out_cell_m: f64,
    /// The file's height at which the sea stands; it is subtracted from the heights. With none they stay, and nothing is sea.
    #[schemars(range(min = -100_000, max = 100_000), extend("unit" = "m"))]
    pub sea_level_m: Option<f64>,
    /// Whether voids are filled as land, or are the sea.
    pub voids: Voids,
    /// Whether to repair what cannot be ground: fill values, lone spikes and 8-bit terraces. They are reported either way.
    pub repair: bool,
    /// Whether to repair also what may be real: narrow towers and walls, and flats of black, white or 0 behind a cliff.
    pub repair_doubtful: bool,
    /// How deeply gullies are cut, down to the new cell size. Large forms stay in place, and with 0 the ground stays as it is.
    #[schemars(range(min = 0, max = 1))]
    pub erode: f64,
}

impl Default for HeightmapSettings {
    fn default() -> Self {
        Self {
            file: String::new(),
            more_files: Vec::new(),
            cell_m: 0.0,
            cell_y_m: 0.0,
            low_m: 0.0,
            high_m: 0.0,
            raw_width: 0,
            raw_height: 0,
            encoding: Encoding::Auto,
            channel: String::new(),
            height_unit: HeightUnit::Auto,
            crop_m: None,
            out_cell_m: 0.0,
            sea_level_m: Some(0.0),
            voids: Voids::Fill,
            repair: true,
            repair_doubtful: false,
            erode: 0.0,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Encoding {
    Auto,
    Grey,
    TerrainRgb,
    Terrarium,
}

impl Encoding {
    /// As a recipe spells it.
    pub fn name(self) -> &'static str {
        ["auto", "grey", "terrain-rgb", "terrarium"][self as usize]
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum HeightUnit {
    Auto,
    Metres,
    Feet,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Voids {
    Fill,
    Sea,
}
