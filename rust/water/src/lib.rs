//! Rivers and lakes: found on the eroded land, then cut into it.
//!
//! Internal to Landforge: only what the `landforge` crate re-exports is stable.

mod beds;
mod drainage;
mod hollows;
mod junctions;
mod lakes;
mod meander;
mod patches;
mod profile;
mod rivers;
mod streams;
#[cfg(test)]
mod tests;

pub use beds::cut_beds;
use drainage::Drainage;
use glam::DVec2;
pub use hollows::silt_up;
pub use lakes::trim_shores;
use landforge_grid::noise::Seed;
use landforge_grid::{Grid, Job, Result};
use landforge_model::settings::WaterSettings;
use landforge_model::water::{Guide, Hydrology, Water};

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
    Ok(Hydrology {
        water: Water { rivers, lakes, basins: Vec::new() },
        discharge_m3_s: drainage.discharge_m3_s,
        in_lake,
        rims,
    })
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
