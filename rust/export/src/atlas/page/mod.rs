//! `atlas.html`: one page that needs nothing else.

mod drawing;
mod fit;
mod ground;
mod heights;
#[cfg(test)]
mod tests;
mod text;

use std::borrow::Cow;

use landforge_grid::Job;
use landforge_model::World;

use super::textures::Textures;
use crate::Result;
use crate::picture::Picture;
use heights::Heights;
use text::{base64, inert};

const TEMPLATE: &str = include_str!("atlas.html");
const STYLE: &str = include_str!("atlas.css");
const SCRIPT: &str = concat!(
    include_str!("script/common.js"),
    include_str!("script/shapes.js"),
    include_str!("script/labels.js"),
    include_str!("script/view.js"),
    include_str!("script/heights.js"),
    include_str!("script/picking.js"),
    include_str!("script/sidebar.js"),
    include_str!("script/input.js"),
    include_str!("script/start.js"),
);

/// What the page may weigh with up to [`USUAL_SAMPLES`] heights. With more, it may grow in proportion.
const USUAL_BYTES: usize = 4_000_000;
const USUAL_SAMPLES: usize = 2017 * 2017;
/// Of the room that the text leaves. The ground's picture gets what the heights do not use.
const HEIGHTS_PERCENT: usize = 50;
/// For the words round the two, such as the start of a data URL.
const SPARE_BYTES: usize = 256;

/// All but the picture of the ground, which can be drawn meanwhile.
pub(super) struct Page {
    atlas: String,
    drawing: String,
    heights: Heights,
    ground_bytes: usize,
}

impl Page {
    /// `atlas` is `atlas.json`.
    pub fn new(job: &Job, world: &World, atlas: &str, textures: &Textures) -> Result<Self> {
        let atlas = inert(atlas).into_owned();
        let drawing = inert(&drawing::drawing(job, world, textures)?).into_owned();
        let samples = heights::samples(world).into_iter().product::<usize>().max(USUAL_SAMPLES);
        let whole = (USUAL_BYTES as u64 * samples as u64 / USUAL_SAMPLES as u64) as usize;
        let text: usize = [TEMPLATE, STYLE, SCRIPT, &atlas, &drawing].map(str::len).iter().sum();
        // Tens of thousands of regions make the page larger, and not blurred. Base64 takes four letters for three bytes.
        let room = whole.saturating_sub(text + SPARE_BYTES).max(whole / 3) / 4 * 3;
        let heights = Heights::new(job, world, room * HEIGHTS_PERCENT / 100)?;
        Ok(Self { atlas, drawing, ground_bytes: room.saturating_sub(heights.packed.len()), heights })
    }

    /// In pieces. `map_png` is the file of `map`.
    pub fn html(&self, job: &Job, map: &Picture, map_png: &[u8]) -> Result<Vec<Cow<'_, str>>> {
        let mut ground = ground::url(job, map, map_png, self.ground_bytes)?;
        // In one pass, so that nothing put in is searched for marks.
        let filled = TEMPLATE.split("@@").map(|part| match part {
            "STYLE" => STYLE.into(),
            "SCRIPT" => SCRIPT.into(),
            "MAP" => std::mem::take(&mut ground).into(),
            "MAP_PIXELS" => format!("{}x{}", map.shape().width, map.shape().height).into(),
            "ATLAS" => self.atlas.as_str().into(),
            "DRAWING" => self.drawing.as_str().into(),
            "HEIGHT_GRID" => super::json::text(&self.heights.grid).into(),
            "HEIGHTS" => base64(&self.heights.packed).into(),
            text => text.into(),
        });
        Ok(filled.collect())
    }
}
