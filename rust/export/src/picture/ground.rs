//! The colour of the ground before it is lit, from a world's layers.

use landforge_grid::Shape;
use landforge_grid::math::{lerp, smoothstep};
use landforge_grid::noise::Seed;
use landforge_model::World;
use landforge_model::cover::Layer;
use landforge_model::settings::Use;

use super::pixels::to_linear;

/// A row of linear red, of green and of blue. Loops over them vectorise, as loops over whole colours do not.
pub(super) type Channels = [Vec<f32>; 3];

/// Linear. Roads are drawn dusty, or their earth would be lost among fields.
const DUST: [f32; 3] = [0.66, 0.58, 0.42];

pub(super) struct GroundColors<'a> {
    world: &'a World,
    shape: Shape,
    /// For each column of the picture, the world's; `None` where they are the same.
    columns: Option<Vec<usize>>,
}

impl<'a> GroundColors<'a> {
    pub fn new(world: &'a World, shape: Shape) -> Self {
        let full = world.heights.codes.shape();
        let columns = || (0..shape.width).map(|x| full.nearest(shape.position_m(x, 0))).collect();
        Self { world, shape, columns: (shape.cell_m != full.cell_m).then(columns) }
    }

    /// The world's row that a row of the picture shows.
    #[inline(always)]
    fn world_row(&self, y: usize) -> usize {
        self.world.heights.codes.shape().nearest_xy(self.shape.position_m(0, y)).1
    }

    /// A row of one of the world's grids as shares from 0 to 1.
    #[inline(always)]
    fn shares(&self, row: &[u8]) -> Vec<f32> {
        let mut shares = vec![0.0; self.shape.width];
        let share = |byte: u8| f32::from(byte) * (1.0 / 255.0);
        match &self.columns {
            Some(columns) => shares.iter_mut().zip(columns).for_each(|(out, &x)| *out = share(row[x])),
            None => shares.iter_mut().zip(row).for_each(|(out, &byte)| *out = share(byte)),
        }
        shares
    }

    #[inline(always)]
    pub fn mask(&self, name: &str, y: usize, otherwise: f32) -> Vec<f32> {
        match self.world.masks.iter().find(|mask| mask.name == name) {
            Some(mask) => self.shares(&mask.values.row(self.world_row(y))),
            None => vec![otherwise; self.shape.width],
        }
    }

    /// How high trees stand, as a share of a full canopy: the layers that the recipe paints on woods, with crowns.
    #[inline(always)]
    pub fn canopy(&self, y: usize, out: &mut [f32]) {
        let rules = &self.world.recipe.layers;
        let is_wood = |layer: &&Layer| {
            rules.iter().filter(|rule| rule.name == layer.name).all(|rule| rule.land_use == Some(Use::Wood))
        };
        for layer in self.world.layers.iter().filter(is_wood) {
            out.iter_mut()
                .zip(self.shares(layer.weights.row(self.world_row(y))))
                .for_each(|(sum, weight)| *sum += weight);
        }
        let crowns = Seed::new(1);
        for (x, cover) in (0..).zip(out) {
            let crown = crowns.at(x, y as i32) + crowns.at((x + (y as i32 >> 1)) >> 1, !(y as i32 >> 1));
            *cover *= 0.55 + 0.45 * crown;
        }
    }

    #[inline(always)]
    pub fn colors(&self, y: usize) -> Channels {
        let width = self.shape.width;
        let mut channels = [(); 3].map(|()| vec![if self.world.layers.is_empty() { 0.3 } else { 0.0 }; width]);
        for layer in &self.world.layers {
            let weights = self.shares(layer.weights.row(self.world_row(y)));
            for (channel, part) in channels.iter_mut().zip(to_linear(layer.color).to_array()) {
                channel.iter_mut().zip(&weights).for_each(|(sum, weight)| *sum += part * weight);
            }
        }

        // Flat colours look like a diagram, so this adds what a material would.
        let moisture = self.mask("moisture", y, 0.6);
        let wetness = self.mask("wetness", y, 0.4);
        let field = self.mask("field", y, 0.0);
        let town = self.mask("town", y, 0.0);
        let moisture = &moisture[..width];
        let wetness = &wetness[..width];
        let field = &field[..width];
        let town = &town[..width];
        let [red, green, blue] = &mut channels;
        let red = &mut red[..width];
        let green = &mut green[..width];
        let blue = &mut blue[..width];
        let grain = Seed::new(0);
        for x in 0..width {
            let leafy = smoothstep(1.0, 1.3, green[x] / red[x].max(1e-4));
            let dry = leafy * ((0.66 - moisture[x]).max(-0.04) + 0.4 * (0.4 - wetness[x]));
            // Each field has its own value in the mask, which picks a crop from green to ripe.
            let turn = 3.7 * field[x] + 0.5;
            let crop = smoothstep(0.3, 0.43, field[x]) * (4.0 * (turn - turn.floor() - 0.5).abs() - 1.0);
            let fleck = 1.0 + (0.05 + 0.7 * town[x]) * (grain.at(x as i32, y as i32) - 0.5) - 0.2 * town[x];
            red[x] *= fleck * (1.0 + 1.1 * dry + 0.3 * crop);
            green[x] *= fleck * (1.0 + 0.5 * dry + 0.1 * crop);
            blue[x] *= fleck * (1.0 + 0.8 * dry + 0.2 * crop);
        }
        let road = self.mask("road", y, 0.0);
        for (channel, dust) in channels.iter_mut().zip(DUST) {
            channel.iter_mut().zip(&road).for_each(|(color, road)| *color = lerp(*color, dust, 0.75 * road));
        }
        channels
    }
}
