//! Rain, temperature and biomes.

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
