//! A world from the chunks of any format.

use landforge_grid::{Grid, HeightField, Job, Shape};
use landforge_model::atlas::Atlas;
use landforge_model::cover::{Layer, Mask};
use landforge_model::records::{self, LayerName, Record};
use landforge_model::tectonics::Tectonics;
use landforge_model::water::Water;
use landforge_model::{Warning, World};

use super::chunks::{
    ABOUT, ATLAS, About, BIOMES, HEIGHTS, LAYER, MAP, MASK, PLATES, RAIN, Sentence, Unread, WATER, from_newer,
};
use super::container::{self, Block, Chunk, damaged};
use super::{check, format1, heights, pictures};
use crate::{Result, recipe};

/// Takes no memory for a grid until the checksum and every size have been checked. Runs on the installed pool.
pub fn from_bytes(job: &Job, bytes: &[u8]) -> Result<World> {
    let (format, chunks) = open(bytes)?;
    let world = from_chunks(job, chunks)?;
    Ok(if format == 1 { world.with_uids_from_ids() } else { world })
}

/// A stored world's recipe, in the words of the release that stored it.
pub fn recipe_text(bytes: &[u8]) -> Result<String> {
    Ok(Unread::new(open(bytes)?.1).record::<About>(ABOUT)?.recipe)
}

/// The file's format, and its chunks as today's format has them.
fn open(bytes: &[u8]) -> Result<(u32, Vec<Chunk<'_>>)> {
    let (format, body) = container::open(bytes)?;
    Ok((format, if format == 1 { format1::chunks(body)? } else { Chunk::all(body)? }))
}

fn from_chunks(job: &Job, chunks: Vec<Chunk>) -> Result<World> {
    let mut file = Unread::new(chunks);
    let about: About = file.record(ABOUT)?;
    let map: records::Map = file.record(MAP)?;
    let water: Water = model(file.record::<records::Water>(WATER)?)?;
    let rain_mm_yr = model(file.record::<records::Grid<f32>>(RAIN)?)?;
    let tectonics: Option<Tectonics> = model(file.optional_record::<records::Tectonics>(PLATES)?)?;
    let atlas: Option<Atlas> = model(file.optional_record::<records::Atlas>(ATLAS)?)?;
    let bands = file.blocks(HEIGHTS)?;
    let biomes = file.blocks(BIOMES)?;
    let layers = file.blocks(LAYER)?;
    let masks = file.blocks(MASK)?;
    file.finish()?;

    // The checksum held, so a key or a value that is unknown here is most likely a later version's.
    let recipe = recipe::parse(about.recipe.as_bytes(), "its recipe").map_err(from_newer)?.recipe;
    let layout = model(map.layout.clone())?;
    let shape = check::map(&map, layout)?;
    check::water(&water)?;
    tectonics.iter().try_for_each(check::plates)?;
    atlas.iter().try_for_each(check::atlas)?;
    check_lengths(shape, &bands, heights::band_bytes(shape))?;
    for (blocks, count) in [(&biomes, 1), (&layers, map.layers.len()), (&masks, map.masks.len())] {
        check_lengths(shape, blocks, std::iter::repeat_n(shape.cells(), count))?;
    }

    let codes = heights::unpack(job, shape, &bands)?;
    let biomes = pictures::unpack(job, shape, &biomes[0])?;
    check::biomes(&biomes)?;
    let layers = map.layers.into_iter().zip(byte_grids(job, shape, &layers)?);
    let masks = map.masks.into_iter().zip(byte_grids(job, shape, &masks)?);
    Ok(World {
        recipe,
        layout,
        origin_m: map.origin_m,
        world_summit_m: map.world_summit_m,
        heights: HeightField { codes, scale: model(map.scale)?, wrap_x: map.wrap_x },
        tectonics: tectonics.unwrap_or_default(),
        water,
        rain_mm_yr,
        biomes,
        layers: layers.map(|(LayerName { name, color }, weights)| Layer { name, color, weights }).collect(),
        masks: masks.map(|(name, values)| Mask { name, values: values.into() }).collect(),
        atlas,
        warnings: about.warnings.into_iter().map(warning).collect(),
        hash: about.hash,
    })
}

fn warning(Sentence { text, is_about_paint }: Sentence) -> Warning {
    Warning::Stored { sentence: text, is_about_paint }
}

fn model<Model>(record: impl Record<Model>) -> Result<Model> {
    record.into_model().map_err(damaged)
}

fn check_lengths(shape: Shape, blocks: &[Block], expected: impl Iterator<Item = usize>) -> Result<()> {
    if blocks.iter().map(|block| block.raw_len).eq(expected) {
        Ok(())
    } else {
        Err(damaged(format!("its grids do not have {} x {} vertices", shape.width, shape.height)))
    }
}

fn byte_grids(job: &Job, shape: Shape, blocks: &[Block]) -> Result<Vec<Grid<u8>>> {
    job.each(blocks, |block| Ok(pictures::unpack(job, shape, block)))?.into_iter().collect()
}
