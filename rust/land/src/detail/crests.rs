//! Sharp crests: where soil is too thin to round a ridge, its flanks rise straight until they meet.

use landforge_grid::{Job, Patch};

/// The steps to where the flanks are measured, on either side: four directions, all about as far.
const ACROSS: [[i32; 2]; 4] = [[3, 0], [2, 2], [0, 3], [-2, 2]];
pub(super) const REACH: usize = 4;

/// Raises each vertex towards where the tangent planes of its two flanks meet, by its share in `sharpness`.
pub(super) fn sharpen(job: &Job, sharpness: &Patch, hill_m: &mut Patch) {
    let plane_m = |[x, y]: [i32; 2]| {
        let steps = [[x, y], [x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1], [0, 0]];
        hill_m.stencil(job, steps, |[there, west, east, north, south, own]| {
            there - own - 0.5 * (x as f32 * (east - west) + y as f32 * (south - north))
        })
    };
    let mut most_m = Patch::filled(hill_m.window(), 0.0f32);
    let mut least_m = most_m.clone();
    for [x, y] in ACROSS {
        let [one_m, other_m] = [[x, y], [-x, -y]].map(plane_m);
        let (one_m, other_m) = (&one_m[..], &other_m[..]);
        most_m.update(job, |i, most| most.max(one_m[i].min(other_m[i])));
        least_m.update(job, |i, least| least.min(one_m[i].max(other_m[i])));
    }
    // A valley's bottom is never raised, however it bends along its length.
    let (sharpness, most_m, least_m) = (&sharpness[..], &most_m[..], &least_m[..]);
    hill_m.update(job, |i, hill| hill + sharpness[i] * (most_m[i] + least_m[i]).max(0.0));
}

#[cfg(test)]
mod tests {
    use glam::IVec2;
    use landforge_grid::Window;

    use super::*;

    #[test]
    fn a_rounded_roof_gets_its_ridge_back() {
        let job = Job::default();
        let window = Window { first: IVec2::splat(-12), width: 25, height: 25, cell_m: 1.0 };
        let roof_m = Patch::from_vertices(&job, window, |_, vertex| 50.0 - 0.75 * vertex.x.abs() as f32);
        let mut hill_m = roof_m.blurred(&job, 1);
        assert_eq!(hill_m[window.index(IVec2::ZERO)], 49.625);
        sharpen(&job, &Patch::filled(window, 1.0), &mut hill_m);
        let middle = Window::between(IVec2::new(-1, -4), IVec2::new(2, 4), 1.0);
        let off_m = hill_m
            .cropped(middle)
            .iter()
            .zip(&roof_m.cropped(middle)[..])
            .map(|(a, b)| (a - b).abs())
            .fold(0.0, f32::max);
        assert_eq!(off_m, 0.0);
    }
}
