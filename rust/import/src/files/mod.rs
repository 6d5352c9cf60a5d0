//! The bytes of the files that a recipe names, supplied by the caller or read from disk.

mod images;
mod relocate;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

pub use images::Pixels;
use landforge_grid::try_filled;
use landforge_model::Recipe;
use landforge_store::disk::Disk;

use crate::names::{file_name, goes_with, stem_and_extension};
use crate::{Error, Result};

const MAX_FILE_BYTES: u64 = 4 << 30;

/// The contents of a recipe's files, by the paths that it gives. Clones share the bytes.
#[derive(Debug, Clone, Default)]
pub struct Files {
    by_path: BTreeMap<String, File>,
    /// Where those that were not supplied may be read.
    pub disk: Disk,
    /// Of the text that the recipe was read from, by which a bake's folder knows its own `recipe.toml`.
    pub recipe_checksum: Option<u64>,
}

#[derive(Debug, Clone)]
pub struct File {
    pub bytes: Arc<Vec<u8>>,
    /// Where it was read, unless the caller supplied it.
    pub origin: Option<PathBuf>,
}

impl File {
    /// `key` is for the message.
    pub fn read(path: &Path, key: &str) -> Result<File> {
        let checked = fs::metadata(path).and_then(|metadata| match metadata.len() {
            _ if !metadata.is_file() => Err(io::Error::other("it is not a file")),
            length if length > MAX_FILE_BYTES => Err(io::Error::other("it is larger than 4 GB; crop or reduce it")),
            _ => Ok(File { bytes: fs::read(path)?.into(), origin: Some(path.canonicalize().unwrap_or(path.into())) }),
        });
        let for_key = |error: io::Error| io::Error::new(error.kind(), format!("{error}; it is the file of {key}"));
        checked.map_err(|error| Error::Read { path: path.into(), source: for_key(error) })
    }
}

/// The recipe's keys that name a file.
pub fn file_keys(recipe: &mut Recipe) -> Vec<(&'static str, &mut String)> {
    let sketch = &mut recipe.sketch;
    let mut keys = vec![
        ("heightmap.file", &mut recipe.heightmap.file),
        ("sketch.land", &mut sketch.land),
        ("sketch.uplift", &mut sketch.uplift),
        ("sketch.hardness", &mut sketch.hardness),
        ("sketch.rainfall", &mut sketch.rainfall),
        ("sketch.plates", &mut sketch.plates),
        ("sketch.keep", &mut sketch.keep),
        ("sketch.keep_heights", &mut sketch.keep_heights),
    ];
    keys.extend(recipe.heightmap.more_files.iter_mut().map(|path| ("heightmap.more_files", path)));
    keys.extend(recipe.layers.iter_mut().map(|rule| ("layers.mask", &mut rule.mask)));
    keys
}

fn with_slashes(path: &str) -> String {
    path.replace('\\', "/")
}

/// The part of a path before its file name, with the last slash.
fn folder_of(path: &str) -> &str {
    &path[..path.len() - file_name(path).len()]
}

fn try_copy(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut copy = try_filled(bytes.len(), 0)?;
    copy.copy_from_slice(bytes);
    Ok(copy)
}

impl Files {
    /// Supplies a file, so that it is not looked for on disk.
    pub fn insert(&mut self, path: &str, bytes: Vec<u8>) {
        self.insert_file(path, File { bytes: bytes.into(), origin: None });
    }

    pub fn insert_file(&mut self, path: &str, file: File) {
        self.by_path.insert(with_slashes(path), file);
    }

    /// As [`Self::insert`], but an error where memory runs out.
    pub fn insert_copy(&mut self, path: &str, bytes: &[u8]) -> Result<()> {
        self.insert(path, try_copy(bytes)?);
        Ok(())
    }

    /// In the order of their paths.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &File)> {
        self.by_path.iter().map(|(path, file)| (path.as_str(), file))
    }

    /// These files, and from disk whichever others the recipe names, with their sidecars and tiles.
    pub fn gather(&self, recipe: &Recipe) -> Result<Files> {
        let mut files = self.clone();
        for (key, path) in file_keys(&mut recipe.clone()) {
            let path = with_slashes(path);
            if path.is_empty() || self.by_path.contains_key(&path) {
                continue;
            }
            let located = self.disk.locate(key, &path)?;
            let main = File::read(&located, key)?;
            let name = file_name(&path);
            // A folder that cannot be listed has no sidecars to offer.
            for entry in fs::read_dir(Path::new(".").join(located.with_file_name(""))).into_iter().flatten().flatten() {
                let Ok(other) = entry.file_name().into_string() else { continue };
                let other_path = format!("{}{other}", folder_of(&path));
                let is_main = other.to_lowercase() == name.to_lowercase();
                if !is_main && goes_with(name, &other) && !files.by_path.contains_key(&other_path) {
                    let companion = File::read(&self.disk.locate(key, &other_path)?, key)?;
                    files.by_path.insert(other_path, companion);
                }
            }
            files.by_path.insert(path, main);
        }
        Ok(files)
    }

    /// The paths that the recipe gives for files which are not here.
    pub fn missing(&self, recipe: &Recipe) -> Vec<String> {
        let mut recipe = recipe.clone();
        let paths = file_keys(&mut recipe).into_iter().map(|(_, path)| with_slashes(path));
        paths.filter(|path| !path.is_empty() && !self.by_path.contains_key(path)).collect()
    }

    pub fn get(&self, path: &str) -> Result<&[u8]> {
        match self.by_path.get(&with_slashes(path)) {
            Some(file) => Ok(&file.bytes),
            None if path.is_empty() => Err(Error::Invalid("heightmap.file names no file".into())),
            None => Err(Error::Invalid(format!("the recipe names {path}, which was not supplied"))),
        }
    }

    /// The paths of the files in the same folder as `path`.
    pub fn beside(&self, path: &str) -> impl Iterator<Item = &str> {
        let folder = with_slashes(folder_of(path));
        self.by_path.keys().map(String::as_str).filter(move |other| folder_of(other) == folder)
    }

    /// The name and contents of the file that differs from `path` only by having one of these extensions.
    pub fn sidecar(&self, path: &str, extensions: &[&str]) -> Option<(&str, &[u8])> {
        let stem = stem_and_extension(file_name(path)).0.to_lowercase();
        let found = self.beside(path).find(|other| {
            let other = file_name(other).to_lowercase();
            let (other_stem, extension) = stem_and_extension(&other);
            other_stem == stem && extensions.contains(&extension)
        })?;
        Some((file_name(found), &self.by_path[found].bytes))
    }
}
