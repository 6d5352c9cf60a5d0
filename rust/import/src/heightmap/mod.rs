//! Heightmaps as other tools and surveys save them.
//!
//! [`Heightmap::read`] gives a file's values as they stand, and [`Heightmap::into_survey`] turns them into repaired
//! heights in metres.

mod ascii_grid;
mod colour;
mod geotiff;
mod ground;
mod metres;
mod openexr;
mod png_image;
mod raw;
mod repair;
#[cfg(test)]
mod tests;
mod tiles;

use std::panic::{AssertUnwindSafe, catch_unwind};

use landforge_grid::{Grid, Job, Shape};
use landforge_model::settings::{Encoding, HeightmapSettings};
pub use metres::Report;
pub use repair::Faults;
pub(crate) use tiles::same_set;

use crate::files::Files;
use crate::{Error, Result};

/// The most samples that a heightmap may have: 20,000 a side, which is 1.6 GB of heights.
const MAX_SAMPLES: usize = 400_000_000;

/// What a heightmap's numbers stand for.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Meaning {
    /// Shades from 0 to `white`.
    Shades {
        white: f32,
    },
    /// `R * 65536 + G * 256 + B`, which an `f32` holds exactly.
    Colours,
    Heights,
}

/// A file's samples, unrepaired, and what it says about them.
#[derive(Debug)]
pub struct Heightmap {
    /// NaN where the file declares a void. The grid's own cell size means nothing.
    values: Grid<f32>,
    meaning: Meaning,
    /// For messages.
    name: String,
    form: String,
    encoding: Option<Encoding>,
    ground: ground::Georeference,
    /// Set for 16-bit integers, whose bytes may have been swapped.
    words: Option<Words>,
    /// What had to be assumed to read it, as sentences.
    notes: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Words {
    Unsigned,
    Signed,
}

impl Heightmap {
    /// Reads the file that `settings` names, with its sidecars and the other tiles of its set.
    pub fn read(job: &Job, files: &Files, settings: &HeightmapSettings) -> Result<Self> {
        let mut map = tiles::read(job, files, settings)?;
        colour::decode(job, &mut map, settings.encoding)?;
        Ok(map)
    }

    /// Row by row from the file's first; NaN is a declared void.
    pub fn values(&self) -> &Grid<f32> {
        &self.values
    }

    /// West to east and north to south.
    pub fn samples(&self) -> [usize; 2] {
        [self.values.shape().width, self.values.shape().height]
    }

