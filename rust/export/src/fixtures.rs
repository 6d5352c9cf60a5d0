//! Worlds whose ground is a formula.

use std::sync::LazyLock;

use glam::DVec2;
use landforge_grid::{Grid, HeightField, HeightScale, Job, Shape};
use landforge_model::World;
use landforge_model::cover::Layer;

static BAKED: LazyLock<World> = LazyLock::new(|| {
    let recipe = landforge_store::recipe::parse(b"size = 64\natlas.enabled = false", "test").unwrap().recipe;
    landforge_bake::bake(&Job::default(), &recipe, &Default::default(), &mut |_| ()).unwrap()
});

pub const SHAPE: Shape = Shape { width: 64, height: 64, cell_m: 10.0, wrap_x: false };

/// 630 m a side, in steps of 1.25 cm, with no rivers, lakes or masks, and one layer.
pub fn land(height_m: impl Fn(DVec2) -> f64 + Sync) -> World {
    let scale = HeightScale { middle_m: 100.0, step_m: 0.0125 };
    let codes = Grid::from_fn(&Job::default(), SHAPE, |x, y| scale.to_code(height_m(SHAPE.position_m(x, y)) as f32));
    let mut world = BAKED.clone();
    world.heights = HeightField { codes: codes.unwrap(), scale, wrap_x: false };
    world.water = Default::default();
    world.masks.clear();
    world.layers = vec![layer("Dirt", [160, 130, 90], |_| 255)];
    world
}

pub fn layer(name: &str, color: [u8; 3], weight: impl Fn(DVec2) -> u8 + Sync) -> Layer {
    let weights = Grid::from_fn(&Job::default(), SHAPE, |x, y| weight(SHAPE.position_m(x, y))).unwrap();
    Layer { name: name.into(), color, weights }
}
