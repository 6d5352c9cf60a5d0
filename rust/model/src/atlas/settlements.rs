use glam::DVec2;

#[derive(Debug, Clone, PartialEq)]
pub struct Settlement {
    /// See [`crate::UID_LIMIT`].
    pub uid: u64,
    pub name: String,
    pub at_m: DVec2,
    pub population: u32,
    /// Of the built-up area.
    pub radius_m: f64,
    pub region: u32,
    /// Whether it stands by the sea.
    pub harbour: bool,
    /// Its cell of the overview.
    pub cell: u32,
}

/// A saved economy holds these by their place, so a new one goes last.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub enum SettlementKind {
    Hamlet,
    Village,
    Town,
    City,
}

impl SettlementKind {
    pub fn of(population: u32) -> Self {
        match population {
            ..150 => Self::Hamlet,
            150..600 => Self::Village,
            600..2500 => Self::Town,
            2500.. => Self::City,
        }
    }

    pub fn name(self) -> &'static str {
        ["hamlet", "village", "town", "city"][self as usize]
    }
}

impl Settlement {
    pub fn kind(&self) -> SettlementKind {
        SettlementKind::of(self.population)
    }
}

/// The ground that houses, yards and lanes take. Large places are denser.
pub fn built_m2(population: u32) -> f64 {
    600.0 * libm::pow(f64::from(population), 0.8)
}
