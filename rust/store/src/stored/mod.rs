//! `world.lfw`: a whole [`World`], versioned, checksummed and compressed. `docs/runtime.md` gives the layout.

mod check;
mod container;
mod heights;
mod pictures;
#[cfg(test)]
mod tests;

use std::ops::BitOr;

use container::{Block, Framed};
use landforge_grid::{Grid, HeightField, HeightScale, Job, Shape};
use landforge_model::atlas::Atlas;
use landforge_model::cover::{Layer, Mask};
use landforge_model::layout::Layout;
use landforge_model::tectonics::Tectonics;
use landforge_model::water::Water;
use landforge_model::{Warning, World};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Error, Result, recipe};

/// The parts of a world that a file may leave out. Heights, biomes, water, rain and the recipe are always kept.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Channels(u32);

impl Channels {
    pub const NONE: Self = Self(0);
    pub const LAYERS: Self = Self(1);
    pub const MASKS: Self = Self(2);
    pub const PLATES: Self = Self(4);
    pub const ATLAS: Self = Self(8);
    pub const ALL: Self = Self(15);

    /// `None` if a bit stands for no channel.
    pub fn from_bits(bits: u32) -> Option<Self> {
        Self::ALL.contains(Self(bits)).then_some(Self(bits))
    }

    fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }
}

