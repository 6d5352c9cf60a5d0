//! What `LandforgeAtlas.ush` draws from, and the same rule on the CPU.
//!
//! Each region is cut into square sub-tiles, which are ranked from the lowest ground to the highest. Its land uses are
//! laid end to end in the order of [`UPHILL`], and a sub-tile shows the one that its rank falls in. Ranks never change,
//! so new land use needs only a new `land_use` texture.

use std::collections::BTreeSet;

use bytemuck::Zeroable;
use landforge_grid::math::to_byte;
use landforge_grid::{Grid, Job, Shape};
use landforge_model::atlas::{Atlas, Use};
use landforge_model::{Biome, World};

use super::Frame;
use super::overlay::Indexed;
use super::ranks::Ranks;
use crate::Result;

/// Red, green, blue and alpha.
pub type Texel = [u8; 4];

/// Region `id` has the texel at (`id % 256`, `id / 256`) of a data texture.
const DATA_WIDTH: usize = 256;
const UPHILL: [Use; 6] = [Use::Water, Use::Habitation, Use::Farm, Use::Bare, Use::Forest, Use::Mountain];
/// The brightness of the lowest ground. The highest has 1.
const LOW_SHADE: f32 = 0.65;

pub struct Textures {
    /// Over the map: the region's texel in red and green, the sub-tile's rank in blue, and the height in alpha.
    pub regions: Grid<Texel>,
    /// By region: the colour of bare ground, and the rank at which water ends.
    pub terrain: Grid<Texel>,
    /// By region: the ranks at which habitation, farms, bare ground and forest end. The rest is mountain.
    pub land_use: Grid<Texel>,
}

/// In sRGB. Bare ground has its biome's colour instead.
pub(super) fn use_color(of: Use) -> [u8; 3] {
    match of {
        Use::Forest => [52, 122, 66],
        Use::Habitation => [226, 84, 66],
        Use::Farm => [250, 218, 104],
        Use::Bare => biome_color(Biome::Grassland),
        Use::Mountain => [196, 190, 186],
        Use::Water => [96, 160, 224],
    }
}

pub(super) fn biome_color(biome: Biome) -> [u8; 3] {
    match biome {
        Biome::Sea => [60, 110, 170],
        Biome::Lake => [96, 160, 224],
        Biome::Ice => [242, 246, 250],
        Biome::Tundra => [176, 176, 158],
        Biome::Taiga => [72, 122, 108],
        Biome::Forest => [84, 152, 72],
        Biome::Rainforest => [20, 104, 56],
        Biome::Grassland => [172, 206, 116],
        Biome::Shrubland => [182, 160, 112],
        Biome::Savanna => [216, 192, 96],
        Biome::Desert => [240, 214, 166],
        Biome::Wetland => [104, 184, 168],
    }
}

/// The rank at which each use of [`UPHILL`] ends, from areas in the order of [`Use::ALL`].
fn ends(areas: [f64; 6]) -> [u8; 6] {
    let (whole, mut so_far) = (areas.iter().sum::<f64>(), 0.0);
    UPHILL.map(|of| {
        so_far += areas[of as usize];
        to_byte((so_far / whole) as f32)
    })
}

/// A region's texel of the `land_use` texture, from areas in the order of [`Use::ALL`].
pub fn land_use_texel(areas: [f64; 6]) -> Texel {
    let [_, habitation, farm, bare, forest, _] = ends(areas);
    [habitation, farm, bare, forest]
}

/// How many texels a data texture has. Those past the last region are zero.
pub fn data_texels(regions: usize) -> usize {
    regions.next_multiple_of(DATA_WIDTH)
}

fn data_texture(texels: impl ExactSizeIterator<Item = Texel>) -> Result<Grid<Texel>> {
    let count = data_texels(texels.len());
    let shape = Shape { width: DATA_WIDTH, height: count / DATA_WIDTH, cell_m: 1.0, wrap_x: false };
    Ok(Grid::from_vec(shape, texels.chain(std::iter::repeat([0; 4])).take(count).collect())?)
}

pub fn land_use(atlas: &Atlas) -> Result<Grid<Texel>> {
    data_texture(atlas.regions.all().iter().map(|region| land_use_texel(region.land_km2)))
}

pub fn terrain(atlas: &Atlas) -> Result<Grid<Texel>> {
    data_texture(atlas.regions.all().iter().map(|region| {
        // Ground that is bare of trees and no water shows as grass.
        let [red, green, blue] = biome_color(match region.biome {
            Biome::Sea | Biome::Lake | Biome::Taiga | Biome::Forest | Biome::Rainforest => Biome::Grassland,
            open => open,
        });
        [red, green, blue, ends(region.land_km2)[0]]
    }))
}

