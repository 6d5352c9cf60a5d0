//! The large forms, and the sums that give the designer the peak, the land and the level ground that they asked for.

use super::alluvium::Valleys;
use super::ranges::{Outlets, ranges};
use super::{Base, Shaping, glacier, sea, volcano};
use crate::math::{lerp, smoothstep};
use crate::noise::Noise;
use crate::resample::blur;
use crate::surface::{exceeded_by, slopes};
use crate::tectonics::Crust;
use crate::{Grid, Job, Result};

/// The tangent of 8 degrees.
const LEVEL_SLOPE: f32 = 0.1405;

/// `coast_is_drawn` puts the shore where the crust's buoyancy is 0, whatever share of land that gives.
pub fn base(job: &Job, shaping: &Shaping, mut crust: Crust, coast_is_drawn: bool) -> Result<Base> {
    let peak_m = shaping.land.peak_m(crust.plate_m);
    let outlets = sea::outlets(job, shaping, &mut crust, coast_is_drawn)?;
    let mut bedrock_m = ranges(job, shaping, &crust, &outlets, peak_m)?;
    wear(job, shaping, &mut bedrock_m)?;
    volcano::raise(job, shaping, &crust, &outlets, &mut bedrock_m)?;
    sea::flood(job, shaping, &crust, &outlets, coast_is_drawn, peak_m, &mut bedrock_m)?;
    let mut basins_m = glacier::carve(job, shaping, &outlets, peak_m, &mut bedrock_m)?;
    sink_rifts(job, shaping, &crust, peak_m, &mut basins_m)?;

    let (mut bedrock_m, mut alluvium_m) = bury(job, shaping, &crust, &outlets, peak_m, bedrock_m)?;
    for surface in [&mut bedrock_m, &mut alluvium_m] {
        // A lake's bed stays above the sea, or it would be sea.
        surface.update(job, |i, height| height - basins_m[i].min(0.8 * height.max(0.0)))?;
    }
    let mut base = Base { bedrock_m, alluvium_m: Some(alluvium_m), hardness: crust.hardness };
    let land_share = shaping.land.land_share;
    let surface = base.surface_m(job)?;
    let (low_m, high_m) = surface.range(job)?;
    let sea_m = match land_share {
        _ if coast_is_drawn => 0.0,
        0.0 => high_m + 0.05 * peak_m,
        1.0 => low_m.min(0.0),
        _ => exceeded_by(surface.values(), land_share),
    };
    let scale = if high_m > sea_m { peak_m / (high_m - sea_m) } else { 1.0 };
    base.update_heights(job, |_, height| (height - sea_m) * scale)?;
    Ok(base)
}

impl Base {
    pub fn surface_m(&self, job: &Job) -> Result<Grid<f32>> {
        let mut surface = self.bedrock_m.try_clone(job)?;
        if let Some(alluvium) = &self.alluvium_m {
            surface.update(job, |i, bedrock| bedrock.max(alluvium[i]))?;
        }
        Ok(surface)
    }

    /// Replaces each height of both surfaces by `update(index, height)`.
    pub fn update_heights(&mut self, job: &Job, update: impl Fn(usize, f32) -> f32 + Sync) -> Result<()> {
        [&mut self.bedrock_m].into_iter().chain(&mut self.alluvium_m).try_for_each(|grid| grid.update(job, &update))
    }
}

/// Soil creep rounds the crests of old land. It only lowers, since rivers carry off what would fill the valleys.
fn wear(job: &Job, shaping: &Shaping, height_m: &mut Grid<f32>) -> Result<()> {
    let (shape, worn) = (height_m.shape(), smoothstep(0.5, 1.0, shaping.land.age as f32));
    for _ in 0..(6.0 * worn).ceil() as usize {
        let crept = blur(job, height_m, 1.2 * shape.cell_m, shape)?;
        height_m.update(job, |i, height| lerp(height, crept[i].min(height), worn.sqrt()))?;
    }
    Ok(())
}

/// Adds the basins of rift floors that sink faster than rivers can fill them.
fn sink_rifts(job: &Job, shaping: &Shaping, crust: &Crust, peak_m: f32, basins_m: &mut Grid<f32>) -> Result<()> {
    let shape = basins_m.shape();
    let segments = Noise::new(shaping.seed.named("basins"), shape, 0.14 * crust.plate_m, 3, 0.45).grid(job, shape)?;
    basins_m.update(job, |i, depth| {
        depth + 0.07 * peak_m * smoothstep(0.3, 0.9, crust.subsidence[i]) * smoothstep(-0.6, 1.4, segments[i])
    })
}

/// Bedrock and alluvium with the recipe's share of level ground, found by bisection.
///
/// More level ground comes from deeper sediment and from lower foothills; neither changes where water flows.
fn bury(
    job: &Job,
    shaping: &Shaping,
    crust: &Crust,
    outlets: &Outlets,
    peak_m: f32,
    mut bedrock_m: Grid<f32>,
) -> Result<(Grid<f32>, Grid<f32>)> {
    let valleys = Valleys::new(job, shaping, crust, outlets, peak_m, &mut bedrock_m)?;
    let surfaces = |plainness: f32| -> Result<(Grid<f32>, Grid<f32>)> {
        let bias = crate::math::exp2(lerp(-1.1, 1.1, plainness));
        let lowered = |share: f32| share / (share + bias * (1.0 - share));
        let bedrock = bedrock_m.map(job, |h| if h > 0.0 { peak_m * lowered((h / peak_m).min(1.0)) } else { h })?;
        let alluvium = valleys.floors(job, &bedrock, crate::math::exp2(lerp(-1.6, 1.6, plainness)))?;
        Ok((bedrock, alluvium))
    };
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..6 {
        let middle = (low + high) / 2.0;
        let (bedrock, alluvium) = surfaces(middle)?;
        if level_share(job, &bedrock, &alluvium)? < shaping.land.level_share { low = middle } else { high = middle }
    }
    if super::tune("SAY", 0.0) > 0.0 {
        eprintln!("plainness {low} peak {peak_m}");
    }
    surfaces((low + high) / 2.0)
}

/// The share of the land that will be level once it is refined.
fn level_share(job: &Job, bedrock_m: &Grid<f32>, alluvium_m: &Grid<f32>) -> Result<f64> {
    // Finer levels find slopes that this one averages away.
    let roughening = super::tune("ROUGHEN", 1.25);
    let (rock, loose) = (slopes(job, bedrock_m)?, slopes(job, alluvium_m)?);
    let (mut land, mut level) = (0u32, 0u32);
    for i in (0..bedrock_m.shape().cells()).filter(|&i| bedrock_m[i].max(alluvium_m[i]) > 0.0) {
        land += 1;
        level += u32::from(if alluvium_m[i] > bedrock_m[i] { loose[i] } else { roughening * rock[i] } < LEVEL_SLOPE);
    }
    Ok(f64::from(level) / f64::from(land.max(1)))
}
