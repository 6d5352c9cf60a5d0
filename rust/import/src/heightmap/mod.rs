//! Heightmaps as other tools and surveys save them.
//!
//! [`Heightmap::read`] gives the files' values as one grid with north at the top, and [`Heightmap::into_survey`] turns
//! them into repaired heights in metres. Messages name recipe keys, which the command line respells as its flags.

mod archive;
mod colour;
mod formats;
mod georeference;
mod join;
mod limits;
mod metres;
mod painting;
mod repair;
mod report;
mod statistics;
#[cfg(test)]
mod tests;

use landforge_grid::{Grid, Job};
use landforge_model::settings::{Encoding, HeightmapSettings};
pub(crate) use painting::{read_painting, read_regions};
pub use repair::Faults;
pub use report::Report;

use crate::Result;
use crate::files::Files;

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
    georeference: georeference::Georeference,
    /// The value that the file declares for voids.
    nodata: Option<f32>,
    /// Whether its format changes colours, so that they cannot hold packed heights.
    is_lossy: bool,
    /// Set for 16-bit integers, whose bytes may have been swapped.
    words: Option<Words>,
    /// What had to be assumed to read it, as sentences.
    notes: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Words {
    signed: bool,
    /// Whether the format or a header fixes the byte order.
    is_ordered: bool,
}

impl Heightmap {
    /// Reads the files that `settings` name, with their sidecars and the other tiles of their set.
    pub fn read(job: &Job, files: &Files, settings: &HeightmapSettings) -> Result<Self> {
        let mut map = join::read(job, files, settings)?;
        colour::decode(job, &mut map, settings.encoding)?;
        Ok(map)
    }

    /// Row by row from the north; NaN is a declared void.
    pub fn values(&self) -> &Grid<f32> {
        &self.values
    }

    /// West to east and north to south.
    pub fn samples(&self) -> [usize; 2] {
        [self.values.shape().width, self.values.shape().height]
    }

    fn new(name: &str, form: impl Into<String>, values: Grid<f32>, meaning: Meaning) -> Self {
        Self {
            values,
            meaning,
            name: name.into(),
            form: form.into(),
            encoding: None,
            georeference: Default::default(),
            nodata: None,
            is_lossy: false,
            words: None,
            notes: Vec::new(),
        }
    }

    /// Makes voids of the samples that hold `nodata`. A colour is a void only if all its channels do.
    fn declare_nodata(&mut self, job: &Job, nodata: Option<f64>) -> Result<()> {
        const EVERY_CHANNEL: f64 = 65_536.0 + 256.0 + 1.0;
        let Some(nodata) = nodata else { return Ok(()) };
        // A nodata value is text, and may match the cells only once both are rounded to `f32`.
        let nodata = if self.meaning == Meaning::Colours { nodata * EVERY_CHANNEL } else { nodata } as f32;
        self.nodata = Some(nodata);
        Ok(self.values.update(job, |_, value| if value == nodata { f32::NAN } else { value })?)
    }
}
