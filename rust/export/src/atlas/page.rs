//! `atlas.html`: one page that needs nothing else.

use std::borrow::Cow;

use base64::Engine;
use glam::DVec2;
use landforge_grid::Job;
use landforge_model::World;
use landforge_store::image;
use serde::Serialize;

use super::json::{self, Point, point};
use super::overlay::{Indexed, Overlay, biomes, boundary_color, boundary_stretches, plates, rainfall};
use super::textures::Textures;
use super::{Frame, extent_m};
use crate::Result;

const TEMPLATE: &str = include_str!("page/atlas.html");
const STYLE: &str = include_str!("page/atlas.css");
const SCRIPT: &str = include_str!("page/atlas.js");

const PNG_URL: &str = "data:image/png;base64,";
/// So much of the map is encoded at a time. A multiple of three, so that the pieces join.
const MAP_PIECE_BYTES: usize = 3 << 15;

fn base64(bytes: &[u8]) -> String {
    #[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon")))]
    let engine = base64::engine::Simd::standard(base64::engine::general_purpose::PAD);
    #[cfg(not(any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon"))))]
    let engine = base64::prelude::BASE64_STANDARD;
    engine.encode(bytes)
}

/// JSON that cannot end its `script` element or open a comment, whatever its strings hold.
fn inert(json: &str) -> Cow<'_, str> {
    if json.contains('<') { json.replace('<', "\\u003c").into() } else { json.into() }
}

/// Without the points that are nearer than `step_m` to the last one kept.
fn thinned(line_m: impl Iterator<Item = DVec2>, step_m: f64) -> Vec<Point> {
    let mut kept: Vec<DVec2> = line_m.collect();
    let last = kept.pop();
    kept.dedup_by(|next, before| next.distance(*before) < step_m);
    kept.into_iter().chain(last).map(point).collect()
}

/// What the page draws that `atlas.json` does not hold.
#[derive(Serialize)]
struct Drawing<'a> {
    rivers: Vec<River<'a>>,
    lakes: Vec<Lake<'a>>,
    boundaries: Vec<([u8; 3], [Point; 2])>,
    overlays: [Layer; 4],
}

#[derive(Serialize)]
struct River<'a> {
    name: &'a str,
    points: Vec<Point>,
}

#[derive(Serialize)]
struct Lake<'a> {
    name: &'a str,
    outline: Vec<Point>,
}

#[derive(Serialize)]
struct Layer {
    key: &'static str,
    legend: Vec<(String, [u8; 3])>,
    image: String,
}

/// As JSON.
pub(super) fn drawing(job: &Job, world: &World, textures: &Textures) -> Result<String> {
    let (names, step_m) = (&world.required_atlas()?.names, extent_m(world).max_element() / 1500.0);
    let rivers = names.rivers.iter().filter_map(|(&id, name)| {
        let points = world.water.rivers.get(id as usize)?.points.iter().map(|point| point.at_m);
        Some(River { name, points: thinned(points, step_m) })
    });
    let lakes = names.lakes.iter().filter_map(|(&id, name)| {
        let outline_m = world.water.lakes.get(id as usize)?.outline_m.iter().copied();
        Some(Lake { name, outline: thinned(outline_m, step_m) })
    });
    let boundaries = boundary_stretches(world).map(|(kind, ends_m)| (boundary_color(kind), ends_m.map(point)));

    let side = textures.regions.shape().width.max(textures.regions.shape().height);
    let (fine, coarse) = (Frame::within(world, side), Frame::within(world, side / 2));
    let layer = |key: &'static str, kind: Overlay, (places, palette): Indexed| -> Result<Layer> {
        let image = PNG_URL.to_owned() + &base64(&image::palette_png(job, &places, &palette)?);
        Ok(Layer { key, legend: kind.legend(), image })
    };
    Ok(json::text(&Drawing {
        rivers: rivers.collect(),
        lakes: lakes.collect(),
        boundaries: boundaries.collect(),
        overlays: [
            layer("plates", Overlay::Plates, plates(job, world, coarse)?)?,
            layer("rainfall", Overlay::Rainfall, rainfall(job, world, Frame::within(world, 256))?)?,
            layer("biomes", Overlay::Biomes, biomes(job, world, fine)?)?,
            layer("land-use", Overlay::LandUse, textures.draw_in_palette(job)?)?,
        ],
    }))
}

/// The page in pieces. It is never whole in memory, as the map in it is large.
pub(super) fn html<'a>(atlas: &'a str, drawing: &'a str, map_png: &'a [u8]) -> impl Iterator<Item = Cow<'a, str>> {
    // In one pass, so that nothing put in is searched for marks.
    TEMPLATE.split("@@").flat_map(move |part| {
        let (text, png) = match part {
            "STYLE" => (STYLE.into(), None),
            "SCRIPT" => (SCRIPT.into(), None),
            "MAP" => (PNG_URL.into(), Some(map_png)),
            "ATLAS" => (inert(atlas), None),
            "DRAWING" => (inert(drawing), None),
            text => (text.into(), None),
        };
        let encoded = png.unwrap_or_default().chunks(MAP_PIECE_BYTES).map(|piece| base64(piece).into());
        std::iter::once(text).chain(encoded)
    })
}
