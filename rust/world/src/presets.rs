//! Ready recipes to start from.

use crate::Recipe;

pub struct Preset {
    pub name: &'static str,
    pub summary: &'static str,
    pub recipe: fn() -> Recipe,
}

/// The first is the default.
pub const PRESETS: &[Preset] = &[Preset { name: "island", summary: "A mountainous island", recipe: Recipe::default }];

/// The preset of this name, in any letter case.
pub fn find(name: &str) -> Option<&'static Preset> {
    PRESETS.iter().find(|preset| preset.name.eq_ignore_ascii_case(name.trim()))
}
