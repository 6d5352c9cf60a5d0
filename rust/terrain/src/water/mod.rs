//! Rivers and lakes: found on the eroded land, then cut into it.

mod beds;
mod depth;
mod drainage;
mod hollows;
mod junctions;
mod lakes;
mod meander;
mod patches;
mod profile;
mod raster;
mod rivers;
mod streams;
#[cfg(test)]
mod tests;

use glam::DVec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::noise::Seed;
use crate::{Grid, Job, Result};
pub use beds::cut_beds;
pub use depth::{depth_m, inland_cover};
use drainage::Drainage;
pub use hollows::silt_up;
pub use lakes::trim_shores;

/// Rivers and lakes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct WaterSettings {
    /// How many streams become rivers: 0 is none, 0.1 only the largest, and 1 every brook.
    #[schemars(range(min = 0, max = 1))]
    pub rivers: f64,
    /// Multiplies the width of every river. At 1 they are far wider than nature's, to suit the small world of a game.
    #[schemars(range(min = 0.1, max = 4))]
    pub river_width: f64,
    /// How far rivers wind where the ground lets them: 0 follows the valley, and 1 makes full loops.
    #[schemars(range(min = 0, max = 1))]
    pub meander: f64,
    /// Whether large hollows hold lakes. Without lakes they silt up into plains.
    pub lakes: bool,
    /// The smallest lake, as the width of a round one. 0 is a hundredth of the map's width.
    #[schemars(range(min = 0, max = 100_000), extend("unit" = "m"))]
    pub smallest_lake_m: f64,
    /// Whether hollows that hold no lake are reshaped to drain. By default they are, except on a heightmap that is not
    /// eroded.
    #[schemars(extend("auto" = true))]
    pub drain_hollows: Option<bool>,
}

impl Default for WaterSettings {
    fn default() -> Self {
        Self { rivers: 0.5, river_width: 1.0, meander: 0.7, lakes: true, smallest_lake_m: 0.0, drain_hollows: None }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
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
        f64::from(self.width_m).max(beds::NARROWEST_CHANNEL_CELLS * cell_m)
    }
}

/// Where a river ends. Rivers and lakes are named by their `id`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mouth {
    River(u32),
    Lake(u32),
    Sea,
    Edge,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct River {
    /// Its place in [`Water::rivers`].
    pub id: u32,
    pub mouth: Mouth,
    /// Source first. X stays continuous over the seam of a wrapping map.
    pub points: Vec<RiverPoint>,
}

