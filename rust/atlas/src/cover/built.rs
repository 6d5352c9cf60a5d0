//! Roads and towns at every vertex, in a band of the map's rows.

use std::ops::Range;

use glam::{DVec2, Vec2};
use landforge_grid::Shape;
use landforge_grid::math::{smoothstep, to_byte};
use landforge_grid::noise::{Noise, Seed};
use landforge_grid::surface::length;
use landforge_model::atlas::{Road, Settlement};

use super::line_coverage;
use crate::overview::box_near;
use crate::ribbon::along_line;

#[inline(always)]
pub(super) fn draw_road(road: &Road, map: Shape, rows: &Range<usize>, weights: &mut [u8]) {
    // A road narrower than a cell would fade away, so it is drawn wider than it is.
    let width_m = road.width_m.max(map.cell_m * (0.7 + 0.3 * road.width_m / 6.0).min(1.0));
    along_line(map, rows, &road.points_m, width_m / 2.0 + 0.9 * map.cell_m, |near| {
        let weight = &mut weights[near.vertex - rows.start * map.width];
        *weight = to_byte(1.3 * line_coverage(near.distance_m, width_m as f32, map.cell_m as f32)).max(*weight);
    });
}

/// A dense core that frays outward and keeps off steep ground.
pub(super) struct Town {
    map: Shape,
    at_m: DVec2,
    radius_m: f64,
    outline: Noise,
}

/// Its part in some rows.
pub(super) struct TownBand<'a> {
    town: &'a Town,
    /// They may reach over the seam.
    columns: Range<isize>,
    rows: Range<usize>,
    outline: Vec<f32>,
}

impl Town {
    pub fn new(seed: Seed, town: &Settlement, map: Shape) -> Self {
        let radius_m = town.radius_m.max(0.8 * map.cell_m);
        let outline = Noise::new(seed, map, 0.7 * radius_m, 4, 0.65).resolved_at(1.5 * map.cell_m);
        Self { map, at_m: town.at_m, radius_m, outline }
    }

    pub fn band(&self, rows: &Range<usize>) -> Option<TownBand<'_>> {
        let (columns, rows) = box_near(self.map, rows.clone(), self.at_m, self.at_m, 1.7 * self.radius_m);
        (!columns.is_empty() && !rows.is_empty()).then(|| {
            let outline = self.outline.rows_between(columns.clone(), self.map.cell_m).band(rows.clone());
            TownBand { town: self, columns, rows, outline }
        })
    }
}

impl TownBand<'_> {
    #[inline(always)]
    pub fn draw(&self, y: usize, slopes: &[f32], water: &[u8], weights: &mut [u8]) {
        if !self.rows.contains(&y) {
            return;
        }
        let Town { map, at_m, radius_m, .. } = *self.town;
        let mut outline = &self.outline[(y - self.rows.start) * self.columns.len()..][..self.columns.len()];
        // Once, or once on each side of the seam.
        while !outline.is_empty() {
            let west = self.columns.end - outline.len() as isize;
            let (first, count) = (map.column(west), outline.len().min(map.width - map.column(west)));
            let corner = ((DVec2::new(west as f64, y as f64) * map.cell_m - at_m) / radius_m).as_vec2();
            let ground = outline[..count].iter().zip(&slopes[first..]).zip(&water[first..]);
            for ((weight, ((noise, &slope), water)), x) in weights[first..].iter_mut().zip(ground).zip(0..count as i32)
            {
                let away = length(corner + Vec2::X * (x as f32 * (map.cell_m / radius_m) as f32));
                let remoteness = away * (1.0 + 0.22 * noise.clamp(-1.3, 2.5) + 1.5 * smoothstep(0.15, 0.5, slope));
                *weight = to_byte(smoothstep(1.15, 0.85, remoteness)).min(255 - water).max(*weight);
            }
            outline = &outline[count..];
        }
    }
}