impl BitOr for Channels {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// The first block, as JSON. It says what the others hold.
#[derive(Serialize, Deserialize)]
struct Manifest {
    /// Of the world as it was baked, whichever channels are kept.
    hash: u64,
    /// As TOML.
    recipe: String,
    layout: Layout,
    cell_m: f64,
    wrap_x: bool,
    scale: HeightScale,
    /// Names and colours.
    layers: Vec<(String, [u8; 3])>,
    masks: Vec<String>,
    warnings: Vec<String>,
}

/// The manifest, the water, the rain, the plates and the atlas. The grids follow.
const RECORDS: usize = 5;

/// The same world and channels always give the same bytes. Runs on the installed pool.
pub fn to_bytes(job: &Job, world: &World, channels: Channels) -> Result<Vec<u8>> {
    pack(job, world, channels, &|_, _| Ok(()))?.into_bytes(job)
}

/// Takes the PNG of a grid of bytes, with its place among them: the biomes, then each layer, then each mask.
type PngSink<'a> = dyn Fn(usize, &[u8]) -> Result<()> + Sync + 'a;

pub fn pack(job: &Job, world: &World, channels: Channels, also: &PngSink) -> Result<Framed> {
    let layers = if channels.contains(Channels::LAYERS) { &world.layers[..] } else { &[] };
    let masks = if channels.contains(Channels::MASKS) { &world.masks[..] } else { &[] };
    let manifest = Manifest {
        hash: world.hash,
        recipe: recipe::to_toml(&world.recipe),
        layout: world.layout,
        cell_m: world.heights.codes.shape().cell_m,
        wrap_x: world.heights.wrap_x,
        scale: world.heights.scale,
        layers: layers.iter().map(|layer| (layer.name.clone(), layer.color)).collect(),
        masks: masks.iter().map(|mask| mask.name.clone()).collect(),
        warnings: world.warning_sentences(),
    };
    let records: [Vec<u8>; RECORDS] = [
        serde_json::to_vec(&manifest).expect("a manifest's keys are text"),
        encode(&world.water),
        encode(&world.rain_mm_yr),
        encode(&channels.contains(Channels::PLATES).then_some(&world.tectonics)),
        encode(&world.atlas.as_ref().filter(|_| channels.contains(Channels::ATLAS))),
    ];

    let records = job.each(&records, |record| Ok(container::pack_record(record)))?;
    let bands = heights::pack(job, &world.heights.codes)?;
    let weights = layers.iter().map(|layer| &layer.weights).chain(masks.iter().map(|mask| &mask.values));
    let pictures = job.each(std::iter::once(&world.biomes).chain(weights).enumerate(), |(place, grid)| {
        Ok(pictures::pack(job, grid).and_then(|png| also(place, &png.stream).map(|()| png)))
    })?;
    let pictures = pictures.into_iter().collect::<Result<Vec<_>>>()?;
    Framed::new(job, records.into_iter().chain(bands).chain(pictures))
}

/// Takes no memory for a grid until the checksum and every size have been checked. Runs on the installed pool.
pub fn from_bytes(job: &Job, bytes: &[u8]) -> Result<World> {
    let blocks = container::open(bytes)?;
    let Some(([manifest, water, rain, plates, atlas], grids)) = blocks.split_first_chunk::<RECORDS>() else {
        return Err(damaged("it has too few blocks"));
    };
    let manifest: Manifest = serde_json::from_slice(&manifest.unpack()?).map_err(damaged)?;
    let shape: Shape = check::manifest(&manifest)?;
    // The checksum held, so a key or a value that is unknown here is most likely a later version's.
    let too_new =
        |cause| Error::Invalid(format!("the world seems to be from a newer Landforge, so update this one: {cause}"));
    let recipe = recipe::parse(manifest.recipe.as_bytes(), "its recipe").map_err(too_new)?.recipe;
    let (bands, pictures) = split(shape, grids, 1 + manifest.layers.len() + manifest.masks.len())?;
    let water: Water = decode(water, "water")?;
    check::water(&water)?;
    let rain_mm_yr: Grid<f32> = decode(rain, "rain")?;
    let tectonics = decode::<Option<Tectonics>>(plates, "plates")?.unwrap_or_default();
    check::plates(&tectonics)?;
    let atlas: Option<Atlas> = decode(atlas, "atlas")?;

    let codes = heights::unpack(job, shape, bands)?;
    let mut byte_grids = job.each(pictures, |block| Ok(pictures::unpack(job, shape, block)))?.into_iter();
    let mut next_grid = || byte_grids.next().expect("the blocks were counted");
    let biomes = next_grid()?;
    check::biomes(&biomes)?;
    let layers = manifest.layers.into_iter().map(|(name, color)| Ok(Layer { name, color, weights: next_grid()? }));
    let layers = layers.collect::<Result<_>>()?;
    let masks = manifest.masks.into_iter().map(|name| Ok(Mask { name, values: next_grid()? }));
    Ok(World {
        recipe,
        layout: manifest.layout,
        heights: HeightField { codes, scale: manifest.scale, wrap_x: manifest.wrap_x },
        tectonics,
        water,
        rain_mm_yr,
        biomes,
        layers,
        masks: masks.collect::<Result<_>>()?,
        atlas,
        warnings: manifest.warnings.into_iter().map(warning_of_format_1).collect(),
        hash: manifest.hash,
    })
}

/// Format 1 holds only sentences. Release 1 had one about paint, and it always ended so.
fn warning_of_format_1(sentence: String) -> Warning {
    let is_about_paint = sentence.ends_with("merge or remove layers");
    Warning::Stored { sentence, is_about_paint }
}

/// The heights' bands and the grids of bytes, once their number and sizes are known to fit the shape.
fn split<'a, 'b>(shape: Shape, blocks: &'a [Block<'b>], pictures: usize) -> Result<(&'a [Block<'b>], &'a [Block<'b>])> {
    let expected = heights::band_bytes(shape).chain(std::iter::repeat_n(shape.cells(), pictures));
    if !blocks.iter().map(|block| block.raw_len).eq(expected) {
        return Err(damaged(format!("its grids do not have {} x {} vertices", shape.width, shape.height)));
    }
    Ok(blocks.split_at(heights::band_bytes(shape).len()))
}

/// Postcard stores fields by position, so changing any struct that goes through here needs a new format number.
fn encode(record: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(record).expect("a world's parts have known lengths")
}

fn decode<T: DeserializeOwned>(block: &Block, name: &str) -> Result<T> {
    match postcard::take_from_bytes(&block.unpack()?) {
        Ok((record, [])) => Ok(record),
        _ => Err(damaged(format!("its {name} cannot be read"))),
    }
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::Invalid(format!("the world file is damaged ({cause}); copy or bake it again"))
}
