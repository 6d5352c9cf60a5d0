//! Where a world's grids lie, and which it has.

use landforge_grid::{self as model, Result};
use serde::{Deserialize, Serialize};

use super::record::{Point, records};
use super::{Digest, Record, digest_of_fields};
use crate::World;

records! {
    Map {
        layout: Layout,
        cell_m: f64,
        wrap_x: bool,
        #[serde(default)]
        origin_m: Point,
        #[serde(default)]
        world_summit_m: Option<f64>,
        scale: HeightScale,
        layers: Vec<LayerName>,
        masks: Vec<String>,
    }

    LayerName {
        name: String,
        color: [u8; 3],
    }

    Layout for crate::layout::Layout {
        quads_per_section: u32,
        sections_per_side: u32,
        components: [u32; 2],
    }

    HeightScale for model::HeightScale {
        middle_m: f64,
        step_m: f64,
    }

    Shape for model::Shape {
        width: usize,
        height: usize,
        cell_m: f64,
        wrap_x: bool,
    }
}

impl Map {
    pub fn of(world: &World) -> Map {
        let layers = world.layers.iter().map(|layer| LayerName { name: layer.name.clone(), color: layer.color });
        Map {
            layout: Record::of(&world.layout),
            cell_m: world.heights.codes.shape().cell_m,
            wrap_x: world.heights.wrap_x,
            origin_m: world.origin_m,
            world_summit_m: world.world_summit_m,
            scale: Record::of(&world.heights.scale),
            layers: layers.collect(),
            masks: world.masks.iter().map(|mask| mask.name.clone()).collect(),
        }
    }
}

/// A grid that is coarser than the map.
#[derive(Clone, Serialize, Deserialize)]
pub struct Grid<T> {
    shape: Shape,
    values: Vec<T>,
}

impl<T: Copy> Record<model::Grid<T>> for Grid<T> {
    fn of(grid: &model::Grid<T>) -> Self {
        Self { shape: Shape::of(&grid.shape()), values: grid.values().to_vec() }
    }

    fn into_model(self) -> Result<model::Grid<T>> {
        model::Grid::from_vec(self.shape.into_model()?, self.values)
    }
}

impl<T: bytemuck::Pod> Digest for Grid<T> {
    fn digest(&self) -> u64 {
        let values = xxhash_rust::xxh3::xxh3_64(bytemuck::cast_slice(&self.values));
        digest_of_fields([("shape", self.shape.digest()), ("values", values)])
    }
}
