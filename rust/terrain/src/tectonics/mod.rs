//! A cylinder planet of moving plates, what happens where they meet, and what that does to the crust.

pub mod boundary;
mod crust;
mod planet;
#[cfg(test)]
mod tests;

use glam::DVec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Grid;
use boundary::{Boundary, Kind};
pub use crust::{Crust, crust};
pub use planet::{planet, planet_of};

/// The planet's plates, which decide where ranges, rifts and oceans lie.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct PlateSettings {
    /// The kind of plate boundary that the map is laid over. A map that wraps shows them all.
    pub margin: Margin,
    /// Plates on the planet. More plates give more and smaller ranges.
    #[schemars(range(min = 2, max = 200))]
    pub count: u32,
    /// The share of the plates that are continents.
    #[schemars(range(min = 0, max = 1))]
    pub continental_share: f64,
    /// How wide ranges and rifts are; 1 is about a third of a plate.
    #[schemars(range(min = 0.3, max = 3))]
    pub belt_width: f64,
    /// How high young volcanoes stand over subduction margins; 0 gives none.
    #[schemars(range(min = 0, max = 1))]
    pub volcanoes: f64,
    /// Plates slide past each other where their motion is further than this from head-on.
    #[schemars(range(min = 10, max = 85), extend("unit" = "deg"))]
    pub oblique_deg: f64,
}

impl Default for PlateSettings {
    fn default() -> Self {
        Self {
            margin: Margin::Collision,
            count: 12,
            continental_share: 0.6,
            belt_width: 1.0,
            volcanoes: 0.0,
            oblique_deg: 60.0,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Margin {
    /// Two continents meet: a wide belt of mountains.
    Collision,
    /// An ocean sinks under a continent: a trench, a coast and an arc behind it.
    Subduction,
    /// An ocean sinks under another: a chain of islands.
    IslandArc,
    /// A continent splits: a sunken floor between raised shoulders.
    Rift,
    /// An ocean floor spreads.
    Ridge,
    /// Plates slide past each other: a fault valley, with ranges at its bends.
    Transform,
}

impl Margin {
    fn matches(self, kind: Kind, continents: usize) -> bool {
        match self {
            Margin::Collision => kind == Kind::Collision,
            Margin::Subduction => kind == Kind::Subduction && continents == 1,
            Margin::IslandArc => kind == Kind::Subduction && continents == 0,
            Margin::Rift => kind == Kind::Rift,
            Margin::Ridge => kind == Kind::Ridge,
            Margin::Transform => kind == Kind::Transform,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Plate {
    pub id: usize,
    pub continental: bool,
    pub vx_m_yr: f64,
    pub vy_m_yr: f64,
    pub omega_rad_yr: f64,
    pub pole_x_m: f64,
    pub pole_y_m: f64,
    pub area_cells: usize,
}

impl Plate {
    /// Translation plus rotation about the pole. The eastward lever is a chord of the cylinder and not an arc, so the
    /// velocity has no jump opposite the pole.
    pub fn velocity_m_yr(&self, at_m: DVec2, circumference_m: f64) -> DVec2 {
        let radius_m = circumference_m / std::f64::consts::TAU;
        let lever = DVec2::new(radius_m * libm::sin((at_m.x - self.pole_x_m) / radius_m), at_m.y - self.pole_y_m);
        DVec2::new(self.vx_m_yr, self.vy_m_yr) + self.omega_rad_yr * lever.perp()
    }
}

/// The whole planet, in the map's coordinates: what lies outside the map has positions outside it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Tectonics {
    pub circumference_m: f64,
    /// The north-west corner of the planet's first cell.
    pub origin_m: DVec2,
    /// `plates[i].id` is `i`.
    pub plates: Vec<Plate>,
    pub boundaries: Vec<Boundary>,
    /// Which plate owns each cell, or `None` for land that was imported. Cell centres lie at
    /// `origin_m + (x + 0.5, y + 0.5) * cell_m`, and the grid wraps.
    pub owner: Option<Grid<u8>>,
}

impl Tectonics {
    /// The plate under a point of the map.
    pub fn plate_at(&self, at_m: DVec2) -> Option<&Plate> {
        let owner = self.owner.as_ref()?;
        let shape = owner.shape();
        self.plates.get(usize::from(owner[shape.nearest(at_m - self.origin_m - 0.5 * shape.cell_m)]))
    }
}
