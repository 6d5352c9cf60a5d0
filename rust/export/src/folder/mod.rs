//! A bake as a folder of files.

mod lines;
mod meta;
mod staging;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use landforge_grid::{Grid, Job};
use landforge_import::files::Files;
use landforge_model::World;
use landforge_model::layout::Layout;
use landforge_store::image::Pixel;
use landforge_store::stored::Channels;
use landforge_store::{file, image, recipe, stored};
use rayon::prelude::*;
use serde_json::json;
use staging::Staging;

use crate::{Error, Result, atlas, picture};

const BIOME_FILE: &str = "masks/biome.png";
const PREVIEW_FILE: &str = "preview.png";
const WORLD_FILE: &str = "world.lfw";

/// The files of every bake, whatever its recipe.
const USUAL_FILES: [&str; 7] =
    ["height.png", PREVIEW_FILE, "view.png", "plates.json", "water.json", "recipe.toml", WORLD_FILE];

const MAX_FILE_BYTES: u64 = 16 << 30;
const PREVIEW_MAX_SIDE: usize = 4096;

/// What a folder gets besides the usual files.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// Tiles a side.
    pub tiles: Option<u32>,
    /// Whether tiles leave out their last row and column, which their neighbours have.
    pub abut: bool,
    /// Whether to write the heights as `height.r16` too.
    pub r16: bool,
}

impl Options {
    /// Those that a folder was written with.
    pub fn of(folder: &Path) -> Result<Options> {
        let meta = meta::read(folder)?;
        Ok(Options {
            tiles: meta["tiles"]["per_side"].as_u64().and_then(|count| count.try_into().ok()),
            abut: meta["tiles"]["shared_edges"] == false,
            r16: meta::listed_files(folder)?.iter().any(|name| name == "height.r16"),
        })
    }

    fn check(&self, layout: Layout) -> Result<()> {
        let Some(count) = self.tiles.filter(|&count| !layout.tile_counts().any(|fits| fits == count)) else {
            return Ok(());
        };
        let fitting: Vec<String> = layout.tile_counts().map(|count| count.to_string()).collect();
        let [columns, rows] = layout.components;
        Err(Error::Invalid(format!(
            "{count} tiles a side do not divide the {columns} x {rows} components of a {} landscape; these do: {}",
            layout.size(),
            fitting.join(", ")
        )))
    }
}

/// Finds before a bake, and without changing anything, most of what would stop [`write`] after it.
pub fn check(folder: &Path, layout: Layout, options: &Options) -> Result<()> {
    options.check(layout)?;
    Staging::open(folder)?.check_free(USUAL_FILES)
}

/// Makes some of the folder's files, and gives their names.
type Maker<'a> = Box<dyn Fn() -> Result<Vec<String>> + Send + Sync + 'a>;

struct Plan<'a> {
    job: &'a Job,
    staging: &'a Staging,
    makers: Vec<Maker<'a>>,
}

impl<'a> Plan<'a> {
    fn file(&mut self, name: impl Into<String>, make: impl Fn() -> Result<Vec<u8>> + Send + Sync + 'a) {
        let (job, staging, name) = (self.job, self.staging, name.into());
        self.makers.push(Box::new(move || {
            job.check()?;
            staging.write(job, &name, &make()?).map(|()| vec![name.clone()])
        }));
    }

    fn tiles<P: Pixel + Sync>(&mut self, stem: &str, grid: &'a Grid<P>, options: &Options) {
        let (job, count, shared) = (self.job, options.tiles.unwrap_or(0) as usize, usize::from(!options.abut));
        let span =
            |vertices: usize, tile: usize| (vertices - 1) / count * tile..(vertices - 1) / count * (tile + 1) + shared;
        for (x, y) in (0..count * count).map(|tile| (tile % count, tile / count)) {
            let (columns, rows) = (span(grid.shape().width, x), span(grid.shape().height, y));
            let name = format!("tiles/{}_x{x}_y{y}.png", file_stem(stem));
            self.file(name, move || image::png_of_part(job, grid, columns.clone(), rows.clone()));
        }
    }
}

/// Writes a world's files. They appear all together or not at all, and replace only those of an earlier bake.
pub fn write(job: &Job, world: &World, files: &Files, folder: &Path, options: &Options) -> Result<()> {
    options.check(world.layout)?;
    let staging = Staging::open(folder)?;
    let (saved_recipe, inputs) = files.relocated(&world.recipe);
    let mut inputs = inputs.iter().map(|(name, file)| (name.to_owned(), file.bytes.clone())).collect();
    let missing = files.missing(&world.recipe);
    let mut warning = None;
    if !missing.is_empty() {
        // The folder's own may be those, and the only copies.
        carry_over_inputs(folder, &mut inputs)?;
        let missing = missing.join(", ");
        warning =
            Some(format!("the world came without {missing}, so recipe.toml bakes it again only with the originals"));
    }
    let (codes, mut plan) = (&world.heights.codes, Plan { job, staging: &staging, makers: Vec::new() });

    // The slowest come first, so that the rest fill the gaps.
    plan.makers.push(Box::new(|| write_preview_and_atlas(job, world, &staging)));
    plan.file("view.png", || image::png(job, &picture::view(job, world, (2 * codes.shape().width).clamp(480, 1600))?));
    plan.makers.push(Box::new(|| write_world_and_byte_grids(job, world, &staging)));
    plan.file("height.png", || image::png(job, codes));
    plan.file("water.json", || Ok(lines::water(&world.water).to_string().into()));
    plan.file("plates.json", || Ok(lines::plates(&world.tectonics).to_string().into()));
    plan.file("recipe.toml", || Ok(recipe::to_toml(&saved_recipe).into()));
    plan.tiles("height", codes, options);
    for layer in &world.layers {
        plan.tiles(&layer.name, &layer.weights, options);
    }
    if options.r16 {
        plan.file("height.r16", || Ok(bytemuck::cast_slice(codes.values()).to_vec()));
        // Unreal's sidecar spells bits per pixel "bbp".
        let sidecar = json!({"width": codes.shape().width, "height": codes.shape().height, "bbp": 16});
        plan.file("height.json", move || Ok(sidecar.to_string().into()));
    }

    let made: Vec<Vec<String>> = plan.makers.iter().par_bridge().map(|make| make()).collect::<Result<_>>()?;
    drop(plan);
    let mut files = made.concat();
    for (name, bytes) in inputs {
        staging.write(job, &name, &bytes)?;
        files.push(name);
    }
    files.sort();
    check_distinct(&files)?;
    staging.commit(job, format!("{:#}\n", meta::describe(world, options, &files, warning)).as_bytes())
}

