//! Makes regions, land use, settlements, roads and names.
//!
//! Internal to Landforge: only what the `landforge` crate re-exports is stable.

mod channels;
mod cover;
mod land;
mod level;
mod names;
mod overview;
mod peaks;
mod regions;
mod ribbon;
mod roads;
mod settlements;

use channels::Channels;
pub use land::{FinishedLand, Land};
use landforge_grid::noise::Seed;
use landforge_grid::{Grid, Job, Result};
use landforge_model::Warning;
use landforge_model::atlas::Atlas;
use landforge_model::cover::LandUse;
use landforge_model::settings::{AtlasSettings, NameSettings};
use landforge_model::water::Hydrology;
pub use names::check_names;
use overview::Overview;

/// Regions, sites and roads, still without names; `None` if the recipe switches the atlas off.
pub fn plan(job: &Job, settings: &AtlasSettings, seed: Seed, land: &Land) -> Result<Option<Atlas>> {
    if !settings.enabled {
        return Ok(None);
    }
    let map = land.height_m.shape();
    let (overview, channels) =
        job.both(|| Overview::new(job, land), || Ok(Channels::new(&land.hydrology.water, map)))?;
    let mut settlements = settlements::found(job, settings, seed.named("sites"), land, &overview, &channels)?;
    let (cover, shares) = cover::plan(job, settings, seed.named("cover"), &overview, &mut settlements)?;
    job.report(0.3);

    // The road network is laid by one thread, so all that can goes beside it.
    let ((mut regions, peaks, names), (roads, links)) = job.both(
        || {
            let regions = regions::of_land(job, settings, seed.named("regions"), land, &overview, &shares)?;
            Ok((regions, peaks::find(land, &overview), names::wanted(&land.hydrology.water)))
        },
        || roads::build(job, settings, seed.named("roads"), land, &overview, &channels, &settlements),
    )?;
    regions::share_out(&mut regions, &mut settlements, &overview, &shares);

    Ok(Some(Atlas { regions, settlements, roads, links, peaks, names, cover, levelled: settings.earthworks }))
}

/// A warning if it has fewer settlements than were asked for.
pub fn room_warning(atlas: &Atlas, settings: &AtlasSettings) -> Option<Warning> {
    let founded = atlas.settlements.len();
    let asked = settings.settlements? as usize;
    (founded < asked).then_some(Warning::TooFewSettlements { founded, asked })
}

/// Levels sites and roads into the heights, before river beds are cut.
pub fn level(job: &Job, atlas: &Atlas, hydrology: &Hydrology, height_m: &mut Grid<f32>) -> Result<()> {
    if atlas.levelled { level::level(job, atlas, hydrology, height_m) } else { Ok(()) }
}

/// Fields, woods, towns and roads on the final ground, for the paint layers and masks.
pub fn land_use(job: &Job, atlas: &Atlas, ground: &FinishedLand) -> Result<LandUse> {
    cover::paint(job, atlas, ground)
}

/// The same atlas with every place named.
pub fn named(atlas: &Atlas, settings: &NameSettings, seed: Seed) -> Result<Atlas> {
    let mut atlas = atlas.clone();
    names::bestow(&mut atlas, settings, seed)?;
    Ok(atlas)
}
