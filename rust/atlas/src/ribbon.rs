//! The vertices beside a line.

use std::array::from_fn;
use std::ops::Range;

use glam::{DVec2, Vec2};
use landforge_grid::Shape;
use landforge_grid::surface::length;

use crate::overview::box_near;

/// So many vertices of a row are measured at once, as one vector.
const LANES: usize = 8;

/// A vertex, and the nearest point to it of one piece of a line.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Near {
    pub vertex: usize,
    /// The place of the piece's first point.
    pub piece: usize,
    /// How far along the piece, from 0 to 1.
    pub part: f32,
    pub distance_m: f32,
}

/// Visits each vertex of `rows` once for each piece of the line that is nearer to it than `within_m`.
#[inline(always)]
pub(crate) fn along_line(
    map: Shape,
    rows: &Range<usize>,
    line_m: &[DVec2],
    within_m: f64,
    mut visit: impl FnMut(Near),
) {
    let (north_m, south_m) = (rows.start as f64 * map.cell_m - within_m, rows.end as f64 * map.cell_m + within_m);
    for (piece, pair) in line_m.windows(2).enumerate() {
        if (pair[0].y < north_m && pair[1].y < north_m) || (pair[0].y > south_m && pair[1].y > south_m) {
            continue;
        }
        let along_m = (pair[1] - pair[0]).as_vec2();
        let part_per_m = along_m / along_m.length_squared().max(1e-12);
        let (columns, rows) = box_near(map, rows.clone(), pair[0], pair[1], within_m);
        for y in rows {
            for west in columns.clone().step_by(LANES) {
                let first_m = (DVec2::new(west as f64, y as f64) * map.cell_m - pair[0]).as_vec2();
                let at_m = |lane: usize| Vec2::new(first_m.x + lane as f32 * map.cell_m as f32, first_m.y);
                let parts: [f32; LANES] = from_fn(|lane| at_m(lane).dot(part_per_m).clamp(0.0, 1.0));
                let distances_m: [f32; LANES] = from_fn(|lane| length(at_m(lane) - along_m * parts[lane]));
                let near =
                    (0..LANES).fold(0u32, |bits, lane| bits | u32::from(distances_m[lane] < within_m as f32) << lane);
                let mut near = near & ((1 << (columns.end - west).min(LANES as isize)) - 1);
                while near != 0 {
                    let lane = near.trailing_zeros() as usize % LANES;
                    near &= near - 1;
                    let vertex = map.index(map.column(west + lane as isize), y);
                    visit(Near { vertex, piece, part: parts[lane], distance_m: distances_m[lane] });
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::channels::project;

    #[test]
    fn bands_find_what_a_look_at_every_vertex_finds() {
        // Over the seam and the north edge, with a piece of no length.
        let line_m = [[271.0, 3.0], [322.0, 48.0], [322.0, 48.0], [433.0, 61.0], [427.0, 158.0]].map(DVec2::from);
        for wrap_x in [false, true] {
            let (map, mut found) = (Shape { width: 40, height: 17, cell_m: 10.0, wrap_x }, Vec::new());
            [0..5, 5..6, 6..17].iter().for_each(|rows| along_line(map, rows, &line_m, 26.5, |near| found.push(near)));
            found.sort_by_key(|near| (near.piece, near.vertex));
            let mut found = found.into_iter();
            for (piece, pair) in line_m.windows(2).enumerate() {
                for (vertex, (x, y)) in (0..map.cells()).map(|vertex| (vertex, map.xy(vertex))) {
                    let (part, squared_m2) = project(map.between_m(pair[0], map.position_m(x, y)), pair[1] - pair[0]);
                    if squared_m2.sqrt() < 26.5 {
                        let near = found.next().unwrap();
                        assert_eq!((near.piece, near.vertex), (piece, vertex));
                        assert!(
                            (near.part - part as f32).abs() + (near.distance_m - squared_m2.sqrt() as f32).abs() < 1e-4
                        );
                    }
                }
            }
            assert!(found.next().is_none());
        }
    }
}
