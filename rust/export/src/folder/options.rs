//! The caller's choices for a folder.

use std::path::Path;

use landforge_grid::Shape;
use landforge_model::layout::Layout;
use serde_json::Value;

use super::meta;
use super::names::{R16_FILE, Tile, tile_file};
use crate::{Error, Result};

/// A landscape has no more components a side.
const MOST_TILES: usize = 64;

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
    /// Consent to losing edited files, only copies of inputs, and a world of another generator.
    pub replace: bool,
}

impl Options {
    /// Those that a folder was written with.
    pub fn of(folder: &Path) -> Result<Options> {
        Ok(Options::in_meta(&meta::read(folder)?))
    }

    pub(super) fn in_meta(meta: &Value) -> Options {
        Options {
            tiles: meta["tiles"]["per_side"].as_u64().and_then(|count| count.try_into().ok()),
            abut: meta["tiles"]["shared_edges"] == false,
            r16: meta["files"].as_array().is_some_and(|files| files.iter().any(|name| name == R16_FILE)),
            replace: false,
        }
    }

    /// The tiles of a grid whose files start with `stem`.
    pub(super) fn tiles_of(&self, stem: &str, shape: Shape) -> Vec<Tile> {
        let count = (self.tiles.unwrap_or(0) as usize).min(MOST_TILES);
        let span = |vertices: usize, tile: usize| {
            let quads = (vertices - 1) / count;
            quads * tile..quads * (tile + 1) + usize::from(!self.abut)
        };
        let tile = |(x, y): (usize, usize)| Tile {
            name: tile_file(stem, [x, y]),
            columns: span(shape.width, x),
            rows: span(shape.height, y),
        };
        (0..count * count).map(|tile| (tile % count, tile / count)).map(tile).collect()
    }

    pub(super) fn check(&self, layout: Layout) -> Result<()> {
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
