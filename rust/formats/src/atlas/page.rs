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
use crate::Result;
use crate::image::{self, Pixel};
use crate::picture::Picture;

const TEMPLATE: &str = include_str!("page/atlas.html");
const STYLE: &str = include_str!("page/atlas.css");
const SCRIPT: &str = include_str!("page/atlas.js");

fn data_url<P: Pixel>(job: &Job, picture: &Grid<P>) -> Result<String> {
    let mut url = String::from("data:image/png;base64,");
    BASE64_STANDARD.encode_string(image::png(job, picture)?, &mut url);
    Ok(url)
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
        Ok(json!({"key": key, "legend": kind.legend(), "image": data_url(job, &picture)?}))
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

pub(super) fn html(job: &Job, world: &World, atlas_json: &str, map: &Picture, textures: &Textures) -> Result<String> {
    let (map, drawing) = rayon::join(|| data_url(job, map), || drawing(job, world, textures));
    let (map, drawing, atlas) = (map?, inert(&drawing?.to_string()), inert(atlas_json));
    // In one pass, so that nothing put in is searched for marks.
    let fill = |part| match part {
        "STYLE" => STYLE,
        "SCRIPT" => SCRIPT,
        "MAP" => &map,
        "ATLAS" => &atlas,
        "DRAWING" => &drawing,
        text => text,
    };
    Ok(TEMPLATE.split("@@").map(fill).collect())
}
