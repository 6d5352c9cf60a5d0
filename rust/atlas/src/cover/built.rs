//! Roads and towns at every vertex of a window.

use landforge_grid::math::smoothstep;
use landforge_grid::noise::{Noise, Seed};
use landforge_grid::{Job, Patch, Section, Stroke, Window};

use super::line_coverage;
use crate::works::{TOWN_REACH, Works};

pub(super) fn roads(works: &Works, window: Window) -> Patch {
    let cell_m = window.cell_m as f32;
    let mut shares = Patch::filled(window, 0.0f32);
    for Section { line, pieces, shift_m } in works.roads.near(window.padded(2)) {
        let road = &works.atlas.roads[line];
        // A road narrower than a cell would fade away, so it is drawn wider than it is.
        let width_m = (road.width_m as f32).max(cell_m * (0.7 + 0.05 * road.width_m as f32).min(1.0));
        let is_in_tunnel =
            |piece: usize| road.tunnels.iter().any(|span| (span.first..span.last).contains(&(piece as u32)));
        for piece in pieces.filter(|&piece| !is_in_tunnel(piece)) {
            let ends_m = [piece, piece + 1].map(|point| road.points_m[point] + shift_m);
            let Some(stroke) = Stroke::new(window, ends_m, 0.5 * width_m + 0.9 * cell_m) else { continue };
            for span in stroke.spans() {
                for (x, share) in shares[span.indices.clone()].iter_mut().enumerate() {
                    *share = share.max((1.3 * line_coverage(span.at(x).distance_m, width_m, cell_m)).min(1.0));
                }
            }
        }
    }
    shares
}

/// Each is a dense core that frays outward and keeps off steep ground.
pub(super) fn towns(job: &Job, works: &Works, seed: Seed, slope: &Patch) -> Patch {
    let window = slope.window();
    let mut shares = Patch::filled(window, 0.0f32);
    for Section { line, shift_m, .. } in works.towns.near(window.padded(2)) {
        let town = &works.atlas.settlements[line];
        let radius_m = town.radius_m.max(0.8 * window.cell_m);
        let at_m = town.at_m + shift_m;
        let Some(stroke) = Stroke::new(window, [at_m; 2], (TOWN_REACH * radius_m) as f32) else { continue };
        let own = Window::round(at_m - TOWN_REACH * radius_m, at_m + TOWN_REACH * radius_m, window.cell_m)
            .padded(1)
            .overlap(&window);
        let outline = Noise::new(seed.nth(town.uid), works.plan, 0.7 * radius_m, 4, 0.65);
        let outline = outline.resolved_at(1.5 * window.cell_m).over(job, own).cropped(window);
        for span in stroke.spans() {
            for (x, index) in span.indices.clone().enumerate() {
                let hindrance = 0.22 * outline[index].clamp(-1.3, 2.5) + 1.5 * smoothstep(0.15, 0.5, slope[index]);
                let remoteness = span.at(x).distance_m / radius_m as f32 * (1.0 + hindrance);
                shares[index] = shares[index].max(smoothstep(1.15, 0.85, remoteness));
            }
        }
    }
    shares
}
