//! The last stage: all that a designer puts on the plan without changing it. Sites, roads and names.

use glam::DVec2;
use landforge_atlas::{Found, Wishes, Works};
use landforge_grid::noise::Seed;
use landforge_grid::{Job, Result, Window};
use landforge_land::edits::Edits;
use landforge_land::steer::{self, Finished, Outcome};
use landforge_model::{Recipe, Warning};

use super::{Land, Places, Waters};

#[derive(Debug)]
pub(crate) struct Directed {
    pub sites: Edits,
    /// For each site, whether a settlement stands on it.
    pub is_settled: Vec<bool>,
    /// With its names. `None` if the recipe switches the atlas off.
    pub works: Option<Works>,
    pub warnings: Vec<Warning>,
}

impl Directed {
    pub fn new(job: &Job, recipe: &Recipe, land: &Land, waters: &Waters, places: &Places) -> Result<Directed> {
        let Waters { surface_m, hydrology, .. } = waters;
        let sketch = &recipe.sketch;
        let margins = |window: Window, reach_m: f32| waters.waterways.margins(job, window, reach_m);
        let sites = Edits::of_sites(job, &sketch.sites, surface_m, waters.range_m, land.lift_m)?;
        let is_settled = sketch.sites.iter().map(|site| site.settlement.population().is_some()).collect();
        let unlevel = sites.unlevel_shares(job, surface_m, margins);
        let finished = Finished { surface_m, hydrology, lift_m: land.lift_m, unlevel: &unlevel };
        let Outcome { rivers, lakes, summits, mut warnings } = steer::outcome(job, sketch, &finished)?;
        let Some((atlas, biomes)) = &places.atlas else {
            return Ok(Directed { sites, is_settled, works: None, warnings });
        };

        let seed = Seed::new(recipe.seed);
        let atlas = landforge_atlas::named(atlas, &recipe.names, seed.named("names"))?;
        let natural = super::places::ground(land, waters, biomes);
        let levelled_m = (!sites.is_empty()).then(|| sites.on_plan(job, surface_m, margins)).transpose()?;
        let is_on_site = |at_m: DVec2, counts: &dyn Fn(usize) -> bool| {
            let point = Window { first: at_m.round().as_ivec2(), width: 1, height: 1, cell_m: 1.0 };
            sites.site_shares(job, point, counts)[0] > 0.5
        };
        let wishes = Wishes {
            sketch,
            names: &recipe.names,
            found: Found { rivers: &rivers, lakes: &lakes, summits: &summits },
            levelled: &landforge_atlas::Land { height_m: levelled_m.as_ref().unwrap_or(surface_m), ..natural },
            is_on_site: &is_on_site,
        };
        let (works, of_atlas) =
            landforge_atlas::build(job, &recipe.atlas, seed.named("atlas"), atlas, &natural, &wishes)?;
        warnings.extend(of_atlas);
        Ok(Directed { sites, is_settled, works: Some(works), warnings })
    }
}
