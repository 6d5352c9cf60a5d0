//! A planet's plates, and the boundaries where they meet.

use glam::DVec2;
use landforge_grid::Grid;

#[derive(Debug, Clone, PartialEq, serde::Deserialize)]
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
#[derive(Debug, Clone, Default, PartialEq)]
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

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Transform,
    Collision,
    Subduction,
    Rift,
    Ridge,
}

impl Kind {
    pub const ALL: [Kind; 5] = [Kind::Transform, Kind::Collision, Kind::Subduction, Kind::Rift, Kind::Ridge];

    pub fn name(self) -> &'static str {
        ["transform", "collision", "subduction", "rift", "ridge"][self as usize]
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Vertex {
    pub at_m: DVec2,
    /// Of unit length, from plate `a` into plate `b`. It is the line's direction turned by [`DVec2::perp`].
    pub normal: DVec2,
    /// Positive where the plates converge.
    pub closing_m_yr: f64,
    /// Plate `a`'s velocity relative to `b`, along the line: positive is right-lateral, negative left-lateral.
    pub slip_m_yr: f64,
    pub kind: Kind,
    /// The plate that stays on top, at a subduction margin.
    pub over: Option<usize>,
}

/// One unbroken contact between plates `a < b`. X is unwrapped, and a closed line ends on a copy of its first vertex
/// (a circumference away if it rings the planet). An open one ends at a junction of plates or at the planet's rim.
#[derive(Debug, Clone, PartialEq)]
pub struct Boundary {
    pub a: usize,
    pub b: usize,
    pub vertices: Vec<Vertex>,
}

impl Boundary {
    pub fn length_m(&self) -> f64 {
        length_by_kind_m(std::slice::from_ref(self)).iter().sum()
    }

    /// The kind that makes up most of the length.
    pub fn dominant(&self) -> Kind {
        let lengths = length_by_kind_m(std::slice::from_ref(self));
        let longer = |best: Kind, kind: Kind| if lengths[kind as usize] > lengths[best as usize] { kind } else { best };
        Kind::ALL.into_iter().fold(Kind::Transform, longer)
    }
}

/// In the order of [`Kind::ALL`]. A segment counts towards the kind of its first vertex.
pub fn length_by_kind_m(boundaries: &[Boundary]) -> [f64; 5] {
    let mut lengths = [0.0; 5];
    for pair in boundaries.iter().flat_map(|boundary| boundary.vertices.windows(2)) {
        lengths[pair[0].kind as usize] += pair[0].at_m.distance(pair[1].at_m);
    }
    lengths
}
