//! A whole world as a folder of tiles, which is written bit by bit.

mod store;
mod tiling;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use landforge_grid::Job;
use landforge_import::files::Files;
use landforge_model::layout::Layout;
use landforge_model::{Recipe, World};
use landforge_store::{file, image, recipe};
use rayon::prelude::*;
use serde_json::{Value, json};
use store::Store;
pub use tiling::{Part, Tiling};

use super::meta::{self, META};
use super::names::{PREVIEW_FILE, RECIPE_FILE, check_distinct, in_the_way, tile_file};
use super::{PREVIEW_MAX_SIDE, lines};
use crate::{Error, Result, atlas, picture};

/// `meta.json` lists every file, and must stay small enough to read.
const MOST_TILES: usize = 1 << 16;

/// Heights as if they did not compress, and layers well above what mountains with a coarse cell take.
const HEIGHT_BYTES_PER_VERTEX: f64 = 2.0;
const LAYER_BYTES_PER_VERTEX: f64 = 0.3;
/// A file takes whole blocks of the disk.
const BLOCK_BYTES: f64 = 4096.0;
/// For the preview, the water and the atlas.
const OVERVIEW_BYTES: u64 = 64 << 20;

/// The groups of files besides the tiles.
const SOURCES: &str = "sources";
const OVERVIEW: &str = "overview";
const OVERVIEW_FILES: [&str; 7] =
    [META, PREVIEW_FILE, "water.json", "plates.json", "atlas.json", atlas::PAGE_FILE, "atlas"];

/// What is to be built.
pub struct Order<'a> {
    /// With a legal size, and with its files under `inputs/`.
    pub recipe: &'a Recipe,
    pub files: &'a Files,
    pub tiling: Tiling,
}

impl Order<'_> {
    /// Stands for all that decides the files.
    fn id(&self) -> String {
        let mut text = format!("{}\n{}", recipe::to_toml(self.recipe), self.tiling.abut);
        text.extend(self.files.iter().map(|(name, input)| format!("\n{name} {}", file::checksum(&input.bytes))));
        format!("{:016x}", file::checksum(text.as_bytes()))
    }

    /// What a tile's files start with. Several rules may paint one layer.
    fn stems(&self) -> Vec<&str> {
        let layers: BTreeSet<&str> = self.recipe.layers.iter().map(|rule| rule.name.as_str()).collect();
        ["height"].into_iter().chain(layers).collect()
    }

    /// About the most disk that all parts together still need.
    pub fn needed_bytes(&self, folder: &Path) -> u64 {
        let records = store::records_folder(folder, &self.id());
        if records.join(OVERVIEW).exists() {
            return 0;
        }
        let written = fs::read_dir(records).map_or(0, |records| records.count().saturating_sub(1));
        let [width, height] = self.tiling.pixels().map(|side| side as f64);
        let files = self.stems().len() as f64;
        let per_vertex = HEIGHT_BYTES_PER_VERTEX + (files - 1.0) * LAYER_BYTES_PER_VERTEX;
        let per_tile = width * height * per_vertex + (files + 1.0) * BLOCK_BYTES;
        let inputs: u64 = self.files.iter().map(|(_, input)| input.bytes.len() as u64).sum();
        ((self.tiling.count().saturating_sub(written) as f64 * per_tile) as u64).saturating_add(inputs + OVERVIEW_BYTES)
    }

    /// Refuses if a file that the build would write is there, and will not be removed.
    fn check_free(&self, folder: &Path, id: &str, will_go: &dyn Fn(&str) -> bool) -> Result<()> {
        // A copy of this very build may have come without its hidden folder.
        if meta::read(folder).is_ok_and(|meta| meta["build"] == id) {
            return Ok(());
        }
        if !will_go(META) && meta::read(folder)?.is_object() {
            return Err(Error::Invalid(format!("{} holds another landscape; use another folder", folder.display())));
        }
        let stems = self.stems();
        let tiles = (0..self.tiling.count())
            .flat_map(|tile| stems.iter().map(move |stem| tile_file(stem, self.tiling.place(tile))));
        let mut names = OVERVIEW_FILES.map(String::from).into_iter().chain(tiles);
        let is_taken =
            |name: &String| !will_go(name) && folder.join(name).symlink_metadata().is_ok_and(|found| !found.is_dir());
        names.find(is_taken).map_or(Ok(()), |name| Err(in_the_way(&folder.join(name))))
    }
}

