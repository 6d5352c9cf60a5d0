//! A world as chunks.

use std::ops::BitOr;

use landforge_grid::Job;
use landforge_model::records::{self, Record};
use landforge_model::{Warning, World};

use super::chunks::{ABOUT, ATLAS, About, BIOMES, HEIGHTS, LAYER, MAP, MASK, PLATES, RAIN, Sentence, WATER};
use super::container::{Chunk, Framed};
use super::{heights, pictures};
use crate::{Result, recipe};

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

/// The same world and channels always give the same bytes. Runs on the installed pool.
pub fn to_bytes(job: &Job, world: &World, channels: Channels) -> Result<Vec<u8>> {
    pack(job, world, channels, &|_, _| Ok(()))?.into_bytes(job)
}

/// Takes the PNG of a grid of bytes, with its place among them: the biomes, then each layer, then each mask.
type PngSink<'a> = dyn Fn(usize, &[u8]) -> Result<()> + Sync + 'a;

pub fn pack(job: &Job, world: &World, channels: Channels, also: &PngSink) -> Result<Framed> {
    let layers = if channels.contains(Channels::LAYERS) { &world.layers[..] } else { &[] };
    let masks = if channels.contains(Channels::MASKS) { &world.masks[..] } else { &[] };
    let plates = Some(&world.tectonics).filter(|_| channels.contains(Channels::PLATES));
    let atlas = world.atlas.as_ref().filter(|_| channels.contains(Channels::ATLAS));
    let sentence = |warning: &Warning| Sentence { text: warning.to_string(), is_about_paint: warning.is_about_paint() };
    let warnings = world.warnings.iter().map(sentence).collect();
    let about = About { hash: world.hash, recipe: recipe::to_toml(&world.recipe), warnings };
    let mut map = records::Map::of(world);
    map.layers.truncate(layers.len());
    map.masks.truncate(masks.len());

    let makers: [&(dyn Fn() -> Option<Chunk<'static>> + Sync); _] = [
        &|| Some(ABOUT.record(&about)),
        &|| Some(MAP.record(&map)),
        &|| Some(WATER.record(&records::Water::of(&world.water))),
        &|| Some(RAIN.record(&records::Grid::of(&world.rain_mm_yr))),
        &|| Some(PLATES.record(&records::Tectonics::of(plates?))),
        &|| Some(ATLAS.record(&records::Atlas::of(atlas?))),
    ];
    let mut chunks: Vec<Chunk> = job.each(makers, |make| Ok(make()))?.into_iter().flatten().collect();
    chunks.extend(heights::pack(job, &world.heights.codes)?.into_iter().map(|band| HEIGHTS.chunk(band)));

    let picture = |place: usize| match place.checked_sub(1) {
        None => (BIOMES, pictures::pack(job, &world.biomes)),
        Some(layer) if layer < layers.len() => (LAYER, pictures::pack(job, &layers[layer].weights)),
        Some(later) => (MASK, pictures::pack_mask(job, &masks[later - layers.len()].values)),
    };
    let pictures = job.each(0..1 + layers.len() + masks.len(), |place| {
        let (kind, png) = picture(place);
        Ok(png.and_then(|png| also(place, &png.stream).map(|()| kind.chunk(png))))
    })?;
    for picture in pictures {
        chunks.push(picture?);
    }
    Framed::new(job, chunks)
}
