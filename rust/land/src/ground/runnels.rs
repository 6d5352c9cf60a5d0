//! Runnels: the shallow grooves that wash and debris leave straight down a slope, long and side by side.
//!
//! Noise is stretched along the two of eight directions that are nearest the fall line, and folded into creases. They
//! are bold on dry and on bare ground and on fans, faint on deep soil, and missing from many faces and from
//! crests, where no wash has gathered yet.

use glam::DVec2;
use landforge_grid::Patch;
use landforge_grid::math::{lerp, smoothstep, split};
use landforge_grid::noise::Seed;

use super::place::{Ground, Landform, Place};
use super::sheet::Sheet;

/// From one to the next, in each set.
const SPACINGS_M: [f32; 3] = [46.0, 17.0, 6.5];
/// The first set follows the plan's slopes, and the others the ground's own.
const BROAD_SETS: usize = 1;
/// Their depth as a share of the slope's fall over that spacing: on soil, and on dry or bare ground.
const DEPTH_SHARES: [f32; 2] = [0.035, 0.14];
/// Faces with and without them are about this many spacings wide.
const FACE_SPACINGS: f32 = 7.0;
/// They are this many times as long as they are far apart.
const ELONGATION: f64 = 6.0;

/// They start on the first of these slopes, and are whole on the second.
const GROOVED_SLOPES: [f32; 2] = [0.015, 0.05];
/// A steeper slope has no deeper ones.
const STEEPEST_SLOPE: f32 = 0.6;
/// The length of their bends and how far they sway, in spacings.
const BEND_SPACINGS: f64 = 2.5;
const BEND_SWAY: f32 = 0.3;

#[derive(Debug)]
pub(super) struct Runnels {
    pub strength: f32,
}

impl Landform for Runnels {
    fn shape(&self, place: &Place, ground: &mut Ground) {
        let Place { job, local, steepness, clearance, fill_slope, crests, .. } = place;
        for (set, spacing_m) in SPACINGS_M.into_iter().enumerate().filter(|&(_, own_m)| place.resolves(own_m) > 0.0) {
            let rises = if set < BROAD_SETS { &place.plan_rises } else { &place.rises };
            let [east, south] = rises;
            let faces = place.noise(&format!("runnel faces {set}"), f64::from(FACE_SPACINGS * spacing_m), 2, 0.5);
            let scale_m = self.strength * spacing_m * place.resolves(spacing_m);
            let depths_m = place.patch(
                #[inline(always)]
                |i| {
                    let slope = (east[i] * east[i] + south[i] * south[i]).sqrt();
                    let loose = smoothstep(0.0, 0.1, ground.deposits[i]);
                    // At a crest or in a crease the fall line turns too fast to follow.
                    let even = smoothstep(0.35, 0.7, slope / (lerp(steepness[i], fill_slope[i], loose) + 1e-3));
                    let raw = local.arid[i].max(local.bare[i]).max(loose);
                    let shown = smoothstep(0.4, 1.4, faces[i] + raw)
                        * smoothstep(GROOVED_SLOPES[0], GROOVED_SLOPES[1], slope)
                        * (1.0 - ground.sand[i])
                        * (1.0 - crests[i]);
                    let ashore = smoothstep(0.5, 4.0, ground.height_m[i]);
                    scale_m
                        * lerp(DEPTH_SHARES[0], DEPTH_SHARES[1], raw)
                        * slope.min(STEEPEST_SLOPE)
                        * even
                        * shown
                        * ashore
                        * clearance[i]
                },
            );
            let bends = place.noise(&format!("runnel bends {set}"), BEND_SPACINGS * f64::from(spacing_m), 2, 0.4);
            let grooves =
                grooves(&place.sheet(), place.seed.named("runnels").nth(set as u64), spacing_m, rises, &bends);
            ground.height_m.update(job, |i, height| height - depths_m[i] * (grooves[i] - 0.4));
            ground.wear.update(job, |i, wear| wear.max(smoothstep(0.1, 1.5, depths_m[i] * grooves[i])));
        }
    }
}

