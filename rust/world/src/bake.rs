use landforge_atlas::{Atlas, Land};
use landforge_terrain::climate::Biome;
use landforge_terrain::cover::Layer;
use landforge_terrain::noise::{Noise, Seed};
use landforge_terrain::tectonics::Tectonics;
use landforge_terrain::{Grid, HeightField, Job, Result, Shape, math, water};

use crate::layout::{self, Layout};
use crate::own_land::Inputs;
use crate::{GENERATOR, Recipe, World};

/// The steps of a bake, in order.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Plates,
    Erosion,
    Water,
    Climate,
    Atlas,
    RiverBeds,
    Layers,
    Names,
}

impl Stage {
    pub const ALL: [Stage; 8] = {
        use Stage::*;
        [Plates, Erosion, Water, Climate, Atlas, RiverBeds, Layers, Names]
    };

    pub fn name(self) -> &'static str {
        ["plates", "erosion", "water", "climate", "atlas", "river beds", "layers", "names"][self as usize]
    }

    /// Its rough share of a bake's time, for progress bars.
    pub fn share(self) -> f32 {
        [0.02, 0.58, 0.15, 0.02, 0.06, 0.03, 0.12, 0.02][self as usize]
    }
}

/// Bakes a checked recipe on the installed rayon pool, calling `enter` as each stage starts.
pub fn bake(job: &Job, recipe: &Recipe, _inputs: &Inputs, enter: &mut dyn FnMut(Stage)) -> Result<World> {
    let layout = Layout::nearest(recipe.size)?;
    let size = layout.size();
    let extent_m = recipe.extent_km * 1e3;
    let shape = Shape {
        width: size.width as usize - usize::from(recipe.wrap_x),
        height: size.height as usize,
        cell_m: extent_m / f64::from(size.width - 1),
        wrap_x: recipe.wrap_x,
    };
    let seed = Seed::new(recipe.seed);

    enter(Stage::Erosion);
    let mut height_m = Noise::new(seed, shape, extent_m / 6.0, 7, 0.45).grid(job, shape)?;
    height_m.update(job, |i, noise| {
        let (x, y) = shape.xy(i);
        noise * 90.0 + 700.0 * math::bell(((shape.position_m(x, y) / extent_m - 0.5).length() * 3.5) as f32) - 200.0
    })?;
    let rain_mm_yr = Grid::filled(job, shape.with_quads(63), 1000.0)?;

    enter(Stage::Water);
    let hydrology = water::find(job, &recipe.water, seed.named("water"), &mut height_m, &rain_mm_yr)?;

    enter(Stage::Climate);
    let biomes = height_m.map(job, |height| if height > 0.0 { Biome::Forest } else { Biome::Sea } as u8)?;

    enter(Stage::Atlas);
    let land = Land { height_m: &height_m, hydrology: &hydrology, rain_mm_yr: &rain_mm_yr, biomes: &biomes };
    let atlas = Atlas::plan(job, &recipe.atlas, seed.named("atlas"), &land)?;

    enter(Stage::RiverBeds);
    if let Some(atlas) = &atlas {
        atlas.level(job, &hydrology, &mut height_m)?;
    }
    water::cut_beds(job, &hydrology, &mut height_m)?;
    let heights = HeightField::quantise(job, &height_m, layout::height_scale(&recipe.unreal, height_m.range(job)?)?)?;

    enter(Stage::Layers);
    let rock = height_m.map(job, |height| math::to_byte(math::smoothstep(200.0, 400.0, height)))?.closed(job)?;
    let layers = vec![
        Layer { name: "Grass".into(), color: [104, 134, 66], weights: rock.map(job, |weight| 255 - weight)? },
        Layer { name: "Rock".into(), color: [128, 120, 112], weights: rock },
    ];

    enter(Stage::Names);
    let atlas = atlas.map(|atlas| atlas.named(&recipe.names, seed.named("names"))).transpose()?;

    World {
        recipe: Recipe { size, ..recipe.clone() },
        generator: GENERATOR,
        layout,
        heights,
        tectonics: Tectonics::default(),
        water: hydrology.water,
        rain_mm_yr,
        biomes: biomes.closed(job)?,
        layers,
        masks: Vec::new(),
        atlas,
        warnings: Vec::new(),
        hash: 0,
    }
    .sealed(job)
}
