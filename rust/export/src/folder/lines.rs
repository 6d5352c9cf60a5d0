//! `plates.json` and `water.json`.

use glam::DVec2;
use landforge_model::tectonics::{Boundary, Plate, Tectonics, Vertex, length_by_kind_m};
use landforge_model::water::{Lake, Mouth, River, RiverPoint, Water};
use serde::Serialize;
use serde_json::{Value, json};

use super::meta::by_kind;

pub(super) fn plates(tectonics: &Tectonics) -> Value {
    json!({
        "circumference_m": tectonics.circumference_m,
        "origin_m": tectonics.origin_m,
        "plates": tectonics.plates.iter().map(plate).collect::<Value>(),
        "boundaries": tectonics.boundaries.iter().map(boundary).collect::<Value>(),
    })
}

fn plate(plate: &Plate) -> Value {
    json!({
        "id": plate.id,
        "continental": plate.continental,
        "vx_m_yr": plate.vx_m_yr,
        "vy_m_yr": plate.vy_m_yr,
        "omega_rad_yr": plate.omega_rad_yr,
        "pole_x_m": plate.pole_x_m,
        "pole_y_m": plate.pole_y_m,
        "area_cells": plate.area_cells,
    })
}

fn boundary(boundary: &Boundary) -> Value {
    let vertex = |vertex: &Vertex| {
        json!({
            "x_m": vertex.at_m.x,
            "y_m": vertex.at_m.y,
            "nx": vertex.normal.x,
            "ny": vertex.normal.y,
            "closing_m_yr": vertex.closing_m_yr,
            "slip_m_yr": vertex.slip_m_yr,
            "kind": vertex.kind as u8,
            "over": vertex.over.map_or(-1, |plate| plate as i64),
        })
    };
    json!({
        "a": boundary.a,
        "b": boundary.b,
        "length_m": boundary.length_m(),
        "dominant": boundary.dominant().name(),
        "length_by_kind_m": by_kind(length_by_kind_m(std::slice::from_ref(boundary))),
        "vertices": boundary.vertices.iter().map(vertex).collect::<Value>(),
    })
}

/// Rivers have too many points to go through a [`Value`] each.
pub(super) fn water(water: &Water) -> Vec<u8> {
    #[derive(Serialize)]
    struct File {
        rivers: Vec<RiverEntry>,
        lakes: Value,
        basins: Value,
    }
    let file = File {
        rivers: water.rivers.iter().map(river).collect(),
        lakes: water.lakes.iter().map(lake).collect(),
        basins: water.basins.iter().map(|basin| json!({"outline": outline(&basin.outline_m)})).collect(),
    };
    serde_json::to_vec(&file).expect("numbers and lists are always JSON")
}

#[derive(Serialize)]
struct RiverEntry {
    id: u32,
    uid: u64,
    from: Option<u32>,
    ends_in: &'static str,
    into: Option<u32>,
    points: Vec<[f64; 5]>,
    speeds_m_s: Vec<f64>,
    discharges_m3_s: Vec<f64>,
}

/// To a tenth of a millimetre, which halves the file.
fn short(value: impl Into<f64>) -> f64 {
    (value.into() * 1e4).round() / 1e4
}

fn river(river: &River) -> RiverEntry {
    let (ends_in, into) = match river.mouth {
        Mouth::River(id) => ("river", Some(id)),
        Mouth::Lake(id) => ("lake", Some(id)),
        Mouth::Sea => ("sea", None),
        Mouth::Edge => ("edge", None),
        Mouth::Sink => ("sink", None),
    };
    let point = |point: &RiverPoint| {
        [point.at_m.x, point.at_m.y, point.surface_m.into(), point.width_m.into(), point.depth_m.into()].map(short)
    };
    RiverEntry {
        id: river.id,
        uid: river.uid,
        from: river.from,
        ends_in,
        into,
        points: river.points.iter().map(point).collect(),
        speeds_m_s: river.points.iter().map(|point| short(point.speed_m_s)).collect(),
        discharges_m3_s: river.points.iter().map(|point| short(point.discharge_m3_s)).collect(),
    }
}

fn lake(lake: &Lake) -> Value {
    json!({"id": lake.id, "uid": lake.uid, "level_m": short(lake.level_m), "outline": outline(&lake.outline_m)})
}

fn outline(outline_m: &[DVec2]) -> Value {
    outline_m.iter().map(|at_m| json!([short(at_m.x), short(at_m.y)])).collect()
}