/// From 0 between grooves to 1 in the bottom of one. `bends` is noise that keeps them from running straight.
fn grooves(sheet: &Sheet, seed: Seed, spacing_m: f32, [east, south]: &[Patch; 2], bends: &Patch) -> Patch {
    /// Directions in a quarter of a turn.
    const STEPS: f32 = 4.0;
    let per_spacing = 1.0 / f64::from(spacing_m);
    // A crease is no sharper than the cells can hold.
    let blunting = (0.6 * sheet.window.cell_m as f32 / spacing_m).max(0.03);
    // The fall line's direction without trigonometry: east / (|east| + |south|), scaled to run from -STEPS to STEPS.
    // It is flipped to point south, since a line and its reverse give the same grooves.
    let steps = Patch::from_fn(sheet.job, sheet.window, |i| {
        STEPS * if south[i] < 0.0 { -east[i] } else { east[i] } / (east[i].abs() + south[i].abs() + 1e-6)
    });
    let [before, after] = [0.0, 1.0].map(|next: f32| {
        let eastward = Patch::from_fn(sheet.job, sheet.window, |i| {
            let step = steps[i].floor() + next;
            if step >= STEPS { -1.0 } else { step / STEPS }
        });
        let per_length = Patch::from_fn(sheet.job, sheet.window, |i| {
            let southward = 1.0 - eastward[i].abs();
            1.0 / (eastward[i] * eastward[i] + southward * southward).sqrt()
        });
        // The costly pattern is kept short, since it works on half as many values at once.
        let mut pattern = sheet.pattern(
            3.0 * spacing_m,
            #[inline(always)]
            |i, at_m: DVec2| {
                let scale = per_spacing * f64::from(per_length[i]);
                let east = scale * f64::from(eastward[i]);
                let south = scale - east.abs();
                let across = at_m.x * south - at_m.y * east + f64::from(BEND_SWAY * bends[i]);
                lumps(seed, (at_m.x * east + at_m.y * south) * (1.0 / ELONGATION), across)
            },
        );
        pattern.update(sheet.job, |i, lump| lump * smoothstep(0.9, 0.1, (steps[i] - steps[i].floor() - next).abs()));
        pattern
    });
    Patch::from_fn(sheet.job, sheet.window, |i| {
        let aside = 2.2 * (before[i] + after[i]);
        1.3 * smoothstep(0.85, -0.4, (aside * aside + blunting * blunting).sqrt())
    })
}

/// Smooth noise from -1/2 to 1/2, with a new value at each whole number.
#[inline(always)]
fn lumps(seed: Seed, x: f64, y: f64) -> f32 {
    let (column, across) = split(x);
    let (row, down) = split(y);
    let across = smoothstep(0.0, 1.0, across);
    let next_column = column.wrapping_add(1);
    let next_row = row.wrapping_add(1);
    let north = lerp(seed.at(column, row), seed.at(next_column, row), across);
    let south = lerp(seed.at(column, next_row), seed.at(next_column, next_row), across);
    lerp(north, south, smoothstep(0.0, 1.0, down)) - 0.5
}

#[cfg(test)]
mod tests {
    use glam::IVec2;
    use landforge_grid::{Job, Shape, Window};

    use super::*;

    #[test]
    fn grooves_run_down_the_fall_line() {
        let job = Job::default();
        let window = Window { first: IVec2::ZERO, width: 200, height: 200, cell_m: 2.0 };
        let world = Shape { width: 100, height: 100, cell_m: 10.0, wrap_x: false };
        let rises = [0.3, 0.0].map(|rise| Patch::filled(window, rise));
        let grooves = grooves(&Sheet { job: &job, window, world }, Seed::new(1), 17.0, &rises, &rises[1]);
        let [along, across] = grooves.gradients(&job).map(|rises| rises.iter().map(|rise| rise.abs()).sum::<f32>());
        assert!(across > 4.0 * along, "{across} and {along}");
    }
}
