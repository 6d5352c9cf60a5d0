use glam::DVec2;

/// The least width of the shelf between a river's floor and its waterline.
pub const SHELF_CELLS: f64 = 0.25;
/// The floor reaches up to a cell's diagonal to each side.
pub const NARROWEST_CHANNEL_CELLS: f64 = 2.0 * (std::f64::consts::SQRT_2 + SHELF_CELLS);

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct RiverPoint {
    pub at_m: DVec2,
    pub surface_m: f32,
    pub width_m: f32,
    pub depth_m: f32,
    pub speed_m_s: f32,
    pub discharge_m3_s: f32,
}

impl RiverPoint {
    /// From bank to bank on a grid. A heightmap cannot hold a channel under about three cells wide, so a surface that
    /// must meet the ground is drawn this wide.
    pub fn channel_width_m(&self, cell_m: f64) -> f64 {
        f64::from(self.width_m).max(NARROWEST_CHANNEL_CELLS * cell_m)
    }
}

/// Where a river ends. Rivers and lakes are named by their `id`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mouth {
    River(u32),
    Lake(u32),
    Sea,
    Edge,
    /// It dries up.
    Sink,
}

#[derive(Debug, Clone, PartialEq)]
pub struct River {
    /// Its place in [`Water::rivers`].
    pub id: u32,
    /// See [`crate::UID_LIMIT`].
    pub uid: u64,
    /// For a branch, the `id` of the river that it leaves.
    pub from: Option<u32>,
    pub mouth: Mouth,
    /// Source first. X stays continuous over the seam of a wrapping map.
    pub points: Vec<RiverPoint>,
}

impl River {
    /// Its source and its mouth, where they are at exactly this level, as they are in a lake.
    pub fn ends_at_level(&self, level_m: f32) -> impl Iterator<Item = &RiverPoint> {
        self.points.first().into_iter().chain(self.points.last()).filter(move |end| end.surface_m == level_m)
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Lake {
    /// Its place in [`Water::lakes`].
    pub id: u32,
    /// See [`crate::UID_LIMIT`].
    pub uid: u64,
    pub level_m: f32,
    /// The outer shore, without a repeated first point. Islands lie inside it.
    pub outline_m: Vec<DVec2>,
}

/// Ground that is meant not to drain, such as a salt pan, a dune field or a dry crater.
#[derive(Debug, Clone, PartialEq)]
pub struct Basin {
    /// Without a repeated first point.
    pub outline_m: Vec<DVec2>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Water {
    pub rivers: Vec<River>,
    pub lakes: Vec<Lake>,
    pub basins: Vec<Basin>,
}

impl River {
    /// `along` counts its points from 0, and may lie between two.
    pub fn point_at(&self, along: f64) -> RiverPoint {
        let before = along as usize;
        if along.fract() == 0.0 {
            return self.points[before];
        }
        between(&self.points[before], &self.points[before + 1], along.fract() as f32)
    }
}

/// The point `part` of the way from one to the next.
#[inline(always)]
pub fn between(from: &RiverPoint, to: &RiverPoint, part: f32) -> RiverPoint {
    let mix = |value: fn(&RiverPoint) -> f32| landforge_grid::math::lerp(value(from), value(to), part);
    RiverPoint {
        at_m: from.at_m.lerp(to.at_m, part.into()),
        surface_m: mix(|point| point.surface_m),
        width_m: mix(|point| point.width_m),
        depth_m: mix(|point| point.depth_m),
        speed_m_s: mix(|point| point.speed_m_s),
        discharge_m3_s: mix(|point| point.discharge_m3_s),
    }
}
