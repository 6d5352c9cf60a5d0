use serde::{Deserialize, Serialize};

/// Grids hold these as their `u8` values.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
#[repr(u8)]
pub enum Biome {
    Sea,
    Lake,
    Ice,
    Tundra,
    Taiga,
    Forest,
    Rainforest,
    Grassland,
    Shrubland,
    Savanna,
    Desert,
    Wetland,
}

impl Biome {
    pub const ALL: [Biome; 12] = {
        use Biome::*;
        [Sea, Lake, Ice, Tundra, Taiga, Forest, Rainforest, Grassland, Shrubland, Savanna, Desert, Wetland]
    };

    /// After Whittaker's diagram (1975). `moisture` and `wetness` run from 0 to 1.
    #[inline]
    pub fn on_land(celsius: f32, moisture: f32, wetness: f32) -> Biome {
        match () {
            () if celsius < -1.0 => Biome::Ice,
            () if celsius < 3.0 => Biome::Tundra,
            () if wetness > 0.93 && moisture > 0.6 => Biome::Wetland,
            () if moisture < 0.24 => Biome::Desert,
            () if moisture < 0.42 => Biome::Shrubland,
            () if moisture < 0.68 && celsius > 20.0 => Biome::Savanna,
            () if moisture < 0.68 => Biome::Grassland,
            () if celsius < 8.0 => Biome::Taiga,
            () if moisture > 0.88 && celsius > 18.0 => Biome::Rainforest,
            () => Biome::Forest,
        }
    }

    pub fn from_code(code: u8) -> Option<Biome> {
        Self::ALL.get(usize::from(code)).copied()
    }

    pub fn name(self) -> &'static str {
        const NAMES: [&str; 12] = [
            "sea",
            "lake",
            "ice",
            "tundra",
            "taiga",
            "forest",
            "rainforest",
            "grassland",
            "shrubland",
            "savanna",
            "desert",
            "wetland",
        ];
        NAMES[self as usize]
    }
}
