//! A bake as a folder of files.

pub mod build;
mod earlier;
mod lines;
mod losses;
mod meta;
mod names;
mod options;
mod origins;
mod staging;
#[cfg(test)]
mod tests;
mod without_checksums;

use std::path::Path;

use earlier::Earlier;
use landforge_grid::{Grid, Job};
use landforge_import::files::{File, Files};
use landforge_model::layout::Layout;
use landforge_model::{Recipe, World};
use landforge_store::disk::Disk;
use landforge_store::image::Pixel;
use landforge_store::stored::Channels;
use landforge_store::{file, image, recipe, stored};
use losses::Next;
use names::{
    BIOME_FILE, HEIGHT_FILE, ORIGINS_FILE, PREVIEW_FILE, R16_FILE, RECIPE_FILE, Tile, WORLD_FILE, check_distinct,
    is_input, layer_file, mask_file,
};
pub use options::Options;
use origins::Origins;
use rayon::prelude::*;
use serde_json::json;
use staging::Staging;

use crate::picture::{Picture, Terrain};
use crate::{Error, Result, atlas};

/// The files of every bake, whatever its recipe.
const USUAL_FILES: [&str; 7] =
    [HEIGHT_FILE, PREVIEW_FILE, VIEW_FILE, "plates.json", "water.json", RECIPE_FILE, WORLD_FILE];

const VIEW_FILE: &str = "view.png";
const PREVIEW_MAX_SIDE: usize = 4096;
/// The view has two pixels to a vertex, within these.
const VIEW_WIDTHS: [usize; 2] = [480, 1600];

/// On a map with more cells than this, the largest files are made one after another. Each then keeps every core busy,
/// and together they would hold half as much memory again as the world.
const MOST_SHARING_CELLS: usize = 5000 * 5000;

/// Finds before a bake, and without changing anything, most of what would stop [`write`] after it.
pub fn check(
    job: &Job,
    recipe: &Recipe,
    files: &Files,
    layout: Layout,
    folder: &Path,
    options: &Options,
) -> Result<()> {
    options.check(layout)?;
    let staging = Staging::open(folder)?;
    staging.check_free(USUAL_FILES)?;
    if options.replace {
        return Ok(());
    }
    let earlier = Earlier::read(job, folder)?;
    let (recipe, inputs) = files.relocated(recipe);
    let keeps_recipe = earlier.own_recipe(&recipe, &inputs).is_some();
    losses::refuse(job, &earlier, &Next { world: None, inputs: &inputs, keeps_recipe })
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
        let job = self.job;
        let staging = self.staging;
        let name = name.into();
        self.makers.push(Box::new(move || {
            job.check()?;
            staging.write(job, &name, &make()?).map(|()| vec![name.clone()])
        }));
    }

    fn tiles<P: Pixel + Sync>(&mut self, stem: &str, grid: &'a Grid<P>, options: &Options) {
        let job = self.job;
        for Tile { name, columns, rows } in options.tiles_of(stem, grid.shape()) {
            self.file(name, move || image::png_of_part(job, grid, columns.clone(), rows.clone()));
        }
    }
}

/// Writes a world's files. They appear all together or not at all, and replace only those of an earlier bake. If
/// that would lose what cannot be made again, it takes [`Options::replace`].
pub fn write(job: &Job, world: &World, files: &Files, folder: &Path, options: &Options) -> Result<()> {
    options.check(world.layout)?;
    let staging = Staging::open(folder)?;
    let codes = &world.heights.codes;
    let mut plan = Plan { job, staging: &staging, makers: Vec::new() };

    // The slowest come first, so that the rest fill the gaps.
    plan.makers.push(Box::new(|| write_pictures_and_atlas(job, world, &staging)));
    plan.makers.push(Box::new(|| write_world_and_byte_grids(job, world, &staging)));
    plan.file(HEIGHT_FILE, || image::png(job, codes));
    let large_count = plan.makers.len();
    plan.file("water.json", || Ok(lines::water(&world.water)));
    plan.file("plates.json", || Ok(lines::plates(&world.tectonics).to_string().into()));
    plan.tiles("height", codes, options);
    for layer in &world.layers {
        plan.tiles(&layer.name, &layer.weights, options);
    }
    if options.r16 {
        plan.file(R16_FILE, || Ok(bytemuck::cast_slice(codes.values()).to_vec()));
        // Unreal's sidecar spells bits per pixel "bbp".
        let sidecar = json!({"width": codes.shape().width, "height": codes.shape().height, "bbp": 16});
        plan.file("height.json", move || Ok(sidecar.to_string().into()));
    }

    let (large, small) = plan.makers.split_at(if codes.shape().cells() > MOST_SHARING_CELLS { large_count } else { 0 });
    let mut made: Vec<Vec<String>> = large.iter().map(|make| make()).collect::<Result<_>>()?;
    made.extend(small.iter().par_bridge().map(|make| make()).collect::<Result<Vec<_>>>()?);
    drop(plan);
    finish(job, staging, world, files, options, made.concat())
}

