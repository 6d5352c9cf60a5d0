//! The surfaces of rivers, lakes and the sea.

use glam::{DVec2, Vec2, Vec3};
use landforge_grid::{HeightField, Result};
use landforge_model::water::{Lake, River, RiverPoint};

use super::buffers::Mesh;
use super::color::{linear, opaque};
use super::cut::{Faces, Vertex};
use crate::query::{BANK_OVERLAP_CELLS, MAX_COORDINATE_M, check_range};
use crate::rivers::thinned;

/// In sRGB.
pub(super) const FRESH_WATER: [u8; 3] = [58, 104, 128];
pub(super) const SEA_WATER: [u8; 3] = [44, 92, 128];

/// A ribbon at the river's surface. U runs from 0 on the left bank to 1 on the right, and V counts widths downstream.
pub fn river(ground: &HeightField, river: &River) -> Mesh {
    finish(ground, ribbon(ground, &river.points, None), FRESH_WATER)
}

/// `end_headings` are where the water flows at the first point and at the last, if another ribbon must meet it there.
pub(super) fn ribbon(ground: &HeightField, points: &[RiverPoint], end_headings: Option<[DVec2; 2]>) -> Faces {
    let cell_m = ground.codes.shape().cell_m;
    let points = thinned(points, cell_m);
    let mut vertices: Vec<Vertex> = Vec::with_capacity(2 * points.len());
    let mut widths = 0.0;
    for (index, point) in points.iter().enumerate() {
        let width_m = point.channel_width_m(cell_m) + 2.0 * BANK_OVERLAP_CELLS * cell_m;
        let downstream = match end_headings {
            Some([first, _]) if index == 0 => first,
            Some([_, last]) if index + 1 == points.len() => last,
            _ => heading(&points, index, width_m),
        };
        widths += (point.at_m.distance(points[index.saturating_sub(1)].at_m) / width_m) as f32;
        for (side, u) in [(-0.5, 0.0), (0.5, 1.0)] {
            let mut bank_m = point.at_m + downstream.perp() * (side * width_m);
            // Inside a tight bend the bank would run backwards and turn triangles over, so it waits there.
            if let Some(last) = vertices.len().checked_sub(2).map(|last| vertices[last].at_m.truncate())
                && (bank_m - last).dot(downstream) < 0.0
            {
                bank_m = last;
            }
            let flow_m_s = downstream.as_vec2() * point.speed_m_s;
            vertices.push(Vertex { at_m: bank_m.extend(point.surface_m.into()), uv: Vec2::new(u, widths), flow_m_s });
        }
    }
    let lefts = (0..vertices.len().saturating_sub(2) as u32).step_by(2);
    let triangles = lefts.flat_map(|left| [[left, left + 1, left + 3], [left, left + 3, left + 2]]).collect();
    Faces { vertices, triangles }
}

/// Where a river flows at one of its points, judged over a ribbon's width each way. Across any bend that is smaller than
/// that, the ribbon would fan out over itself.
fn heading(points: &[RiverPoint], index: usize, width_m: f64) -> DVec2 {
    let at_m = points[index].at_m;
    let last = points.len() - 1;
    let ends_m = |steps: usize| [points[index.saturating_sub(steps)].at_m, points[(index + steps).min(last)].at_m];
    let most_steps = index.min(last - index).max(1);
    let spans_ribbon = |&steps: &usize| ends_m(steps).iter().all(|end_m| end_m.distance(at_m) >= width_m);
    let [before_m, after_m] = ends_m((1..most_steps).find(spans_ribbon).unwrap_or(most_steps));
    ((at_m - before_m).normalize_or_zero() + (after_m - at_m).normalize_or_zero()).normalize_or(DVec2::X)
}

/// The lake's outline, filled at its level. Islands stand through it.
pub fn lake(ground: &HeightField, lake: &Lake) -> Mesh {
    finish(ground, lake_faces(ground, lake), FRESH_WATER)
}

pub(super) fn lake_faces(ground: &HeightField, lake: &Lake) -> Faces {
    let mut corners: Vec<u32> = Vec::new();
    earcut::Earcut::new().earcut(lake.outline_m.iter().map(DVec2::to_array), &[], &mut corners);
    let vertices = lake.outline_m.iter().map(|&at_m| still(ground, at_m, lake.level_m)).collect();
    Faces { vertices, triangles: corners.as_chunks().0.to_vec() }
}

/// A plane at sea level that reaches `margin_m` beyond the map's edges; empty if no ground lies below it.
pub fn sea(ground: &HeightField, margin_m: f64) -> Result<Mesh> {
    check_range("the sea's margin in metres", margin_m, 0.0, MAX_COORDINATE_M)?;
    Ok(finish(ground, sea_faces(ground, margin_m), SEA_WATER))
}

pub(super) fn sea_faces(ground: &HeightField, margin_m: f64) -> Faces {
    let lowest = ground.codes.values().iter().copied().fold(u16::MAX, u16::min);
    if ground.scale.to_m(lowest.into()) >= 0.0 {
        return Faces::default();
    }
    let margin_m = DVec2::new(if ground.wrap_x { 0.0 } else { margin_m }, margin_m);
    let low = -margin_m;
    let high = ground.codes.shape().extent_m() + margin_m;
    let corners = [low, DVec2::new(low.x, high.y), high, DVec2::new(high.x, low.y)];
    Faces { vertices: corners.map(|at_m| still(ground, at_m, 0.0)).to_vec(), triangles: vec![[0, 1, 2], [0, 2, 3]] }
}

/// Still water has UVs from 0 to 1 across the map.
fn still(ground: &HeightField, at_m: DVec2, level_m: f32) -> Vertex {
    let uv = (at_m / ground.codes.shape().extent_m()).as_vec2();
    Vertex { at_m: at_m.extend(level_m.into()), uv, flow_m_s: Vec2::ZERO }
}

/// Cuts the surface at the seam, turns each triangle to face up, and drops those with no area.
pub(super) fn finish(ground: &HeightField, faces: Faces, color: [u8; 3]) -> Mesh {
    let period_m = ground.codes.shape().extent_m().x;
    let passes_seam = ground.wrap_x && faces.vertices.iter().any(|vertex| !(0.0..=period_m).contains(&vertex.at_m.x));
    let Faces { vertices, mut triangles } = if passes_seam { faces.folded(period_m) } else { faces };
    triangles.retain_mut(|triangle| {
        let [a, b, c] = triangle.map(|corner| vertices[corner as usize].at_m.truncate());
        let upward = (c - a).perp_dot(b - a);
        if upward < 0.0 {
            triangle.swap(1, 2);
        }
        upward != 0.0
    });
    Mesh {
        positions_m: vertices.iter().map(|vertex| vertex.at_m).collect(),
        triangles,
        normals: vec![Vec3::Z; vertices.len()],
        uvs: vertices.iter().map(|vertex| vertex.uv).collect(),
        colors: vec![opaque(linear(color)); vertices.len()],
        weights: Vec::new(),
        flows_m_s: vertices.iter().map(|vertex| vertex.flow_m_s).collect(),
    }
}
