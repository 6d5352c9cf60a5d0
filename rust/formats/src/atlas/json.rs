//! `atlas.json`.

use glam::DVec2;
use landforge_atlas::{Atlas, Region, Road, Use};
use landforge_world::World;
use serde_json::{Map, Value, json};

/// To the millimetre.
fn metres(length_m: f64) -> f64 {
    (length_m * 1e3).round() / 1e3
}

pub(super) fn point(at_m: DVec2) -> [f64; 2] {
    at_m.to_array().map(metres)
}

fn points(line_m: &[DVec2]) -> Vec<[f64; 2]> {
    line_m.iter().copied().map(point).collect()
}

/// To six significant digits.
fn figure(value: impl Into<f64>) -> f64 {
    let value: f64 = value.into();
    if value == 0.0 { 0.0 } else { format!("{value:.5e}").parse().unwrap_or(value) }
}

fn region((id, region): (usize, &Region)) -> Value {
    let uses = Use::ALL.map(|of| (of.name().into(), figure(region.land_km2[of as usize]).into()));
    json!({
        "id": id,
        "area_km2": figure(region.area_km2),
        "centre": point(region.centre_m),
        "outline": points(&region.outline_m),
        "neighbours": region.neighbours.iter().map(|border| border.region).collect::<Vec<_>>(),
        "flows_m3_s": region.neighbours.iter().map(|border| figure(border.flow_m3_s)).collect::<Vec<_>>(),
        "height_m": figure(region.height_m),
        "rainfall_mm_yr": figure(region.rain_mm_yr),
        "biome": region.biome.name(),
        "land_use_km2": Map::from_iter(uses),
        "settlement": region.settlement,
    })
}

fn road((id, road): (usize, &Road)) -> Value {
    let bank = |bank: u32| point(road.points_m[bank as usize]);
    let bridges =
        road.bridges.iter().map(|span| json!({"river": span.river, "from": bank(span.first), "to": bank(span.last)}));
    json!({
        "id": id,
        "between": road.between,
        "width_m": metres(road.width_m),
        "points": points(&road.points_m),
        "bridges": bridges.collect::<Value>(),
    })
}

pub(super) fn atlas(world: &World, atlas: &Atlas) -> Value {
    let settlements = atlas.settlements.iter().enumerate().map(|(id, town)| {
        json!({
            "id": id,
            "name": town.name,
            "kind": town.kind().name(),
            "x_m": metres(town.at_m.x),
            "y_m": metres(town.at_m.y),
            "population": town.population,
            "radius_m": metres(town.radius_m),
            "harbour": town.harbour,
            "region": town.region,
        })
    });
    let peaks = atlas.peaks.iter().map(|peak| {
        json!({"name": peak.name, "x_m": metres(peak.at_m.x), "y_m": metres(peak.at_m.y), "height_m": figure(peak.height_m)})
    });
    let named = |(id, name): (&u32, &String)| json!({"id": id, "name": name});
    json!({
        "extent_m": point(super::extent_m(world)),
        "wrap_x": world.heights.wrap_x,
        "regions": atlas.regions.all().iter().enumerate().map(region).collect::<Value>(),
        "settlements": settlements.collect::<Value>(),
        "roads": atlas.roads.iter().enumerate().map(road).collect::<Value>(),
        "peaks": peaks.collect::<Value>(),
        "rivers": atlas.names.rivers.iter().map(named).collect::<Value>(),
        "lakes": atlas.names.lakes.iter().map(named).collect::<Value>(),
    })
}
