//! Mountains and their valleys: the surface on which rivers cut as fast as the rock rises.
//!
//! There, slope = steepness × discharge^-concavity (Flint 1974). On a fixed network that is one sweep from the sea up
//! (Steer 2021); sweeps alternate with rerouting, coarse to fine (Tzathas et al. 2024).

use glam::DVec2;

use super::drainage::Drainage;
use super::enlarge::enlarge;
use super::{Shaping, tune};
use crate::climate::rain_mm_yr;
use crate::math::{lerp, pow, smoothstep};
use crate::noise::Noise;
use crate::resample::{blur, resample};
use crate::surface::{distance_m, exceeded_by};
use crate::tectonics::Crust;
use crate::{Grid, Job, Result};

/// For each level, how many base cells make one of its own, and its rounds.
const LEVELS: [(usize, usize); 4] = [(8, 24), (4, 24), (2, 20), (1, 12)];

/// Where water leaves the land.
pub(super) struct Outlets {
    /// The sea is where the crust's buoyancy is at most this.
    pub shore: f32,
    /// Points on the map's edge.
    pub gaps_m: Vec<DVec2>,
}

impl Outlets {
    pub fn fixed(&self, job: &Job, buoyancy: &Grid<f32>) -> Result<Grid<bool>> {
        let mut fixed = buoyancy.map(job, |buoyancy| buoyancy <= self.shore)?;
        self.open_gaps(&mut fixed);
        Ok(fixed)
    }

    pub fn open_gaps(&self, fixed: &mut Grid<bool>) {
        let shape = fixed.shape();
        self.gaps_m.iter().for_each(|&gap| fixed[shape.nearest(gap)] = true);
        if !fixed.values().contains(&true) {
            fixed[0] = true;
        }
    }
}

/// Heights above the outlets, with the highest near `peak_m` unless the slope limit forbids it.
pub(super) fn ranges(job: &Job, shaping: &Shaping, crust: &Crust, outlets: &Outlets, peak_m: f32) -> Result<Grid<f32>> {
    let base = crust.uplift.shape();
    let (land, seed) = (shaping.land, shaping.seed.named("ranges"));
    let youth = smoothstep(0.4, 0.0, land.age as f32);
    // Young rivers have not yet cut back to the divides: they are as steep as if the land were far higher.
    let target_m = peak_m * (1.0 + tune("YOUTH", 5.0) * youth * youth);
    let steepness = steepness(job, shaping, crust, outlets, youth)?;
    let limit = libm::tan(shaping.physics.slope_limit_deg.to_radians()) as f32;
    let concavity = shaping.physics.concavity as f32;
    let hillslope = tune("HILL", 5.0);
    let (mut scale, relax) = (1.0f32, tune("RELAX", 0.6));

    let mut height_m: Option<Grid<f32>> = None;
    for (level, (stride, rounds)) in LEVELS.into_iter().enumerate() {
        let seed = seed.nth(level as u64);
        let shape = if stride == 1 { base } else { base.with_quads((base.width / stride).max(4)) };
        let fixed = outlets.fixed(job, &resample(job, &crust.buoyancy, shape)?)?;
        let mut steepness = resample(job, &steepness, shape)?;
        let grain = Noise::new(seed, shape, 2.0 * shape.cell_m, 1, 1.0).grid(job, shape)?;
        let g = tune("GRAIN", 0.25);
        steepness.update(job, |i, steepness| steepness.max(0.01) * crate::math::exp2(g * grain[i]))?;
        let mut heights = match &height_m {
            None => first_guess(job, &fixed, &steepness, target_m)?,
            Some(coarse) => enlarge(job, coarse, shape, seed, tune("BWARP", 0.5))?,
        };
        heights.update(job, |i, height| if fixed[i] { 0.0 } else { height.max(1e-3) })?;

        let rain = resample(job, &rain_mm_yr(job, shaping.climate, &heights)?, shape)?;
        // Discharge is counted in base cells of mean rain.
        let per_mm =
            (shape.cell_m * shape.cell_m / (base.cell_m * base.cell_m) / shaping.climate.rainfall_mm_yr) as f32;
        let mut drainage = Drainage::new(shaping.physics, seed, shape)?;
        for _ in 0..rounds {
            drainage.update(job, &mut heights, &fixed, |i| rain[i] * per_mm)?;
            drainage.flow.update(job, |i, discharge| {
                let slope = scale * steepness[i] * pow(discharge + hillslope, -concavity);
                slope / (1.0 + slope * slope / (limit * limit)).sqrt()
            })?;
            let slope = &drainage.flow;
            drainage.cut(job, &mut heights, |i, height, below| {
                let steady = below.value + below.length_m * slope[i];
                lerp(height, steady, relax).max(lerp(below.value, steady, 0.2))
            })?;
            let wanted = (target_m / heights.range(job)?.1.max(1e-3)).min(tune("SMAX", 14.0) * limit / scale);
            scale *= wanted;
            heights.update(job, |_, height| height * wanted)?;
        }
        // Two basins need not agree on the height of their divide, so what stands above the limit slides off.
        drainage.network.route(job, &heights, &fixed, crate::flow::Routing::Steepest)?;
        let cliff = tune("CLIFF", 1.1) * limit;
        drainage
            .network
            .sweep_upstream(job, &mut heights, |_, h, below| h.min(below.value + cliff * below.length_m))?;
        job.report(0.03 * (level + 1) as f32);
        height_m = Some(heights);
    }
    let mut height_m = height_m.expect("there is a level");
    if youth > 0.0 {
        cap_with_plateau(job, shaping, crust, &mut height_m, peak_m, youth)?;
    }
    Ok(height_m)
}

