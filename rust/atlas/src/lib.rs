//! Regions, land use, settlements, roads, names and the economy.
//!
//! Internal to Landforge: only what the `landforge` crate re-exports is stable.

mod channels;
mod check;
mod cover;
pub mod economy;
mod level;
mod names;
mod peaks;
mod regions;
mod ribbon;
mod roads;
mod settings;
mod settlements;
mod survey;

use landforge_terrain::cover::LandUse;
use landforge_terrain::noise::Seed;
use landforge_terrain::water::Hydrology;
use landforge_terrain::{Grid, Job, Result};
use serde::{Deserialize, Serialize};

pub use names::{NameSettings, NameStyle, Names};
pub use peaks::Peak;
pub use regions::{Border, Region, RegionShape, Regions, Travel, Use};
pub use roads::{Bridge, Link, Road};
pub use settings::AtlasSettings;
pub use settlements::{Settlement, SettlementKind};

use channels::Channels;
use cover::Cover;
use survey::Survey;

/// The land that an atlas is made for.
pub struct Land<'a> {
    pub height_m: &'a Grid<f32>,
    pub hydrology: &'a Hydrology,
    /// Coarser than the map: sample it by position.
    pub rain_mm_yr: &'a Grid<f32>,
    /// Codes of [`landforge_terrain::climate::Biome`].
    pub biomes: &'a Grid<u8>,
}

/// The finished ground, on which land use is painted.
pub struct Ground<'a> {
    pub height_m: &'a Grid<f32>,
    /// The masks of these names.
    pub curvature: &'a Grid<u8>,
    pub water: &'a Grid<u8>,
}

impl Land<'_> {
    /// Whether the sea or a lake covers a vertex.
    #[inline(always)]
    fn is_wet(&self, vertex: usize) -> bool {
        self.height_m[vertex] <= 0.0 || self.hydrology.in_lake[vertex]
    }
}

/// What people have made of a world. An id is a place in one of these lists; one that was stored is checked as it loads.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub struct Atlas {
    pub regions: Regions,
    /// The largest first.
    pub settlements: Vec<Settlement>,
    pub roads: Vec<Road>,
    pub links: Vec<Link>,
    /// The highest first.
    pub peaks: Vec<Peak>,
    pub names: Names,
    cover: Cover,
    levelled: bool,
}

impl Atlas {
    /// Regions, sites and roads, still without names; `None` if the recipe switches the atlas off.
    pub fn plan(job: &Job, settings: &AtlasSettings, seed: Seed, land: &Land) -> Result<Option<Atlas>> {
        if !settings.enabled {
            return Ok(None);
        }
        let map = land.height_m.shape();
        let (survey, channels) =
            job.both(|| Survey::new(job, land), || Ok(Channels::new(&land.hydrology.water, map)))?;
        let mut settlements = settlements::found(job, settings, seed.named("sites"), land, &survey, &channels)?;
        let (cover, shares) = Cover::plan(job, settings, seed.named("cover"), &survey, &mut settlements)?;
        job.report(0.3);

        // The road network is laid by one thread, so all that can goes beside it.
        let ((mut regions, peaks, names), (roads, links)) = job.both(
            || {
                let regions = Regions::of_land(job, settings, seed.named("regions"), land, &survey, &shares)?;
                Ok((regions, peaks::find(land, &survey), Names::wanted(&land.hydrology.water)))
            },
            || roads::build(job, settings, seed.named("roads"), land, &survey, &channels, &settlements),
        )?;
        regions.share_out(&mut settlements, &survey, &shares);

        Ok(Some(Atlas { regions, settlements, roads, links, peaks, names, cover, levelled: settings.earthworks }))
    }

    /// A sentence for the designer, if it has fewer settlements than were asked for.
    pub fn room_warning(&self, settings: &AtlasSettings) -> Option<String> {
        let (founded, asked) = (self.settlements.len(), settings.settlements? as usize);
        (founded < asked).then(|| {
            format!("there is level, dry room for {founded} settlements, not {asked}; raise extent_km or level_share for more")
        })
    }

    /// Levels sites and roads into the heights, before river beds are cut.
    pub fn level(&self, job: &Job, hydrology: &Hydrology, height_m: &mut Grid<f32>) -> Result<()> {
        if self.levelled { level::level(job, self, hydrology, height_m) } else { Ok(()) }
    }

    /// Fields, woods, towns and roads on the final ground, for the paint layers and masks.
    pub fn land_use(&self, job: &Job, ground: &Ground) -> Result<LandUse> {
        cover::paint(job, self, ground)
    }

    /// The same atlas with every place named.
    pub fn named(&self, settings: &NameSettings, seed: Seed) -> Result<Atlas> {
        let mut atlas = self.clone();
        names::bestow(&mut atlas, settings, seed)?;
        Ok(atlas)
    }
}