impl River {
    /// Its source and its mouth, where they are at exactly this level, as they are in a lake.
    fn ends_at_level(&self, level_m: f32) -> impl Iterator<Item = &RiverPoint> {
        self.points.first().into_iter().chain(self.points.last()).filter(move |end| end.surface_m == level_m)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Lake {
    /// Its place in [`Water::lakes`].
    pub id: u32,
    pub level_m: f32,
    /// The outer shore, without a repeated first point. Islands lie inside it.
    pub outline_m: Vec<DVec2>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Water {
    pub rivers: Vec<River>,
    pub lakes: Vec<Lake>,
}

/// What a designer has drawn, and the water must follow.
#[derive(Debug, Default)]
pub struct Guide {
    /// Places where a river starts, each with its flow in m³/s.
    pub springs: Vec<(DVec2, f32)>,
    /// The hollow round each of these places is a lake, however small.
    pub lakes: Vec<DVec2>,
    /// Vertices that nothing may be cut into. A river runs over them as they are.
    pub fixed: Option<Grid<bool>>,
    /// Vertices that rivers and lakes keep off, in order.
    pub avoided: Vec<usize>,
}

/// What the water stage found.
#[derive(Debug)]
pub struct Hydrology {
    pub water: Water,
    /// The mean flow past each vertex.
    pub discharge_m3_s: Grid<f32>,
    /// Whether a lake covers the vertex.
    pub in_lake: Grid<bool>,
    /// For each lake, the dry vertices that touch it.
    rims: Vec<Vec<usize>>,
}

/// Finds rivers and lakes, and removes every other hollow from `height_m`. `rain_mm_yr` may be coarser than the map.
pub fn find(
    job: &Job,
    settings: &WaterSettings,
    seed: Seed,
    height_m: &mut Grid<f32>,
    rain_mm_yr: &Grid<f32>,
    guide: &Guide,
) -> Result<Hydrology> {
    let mut copy;
    let height_m = if settings.drain_hollows != Some(false) {
        height_m
    } else {
        copy = height_m.try_clone(job)?;
        &mut copy
    };
    let smallest_lake_m2 = lakes::smallest_area_m2(settings, height_m.shape());
    hollows::raise_sea_pockets(job, height_m, smallest_lake_m2)?;
    // While the water finds its way, a mound stands on what it must avoid.
    let mound_m = 10.0 + 3.0 * height_m.shape().cell_m as f32;
    let covered_m: Vec<f32> = guide.avoided.iter().map(|&cell| height_m[cell]).collect();
    guide.avoided.iter().for_each(|&cell| height_m[cell] += mound_m);
    let mut drainage = Drainage::new(job, height_m, rain_mm_yr, guide)?;
    job.report(0.5);

    let brim_m = drainage.brim_m(job, height_m)?;
    let basins = lakes::find(job, height_m, &brim_m, settings.lakes.then_some(smallest_lake_m2), guide)?;
    let lakes = lakes::Lakes::new(basins, height_m.shape())?;
    hollows::Hollows { drainage: &drainage, lakes: &lakes, brim_m: &brim_m, fixed: guide.fixed.as_ref() }
        .drain(job, height_m)?;
    drop(brim_m);
    job.report(0.7);

    let streams = streams::choose(job, settings, &mut drainage, &lakes, height_m, &guide.springs)?;
    let land = rivers::Land { height_m, drainage: &drainage, lakes: &lakes, fixed: guide.fixed.as_ref() };
    let rivers = rivers::lay(job, settings, seed, &land, &streams)?;
    guide.avoided.iter().zip(covered_m).for_each(|(&cell, ground_m)| height_m[cell] = ground_m);

    let in_lake = lakes.cover(job)?;
    let (lakes, rims) = lakes.finish();
    Ok(Hydrology { water: Water { rivers, lakes }, discharge_m3_s: drainage.discharge_m3_s, in_lake, rims })
}

/// The point `part` of the way from one to the next.
fn between(from: &RiverPoint, to: &RiverPoint, part: f32) -> RiverPoint {
    let mix = |value: fn(&RiverPoint) -> f32| crate::math::lerp(value(from), value(to), part);
    RiverPoint {
        at_m: from.at_m.lerp(to.at_m, part.into()),
        surface_m: mix(|point| point.surface_m),
        width_m: mix(|point| point.width_m),
        depth_m: mix(|point| point.depth_m),
        speed_m_s: mix(|point| point.speed_m_s),
        discharge_m3_s: mix(|point| point.discharge_m3_s),
    }
}

/// The unit direction of a line at one of its points.
fn heading<T>(line: &[T], i: usize, at: impl Fn(&T) -> DVec2) -> DVec2 {
    (at(&line[(i + 1).min(line.len() - 1)]) - at(&line[i.saturating_sub(1)])).normalize_or(DVec2::X)
}

/// Passes of a 1-2-1 filter that leave the two ends alone. A series that never rises stays so.
fn smooth<T: Copy + std::ops::Add<Output = T> + std::ops::Mul<f64, Output = T>>(values: &mut [T], passes: usize) {
    for _ in 0..passes {
        let Some(mut before) = values.first().copied() else { return };
        for i in 1..values.len() - 1 {
            let own = values[i];
            values[i] = ((before + values[i + 1]) * 0.5 + own) * 0.5;
            before = own;
        }
    }
}