/// Uplift over erodibility. The land that rises least, and lies nearest the sea, is left as plains.
fn steepness(job: &Job, shaping: &Shaping, crust: &Crust, outlets: &Outlets, youth: f32) -> Result<Grid<f32>> {
    let shape = crust.uplift.shape();
    let fixed = outlets.fixed(job, &crust.buoyancy)?;
    let basins = Noise::new(shaping.seed.named("plains"), shape, 0.1 * crust.plate_m, 3, 0.5).grid(job, shape)?;
    let mut rank = distance_m(job, &fixed)?;
    rank.update(job, |i, inland_m| {
        let inland = smoothstep(0.0, 0.22, inland_m / crust.plate_m as f32);
        crust.uplift[i] * (0.5 + 0.5 * inland) + 0.25 * inland + 0.12 * basins[i] - crust.subsidence[i].clamp(0.0, 1.0)
    })?;
    let on_land: Vec<f32> = (0..shape.cells()).filter(|&i| !fixed[i]).map(|i| rank[i]).chain([0.0]).collect();
    let plains = shaping.land.level_share * f64::from(tune("PLAINS", 1.0) * (1.0 - youth));
    let (foot, flank) = (exceeded_by(&on_land, 1.0 - 0.8 * plains), exceeded_by(&on_land, 0.72 * (1.0 - plains)));
    let (contrast, low, hills) = (shaping.rock.contrast as f32, tune("LOW", 0.09), tune("HILLS", 0.25));
    Grid::from_fn(job, shape, |x, y| {
        let i = shape.index(x, y);
        let sunken = 1.0 - 0.8 * crust.subsidence[i].clamp(0.0, 1.0);
        let upland = (hills + 0.8 * youth) * sunken + crust.uplift[i];
        let rising = smoothstep(foot, flank + 1e-3, rank[i]).max(youth * sunken);
        lerp(low, upland, rising) * crate::math::exp2(1.6 * contrast * (crust.hardness[i] - 0.5))
    })
}

/// A surface that rises away from the outlets, and most where the land will be steep, so that rivers start out
/// flowing round the ranges.
fn first_guess(job: &Job, fixed: &Grid<bool>, steepness: &Grid<f32>, peak_m: f32) -> Result<Grid<f32>> {
    let mut height_m = distance_m(job, fixed)?;
    let (far_m, steepest) = (height_m.range(job)?.1.max(1e-3), steepness.range(job)?.1);
    height_m.update(job, |i, distance| peak_m * (distance / far_m).sqrt() * (0.35 + 0.65 * steepness[i] / steepest))?;
    Ok(height_m)
}

/// Flattens what stands above the old, uplifted surface. A trace of its slope is kept, so that it still drains.
fn cap_with_plateau(
    job: &Job,
    shaping: &Shaping,
    crust: &Crust,
    height_m: &mut Grid<f32>,
    peak_m: f32,
    youth: f32,
) -> Result<()> {
    let shape = height_m.shape();
    let dome = blur(job, &crust.uplift, 0.08 * crust.plate_m, shape)?;
    let swells = Noise::new(shaping.seed.named("plateau"), shape, 0.25 * crust.plate_m, 3, 0.4).grid(job, shape)?;
    let top_m = height_m.range(job)?.1.min(peak_m / youth.max(0.2)).min(lerp(1.3, 1.0, youth) * peak_m);
    height_m.update(job, |i, height| {
        let plateau_m = top_m * (0.62 + 0.2 * dome[i].min(1.0) + 0.03 * swells[i]);
        height - lerp(0.0, 0.95, youth.sqrt()) * (height - plateau_m).max(0.0)
    })
}
