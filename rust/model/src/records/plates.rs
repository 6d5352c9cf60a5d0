//! The planet's plates and their boundaries.

use crate::tectonics as model;

use super::Grid;
use super::record::{Point, choices, records};

records! {
    Tectonics for model::Tectonics {
        circumference_m: f64,
        origin_m: Point,
        plates: Vec<Plate>,
        boundaries: Vec<Boundary>,
        owner: Option<Grid<u8>>,
    }

    Plate for model::Plate {
        id: usize,
        continental: bool,
        vx_m_yr: f64,
        vy_m_yr: f64,
        omega_rad_yr: f64,
        pole_x_m: f64,
        pole_y_m: f64,
        area_cells: usize,
    }

    Boundary for model::Boundary {
        a: usize,
        b: usize,
        vertices: Vec<Vertex>,
    }

    Vertex for model::Vertex {
        at_m: Point,
        normal: Point,
        closing_m_yr: f64,
        slip_m_yr: f64,
        kind: Kind,
        over: Option<usize>,
    }
}

choices!(Kind for model::Kind { Transform, Collision, Subduction, Rift, Ridge });
