use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Start from a heightmap instead of plates. The map's width on the ground is then the heightmap's, and a square
/// `size` stands for its longer side.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct HeightmapSettings {
    /// A PNG, GeoTIFF, EXR, .asc, .hgt, .r16, .r8, .r32 or .raw file, or any one tile of a set named like Name_x0_y0.
    #[schemars(extend("format" = "path"))]
    pub file: String,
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
    /// The unit of the file's values, where it does not say or is wrong.
    pub height_unit: HeightUnit,
    /// Whether to repair undeclared voids, spikes, 8-bit terraces and swapped bytes. They are reported either way.
    pub repair: bool,
    /// How deeply gullies are cut, down to the new cell size. Large forms stay in place, and with 0 only river beds are cut.
    #[schemars(range(min = 0, max = 1))]
    pub erode: f64,
}

impl Default for HeightmapSettings {
    fn default() -> Self {
        Self {
            file: String::new(),
            cell_m: 0.0,
            cell_y_m: 0.0,
            low_m: 0.0,
            high_m: 0.0,
            raw_width: 0,
            raw_height: 0,
            encoding: Encoding::Auto,
            height_unit: HeightUnit::Auto,
            repair: true,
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
