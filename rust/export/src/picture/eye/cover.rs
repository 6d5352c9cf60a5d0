//! Blends a world's paint layers into the look of one point.

use glam::{DVec2, DVec3, Vec2, Vec3};
use landforge_grid::math::{lerp, pow, smoothstep};
use landforge_grid::{Grid, Result};
use landforge_model::World;

use super::grain::{clearness, grain};
use super::materials::{Material, Spot, Texture};
use crate::picture::srgb;

const CLAY: Vec3 = Vec3::new(0.3, 0.28, 0.25);
/// No more layers than this show at one point.
const MOST_LAYERS: usize = 4;
/// A layer with less than this share is left out.
const FAINTEST: f32 = 0.02;
const PATCH_M: f32 = 110.0;
/// Near by, two layers that share the ground lie in ragged patches, as real ones do, of this many cells and finer.
const RAGGED_CELLS: f32 = 1.5;
const LEAST_RAGGED_M: f32 = 3.0;
/// The angle from one layer's noise to the next one's, so that no two are alike.
const GOLDEN_ANGLE: f32 = 2.399_963;

struct Paint<'a> {
    weights: &'a Grid<u8>,
    color: Vec3,
    material: Material,
    /// Which way of a noise's gradient favours it.
    favoured: Vec2,
}

pub(super) struct Cover<'a> {
    world: &'a World,
    paints: Vec<Paint<'a>>,
    moisture: Option<&'a Grid<u8>>,
    wetness: Option<&'a Grid<u8>>,
}

#[derive(Default)]
pub(super) struct Look {
    pub texture: Texture,
    /// How thickly blades stand here, from 0 to 1, and their colour.
    pub growth: f32,
    pub leaf: Vec3,
}

impl<'a> Cover<'a> {
    pub fn new(world: &'a World, clay: bool) -> Result<Self> {
        let layers = if clay { &[] } else { &world.layers[..] };
        let paints = layers.iter().enumerate().map(|(n, layer)| {
            let color = srgb::decode(layer.color);
            let favoured = Vec2::from_angle(GOLDEN_ANGLE * n as f32);
            Paint { weights: &layer.weights, color, material: Material::of(layer), favoured }
        });
        let mask =
            |name: &str| world.masks.iter().find(|mask| mask.name == name).map(|mask| mask.values.plain()).transpose();
        Ok(Cover { world, paints: paints.collect(), moisture: mask("moisture")?, wetness: mask("wetness")? })
    }

    pub fn look(&self, at_m: DVec3, normal: Vec3, pixel_m: f32) -> Look {
        let on_map_m = self.world.heights.on_map(at_m.truncate());
        let shares = self.shares(at_m, on_map_m, pixel_m);
        let total: f32 = shares.iter().map(|(share, _)| share).sum();
        if total == 0.0 {
            return Look { texture: Texture { color: CLAY, tilt: Vec3::ZERO }, ..Look::default() };
        }
        let measure = |mask: Option<&Grid<u8>>| mask.map_or(0.5, |mask| mask.sample(on_map_m) / 255.0);
        let dryness = smoothstep(0.8, 0.25, measure(self.moisture)) * 0.55 + 0.45 * (0.36 - measure(self.wetness));
        let patches = grain(at_m, PATCH_M, 6, 0.85, pixel_m).value;
        let spot = Spot { at_m, normal, pixel_m, patches, dryness };

        let mut look = Look::default();
        let shown = || shares.iter().filter(|(share, _)| *share >= FAINTEST * total);
        let shown_total: f32 = shown().map(|(share, _)| share).sum();
        for &(share, layer) in shown() {
            let Paint { material, color, .. } = self.paints[layer];
            let share = share / shown_total;
            let texture = material.texture(color, &spot);
            look.texture.color += share * texture.color;
            look.texture.tilt += share * texture.tilt;
            look.growth += share * material.growth();
            look.leaf += share * material.growth() * texture.color;
        }
        look.leaf /= look.growth.max(FAINTEST);
        look
    }

    /// The heaviest layers, each with its share to no scale.
    fn shares(&self, at_m: DVec3, on_map_m: DVec2, pixel_m: f32) -> [(f32, usize); MOST_LAYERS] {
        let mut heaviest = [(0.0, 0); MOST_LAYERS];
        let shape = self.world.heights.codes.shape();
        let at = (on_map_m / shape.cell_m).max(DVec2::ZERO);
        let x = (at.x as usize).min(shape.width - 2);
        let y = (at.y as usize).min(shape.height - 2);
        let part = (at - DVec2::new(x as f64, y as f64)).as_vec2().min(Vec2::ONE);
        for (layer, paint) in self.paints.iter().enumerate() {
            let along = |y: usize| lerp(paint.weights[(x, y)].into(), paint.weights[(x + 1, y)].into(), part.x);
            let mut entry = (lerp(along(y), along(y + 1), part.y) / 255.0, layer);
            for held in &mut heaviest {
                if entry.0 > held.0 {
                    std::mem::swap(held, &mut entry);
                }
            }
        }
        let ragged_m = (RAGGED_CELLS * shape.cell_m as f32).max(LEAST_RAGGED_M);
        let near = clearness(0.6 * ragged_m, pixel_m);
        if near > 0.0 && heaviest[1].0 > FAINTEST {
            let ragged = grain(at_m, ragged_m, 7, 0.85, pixel_m).tilt.truncate();
            for (share, layer) in heaviest.iter_mut().filter(|(share, _)| *share > 0.0) {
                let luck = (1.0 + 0.6 * ragged.dot(self.paints[*layer].favoured)).max(0.1);
                *share = pow(*share * luck, lerp(1.0, 3.5, near));
            }
        }
        heaviest
    }
}
