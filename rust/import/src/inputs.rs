//! Reading the files that a recipe names.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::{fs, io};

use landforge_grid::{Job, try_filled};
use landforge_model::Recipe;
use landforge_model::inputs::{Inputs, Painted};
use landforge_model::settings::HeightmapSettings;

use crate::heightmap::{self, Heightmap, SIDECARS, file_name, stem_and_extension};
use crate::{Error, Result};

const MAX_FILE_BYTES: u64 = 4 << 30;

/// The contents of a recipe's files, by the paths that it gives. Clones share the bytes.
#[derive(Debug, Clone, Default)]
pub struct Files {
    by_path: BTreeMap<String, Arc<Vec<u8>>>,
    disk_forbidden: bool,
}

/// How the pixels of an image in memory are laid out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pixels {
    U8,
    U16,
    F32,
    Bgra8,
}

impl Pixels {
    pub fn bytes(self) -> usize {
        match self {
            Self::U8 => 1,
            Self::U16 => 2,
            Self::F32 | Self::Bgra8 => 4,
        }
    }
}

/// The recipe's keys that name a file.
fn file_keys(recipe: &mut Recipe) -> [(&'static str, &mut String); 8] {
    let sketch = &mut recipe.sketch;
    [
        ("heightmap.file", &mut recipe.heightmap.file),
        ("sketch.land", &mut sketch.land),
        ("sketch.uplift", &mut sketch.uplift),
        ("sketch.hardness", &mut sketch.hardness),
        ("sketch.rainfall", &mut sketch.rainfall),
        ("sketch.plates", &mut sketch.plates),
        ("sketch.keep", &mut sketch.keep),
        ("sketch.keep_heights", &mut sketch.keep_heights),
    ]
}

fn with_slashes(path: &str) -> String {
    path.replace('\\', "/")
}

/// The part of a path before its file name, with the last slash.
fn folder_of(path: &str) -> &str {
    &path[..path.len() - file_name(path).len()]
}

/// A file's name without the characters that Windows forbids.
fn portable_name(path: &str) -> String {
    file_name(path).replace(|c: char| c.is_control() || "<>:\"|?*".contains(c), "_")
}

/// Whether `other` is read along with `name`: as a tile of the same set, or as the sidecar of one.
fn goes_with(name: &str, other: &str) -> bool {
    let (other_stem, other_extension) = stem_and_extension(other);
    if !SIDECARS.iter().any(|sidecar| other_extension.eq_ignore_ascii_case(sidecar)) {
        return other == name || heightmap::same_set(name, other);
    }
    let described = format!("{other_stem}.{}", stem_and_extension(name).1);
    described.to_lowercase() == name.to_lowercase() || heightmap::same_set(name, &described)
}

fn try_copy(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut copy = try_filled(bytes.len(), 0)?;
    copy.copy_from_slice(bytes);
    Ok(copy)
}

fn read(path: &Path, key: &str) -> Result<Arc<Vec<u8>>> {
    let checked = fs::metadata(path).and_then(|metadata| match metadata.len() {
        _ if !metadata.is_file() => Err(io::Error::other("it is not a file")),
        length if length > MAX_FILE_BYTES => Err(io::Error::other("it is larger than 4 GB; crop or reduce it")),
        _ => fs::read(path),
    });
    let for_key = |error: io::Error| io::Error::new(error.kind(), format!("{error}; it is the file of {key}"));
    checked.map(Arc::new).map_err(|error| Error::Read { path: path.into(), source: for_key(error) })
}

impl Files {
    /// Supplies a file, so that it is not looked for on disk.
    pub fn insert(&mut self, path: &str, bytes: Vec<u8>) {
        self.by_path.insert(with_slashes(path), Arc::new(bytes));
    }

    /// From now on, a file that was not supplied is an error.
    pub fn forbid_disk(&mut self) {
        self.disk_forbidden = true;
    }

    /// As [`Self::insert`], but an error where memory runs out.
    pub fn insert_copy(&mut self, path: &str, bytes: &[u8]) -> Result<()> {
        self.insert(path, try_copy(bytes)?);
        Ok(())
    }

    /// Supplies an image for the recipe's `key`, and sets that key. It is kept as a file like any other, so that a
    /// bake's folder can hold a copy.
    pub fn insert_image(
        &mut self,
        recipe: &mut Recipe,
        key: &str,
        width: u32,
        layout: Pixels,
        pixels: &[u8],
    ) -> Result<()> {
        let keys = file_keys(recipe);
        let known = keys.each_ref().map(|(key, _)| *key).join(", ");
        let Some((_, path)) = keys.into_iter().find(|(known, _)| *known == key) else {
            return Err(Error::Invalid(format!("{key} takes no image; these do: {known}")));
        };
        let row_bytes = width as usize * layout.bytes();
        let whole_rows =
            pixels.len().checked_div(row_bytes).filter(|rows| *rows > 0 && rows * row_bytes == pixels.len());
        let Some(height) = whole_rows.and_then(|rows| u32::try_from(rows).ok()) else {
            return Err(Error::Invalid(format!("{} bytes are no whole rows of {width} pixels", pixels.len())));
        };
        let stem = format!("memory/{}", key.replace('.', "-"));
        let (extension, bytes) = match layout {
            Pixels::Bgra8 => {
                ("png", bgra_png(width, height, pixels).map_err(|error| Error::Invalid(error.to_string()))?)
            }
            Pixels::U8 => ("r8", try_copy(pixels)?),
            Pixels::U16 => ("r16", try_copy(pixels)?),
            Pixels::F32 => ("r32", try_copy(pixels)?),
        };
        self.by_path.retain(|path, _| stem_and_extension(path).0 != stem);
        if layout != Pixels::Bgra8 {
            let sidecar = serde_json::json!({ "width": width, "height": height, "bbp": layout.bytes() * 8 });
            self.insert(&format!("{stem}.json"), sidecar.to_string().into_bytes());
        }
        *path = format!("{stem}.{extension}");
        self.insert(path, bytes);
        Ok(())
    }

    /// These files, and from disk whichever others the recipe names, with their sidecars and tiles.
    pub fn gather(&self, recipe: &Recipe, folder: &Path) -> Result<Files> {
        let mut files = self.clone();
        for (key, path) in file_keys(&mut recipe.clone()) {
            let path = with_slashes(path);
            if path.is_empty() || self.by_path.contains_key(&path) {
                continue;
            }
            if self.disk_forbidden {
                return Err(Error::Invalid(format!(
                    "{key} names {path}, which was not supplied and may not be read from disk"
                )));
            }
            let (name, beside) = (file_name(&path), folder_of(&path));
            let main = read(&folder.join(&path), key)?;
            // A folder that cannot be listed has no sidecars to offer.
            for entry in fs::read_dir(Path::new(".").join(folder).join(beside)).into_iter().flatten().flatten() {
                let Ok(other) = entry.file_name().into_string() else { continue };
                let other_path = format!("{beside}{other}");
                let is_main = other.to_lowercase() == name.to_lowercase();
                if !is_main && goes_with(name, &other) && !files.by_path.contains_key(&other_path) {
                    files.by_path.insert(other_path, read(&entry.path(), key)?);
                }
            }
            files.by_path.insert(path, main);
        }
        Ok(files)
    }

    /// What a bake of `recipe` needs of its files.
    pub fn decode(&self, job: &Job, recipe: &Recipe) -> Result<Inputs> {
        let (settings, sketch) = (&recipe.heightmap, &recipe.sketch);
        let mut notes = Vec::new();
        let mut noted = |more: Vec<String>| notes.extend(more);
        let mut heightmap = None;
        if !settings.file.is_empty() {
            let (survey, notes) = Heightmap::read(job, self, settings)?.into_survey(job, settings)?;
            noted(notes);
            heightmap = Some(survey);
        }
        let mut keep_heights_m = None;
        if !sketch.keep_heights.is_empty() {
            let (file, low_m, high_m) = (sketch.keep_heights.clone(), sketch.keep_low_m, sketch.keep_high_m);
            let settings = HeightmapSettings { file, low_m, high_m, repair: false, ..Default::default() };
            let ask = "the heights of black and white with sketch.keep_low_m and sketch.keep_high_m";
            let (heights, notes) = Heightmap::read(job, self, &settings)?.into_metres(job, &settings, ask)?;
            noted(notes);
            keep_heights_m = Some(heights);
        }
        let mut painting = |path: &str, blank: f32| -> Result<_> {
            let read = (!path.is_empty()).then(|| heightmap::read_painting(job, self, path, blank)).transpose()?;
            Ok(read.map(|(painting, notes)| (painting, noted(notes)).0))
        };
        let painted = Painted {
            land: painting(&sketch.land, 0.0)?,
            uplift: painting(&sketch.uplift, 0.0)?,
            hardness: painting(&sketch.hardness, 0.5)?,
            rainfall: painting(&sketch.rainfall, 0.5)?,
            keep: painting(&sketch.keep, 0.0)?,
            keep_heights_m,
            plates: (!sketch.plates.is_empty())
                .then(|| heightmap::read_regions(job, self, &sketch.plates))
                .transpose()?,
        };
        Ok(Inputs { heightmap, painted, notes })
    }

    /// The recipe as it stands in a bake's folder, and the files to put there for it, by their paths in that folder.
    pub fn for_folder(&self, recipe: &Recipe) -> (Recipe, BTreeMap<String, Arc<Vec<u8>>>) {
        let (recipe, files) = self.relocated(recipe);
        (recipe, files.by_path)
    }

    /// The recipe and the files that it uses, moved under `inputs/`.
    pub fn relocated(&self, recipe: &Recipe) -> (Recipe, Files) {
        let mut recipe = recipe.clone();
        // For each folder under `inputs/`, its files' sources by their names in lower case.
        let (mut folders, mut copies) = (Vec::<BTreeMap<String, &str>>::new(), BTreeMap::new());
        for (_, path) in file_keys(&mut recipe) {
            let source = with_slashes(path);
            if !self.by_path.contains_key(&source) {
                continue;
            }
            let group = self.beside(&source).filter(|other| goes_with(file_name(&source), file_name(other)));
            let group: Vec<(String, &str)> = group.map(|other| (portable_name(other), other)).collect();
            // Files from different folders stay apart, so that none takes another's name, sidecar or set. So do names
            // that some system would take for one.
            let has_room = |held: &BTreeMap<String, &str>| {
                held.values().all(|other| folder_of(other) == folder_of(&source))
                    && group.iter().all(|(name, other)| held.get(&name.to_lowercase()).is_none_or(|held| held == other))
            };
            let number = folders.iter().position(has_room).unwrap_or_else(|| {
                folders.push(BTreeMap::new());
                folders.len() - 1
            });
            let target = if number == 0 { "inputs/".into() } else { format!("inputs/{}/", number + 1) };
            for (name, other) in group {
                folders[number].insert(name.to_lowercase(), other);
                copies.insert(format!("{target}{name}"), self.by_path[other].clone());
            }
            *path = format!("{target}{}", portable_name(&source));
        }
        (recipe, Files { by_path: copies, ..*self })
    }

    /// The paths that the recipe gives for files which are not here.
    pub fn missing(&self, recipe: &Recipe) -> Vec<String> {
        let paths = file_keys(&mut recipe.clone()).map(|(_, path)| with_slashes(path));
        paths.into_iter().filter(|path| !path.is_empty() && !self.by_path.contains_key(path)).collect()
    }

    pub fn get(&self, path: &str) -> Result<&[u8]> {
        match self.by_path.get(&with_slashes(path)) {
            Some(bytes) => Ok(bytes),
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
        Some((file_name(found), &self.by_path[found]))
    }
}

fn bgra_png(width: u32, height: u32, pixels: &[u8]) -> Result<Vec<u8>, png::EncodingError> {
    // A texture that does not use its alpha often leaves it at 0.
    let uses_alpha = pixels.chunks_exact(4).any(|pixel| pixel[3] > 0);
    let rgba: Vec<u8> =
        pixels.chunks_exact(4).flat_map(|p| [p[2], p[1], p[0], if uses_alpha { p[3] } else { 255 }]).collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fastest);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&rgba)?;
    writer.finish()?;
    Ok(bytes)
}
