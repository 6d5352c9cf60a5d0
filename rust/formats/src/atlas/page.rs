//! `atlas.html`: one page that needs nothing else.

use base64::prelude::{BASE64_STANDARD, Engine};
use glam::DVec2;
use landforge_terrain::{Grid, Job};
use landforge_world::World;
use serde_json::{Value, json};

use super::json::point;
use super::overlay::{Overlay, boundary_color, boundary_stretches, overlay, plates};
use super::textures::Textures;
use super::{Frame, extent_m};
use crate::{Result, image};

const TEMPLATE: &str = include_str!("page/atlas.html");
const STYLE: &str = include_str!("page/atlas.css");
const SCRIPT: &str = include_str!("page/atlas.js");

fn push_data_url(text: &mut String, png: &[u8]) {
    text.push_str("data:image/png;base64,");
    BASE64_STANDARD.encode_string(png, text);
}

/// JSON that cannot end its `script` element or open a comment, whatever its strings hold.
fn inert(json: &str) -> String {
    json.replace('<', "\\u003c")
}

/// Without the points that are nearer than `step_m` to the last one kept.
fn thinned(line_m: impl Iterator<Item = DVec2>, step_m: f64) -> Vec<[f64; 2]> {
    let mut kept: Vec<DVec2> = line_m.collect();
    let last = kept.pop();
    kept.dedup_by(|next, before| next.distance(*before) < step_m);
    kept.into_iter().chain(last).map(point).collect()
}

/// What the page draws that `atlas.json` does not hold.
fn drawing(job: &Job, world: &World, textures: &Textures) -> Result<Value> {
    let (names, step_m) = (&super::of(world)?.names, extent_m(world).max_element() / 1500.0);
    let rivers = names.rivers.iter().filter_map(|(&id, name)| {
        let points = world.water.rivers.get(id as usize)?.points.iter().map(|point| point.at_m);
        Some(json!({"name": name, "points": thinned(points, step_m)}))
    });
    let lakes = names.lakes.iter().filter_map(|(&id, name)| {
        let outline_m = world.water.lakes.get(id as usize)?.outline_m.iter().copied();
        Some(json!({"name": name, "outline": thinned(outline_m, step_m)}))
    });
    let boundaries = boundary_stretches(world).map(|(kind, ends_m)| json!([boundary_color(kind), ends_m.map(point)]));

    let side = textures.regions.shape().width.max(textures.regions.shape().height);
    let (fine, coarse) = (Frame::within(world, side), Frame::within(world, side / 2));
    let layer = |key: &str, kind: Overlay, picture: Grid<[u8; 4]>| -> Result<Value> {
        let mut url = String::new();
        push_data_url(&mut url, &image::png(job, &picture)?);
        Ok(json!({"key": key, "legend": kind.legend(), "image": url}))
    };
    Ok(json!({
        "rivers": rivers.collect::<Value>(),
        "lakes": lakes.collect::<Value>(),
        "boundaries": boundaries.collect::<Value>(),
        "overlays": [
            layer("plates", Overlay::Plates, plates(job, world, coarse)?)?,
            layer("rainfall", Overlay::Rainfall, overlay(job, world, Overlay::Rainfall, Frame::within(world, 256))?)?,
            layer("biomes", Overlay::Biomes, overlay(job, world, Overlay::Biomes, fine)?)?,
            layer("land-use", Overlay::LandUse, textures.draw(job)?)?,
        ],
    }))
}

/// What the page's scripts read.
pub(super) struct Page {
    atlas: String,
    drawing: String,
}

impl Page {
    pub fn new(job: &Job, world: &World, atlas_json: &str, textures: &Textures) -> Result<Self> {
        Ok(Self { atlas: inert(atlas_json), drawing: inert(&drawing(job, world, textures)?.to_string()) })
    }

    pub fn html(&self, map_png: &[u8]) -> String {
        let texts = [TEMPLATE, STYLE, SCRIPT, &self.atlas, &self.drawing];
        let mut html = String::with_capacity(texts.map(str::len).iter().sum::<usize>() + map_png.len() / 3 * 4);
        // In one pass, so that nothing put in is searched for marks.
        for part in TEMPLATE.split("@@") {
            match part {
                "STYLE" => html.push_str(STYLE),
                "SCRIPT" => html.push_str(SCRIPT),
                "MAP" => push_data_url(&mut html, map_png),
                "ATLAS" => html.push_str(&self.atlas),
                "DRAWING" => html.push_str(&self.drawing),
                text => html.push_str(text),
            }
        }
        html
    }
}
