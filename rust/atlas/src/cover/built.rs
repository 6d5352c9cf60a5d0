//! Roads and towns at every vertex.

use landforge_terrain::math::{smoothstep, to_byte};
use landforge_terrain::noise::{Noise, Seed};
use landforge_terrain::surface::length;
use landforge_terrain::{Grid, Job, Result};

use super::line_coverage;
use crate::channels::project;
use crate::survey::vertices_near;
use crate::{Ground, Road, Settlement};

pub(super) fn draw_road(road: &Road, weights: &mut Grid<u8>) {
    let map = weights.shape();
    // A road narrower than a cell would fade away, so it is drawn wider than it is.
    let width_m = road.width_m.max(map.cell_m * (0.7 + 0.3 * road.width_m / 6.0).min(1.0));
    for pair in road.points_m.windows(2) {
        for (vertex, at_m) in vertices_near(map, pair[0], pair[1], width_m / 2.0 + map.cell_m) {
            let distance_m = project(at_m - pair[0], pair[1] - pair[0]).1.sqrt();
            let weight = to_byte(1.3 * line_coverage(distance_m as f32, width_m as f32, map.cell_m as f32));
            weights[vertex] = weights[vertex].max(weight);
        }
    }
}

/// A dense core that frays outward and keeps off steep ground.
pub(super) fn draw_town(
    job: &Job,
    seed: Seed,
    town: &Settlement,
    ground: &Ground,
    weights: &mut Grid<u8>,
) -> Result<()> {
    let (map, height_m) = (weights.shape(), ground.height_m);
    let radius_m = town.radius_m.max(0.8 * map.cell_m);
    let outline = Noise::new(seed, map, 0.7 * radius_m, 4, 0.65).resolved_at(1.5 * map.cell_m);
    job.vectorised(
        #[inline(always)]
        || {
            for (vertex, at_m) in vertices_near(map, town.at_m, town.at_m, 1.7 * radius_m) {
                job.check()?;
                let away = (at_m.distance_squared(town.at_m).sqrt() / radius_m) as f32;
                let (x, y) = map.xy(vertex);
                let steepness = smoothstep(0.15, 0.5, length(height_m.gradient(x, y)));
                let built = |noise: f32| to_byte(smoothstep(1.15, 0.85, away * (1.0 + 0.22 * noise + 1.5 * steepness)));
                // The noise is dear, and decides only the fringe.
                let [most, least] = [-1.3, 2.5].map(built);
                let weight = if most == least { most } else { built(outline.at(at_m).clamp(-1.3, 2.5)) };
                weights[vertex] = weights[vertex].max(weight.min(255 - ground.water[vertex]));
            }
            Ok(())
        },
    )
}
