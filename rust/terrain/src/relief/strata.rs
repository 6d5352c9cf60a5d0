//! Cliffs and benches: hard beds of rock stand steep, and the soft ones between them lie back.

use super::Shaping;
use crate::math::smoothstep;
use crate::noise::{Noise, Seed};
use crate::{Grid, Job, Result};

/// Each set of beds is this many times thinner than the last.
const THINNING: f32 = 2.7;

/// Steepens the beds that `height_m` is fine enough to show. Heights keep their order, so no hollows form.
///
/// A bed is steepened again on each of several levels, so its cliff is as sharp as the map can hold.
pub(super) fn expose(
    job: &Job,
    shaping: &Shaping,
    peak_m: f32,
    slope: &Grid<f32>,
    height_m: &mut Grid<f32>,
) -> Result<()> {
    let (shape, strata) = (height_m.shape(), shaping.rock.strata as f32);
    if strata == 0.0 {
        return Ok(());
    }
    let (seed, cell_m) = (shaping.seed.named("strata"), shape.cell_m as f32);
    let span_m = shape.extent_m().x;
    // The steepest part of the folds dips at about the recipe's tilt.
    let fold_m = (libm::tan(shaping.rock.tilt_deg.to_radians()) * span_m / 5.0) as f32 * 0.6;
    let folds = Noise::new(seed.named("folds"), shape, span_m / 5.0, 2, 0.25);
    let outcrops = Noise::new(seed.named("outcrops"), shape, span_m / 14.0, 3, 0.6);
    let (folds, outcrops) = (folds.rows(shape), outcrops.rows(shape));
    let sets: Vec<(f32, Seed)> = std::iter::successors(Some(peak_m / 4.5), |thickness| Some(thickness / THINNING))
        .zip((0..24).map(|n| seed.nth(n)))
        .filter(|(thickness_m, _)| {
            (super::tune("STHIN", 2.0) * cell_m..super::tune("STHICK", 16.0) * cell_m).contains(thickness_m)
        })
        .collect();
    let k = super::tune("STRATA", 0.6);
    height_m.update_rows(
        job,
        #[inline(always)]
        |y, row| {
            let (folds, mut strength) = (folds.row(y, shape.width), outcrops.row(y, shape.width));
            for ((strength, slope), height) in strength.iter_mut().zip(slope.row(y)).zip(row.iter()) {
                let bare = smoothstep(-0.9, 0.9, *strength + 4.0 * (strata - 0.5));
                *strength = k * bare * smoothstep(0.15, 0.5, *slope) * smoothstep(0.0, 0.06 * peak_m, *height);
            }
            for &(thickness_m, seed) in &sets {
                for ((height, fold), strength) in row.iter_mut().zip(&folds).zip(&strength) {
                    *height += strength * thickness_m * step(seed, (*height + fold_m * fold) / thickness_m);
                }
            }
        },
    )
}

/// How far to move a point that lies `beds` up the pile, in beds. It is 0 where two beds meet.
#[inline(always)]
fn step(seed: Seed, beds: f32) -> f32 {
    let bed = beds.floor();
    let within = beds - bed;
    let (hardness, cliff) = (0.25 + 0.75 * seed.at(bed as i32, 0), 0.35 + 0.45 * seed.at(bed as i32, 1));
    hardness * (0.35 * within + 0.65 * smoothstep(cliff - 0.2, cliff + 0.2, within) - within)
}