/// Adds the recipe and its inputs to the staged files `names`, and commits them all unless something would be lost. The
/// earlier bake is looked at this late so that an edit during the writing counts too.
fn finish(
    job: &Job,
    staging: Staging,
    world: &World,
    files: &Files,
    options: &Options,
    mut names: Vec<String>,
) -> Result<()> {
    let folder = staging.folder().to_owned();
    let earlier = Earlier::read(job, &folder)?;
    let (recipe, mut inputs) = files.relocated(&world.recipe);
    let missing = files.missing(&world.recipe);
    let mut carried = Vec::new();
    let mut warning = None;
    if !missing.is_empty() {
        // The inputs already in the folder may be the only copies of the missing files, so they are kept.
        carried.extend(earlier.found.keys().filter(|name| is_input(name) && inputs.get(name).is_err()));
        for name in &carried {
            inputs.insert_file(name, File::read(&folder.join(name), "an earlier bake")?);
        }
        let missing = missing.join(", ");
        warning =
            Some(format!("the world came without {missing}, so recipe.toml bakes it again only with the originals"));
    }
    let own_recipe = earlier.own_recipe(&recipe, &inputs);
    if !options.replace {
        losses::refuse(
            job,
            &earlier,
            &Next { world: Some(world), inputs: &inputs, keeps_recipe: own_recipe.is_some() },
        )?;
    }

    staging.write(job, RECIPE_FILE, own_recipe.as_deref().unwrap_or(recipe::to_toml(&recipe).as_bytes()))?;
    names.push(RECIPE_FILE.into());
    for (name, input) in inputs.iter() {
        staging.write(job, name, &input.bytes)?;
        names.push(name.into());
    }
    if inputs.iter().next().is_some() {
        staging.write(job, ORIGINS_FILE, &Origins::read(&folder).next(&earlier, &inputs).to_bytes())?;
    }
    names.sort();
    check_distinct(&names)?;

    // What the user wrote gets no checksum, and so counts as edited from now on.
    let mut checksums = meta::checksums(job, staging.new_files(), &names)?;
    checksums.retain(|name, _| !(earlier.edited.contains(name) && carried.contains(&name)));
    if own_recipe.is_some() {
        checksums.remove(RECIPE_FILE);
    }
    let meta = meta::sealed(meta::describe(world, options.tiles, options.abut, &names, warning), checksums);
    staging.commit(job, format!("{meta:#}\n").as_bytes())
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

/// Together, since the two pictures share their heights, and the atlas's page holds the preview.
fn write_pictures_and_atlas(job: &Job, world: &World, staging: &Staging) -> Result<Vec<String>> {
    let (terrain, atlas) = rayon::join(|| Terrain::new(job, world, PREVIEW_MAX_SIDE), || atlas::Files::new(job, world));
    let terrain = terrain?;
    let view_width = (2 * world.heights.codes.shape().width).clamp(VIEW_WIDTHS[0], VIEW_WIDTHS[1]);
    let write_view = || staging.write(job, VIEW_FILE, &image::png(job, &terrain.view(job, view_width)?)?);
    let (names, view) = rayon::join(|| write_preview_and_atlas(job, &terrain.map(job)?, atlas?, staging), write_view);
    view?;
    Ok([names?, vec![VIEW_FILE.into()]].concat())
}

fn write_preview_and_atlas(
    job: &Job,
    map: &Picture,
    atlas: Option<atlas::Files>,
    staging: &Staging,
) -> Result<Vec<String>> {
    let preview = image::png(job, map)?;
    let mut names = vec![PREVIEW_FILE.into()];
    staging.write(job, PREVIEW_FILE, &preview)?;
    if let Some(atlas) = atlas {
        staging.write_pieces(job, atlas::PAGE_FILE, atlas.page(job, map, &preview)?.into_iter())?;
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
    let world = stored::from_bytes(job, &file::read(&folder.join(WORLD_FILE), file::MAX_WORLD_BYTES)?)?;
    // The world is whole without its inputs, which only another bake would need.
    Ok((world, inputs_as_baked(folder).unwrap_or_default()))
}

/// `None` if any has gone or was edited. No link is followed out of the folder.
fn inputs_as_baked(folder: &Path) -> Option<Files> {
    let meta = meta::read(folder).ok()?;
    let disk = Disk::inside(folder).ok()?;
    let mut files = Files::default();
    for name in meta::listed_files(folder).ok()?.iter().filter(|name| is_input(name)) {
        let input = File::read(&disk.locate("", name).ok()?, "").ok()?;
        if meta["checksums"].is_object() && meta::recorded_checksum(&meta, name) != Some(file::checksum(&input.bytes)) {
            return None;
        }
        files.insert_file(name, input);
    }
    Some(files)
}