/// A folder that has been claimed for one order.
pub struct Build {
    store: Store,
    id: String,
    tiling: Tiling,
    edited: BTreeSet<String>,
}

impl Build {
    /// `replace` consents to losing edited files, and the tiles of another order.
    pub fn open(job: &Job, order: &Order, folder: &Path, replace: bool) -> Result<Build> {
        let Tiling { columns, rows, .. } = order.tiling;
        if order.tiling.count() > MOST_TILES {
            return Err(Error::Invalid(format!(
                "that would be {columns} x {rows} tiles, and the most is {MOST_TILES} in all; use a larger size or cell"
            )));
        }
        if folder.exists() && !folder.is_dir() {
            return Err(Error::Invalid(format!("{} is a file; the output must be a folder", folder.display())));
        }
        check_distinct(&Vec::from_iter(order.stems().iter().map(|stem| tile_file(stem, [0, 0]))))?;

        let id = order.id();
        let toml = recipe::to_toml(order.recipe);
        let mut sources: Vec<_> = order.files.iter().map(|(name, input)| (name.to_owned(), &input.bytes[..])).collect();
        let mut spared: Vec<u64> = sources.iter().map(|(_, bytes)| file::checksum(bytes)).collect();
        spared.extend(order.files.recipe_checksum);
        let store =
            Store::open(job, folder, (&id, replace), &spared, |will_go| order.check_free(folder, &id, will_go))?;

        // The recipe may be the folder's own, with the user's comments.
        let own_recipe = fs::read(folder.join(RECIPE_FILE)).ok();
        let own_recipe = own_recipe.filter(|text| Some(file::checksum(text)) == order.files.recipe_checksum);
        let own_recipe = own_recipe.and_then(|text| recipe::edited(&text, order.recipe));
        sources.push((RECIPE_FILE.into(), own_recipe.as_deref().unwrap_or(toml.as_bytes())));
        let edited = store.write(SOURCES, &sources, None)?.into_iter().collect();
        Ok(Build { store, id, tiling: order.tiling, edited })
    }

    /// The files seen so far that differ from what the build would write, and were left as they are.
    pub fn edited(&self) -> &BTreeSet<String> {
        &self.edited
    }

    pub fn needs_tile(&mut self, job: &Job, tile: usize) -> Result<bool> {
        self.needs(job, &self.group(tile))
    }

    pub fn needs_overview(&mut self, job: &Job) -> Result<bool> {
        self.needs(job, OVERVIEW)
    }

    fn needs(&mut self, job: &Job, group: &str) -> Result<bool> {
        Ok(self.store.inspect(job, group)?.map(|edited| self.edited.extend(edited)).is_none())
    }

    fn group(&self, tile: usize) -> String {
        let [x, y] = self.tiling.place(tile);
        format!("x{x}_y{y}")
    }

    /// Of all parts.
    pub fn missing_tiles(&self) -> usize {
        (0..self.tiling.count()).filter(|&tile| self.store.finished(&self.group(tile)).is_none()).count()
    }

    /// `window` is the one at the tile's corner.
    pub fn write_tile(&mut self, job: &Job, tile: usize, window: &World) -> Result<()> {
        let place = self.tiling.place(tile);
        let [width, height] = self.tiling.pixels();
        let (heights, layers) = rayon::join(
            || image::png_of_part(job, &window.heights.codes, 0..width, 0..height),
            || {
                let layers = window.layers.par_iter();
                layers
                    .map(|layer| image::png_of_part(job, &layer.weights, 0..width, 0..height))
                    .collect::<Result<Vec<_>>>()
            },
        );
        let heights = heights?;
        let layers = layers?;
        let mut files = vec![(tile_file("height", place), &heights[..])];
        files.extend(window.layers.iter().zip(&layers).map(|(layer, png)| (tile_file(&layer.name, place), &png[..])));
        let (low_m, high_m) = window.range_m();
        self.edited.extend(self.store.write(&self.group(tile), &files, Some((window.hash, low_m, high_m)))?);
        Ok(())
    }

