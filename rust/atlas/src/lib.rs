//! Makes regions, land use, settlements, roads and names.
//!
//! Internal to Landforge: only what the `landforge` crate re-exports is stable.

mod backwater;
mod build;
mod channels;
mod construction;
mod cover;
mod directed;
mod earthworks;
mod land;
mod limits;
mod mending;
mod names;
mod on_map;
mod overview;
mod peaks;
mod regions;
mod renamed;
mod roads;
mod settlements;
mod works;

pub use build::{Wishes, build};
use channels::Channels;
pub use cover::{FinishedLand, LandUse};
pub use earthworks::Built;
pub use land::Land;
use landforge_grid::noise::Seed;
use landforge_grid::{Job, Result};
use landforge_model::Warning;
use landforge_model::atlas::Atlas;
use landforge_model::settings::{AtlasSettings, NameSettings};
use landforge_model::uid;
pub use names::check_names;
pub use on_map::on_map;
use overview::Overview;
pub use renamed::Found;
pub use works::Works;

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
    let ((mut regions, mut peaks, names), (mut roads, links)) = job.both(
        || {
            let regions = regions::of_land(job, settings, seed.named("regions"), land, &overview, &shares)?;
            Ok((regions, peaks::find(land, &overview), names::wanted(&land.hydrology.water)))
        },
        || {
            roads::Builder::new(job, settings, seed.named("roads"), land, &overview, &channels)?
                .network(job, &settlements)
        },
    )?;
    regions::share_out(&mut regions, &mut settlements, &overview, &shares);

    settlements.iter_mut().for_each(|town| town.uid = uid(seed.named("settlements"), town.at_m));
    roads.iter_mut().for_each(|road| road.uid = uid(seed.named("roads"), road.points_m[road.points_m.len() / 2]));
    peaks.iter_mut().for_each(|peak| peak.uid = uid(seed.named("peaks"), peak.at_m));
    Ok(Some(Atlas { regions, settlements, roads, links, peaks, names, cover, levelled: settings.earthworks }))
}

/// A warning if it has fewer settlements than were asked for.
pub fn room_warning(atlas: &Atlas, settings: &AtlasSettings) -> Option<Warning> {
    let founded = atlas.settlements.len();
    let asked = settings.settlements? as usize;
    (founded < asked).then_some(Warning::TooFewSettlements { founded, asked })
}

/// The same atlas with every place named.
pub fn named(atlas: &Atlas, settings: &NameSettings, seed: Seed) -> Result<Atlas> {
    let mut atlas = atlas.clone();
    names::bestow(&mut atlas, settings, seed)?;
    Ok(atlas)
}
