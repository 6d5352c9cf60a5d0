//! The names of a folder's files.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

use crate::{Error, Result};

pub(super) const BIOME_FILE: &str = "masks/biome.png";
/// What `landforge build` keeps for itself.
pub(super) const BUILD_FOLDER: &str = ".landforge-build";
pub(super) const HEIGHT_FILE: &str = "height.png";
pub(super) const ORIGINS_FILE: &str = ".landforge-origins.json";
pub(super) const PREVIEW_FILE: &str = "preview.png";
pub(super) const R16_FILE: &str = "height.r16";
pub(super) const RECIPE_FILE: &str = "recipe.toml";
pub(super) const WORLD_FILE: &str = "world.lfw";

/// A file that holds part of a grid.
pub(super) struct Tile {
    pub name: String,
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

pub(super) fn is_input(name: &str) -> bool {
    name.starts_with("inputs/")
}

/// Windows and macOS would take two names that differ in letter case for one file.
pub(super) fn check_distinct(files: &[String]) -> Result<()> {
    let mut seen = BTreeSet::new();
    match files.iter().find(|name| !seen.insert(name.to_lowercase())) {
        Some(name) => {
            Err(Error::Invalid(format!("two files would be called {name}; rename one of those layers or files")))
        }
        None => Ok(()),
    }
}

pub(super) fn layer_file(name: &str) -> String {
    format!("layers/{}.png", file_stem(name))
}

pub(super) fn tile_file(stem: &str, [x, y]: [usize; 2]) -> String {
    format!("tiles/{}_x{x}_y{y}.png", file_stem(stem))
}

pub(super) fn mask_file(name: &str) -> String {
    format!("masks/{}.png", file_stem(name))
}

/// A name that any system and Unreal's importer take as that of a plain file.
pub(super) fn file_stem(name: &str) -> String {
    let stem: String = name.chars().map(|c| if c.is_alphanumeric() || c == '-' { c } else { '_' }).collect();
    let upper = stem.to_uppercase();
    let is_port = upper.len() == 4 && ["COM", "LPT"].contains(&upper.trim_end_matches(|c: char| c.is_ascii_digit()));
    let is_reserved = is_port || ["", "CON", "PRN", "AUX", "NUL"].contains(&upper.as_str());
    if is_reserved { stem + "_" } else { stem }
}

pub(super) fn in_the_way(path: &Path) -> Error {
    Error::Invalid(format!(
        "{} is in the way, and Landforge did not write it. Move it, or bake into another folder",
        path.display()
    ))
}
