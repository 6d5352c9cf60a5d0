use landforge_atlas::{FinishedLand, Land};
use landforge_grid::noise::Seed;
use landforge_grid::{Error, Grid, HeightField, Job, Result};
use landforge_land::climate::Exposure;
use landforge_land::relief::Relief;
use landforge_land::{climate, cover};
use landforge_model::cover::Mask;
use landforge_model::inputs::Inputs;
use landforge_model::layout::Layout;
use landforge_model::settings::{WaterSettings, check_rules};
use landforge_model::water::inland_cover;
use landforge_model::{GENERATOR, Recipe, World, layout};
use landforge_water as water;

use crate::land::{level_warning, raise_land};
use crate::{Stage, own_land};

/// Bakes a checked recipe on the installed rayon pool, calling `enter` as each stage starts.
pub fn bake(job: &Job, recipe: &Recipe, inputs: &Inputs, enter: &mut dyn FnMut(Stage)) -> Result<World> {
    check_rules(&recipe.layers)?;
    landforge_atlas::check_names(&recipe.names)?;
    let recipe = own_land::fitted(recipe, inputs)?;
    let layout = Layout::nearest(recipe.size)?;
    let recipe = Recipe { generator: GENERATOR, size: layout.size(), ..recipe };
    let seed = Seed::new(recipe.seed);

    let (tectonics, Relief { mut height_m, sediment }, mut steering) = raise_land(job, &recipe, inputs, enter)?;
    let map = height_m.shape();
    let (guide, held) = steering.finish(job, &mut height_m, inputs.kept_survey_m(job, map)?)?;

    enter(Stage::Water);
    let mut rain_mm_yr = climate::rain_mm_yr(job, &recipe.climate, &height_m)?;
    steering.scale_rain(job, &mut rain_mm_yr)?;
    let may_reshape = !inputs.keeps_heights(&recipe);
    let drains_hollows = recipe.water.drain_hollows.unwrap_or(may_reshape);
    let settings = WaterSettings { drain_hollows: Some(drains_hollows), ..recipe.water };
    let mut hydrology = water::find(job, &settings, seed.named("water"), &mut height_m, &rain_mm_yr, &guide)?;
    drop(guide);

    enter(Stage::Climate);
    let flow = cover::flow(job, &hydrology.discharge_m3_s, recipe.climate.rainfall_mm_yr)?;
    let wetness = cover::wetness(job, &height_m, &flow)?;
    let exposure = Exposure {
        height_m: &height_m,
        rain_mm_yr: &rain_mm_yr,
        wetness: &wetness,
        in_lake: &hydrology.in_lake,
        is_surveyed: inputs.heightmap.is_some(),
    };
    let climate = climate::climate(job, &recipe.climate, seed.named("climate"), &exposure)?;

    enter(Stage::Atlas);
    let land = Land { height_m: &height_m, hydrology: &hydrology, rain_mm_yr: &rain_mm_yr, biomes: &climate.biomes };
    let atlas = landforge_atlas::plan(job, &recipe.atlas, seed.named("atlas"), &land)?;

    enter(Stage::RiverBeds);
    if let Some(atlas) = atlas.as_ref().filter(|_| may_reshape) {
        landforge_atlas::level(job, atlas, &hydrology, &mut height_m)?;
    }
    if may_reshape {
        water::cut_beds(job, &hydrology, &mut height_m)?;
    }
    held.restore(&mut height_m);
    if drains_hollows {
        water::silt_up(job, &hydrology.in_lake, &mut height_m)?;
        held.restore(&mut height_m);
    }
    water::trim_shores(job, &mut hydrology.water, &height_m)?;
    let heights = HeightField::quantise(job, &height_m, layout::height_scale(&recipe.unreal, height_m.range(job)?)?)?;

    enter(Stage::Layers);
    let curvature = cover::curvature(job, &height_m)?;
    let wet = cover::with_sea(job, inland_cover(job, &hydrology.water, &height_m)?, &height_m)?;
    let ground = FinishedLand { height_m: &height_m, curvature: &curvature, water: &wet };
    let uses = atlas.as_ref().map(|atlas| landforge_atlas::land_use(job, atlas, &ground)).transpose()?;
    let mut masks = vec![
        ("flow", flow),
        ("sediment", sediment),
        ("wetness", wetness),
        ("curvature", curvature),
        ("moisture", climate.moisture),
        ("temperature", climate.temperature),
        ("water", wet),
        ("shore", cover::shore(job, &height_m)?),
    ];
    if let Some(uses) = uses {
        masks.extend([("field", uses.field), ("wood", uses.wood), ("town", uses.town), ("road", uses.road)]);
    }
    let mut warnings = inputs.warnings(map);
    if inputs.heightmap.is_none() {
        warnings.extend(level_warning(job, &recipe, &height_m)?);
    }
    warnings.extend(atlas.as_ref().and_then(|atlas| landforge_atlas::room_warning(atlas, &recipe.atlas)));
    drop(height_m);
    let mask = |(name, values): (&str, Grid<u8>)| Ok(Mask { name: name.into(), values: values.closed(job)? });
    let unpainted = World {
        recipe,
        layout,
        origin_m: [0.0; 2],
        heights,
        tectonics,
        water: hydrology.water,
        rain_mm_yr,
        biomes: climate.biomes.closed(job)?,
        layers: Vec::new(),
        masks: masks.into_iter().map(mask).collect::<Result<_>>()?,
        atlas,
        warnings,
        hash: 0,
    };
    paint_and_name(job, unpainted.with_uids_from_ids(), enter)
}

/// A world with another recipe's paint rules and names: the same bits as baking that recipe, without the erosion.
pub fn repaint(job: &Job, world: &World, recipe: &Recipe, enter: &mut dyn FnMut(Stage)) -> Result<World> {
    let recipe = Recipe { size: Layout::nearest(recipe.size)?.size(), ..recipe.clone() };
    if !recipe.has_ground_of(&world.recipe) {
        return Err(Error::Invalid("repainting can change only `layers` and `names`; bake this recipe instead".into()));
    }
    enter(Stage::Layers);
    let mask = |mask: &Mask| Ok(Mask { name: mask.name.clone(), values: mask.values.try_clone(job)? });
    let unpainted = World {
        recipe,
        heights: HeightField { codes: world.heights.codes.try_clone(job)?, ..world.heights },
        tectonics: world.tectonics.clone(),
        water: world.water.clone(),
        rain_mm_yr: world.rain_mm_yr.clone(),
        biomes: world.biomes.try_clone(job)?,
        layers: Vec::new(),
        masks: world.masks.iter().map(mask).collect::<Result<_>>()?,
        atlas: world.atlas.clone(),
        warnings: Vec::new(),
        ..*world
    };
    let mut painted = paint_and_name(job, unpainted, enter)?;
    // An earlier release hashed in another way, and its saved economies go by that hash.
    if painted.layers == world.layers && painted.atlas == world.atlas {
        painted.hash = world.hash;
    }
    Ok(painted)
}

fn paint_and_name(job: &Job, mut world: World, enter: &mut dyn FnMut(Stage)) -> Result<World> {
    let (recipe, seed) = (&world.recipe, Seed::new(world.recipe.seed));
    world.layers = cover::paint(job, &recipe.layers, seed.named("paint"), &world.heights, &world.biomes, &world.masks)?;

    enter(Stage::Names);
    world.atlas =
        world.atlas.map(|atlas| landforge_atlas::named(&atlas, &recipe.names, seed.named("names"))).transpose()?;
    world.sealed(job)
}
