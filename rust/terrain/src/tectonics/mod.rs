//! A cylinder planet of moving plates, and what happens where they meet.

pub mod boundary;

use glam::DVec2;
use serde::{Deserialize, Serialize};

use boundary::Boundary;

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
    pub owner: Option<crate::Grid<u8>>,
}
