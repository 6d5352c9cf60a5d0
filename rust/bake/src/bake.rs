use landforge_grid::noise::Seed;
use landforge_grid::{Error, HeightField, Job, Result};
use landforge_land::cover::Canvas;
use landforge_model::cover::Mask;
use landforge_model::inputs::Inputs;
use landforge_model::layout::Layout;
use landforge_model::settings::{check_edits, check_rules};
use landforge_model::{GENERATOR, Recipe, World};

use crate::paint::layers;
use crate::patch::patched;
use crate::plan::{Cache, extent_m};
use crate::{Stage, map, own_land};

/// Bakes a checked recipe on the installed rayon pool, calling `enter` as each stage starts.
pub fn bake(job: &Job, recipe: &Recipe, inputs: &Inputs, enter: &mut dyn FnMut(Stage)) -> Result<World> {
    bake_with(job, recipe, inputs, (&mut Cache::default(), 0), None, enter)
}

/// The same, skipping the stages that the cache holds. The hash beside it stands for the files behind `inputs`.
/// `earlier` is a world of the same files, which serves wherever no changed edit reaches.
pub(crate) fn bake_with(
    job: &Job,
    recipe: &Recipe,
    inputs: &Inputs,
    (cache, inputs_hash): (&mut Cache, u128),
    earlier: Option<&World>,
    enter: &mut dyn FnMut(Stage),
) -> Result<World> {
    let recipe = settled(recipe, inputs)?;
    let world = cache.plan(job, &recipe, inputs, inputs_hash, enter).and_then(|plan| {
        enter(Stage::Detail);
        let frame = map::frame(&recipe, inputs, &plan)?;
        cache.limit_tiles(map::useful_tile_bytes(&frame));
        let patched = earlier.map(|earlier| patched(job, earlier, &recipe, inputs, &plan, &frame)).transpose()?;
        patched.flatten().map_or_else(|| map::unpainted(job, &recipe, inputs, &plan, &frame), Ok)
    });
    cache.trim();
    let world = world?;
    if !world.layers.is_empty() {
        return Ok(world);
    }
    enter(Stage::Layers);
    painted(job, world)
}

/// A checked recipe as it is baked, and as its world keeps it.
pub(crate) fn settled(recipe: &Recipe, inputs: &Inputs) -> Result<Recipe> {
    check_rules(&recipe.layers)?;
    landforge_atlas::check_names(&recipe.names)?;
    let recipe = own_land::fitted(recipe, inputs)?;
    map::check_window(&recipe, extent_m(&recipe, inputs))?;
    Ok(Recipe { generator: GENERATOR, size: Layout::nearest(recipe.size)?.size(), ..recipe })
}

/// A world with another recipe's paint rules and names: the same bits as baking that recipe, without the erosion.
pub fn repaint(job: &Job, world: &World, recipe: &Recipe, enter: &mut dyn FnMut(Stage)) -> Result<World> {
    let recipe = Recipe { size: Layout::nearest(recipe.size)?.size(), ..recipe.clone() };
    if !recipe.repaints(&world.recipe) {
        let why = if recipe.has_ground_of(&world.recipe) {
            "these `layers` or `names` need more than the world has stored"
        } else {
            "repainting can change only `layers` and `names`"
        };
        return Err(Error::Invalid(format!("{why}; bake this recipe instead")));
    }
    check_edits(&recipe.edits, &recipe.layers, world.frame().extent_m)?;
    enter(Stage::Names);
    let renamed = |atlas| landforge_atlas::named(atlas, &recipe.names, Seed::new(recipe.seed).named("names"));
    let keeps_names = recipe.names == world.recipe.names;
    let atlas = if keeps_names { world.atlas.clone() } else { world.atlas.as_ref().map(renamed).transpose()? };

    enter(Stage::Layers);
    let mask = |mask: &Mask| Ok(Mask { name: mask.name.clone(), values: mask.values.try_clone(job)? });
    let keeps_layers = recipe.layers == world.recipe.layers && !world.layers.is_empty();
    let unpainted = World {
        recipe,
        heights: HeightField { codes: world.heights.codes.try_clone(job)?, ..world.heights },
        tectonics: world.tectonics.clone(),
        water: world.water.clone(),
        rain_mm_yr: world.rain_mm_yr.clone(),
        biomes: world.biomes.try_clone(job)?,
        layers: if keeps_layers { world.layers.clone() } else { Vec::new() },
        masks: world.masks.iter().map(mask).collect::<Result<_>>()?,
        atlas,
        warnings: Vec::new(),
        ..*world
    };
    // An earlier release painted and hashed in other ways, and its saved economies go by that hash.
    let mut repainted = if keeps_layers { unpainted.sealed(job)? } else { painted(job, unpainted)? };
    if repainted.layers == world.layers && repainted.atlas == world.atlas {
        repainted.hash = world.hash;
    }
    Ok(repainted)
}

pub(crate) fn painted(job: &Job, mut world: World) -> Result<World> {
    let canvas = Canvas {
        frame: world.frame(),
        heights: &world.heights,
        summit_m: world.world_summit_m.unwrap_or_else(|| world.range_m().1) as f32,
        biomes: &world.biomes,
        masks: &world.masks,
    };
    world.layers = layers(job, &world.recipe, &canvas)?;
    world.sealed(job)
}
