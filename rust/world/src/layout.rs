//! Unreal's sums: legal sizes, component layouts and the height scale.

use landforge_terrain::{HeightScale, Result};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Vertices from west to east and from north to south.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Size {
    pub width: u32,
    pub height: u32,
}

/// How the land is fitted to an Unreal landscape.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct UnrealSettings {}

/// A landscape's components.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layout {
    pub quads_per_section: u32,
    pub sections_per_side: u32,
    pub components: [u32; 2],
}

impl Layout {
    /// The legal layout nearest to a size.
    pub fn nearest(size: Size) -> Result<Layout> {
        let components = [size.width, size.height].map(|vertices| (vertices + 31) / 63);
        Ok(Layout { quads_per_section: 63, sections_per_side: 1, components })
    }

    pub fn size(&self) -> Size {
        let [width, height] = self.components.map(|n| n * self.sections_per_side * self.quads_per_section + 1);
        Size { width, height }
    }
}

/// The scale for land from `low_m` to `high_m`.
pub fn height_scale(_settings: &UnrealSettings, (low_m, high_m): (f32, f32)) -> Result<HeightScale> {
    Ok(HeightScale { middle_m: f64::from(low_m + high_m) / 2.0, step_m: f64::from(high_m - low_m) / 50_000.0 })
}
