//! Rivers, lakes and basins.

use crate::water as model;
use landforge_grid::Result;
use serde::{Deserialize, Serialize};

use super::record::{Point, records};
use super::{Digest, Record, digest_of_fields};

records! {
    Water for model::Water {
        rivers: Vec<River>,
        lakes: Vec<Lake>,
        #[serde(default)]
        basins: Vec<Basin>,
    }

    River for model::River {
        id: u32,
        #[serde(default)]
        uid: u64,
        #[serde(default)]
        from: Option<u32>,
        mouth: Mouth,
        points: Vec<RiverPoint>,
    }

    RiverPoint for model::RiverPoint {
        at_m: Point,
        surface_m: f32,
        width_m: f32,
        depth_m: f32,
        speed_m_s: f32,
        discharge_m3_s: f32,
    }

    Lake for model::Lake {
        id: u32,
        #[serde(default)]
        uid: u64,
        level_m: f32,
        outline_m: Vec<Point>,
    }

    Basin for model::Basin {
        outline_m: Vec<Point>,
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Mouth {
    River(u32),
    Lake(u32),
    Sea,
    Edge,
    Sink,
}

impl Record<model::Mouth> for Mouth {
    fn of(mouth: &model::Mouth) -> Self {
        match *mouth {
            model::Mouth::River(id) => Self::River(id),
            model::Mouth::Lake(id) => Self::Lake(id),
            model::Mouth::Sea => Self::Sea,
            model::Mouth::Edge => Self::Edge,
            model::Mouth::Sink => Self::Sink,
        }
    }

    fn into_model(self) -> Result<model::Mouth> {
        Ok(match self {
            Self::River(id) => model::Mouth::River(id),
            Self::Lake(id) => model::Mouth::Lake(id),
            Self::Sea => model::Mouth::Sea,
            Self::Edge => model::Mouth::Edge,
            Self::Sink => model::Mouth::Sink,
        })
    }
}

impl Digest for Mouth {
    fn digest(&self) -> u64 {
        digest_of_fields([match *self {
            Self::River(id) => ("River", Some(id).digest()),
            Self::Lake(id) => ("Lake", Some(id).digest()),
            Self::Sea => ("Sea", 1),
            Self::Edge => ("Edge", 1),
            Self::Sink => ("Sink", 1),
        }])
    }
}
