//! What `LandforgeAtlas.ush` draws from, and the same rule on the CPU.
//!
//! Each region is cut into square sub-tiles, which are ranked from the lowest ground to the highest. Its land uses are
//! laid end to end in the order of [`UPHILL`], and a sub-tile shows the one that its rank falls in. Ranks never change,
//! so new land use needs only a new `land_use` texture.

use landforge_atlas::{Atlas, Use};
use landforge_terrain::climate::Biome;
use landforge_terrain::math::to_byte;
use landforge_terrain::{Grid, Job, Shape};
use landforge_world::World;
use png::{BitDepth, ColorType, Filter};

use super::Frame;
use crate::Result;
use crate::image::Pixel;

/// Red, green, blue and alpha.
pub type Texel = [u8; 4];

/// Region `id` has the texel at (`id % 256`, `id / 256`) of a data texture.
const DATA_WIDTH: usize = 256;
const SUB_TILES_ACROSS: f64 = 7.0;
const UPHILL: [Use; 6] = [Use::Water, Use::Habitation, Use::Farm, Use::Bare, Use::Forest, Use::Mountain];
/// The brightness of the lowest ground. The highest has 1.
const LOW_SHADE: f32 = 0.65;

impl Pixel for Texel {
    const FORMAT: (ColorType, BitDepth, Filter) = (ColorType::Rgba, BitDepth::Eight, Filter::Up);

    fn bytes<'a>(row: &'a [Texel], _: &'a mut Vec<u8>) -> &'a [u8] {
        row.as_flattened()
    }
}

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

/// The part of one square that lies in one region.
struct SubTile {
    region: u32,
    texels: u32,
    /// The sum of its texels' height codes.
    codes: u64,
    rank: u8,
}

pub fn regions(job: &Job, world: &World, frame: Frame) -> Result<Grid<Texel>> {
    let (regions, shape, ground) = (&super::of(world)?.regions, frame.shape, &world.heights);
    let (ids, codes) = (frame.regions(job, regions)?, frame.nearest(job, &ground.codes)?);

    let side =
        ((shape.cells() as f64 / regions.all().len() as f64).sqrt() / SUB_TILES_ACROSS).round().max(1.0) as usize;
    let (mut tiles, mut places) = (Vec::<SubTile>::new(), Grid::<u32>::zeroed(shape)?);
    for north in (0..shape.height).step_by(side) {
        job.check()?;
        for west in (0..shape.width).step_by(side) {
            let first = tiles.len();
            for texel in (north..shape.height.min(north + side))
                .flat_map(|y| (west..shape.width.min(west + side)).map(move |x| (x, y)))
            {
                let place =
                    (first..tiles.len()).find(|&place| tiles[place].region == ids[texel]).unwrap_or_else(|| {
                        tiles.push(SubTile { region: ids[texel], texels: 0, codes: 0, rank: 0 });
                        tiles.len() - 1
                    });
                tiles[place].texels += 1;
                tiles[place].codes += u64::from(codes[texel]);
                places[texel] = place as u32;
            }
        }
    }
    rank(&mut tiles);

    let (lowest, highest) = codes.range(job)?;
    let lowest = lowest.max(ground.scale.to_code(0.0).into());
    Ok(Grid::from_fn(job, shape, |x, y| {
        let [column, row, ..] = ids[(x, y)].to_le_bytes();
        let height = (f32::from(codes[(x, y)]) - lowest) / (highest - lowest).max(1.0);
        [column, row, tiles[places[(x, y)] as usize].rank, to_byte(height)]
    })?)
}

/// A rank is the share of the region that lies below the middle of the sub-tile, from 0 to 254.
fn rank(tiles: &mut [SubTile]) {
    let mut uphill: Vec<&mut SubTile> = tiles.iter_mut().collect();
    uphill.sort_by_cached_key(|tile| (tile.region, tile.codes / u64::from(tile.texels)));
    for region in uphill.chunk_by_mut(|a, b| a.region == b.region) {
        let (whole, mut below) = (region.iter().map(|tile| u64::from(tile.texels)).sum::<u64>(), 0);
        for tile in region {
            tile.rank = (255 * (2 * below + u64::from(tile.texels)) / (2 * whole)) as u8;
            below += u64::from(tile.texels);
        }
    }
}

impl Textures {
    pub fn new(job: &Job, world: &World, frame: Frame) -> Result<Self> {
        let atlas = super::of(world)?;
        Ok(Self { regions: regions(job, world, frame)?, terrain: terrain(atlas)?, land_use: land_use(atlas)? })
    }

    /// What `LandforgeAtlasColor` gives for each texel of the region map, in sRGB and opaque.
    pub fn draw(&self, job: &Job) -> Result<Grid<Texel>> {
        Ok(self.regions.map(job, |[column, row, rank, height]| {
            let region = (usize::from(column), usize::from(row));
            let [red, green, blue, water] = self.terrain[region];
            let passed = [water].iter().chain(&self.land_use[region]).filter(|&&end| rank >= end).count();
            let color = if UPHILL[passed] == Use::Bare { [red, green, blue] } else { use_color(UPHILL[passed]) };
            let shade = LOW_SHADE + (1.0 - LOW_SHADE) * f32::from(height) / 255.0;
            let [red, green, blue] = color.map(|channel| (f32::from(channel) * shade + 0.5) as u8);
            [red, green, blue, 255]
        })?)
    }
}
