//! What fields yield and people eat. A bake sizes its settlements by these, and the economy then feeds them.

pub const DAYS_PER_YEAR: u32 = 365;

/// Net of seed corn and fallow, on the best land in a middling year.
pub const HARVEST_G_M2_YR: f64 = 110.0;

pub const FOOD_G_DAY: u64 = 700;

/// By the best land, after what spoils in store.
pub const PEOPLE_FED_PER_KM2: f64 = HARVEST_G_M2_YR * 1e6 / (1.15 * FOOD_G_DAY as f64 * DAYS_PER_YEAR as f64);