pub fn regions(job: &Job, world: &World, frame: Frame) -> Result<Grid<Texel>> {
    let (regions, ground) = (&world.required_atlas()?.regions, &world.heights);
    let (ids, codes) = (frame.regions(job, regions)?, frame.nearest(job, &ground.codes)?);
    let ranks = Ranks::new(job, &ids, &codes, regions.all().len())?;
    let (lowest, highest) = codes.range(job)?;
    let lowest = lowest.max(ground.scale.to_code(0.0).into());
    let relief = (highest - lowest).max(1.0);
    Ok(Grid::from_rows(job, frame.shape, |y, row: &mut [Texel]| {
        let sources = ids.row(y).iter().zip(ranks.row(y, ids.row(y))).zip(codes.row(y));
        for (texel, ((id, rank), &code)) in row.iter_mut().zip(sources) {
            let height = to_byte((f32::from(code) - lowest) / relief);
            *texel = (id | u32::from(rank) << 16 | u32::from(height) << 24).to_le_bytes();
        }
    })?)
}

fn shaded(color: [u8; 3], height: u8) -> Texel {
    let shade = LOW_SHADE + (1.0 - LOW_SHADE) * f32::from(height) / 255.0;
    let [red, green, blue] = color.map(|channel| (f32::from(channel) * shade + 0.5) as u8);
    [red, green, blue, 255]
}

impl Textures {
    pub fn new(job: &Job, world: &World, frame: Frame) -> Result<Self> {
        let atlas = world.required_atlas()?;
        Ok(Self { regions: regions(job, world, frame)?, terrain: terrain(atlas)?, land_use: land_use(atlas)? })
    }

    /// What `LandforgeAtlasColor` gives for each texel of the region map, in sRGB and opaque.
    pub fn draw(&self, job: &Job) -> Result<Grid<Texel>> {
        self.draw_with(job, &self.colors(), |color, height| shaded(color.1, height))
    }

    /// The same with fewer shades, as places in a palette.
    pub(super) fn draw_in_palette(&self, job: &Job) -> Result<Indexed> {
        let (colors, mut palette) = (self.colors(), [[0; 4]; 256]);
        let steps = palette.len() / colors.len() - 1;
        for (shades, &color) in palette.chunks_mut(steps + 1).zip(&colors) {
            (0..).zip(shades).for_each(|(step, shade)| *shade = shaded(color, (255 * step / steps) as u8));
        }
        let place = |color: usize, height: u8| color * (steps + 1) + (usize::from(height) * steps + 127) / 255;
        Ok((self.draw_with(job, &colors, |color, height| place(color.0, height) as u8)?, palette))
    }

    /// Those of the uses and of bare ground, each once: a dozen or so.
    fn colors(&self) -> Vec<[u8; 3]> {
        let bare = self.terrain.values().iter().map(|&[red, green, blue, _]| [red, green, blue]);
        Vec::from_iter(BTreeSet::from_iter(bare.chain(UPHILL.map(use_color))))
    }

    /// `pixel` is asked once for each of `colors`, with its place, at each height.
    fn draw_with<P: Copy + Send + Sync + Zeroable>(
        &self,
        job: &Job,
        colors: &[[u8; 3]],
        pixel: impl Fn((usize, [u8; 3]), u8) -> P,
    ) -> Result<Grid<P>> {
        let shades = |color: (usize, [u8; 3])| std::array::from_fn(|height| pixel(color, height as u8));
        let pixels: Vec<[P; 256]> = colors.iter().copied().enumerate().map(shades).collect();
        let rule = |(&[red, green, blue, water], &[habitation, farm, bare, forest]): (&Texel, &Texel)| {
            let shown = UPHILL.map(|of| if of == Use::Bare { [red, green, blue] } else { use_color(of) });
            (
                [water, habitation, farm, bare, forest],
                shown.map(|color| colors.partition_point(|&other| other < color) as u8),
            )
        };
        let rules: Vec<([u8; 5], [u8; 6])> =
            self.terrain.values().iter().zip(self.land_use.values()).map(rule).collect();
        Ok(self.regions.map(job, |[column, row, rank, height]| {
            let (ends, colors) = &rules[usize::from(column) + DATA_WIDTH * usize::from(row)];
            let passed: usize = ends.iter().map(|&end| usize::from(rank >= end)).sum();
            pixels[usize::from(colors[passed])][usize::from(height)]
        })?)
    }
}