/// Together, since the stored world holds the PNG of the biomes, of each layer and of each mask.
fn write_world_and_byte_grids(job: &Job, world: &World, staging: &Staging) -> Result<Vec<String>> {
    let mut names = vec![BIOME_FILE.to_owned()];
    names.extend(world.layers.iter().map(|layer| layer_file(&layer.name)));
    names.extend(world.masks.iter().map(|mask| mask_file(&mask.name)));
    let file = stored::pack(job, world, Channels::ALL, &|place, png| staging.write(job, &names[place], png))?;
    staging.write_pieces(job, WORLD_FILE, file.pieces())?;
    names.push(WORLD_FILE.into());
    Ok(names)
}

/// Together, since the atlas's page holds the preview.
fn write_preview_and_atlas(job: &Job, world: &World, staging: &Staging) -> Result<Vec<String>> {
    let draw = || image::png(job, &picture::map(job, world, PREVIEW_MAX_SIDE)?);
    let (preview, atlas) = rayon::join(draw, || atlas::Files::new(job, world));
    let (preview, mut names) = (preview?, vec![PREVIEW_FILE.into()]);
    staging.write(job, PREVIEW_FILE, &preview)?;
    if let Some(atlas) = atlas? {
        staging.write_pieces(job, atlas::PAGE_FILE, atlas.page(&preview))?;
        names.push(atlas::PAGE_FILE.into());
        for (name, bytes) in atlas.plain() {
            staging.write(job, name, bytes)?;
            names.push(name.into());
        }
    }
    Ok(names)
}

/// The world in a bake's folder.
pub fn read(job: &Job, folder: &Path) -> Result<(World, Files)> {
    if Staging::is_unfinished(folder) {
        Staging::open(folder)?;
    }
    if !folder.join(WORLD_FILE).exists() {
        return Err(Error::Invalid(format!("{} is not a bake's folder: it has no {WORLD_FILE}", folder.display())));
    }
    let world = stored::from_bytes(job, &file::read(&folder.join(WORLD_FILE), MAX_FILE_BYTES)?)?;
    // The world is whole without its inputs, which only another bake would need.
    let mut files = Files::default();
    for name in listed_inputs(folder).unwrap_or_default() {
        if let Ok(bytes) = file::read(&folder.join(&name), MAX_FILE_BYTES) {
            files.insert(&name, bytes);
        }
    }
    Ok((world, files))
}

/// Adds the earlier bake's inputs, but for those that are replaced.
fn carry_over_inputs(folder: &Path, inputs: &mut BTreeMap<String, Arc<Vec<u8>>>) -> Result<()> {
    for name in listed_inputs(folder)? {
        let path = folder.join(&name);
        if path.is_file() && !inputs.contains_key(&name) {
            inputs.insert(name, file::read(&path, MAX_FILE_BYTES)?.into());
        }
    }
    Ok(())
}

fn listed_inputs(folder: &Path) -> Result<Vec<String>> {
    Ok(meta::listed_files(folder)?.into_iter().filter(|name| name.starts_with("inputs/")).collect())
}

/// Windows and macOS would take two names that differ in letter case for one file.
fn check_distinct(files: &[String]) -> Result<()> {
    let mut seen = BTreeSet::new();
    match files.iter().find(|name| !seen.insert(name.to_lowercase())) {
        Some(name) => {
            Err(Error::Invalid(format!("two files would be called {name}; rename one of those layers or files")))
        }
        None => Ok(()),
    }
}

fn layer_file(name: &str) -> String {
    format!("layers/{}.png", file_stem(name))
}

fn mask_file(name: &str) -> String {
    format!("masks/{}.png", file_stem(name))
}

/// A name that any system and Unreal's importer take as that of a plain file.
fn file_stem(name: &str) -> String {
    let stem: String = name.chars().map(|c| if c.is_alphanumeric() || c == '-' { c } else { '_' }).collect();
    let upper = stem.to_uppercase();
    let is_port = upper.len() == 4 && ["COM", "LPT"].contains(&upper.trim_end_matches(|c: char| c.is_ascii_digit()));
    let is_reserved = is_port || ["", "CON", "PRN", "AUX", "NUL"].contains(&upper.as_str());
    if is_reserved { stem + "_" } else { stem }
}