    fn new(name: &str, form: impl Into<String>, values: Grid<f32>, meaning: Meaning) -> Self {
        let (name, form) = (name.to_owned(), form.into());
        Self { values, meaning, name, form, encoding: None, ground: Default::default(), words: None, notes: Vec::new() }
    }
}

/// A painted map from 0 (black) to 1 (white). What is transparent takes the value `blank`.
pub(crate) fn read_painting(job: &Job, files: &Files, path: &str, blank: f32) -> Result<(Grid<f32>, Vec<String>)> {
    let settings = HeightmapSettings { file: path.into(), ..Default::default() };
    colour::brightness(job, tiles::read(job, files, &settings)?, blank)
}

/// A painted map of flat colours, numbered from the commonest.
pub(crate) fn read_regions(job: &Job, files: &Files, path: &str) -> Result<Grid<u8>> {
    let settings = HeightmapSettings { file: path.into(), ..Default::default() };
    colour::regions(job, &tiles::read(job, files, &settings)?)
}

/// One file, known by its first bytes where the format has any, and else by its extension.
fn read_file(job: &Job, files: &Files, path: &str, settings: &HeightmapSettings) -> Result<Heightmap> {
    let (bytes, name) = (files.get(path)?, file_name(path));
    let extension = stem_and_extension(name).1.to_ascii_lowercase();
    let read = || match (bytes, extension.as_str()) {
        ([], _) => Err(invalid(name, "is empty")),
        ([0x89, b'P', b'N', b'G', ..], _) => png_image::read(job, name, bytes),
        // Raw heights may begin with any bytes.
        (_, "r8" | "r16" | "r32" | "raw") => raw::read(job, name, bytes, files.sidecar(path, &["json"]), settings),
        (_, "hgt") => raw::read_srtm(job, name, bytes),
        ([b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..], _) => geotiff::read(job, name, bytes),
        ([0x76, 0x2f, 0x31, 0x01, ..], _) => openexr::read(job, name, bytes),
        ([0xff, 0xd8, 0xff, ..], _) => Err(invalid(name, "is a JPEG, which is not read; save it as PNG")),
        ([b'P', b'K', 3, 4, ..] | [0x1f, 0x8b, ..], _) => Err(invalid(name, "is an archive; unpack it first")),
        _ if bytes.starts_with(b"version https://git-lfs") => {
            Err(invalid(name, "is a Git LFS pointer, not the file itself; run `git lfs pull`"))
        }
        (_, "asc" | "txt" | "grd") => ascii_grid::read(job, name, bytes),
        (_, "png" | "tif" | "tiff" | "exr") => Err(damaged(name, format!("it does not begin as a .{extension} does"))),
        _ => Err(invalid(name, "is of no known format; use .png, .tif, .exr, .asc, .hgt, .r16, .r8, .r32 or .raw")),
    };
    // The image crates assert on some malformed headers, and that is the file's fault.
    let mut map =
        catch_unwind(AssertUnwindSafe(read)).unwrap_or_else(|_| Err(damaged(name, "it cannot be decoded")))?;
    ground::read_sidecars(&mut map, files, path)?;
    Ok(map)
}

/// The extensions of the files that may describe a heightmap of the same name.
pub(crate) const SIDECARS: [&str; 5] = ["json", "prj", "tfw", "pgw", "wld"];

pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

pub(crate) fn stem_and_extension(name: &str) -> (&str, &str) {
    name.rsplit_once('.').unwrap_or((name, ""))
}

fn invalid(name: &str, fault: impl std::fmt::Display) -> Error {
    Error::Invalid(format!("{name} {fault}"))
}

fn damaged(name: &str, cause: impl std::fmt::Display) -> Error {
    invalid(name, format_args!("is damaged or cut short: {cause}"))
}

/// The shape for a size that a header claims, if it is one that can be read.
fn checked_shape(name: &str, width: usize, height: usize) -> Result<Shape> {
    match width.checked_mul(height) {
        Some(0) => Err(invalid(name, format_args!("claims {width} x {height} samples, which is none"))),
        Some(..=MAX_SAMPLES) => Ok(Shape { width, height, cell_m: 1.0, wrap_x: false }),
        _ => Err(invalid(
            name,
            format_args!(
                "claims {width} x {height} samples, and the most that can be read is {} million; \
                 unless it is damaged, crop or reduce it",
                MAX_SAMPLES / 1_000_000
            ),
        )),
    }
}

/// Refuses an image whose `stored_bytes` could not unpack to `needed_bytes` even at the codec's `best_ratio`.
fn check_room(name: &str, shape: Shape, needed_bytes: u64, stored_bytes: u64, best_ratio: u64) -> Result<()> {
    if stored_bytes.saturating_mul(best_ratio) >= needed_bytes {
        return Ok(());
    }
    Err(damaged(name, format_args!("it is too small to hold the {} x {} samples it claims", shape.width, shape.height)))
}

/// A sample as it is kept: NaN if it is `nodata` or no finite `f32`.
fn sample(value: f64, nodata: Option<f64>) -> f32 {
    // A nodata value is text, and may match the cells only once both are rounded to `f32`.
    let narrow = value as f32;
    if !narrow.is_finite() || nodata.is_some_and(|nodata| nodata as f32 == narrow) { f32::NAN } else { narrow }
}