    /// Once no tile is missing, writes what is about the whole world, and last `meta.json`.
    pub fn write_overview(&mut self, job: &Job, overview: &World) -> Result<()> {
        let map = picture::map(job, overview, PREVIEW_MAX_SIDE)?;
        let preview = image::png(job, &map)?;
        let water = lines::water(&overview.water);
        let plates = lines::plates(&overview.tectonics).to_string();
        let atlas = atlas::Files::new(job, overview)?;
        let page = atlas.as_ref().map(|atlas| atlas.page(job, &map, &preview)).transpose()?.map(|page| page.concat());

        let mut files = vec![(PREVIEW_FILE, &preview[..]), ("water.json", &water[..])];
        files.push(("plates.json", plates.as_bytes()));
        files.extend(atlas.iter().flat_map(atlas::Files::plain));
        files.extend(page.iter().map(|page| (atlas::PAGE_FILE, page.as_bytes())));
        let meta = format!("{:#}\n", self.describe(overview, files.iter().map(|file| file.0.to_owned()).collect())?);
        files.push((META, meta.as_bytes()));
        let files: Vec<_> = files.into_iter().map(|(name, bytes)| (name.to_owned(), bytes)).collect();
        self.edited.extend(self.store.write(OVERVIEW, &files, None)?);
        Ok(())
    }

    /// As a bake's `meta.json`, for the tiles put together. All maps of a world share their height scale and layers.
    fn describe(&self, overview: &World, mut names: Vec<String>) -> Result<Value> {
        let mut hashes = Vec::new();
        let mut min_m = f64::MAX;
        let mut max_m = f64::MIN;
        for group in (0..self.tiling.count()).map(|tile| self.group(tile)).chain([SOURCES.into()]) {
            let gone = || Error::Invalid(format!("files of {group} were removed during the build; run it again"));
            let record = self.store.finished(&group).ok_or_else(gone)?;
            names.extend(record.files.into_keys());
            if let Some((hash, low_m, high_m)) = record.ground {
                hashes.extend(hash.to_le_bytes());
                min_m = min_m.min(low_m);
                max_m = max_m.max(high_m);
            }
        }
        names.sort();

        let Tiling { columns, rows, size, cell_m, abut } = self.tiling;
        let [width, height] = self.tiling.vertices();
        let layout = Layout::nearest(size)?;
        let mut meta = meta::describe(overview, None, abut, &names, None);
        let own = json!({
            "build": self.id,
            "hash": format!("{:016x}", file::checksum(&hashes)),
            "width": width,
            "height": height,
            "cell_m": cell_m,
            "min_m": min_m,
            "max_m": max_m,
            "masks": [],
            "biomes": null,
            "tiles": {
                "per_side": (columns == rows).then_some(columns),
                "shared_edges": !abut,
                "columns": columns,
                "rows": rows,
                "size": self.tiling.pixels(),
            },
        });
        own.as_object().into_iter().flatten().for_each(|(key, value)| meta[key] = value.clone());
        meta["unreal"]["scale"][0] = json!(cell_m * 100.0);
        meta["unreal"]["scale"][1] = json!(cell_m * 100.0);
        meta["unreal"]["quads_per_section"] = json!(layout.quads_per_section);
        meta["unreal"]["sections_per_side"] = json!(layout.sections_per_side);
        meta["unreal"]["components"] = json!(layout.components);
        for (entry, layer) in meta["layers"].as_array_mut().into_iter().flatten().zip(&overview.layers) {
            entry["file"] = tile_file(&layer.name, [0, 0]).into();
        }
        Ok(meta)
    }
}

/// The `meta.json` of a finished build, or null.
pub fn read_meta(folder: &Path) -> Value {
    meta::read(folder).unwrap_or_default()
}
