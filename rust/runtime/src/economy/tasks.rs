//! What people do for a living, and what a player can set them to.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Occupation {
    Child,
    Farmer,
    Woodcutter,
    /// Hunts, herds or fishes.
    Forager,
    Trader,
}

impl Occupation {
    pub fn name(self) -> &'static str {
        ["child", "farmer", "woodcutter", "forager", "trader"][self as usize]
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Order {
    /// Plough bare land, then woods. The farm is never given up.
    FoundFarm,
    /// Cut a wood down for its timber. Trees seed the bare land again over the years.
    FellWood,
}
