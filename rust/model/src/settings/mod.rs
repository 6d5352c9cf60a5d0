//! The tables of a recipe. A key is declared once, here, with its help text, range and unit.

mod atlas;
mod climate;
mod coast;
mod edits;
mod heightmap;
mod land;
mod layers;
mod names;
mod physics;
mod plates;
mod rock;
mod sketch;
mod unreal;
mod water;

pub use atlas::{AtlasSettings, Tiling};
pub use climate::ClimateSettings;
pub use coast::CoastSettings;
pub use edits::{Edit, EditKind, check_edits, misplacement};
pub use heightmap::{Encoding, HeightUnit, HeightmapSettings, Voids};
pub use land::LandSettings;
pub use layers::{AskedMask, Condition, FURTHEST_M, LayerRule, Measure, Use, check_rules, default_rules, own_masks};
pub use names::{NameSettings, NameStyle};
pub use physics::{PhysicsSettings, Scheme};
pub use plates::{Margin, PlateSettings};
pub use rock::RockSettings;
pub use sketch::{
    DrawnLake, DrawnRange, DrawnRiver, DrawnRoad, DrawnSite, DrawnVolcano, PlaceChange, SiteSettlement, SketchSettings,
};
pub use unreal::UnrealSettings;
pub use water::WaterSettings;
