//! Scatter points as a table.

use std::fmt::Write;
use std::sync::Arc;

use glam::DVec2;
use landforge_grid::{Grid, Job};
use landforge_model::World;
use landforge_runtime::Runtime;
use landforge_runtime::scatter::{ScatterPoint, ScatterRule};

use super::order::Order;
use crate::picture::Material;
use crate::{Error, Result};

/// An Unreal data table takes its first column as the rows' names.
const HEADER: &str = "name,layer,x_m,y_m,z_m,normal_x,normal_y,normal_z,yaw_deg,random\n";
const USUAL_SPACING_M: f64 = 8.0;
/// By default a map has no more points along a side than this, or a large one would make gigabytes.
const USUAL_MOST_ALONG: f64 = 2000.0;
/// The most squares of the spacing in a map, over all layers.
const MOST_SQUARES: f64 = 5e7;
/// The map is scattered in so many bands, for the threads to share.
const BANDS: usize = 64;
const STEEPEST_DEG: f64 = 45.0;

/// A layer or a mask to scatter on.
pub(super) struct Plot<'a> {
    name: &'a str,
    weights: &'a Grid<u8>,
    rule: ScatterRule,
}

/// Those that the order names, or else the layers of woods and of stones.
pub(super) fn plots<'a>(world: &'a World, order: &Order) -> Result<Vec<Plot<'a>>> {
    let layers = world.layers.iter().map(|layer| layer.name.as_str());
    let names: Vec<&str> = layers.chain(world.masks.iter().map(|mask| mask.name.as_str())).collect();
    let place = |wanted: &String| {
        let exact = names.iter().position(|name| *name == wanted.trim());
        exact.or_else(|| names.iter().position(|name| name.eq_ignore_ascii_case(wanted.trim()))).ok_or_else(|| {
            Error::Invalid(format!("{wanted:?} is no layer or mask of this world, which has {}", names.join(", ")))
        })
    };
    let mut places: Vec<usize> = order.scatter_on.iter().map(place).collect::<Result<_>>()?;
    if places.is_empty() {
        let is_usual = |&n: &usize| matches!(Material::of(&world.layers[n]), Material::Wood | Material::Stones);
        places.extend((0..world.layers.len()).filter(is_usual));
    }
    places.sort_unstable();
    places.dedup();

    let extent_m = world.heights.codes.shape().extent_m();
    let usual_m = (extent_m.max_element() / USUAL_MOST_ALONG).ceil().max(USUAL_SPACING_M);
    let least_m =
        ((places.len() as f64 * extent_m.element_product() / MOST_SQUARES).sqrt() * 100.0).ceil().max(1.0) / 100.0;
    let spacing_m = order.scatter_spacing_m.unwrap_or(usual_m.max(least_m));
    if !(least_m..=1e6).contains(&spacing_m) {
        return Err(Error::Invalid(format!(
            "on this map the spacing of scatter points must be from {least_m} m to 1000 km, not {spacing_m} m"
        )));
    }
    let plot = |place: usize| {
        let weights = match place.checked_sub(world.layers.len()) {
            Some(mask) => world.masks[mask].values.plain()?,
            None => &world.layers[place].weights,
        };
        let rule = ScatterRule { seed: place as u64, spacing_m, slope_deg: [0.0, STEEPEST_DEG], ..Default::default() };
        Ok(Plot { name: names[place], weights, rule })
    };
    places.into_iter().map(plot).collect()
}

/// The table, and how many points it has.
pub(super) fn csv(job: &Job, world: &Arc<World>, plots: &[Plot]) -> Result<(Vec<u8>, usize)> {
    let runtime = Runtime::new(world.clone());
    let extent_m = world.heights.codes.shape().extent_m();
    let top_m = |band: usize| extent_m.y * band as f64 / BANDS as f64;
    let bands = plots.iter().flat_map(|plot| (0..BANDS).map(move |band| (plot, band)));
    let pieces = job.each(bands, |(plot, band)| {
        let area_m = [DVec2::new(0.0, top_m(band)), DVec2::new(extent_m.x, top_m(band + 1))];
        let points = runtime.scatter(&plot.rule, Some(plot.weights), area_m)?;
        Ok((rows(plot.name, &points), points.len()))
    })?;
    let count = pieces.iter().map(|(_, count)| count).sum();
    let table: String = [HEADER.to_owned()].into_iter().chain(pieces.into_iter().map(|(rows, _)| rows)).collect();
    Ok((table.into(), count))
}

fn rows(layer: &str, points: &[ScatterPoint]) -> String {
    // Nothing that would end a field, or that a spreadsheet would take for a formula.
    let plain = layer.replace(|c: char| !c.is_alphanumeric() && c != '-', "_");
    let layer = plain.strip_prefix('-').map_or(plain.clone(), |rest| format!("_{rest}"));
    let mut text = String::new();
    for ScatterPoint { id, at_m, normal, yaw_deg, random } in points {
        let _ = writeln!(
            text,
            "{layer}_{id:x},{layer},{:.2},{:.2},{:.2},{:.3},{:.3},{:.3},{yaw_deg:.1},{random:.3}",
            at_m.x, at_m.y, at_m.z, normal.x, normal.y, normal.z
        );
    }
    text
}
