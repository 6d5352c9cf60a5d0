//! The water of a rectangle of the ground, which meets that of its neighbours and does not overlap it.

use glam::{DVec2, UVec2};
use landforge_grid::{HeightField, Result, Window};
use landforge_model::Frame;
use landforge_model::water::{River, RiverPoint, Water};

use super::buffers::Mesh;
use super::part::Part;
use super::water::{self, FRESH_WATER, SEA_WATER};

/// Lakes and the sea are cut along the part's edge. A river is cut straight across where its middle leaves the part, since
/// the neighbour knows nothing of a river whose bank alone reaches into it.
pub fn part_water(ground: &HeightField, water: &Water, part: Part) -> Result<Mesh> {
    part.check(ground)?;
    let shape = ground.codes.shape();
    let first = UVec2::from(part.first).as_ivec2();
    let window = Window::between(first, first + UVec2::from(part.cells).as_ivec2() + 1, shape.cell_m);
    let frame = Frame { extent_m: shape.extent_m(), wrap_x: false, window, is_whole: false };

    let sea = water::sea_faces(ground, 0.0).within(window.corners_m());
    let mut mesh = water::finish(ground, sea, SEA_WATER);
    for lake in &water.lakes {
        mesh.append(water::finish(ground, water::lake_faces(ground, lake).within(window.corners_m()), FRESH_WATER));
    }
    for river in &water.rivers {
        reaches(ground, river, &frame).into_iter().for_each(|reach| mesh.append(reach));
    }
    Ok(mesh)
}

fn reaches(ground: &HeightField, river: &River, frame: &Frame) -> Vec<Mesh> {
    let line_m: Vec<DVec2> = river.points.iter().map(|point| point.at_m).collect();
    let piece_at = |along: f64| (along as usize).min(line_m.len() - 2);
    let point = |&(along, at_m): &(f64, DVec2)| RiverPoint { at_m: at_m + frame.origin_m(), ..river.point_at(along) };
    // The neighbour has the piece that crosses the edge too, so it finds the same heading there.
    let heading = |along: f64| (line_m[piece_at(along) + 1] - line_m[piece_at(along)]).normalize_or(DVec2::X);
    let reach = |clipped: Vec<(f64, DVec2)>| {
        let points: Vec<RiverPoint> = clipped.iter().map(point).collect();
        let end_headings = [clipped[0].0, clipped[clipped.len() - 1].0].map(heading);
        water::finish(ground, water::ribbon(ground, &points, Some(end_headings)), FRESH_WATER)
    };
    frame.clip(&line_m).into_iter().map(reach).collect()
}
