//! Finds the edits in a folder of release 0.1.0. It has no checksums, but its `world.lfw` tells what was written.
//!
//! That covers the recipe and every grid. The pictures and JSON that were drawn from them count as unedited.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Cursor;
use std::ops::Range;
use std::path::Path;

use landforge_grid::{Grid, Job};
use landforge_model::World;
use landforge_store::image::Pixel;
use landforge_store::{file, stored, text};
use serde_json::Value;

use super::names::{BIOME_FILE, HEIGHT_FILE, R16_FILE, RECIPE_FILE, Tile, WORLD_FILE, layer_file, mask_file};
use super::options::Options;
use crate::Result;

/// For each file, whether these bytes hold what was written.
type Checks<'a> = BTreeMap<String, Box<dyn Fn(&[u8]) -> bool + Sync + 'a>>;

/// Those of the files `names` that were edited. Without its world, that could be any of them.
pub(super) fn edited(job: &Job, folder: &Path, meta: &Value, names: Vec<String>) -> Result<BTreeSet<String>> {
    let read = |name: &str| file::read(&folder.join(name), file::MAX_WORLD_BYTES);
    let stored =
        read(WORLD_FILE).and_then(|bytes| Ok((stored::from_bytes(job, &bytes)?, stored::recipe_text(&bytes)?)));
    job.check()?;
    let Ok((world, recipe)) = stored else { return Ok(names.into_iter().collect()) };
    let checks = checks(&world, &recipe, &Options::in_meta(meta))?;
    let is_edited = |name: &String| checks.get(name).is_some_and(|holds| !read(name).is_ok_and(|bytes| holds(&bytes)));
    Ok(job.each(names, |name| Ok(Some(name).filter(is_edited)))?.into_iter().flatten().collect())
}

fn checks<'a>(world: &'a World, recipe: &'a str, options: &Options) -> Result<Checks<'a>> {
    let codes = &world.heights.codes;
    let is_recipe = |bytes: &[u8]| text::decode(bytes, "").is_ok_and(|text| text.lines().eq(recipe.lines()));
    let mut checks = Checks::new();
    checks.insert(RECIPE_FILE.into(), Box::new(is_recipe));
    checks.insert(R16_FILE.into(), Box::new(|bytes| bytes == bytemuck::cast_slice::<_, u8>(codes.values())));
    add_grid(&mut checks, HEIGHT_FILE.into(), codes, options.tiles_of("height", codes.shape()));
    add_grid(&mut checks, BIOME_FILE.into(), &world.biomes, Vec::new());
    for layer in &world.layers {
        add_grid(&mut checks, layer_file(&layer.name), &layer.weights, options.tiles_of(&layer.name, codes.shape()));
    }
    for mask in &world.masks {
        add_grid(&mut checks, mask_file(&mask.name), mask.values.plain()?, Vec::new());
    }
    Ok(checks)
}

fn add_grid<'a, P: Pixel + Sync>(checks: &mut Checks<'a>, name: String, grid: &'a Grid<P>, tiles: Vec<Tile>) {
    let whole = Tile { name, columns: 0..grid.shape().width, rows: 0..grid.shape().height };
    for Tile { name, columns, rows } in tiles.into_iter().chain([whole]) {
        checks.insert(name, Box::new(move |png| shows(png, grid, &columns, &rows).unwrap_or(false)));
    }
}

/// Whether a PNG has just the pixels of that part of the grid.
fn shows<P: Pixel>(png: &[u8], grid: &Grid<P>, columns: &Range<usize>, rows: &Range<usize>) -> Option<bool> {
    let mut reader = png::Decoder::new(Cursor::new(png)).read_info().ok()?;
    let mut scratch = Vec::new();
    for y in rows.clone() {
        if reader.next_row().ok()??.data() != P::bytes(&grid.row(y)[columns.clone()], &mut scratch) {
            return Some(false);
        }
    }
    Some(reader.next_row().ok()?.is_none())
}
