//! Painted maps, and what they do to the plates, the crust and the rain.

use glam::DVec2;
use landforge_grid::math::exp2;
use landforge_grid::noise::{Noise, Seed};
use landforge_grid::resample::blur;
use landforge_grid::{Grid, Job, Result, Shape, stretch};
use landforge_model::inputs::Painted;
use landforge_model::settings::PlateSettings;
use landforge_model::tectonics::Tectonics;

use crate::tectonics::{Crust, planet_of};

pub(super) fn pixels(painting: Shape) -> DVec2 {
    DVec2::new(painting.width as f64, painting.height as f64)
}

/// A painting whose pixels cover a map of `extent_m`, on any grid over that map.
pub(super) fn lay(job: &Job, painting: &Grid<f32>, extent_m: DVec2, shape: Shape) -> Result<Grid<f32>> {
    stretch(job, painting, shape, DVec2::splat(-0.5), pixels(painting.shape()) * shape.cell_m / extent_m)
}

pub(super) fn shape_crust(maps: &Painted, job: &Job, seed: Seed, extent_m: DVec2, crust: &mut Crust) -> Result<()> {
    let shape = crust.uplift.shape();
    if let Some(painting) = &maps.uplift {
        // A hard brush would leave a wall, and an even one a range with no separate peaks.
        let painted = blur(job, &lay(job, painting, extent_m, shape)?, 3.0 * shape.cell_m, shape)?;
        let massifs = Noise::new(seed.named("massifs"), shape, 22.0 * shape.cell_m, 3, 0.55).grid(job, shape)?;
        crust.uplift.update(job, |i, _| painted[i] * (1.0 + 0.2 * massifs[i]).max(0.3))?;
        crust.subsidence.update(job, |_, subsidence| subsidence.min(0.0))?;
        crust.buoyancy.update(job, |i, buoyancy| buoyancy + 1.5 * painted[i])?;
        crust.vents_m.retain(|&vent_m| painted.sample(vent_m) > 0.5);
    }
    if let Some(painting) = &maps.hardness {
        let painted = lay(job, painting, extent_m, shape)?;
        crust.hardness.update(job, |i, hardness| painted_hardness(hardness, painted[i]))?;
    }
    if let Some(painting) = &maps.rainfall {
        // Wet land is cut lower. By the stream power law that is the same as a slower rise.
        let painted = lay(job, painting, extent_m, shape)?;
        crust.uplift.update(job, |i, uplift| uplift / rain_factor(painted[i]).sqrt())?;
    }
    Ok(())
}

/// The painted plates on a planet of their own, which carries them on beyond the map's edges.
pub(super) fn planet(
    maps: &Painted,
    job: &Job,
    settings: &PlateSettings,
    seed: Seed,
    map: Shape,
) -> Result<Option<Tectonics>> {
    const CELLS_ACROSS_MAP: f64 = 160.0;
    let Some(painting) = &maps.plates else { return Ok(None) };
    let extent_m = map.extent_m();
    let margin_m = if map.wrap_x { DVec2::ZERO } else { extent_m.max_element() * DVec2::new(0.6, 0.25) };
    let size_m = extent_m + 2.0 * margin_m;
    let width = (CELLS_ACROSS_MAP * size_m.x / extent_m.max_element()).ceil().max(8.0);
    let cell_m = size_m.x / width;
    let shape =
        Shape { width: width as usize, height: ((size_m.y / cell_m).ceil() as usize).max(2), cell_m, wrap_x: true };
    let on_map = |index: usize| {
        (shape.position_m(index % shape.width, index / shape.width) + 0.5 * cell_m - margin_m) / extent_m
    };
    let pixel = |painting: Shape, index: usize| {
        let at = on_map(index) * pixels(painting);
        (painting.column(at.x as isize), painting.row(at.y as isize))
    };
    let owner = Grid::from_fn(job, shape, |x, y| painting[pixel(painting.shape(), shape.index(x, y))])?;

    let count = usize::from(owner.values().iter().copied().max().unwrap_or(0)) + 1;
    let mut landward = vec![0.0; count];
    match &maps.land {
        Some(land) => (0..shape.cells())
            .filter(|&index| (on_map(index) - 0.5).abs().max_element() < 0.5)
            .for_each(|index| landward[usize::from(owner[index])] += land[pixel(land.shape(), index)] - 0.3),
        None => landward[..(settings.continental_share * count as f64).round() as usize].fill(1.0),
    }
    let continental: Vec<bool> = landward.into_iter().map(|land| land > 0.0).collect();
    planet_of(job, settings, seed, owner, &continental, -margin_m).map(Some)
}

/// Mid-grey leaves the rock as it is, and black and white replace it.
fn painted_hardness(hardness: f32, shade: f32) -> f32 {
    landforge_grid::math::lerp(hardness, f32::from(shade > 0.5), (2.0 * shade - 1.0).abs().min(1.0))
}

pub(super) fn rain_factor(shade: f32) -> f32 {
    exp2(4.0 * (shade - 0.5))
}
