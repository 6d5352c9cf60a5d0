//! The third stage: the climate, and what people have made of the land.

use glam::IVec2;
use landforge_grid::noise::Seed;
use landforge_grid::{Grid, Job, Patch, Result, Window};
use landforge_land::climate::{Climate, Exposure};
use landforge_model::atlas::Atlas;
use landforge_model::{Recipe, Warning};

use super::{Land, Waters};
use crate::Stage;

const PIECE_SIDE: usize = 128;

#[derive(Debug)]
pub(crate) struct Places {
    pub climate: Climate,
    /// Without names, and with the biomes that it was planned on. `None` if the recipe switches the atlas off.
    pub atlas: Option<(Atlas, Grid<u8>)>,
    pub warnings: Vec<Warning>,
}

impl Places {
    pub fn settle(
        job: &Job,
        recipe: &Recipe,
        land: &Land,
        waters: &Waters,
        enter: &mut dyn FnMut(Stage),
    ) -> Result<Places> {
        enter(Stage::Climate);
        let seed = Seed::new(recipe.seed);
        let plan = waters.surface_m.shape();
        let exposure = Exposure {
            plan,
            extent_m: land.extent_m,
            rain_mm_yr: land.rain_mm_yr.try_clone(job)?,
            heights_m: [land.lift_m, waters.range_m.1],
            is_surveyed: !recipe.heightmap.file.is_empty(),
        };
        let climate = Climate::new(&recipe.climate, seed.named("climate"), exposure);
        if !recipe.atlas.enabled {
            return Ok(Places { climate, atlas: None, warnings: Vec::new() });
        }
        let biomes = biomes(job, &climate, waters)?;

        enter(Stage::Atlas);
        let atlas = landforge_atlas::plan(job, &recipe.atlas, seed.named("atlas"), &ground(land, waters, &biomes))?;
        let warnings = atlas.iter().filter_map(|atlas| landforge_atlas::room_warning(atlas, &recipe.atlas)).collect();
        Ok(Places { climate, atlas: atlas.map(|atlas| (atlas, biomes)), warnings })
    }
}

/// The land as the atlas takes it.
pub(super) fn ground<'a>(land: &'a Land, waters: &'a Waters, biomes: &'a Grid<u8>) -> landforge_atlas::Land<'a> {
    let Waters { surface_m: height_m, hydrology, .. } = waters;
    landforge_atlas::Land { height_m, extent_m: land.extent_m, hydrology, rain_mm_yr: &land.rain_mm_yr, biomes }
}

/// On the plan's grid.
fn biomes(job: &Job, climate: &Climate, waters: &Waters) -> Result<Grid<u8>> {
    let plan = waters.surface_m.shape();
    let pieces = job.each(Window::of(plan).pieces(PIECE_SIDE), |piece| {
        let window = piece.padded(1);
        let height_m = Patch::of_grid(&waters.surface_m, window);
        let wetness = Patch::of_grid(waters.drainage.wetness(), window);
        let [_, southward_rise] = height_m.gradients(job);
        let in_sea = Patch::from_fn(job, window, |i| height_m[i] <= 0.0);
        let weather = climate.weather(job, &height_m, &southward_rise, &wetness);
        Ok(weather.biomes(job, &wetness, &Patch::of_grid(&waters.hydrology.in_lake, window), &in_sea).cropped(piece))
    })?;
    let mut biomes = Grid::zeroed(plan)?;
    pieces.iter().for_each(|piece| piece.copy_into(&mut biomes, IVec2::ZERO));
    Ok(biomes)
}
