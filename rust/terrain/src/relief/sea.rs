//! Where the sea lies, the valleys that it has drowned, and its floor.

use glam::DVec2;

use super::Shaping;
use super::ranges::Outlets;
use crate::math::{bell, lerp, smoothstep};
use crate::noise::Noise;
use crate::resample::blur;
use crate::surface::{distance_m, exceeded_by};
use crate::tectonics::Crust;
use crate::{Grid, Job, Result, Shape};

/// The shore that rivers cut down to. It lies further out than today's, as it did in the ice ages.
pub(super) fn outlets(job: &Job, shaping: &Shaping, crust: &mut Crust, coast_is_drawn: bool) -> Result<Outlets> {
    let land_share = shaping.land.land_share;
    if !coast_is_drawn && land_share < 1.0 && shaping.coast.surrounded {
        sink_edges(job, shaping, crust)?;
    }
    let shore = match land_share {
        _ if coast_is_drawn => 0.0,
        1.0 => f32::NEG_INFINITY,
        _ => {
            let drowned = 0.35 * shaping.coast.inlets * land_share.min(1.0 - land_share);
            exceeded_by(crust.buoyancy.values(), (land_share + drowned).max(0.02))
        }
    };
    let sea_cells = crust.buoyancy.values().iter().filter(|&&buoyancy| buoyancy <= shore).count();
    let has_sea = sea_cells * 50 > crust.buoyancy.shape().cells();
    Ok(Outlets { shore, gaps_m: if has_sea { Vec::new() } else { gaps(job, shaping, crust)? } })
}

fn sink_edges(job: &Job, shaping: &Shaping, crust: &mut Crust) -> Result<()> {
    let shape = crust.buoyancy.shape();
    let lobes = Noise::new(shaping.seed.named("lobes"), shape, 0.13 * crust.plate_m, 4, 0.55).grid(job, shape)?;
    crust.buoyancy.update(job, |i, buoyancy| {
        let (x, y) = shape.xy(i);
        let mut off_centre = (2.0 * shape.position_m(x, y) / shape.extent_m() - 1.0).abs().as_vec2();
        off_centre.x *= f32::from(!shape.wrap_x);
        let reach = off_centre.length() * (1.0 + 0.16 * lobes[i]);
        let bowl = if shape.wrap_x { 0.0 } else { 3.2 * smoothstep(0.3, 1.3, reach) };
        let rim = (off_centre.max_element() - 0.78 + 0.03 * lobes[i].clamp(-1.0, 3.0)).max(0.0) / 0.22;
        buoyancy - bowl - 6.0 * rim * rim
    })
}

/// The lowest points of the edge, well apart, through which rivers leave a map that has no sea.
fn gaps(job: &Job, shaping: &Shaping, crust: &Crust) -> Result<Vec<DVec2>> {
    let shape: Shape = crust.uplift.shape();
    let mut lowness = crust.uplift.try_clone(job)?;
    lowness.update(job, |i, uplift| 0.3 * crust.buoyancy[i] + uplift - 2.0 * crust.subsidence[i])?;
    let lowness = blur(job, &lowness, 0.04 * crust.plate_m, shape)?;
    let place = |i: usize| shape.position_m(i % shape.width, i / shape.width);
    // A river that left by a corner would drain next to nothing.
    let clear_of_corners =
        |i: &usize| shape.wrap_x || (2.0 * place(*i) / shape.extent_m() - 1.0).abs().min_element() < 0.8;
    let on_edge = |i: &usize| shape.on_edge(i % shape.width, i / shape.width);
    let mut edge: Vec<usize> = (0..shape.cells()).filter(on_edge).filter(clear_of_corners).collect();
    edge.sort_by(|&a, &b| lowness[a].total_cmp(&lowness[b]));
    // Young land has had time to grow only one great river.
    let count = if shaping.land.age < 0.25 { 1 } else { 3 };
    let mut gaps: Vec<DVec2> = Vec::new();
    for at_m in edge.into_iter().map(place) {
        let apart = |&other: &DVec2| shape.between_m(other, at_m).length() > 0.7 * shape.extent_m().max_element();
        if gaps.len() < count && gaps.iter().all(apart) {
            gaps.push(at_m);
        }
    }
    Ok(gaps)
}

/// Raises the sea to leave the recipe's share of land, scales that land to the peak, and shapes the sea floor.
pub(super) fn flood(
    job: &Job,
    shaping: &Shaping,
    crust: &Crust,
    outlets: &Outlets,
    coast_is_drawn: bool,
    peak_m: f32,
    height_m: &mut Grid<f32>,
) -> Result<()> {
    let shape = height_m.shape();
    let high_m = height_m.range(job)?.1.max(1e-3);
    let sea_m = match shaping.land.land_share {
        _ if coast_is_drawn => 0.0,
        1.0 => -0.06 * high_m,
        share => exceeded_by(height_m.values(), share).min(0.9 * high_m),
    };
    let scale = peak_m / (high_m - sea_m);
    let old_land = crust.buoyancy.map(job, |buoyancy| buoyancy > outlets.shore)?;
    let offshore_m = blur(job, &distance_m(job, &old_land)?, 1.5 * shape.cell_m, shape)?;
    let noise = |name: &str, feature: f64, octaves: usize| {
        Noise::new(shaping.seed.named(name), shape, feature * crust.plate_m, octaves, 0.55).grid(job, shape)
    };
    let (shelves, hills) = (noise("shelf", 0.15, 5)?, noise("abyss", 0.06, 4)?);
    let deep_m = 0.16 * peak_m;
    height_m.update(job, |i, height| {
        let offshore = offshore_m[i] / crust.plate_m as f32;
        let shelf = 0.035 * crate::math::exp2(0.7 * shelves[i]);
        let slope = smoothstep(0.5 * shelf, shelf + 0.09, offshore);
        let abyss = (1.0 + 0.09 * hills[i] + 0.6 * crust.subsidence[i]).max(0.2);
        let depth = lerp(0.12 * (1.0 - bell(offshore / 0.02)) + 1.2 * offshore.min(0.05), abyss, slope);
        (height - sea_m) * scale - if old_land[i] { 0.0 } else { deep_m * (depth + 0.004) }
    })
}
