//! Cliffs and benches, where hard beds crop out and where waves cut the shore.
//!
//! Both move a vertex by a function of its height that keeps heights in order. They are applied again on each level, so
//! a cliff is as sharp as the map can hold.

use landforge_grid::math::{lerp, smoothstep};
use landforge_grid::noise::{Noise, Seed};
use landforge_grid::resample::{blur, resample};
use landforge_grid::surface::slopes;
use landforge_grid::{Grid, Job, Result};

use super::{Base, Shaping};

/// Each set of beds is this many times thinner than the last.
const THINNING: f32 = 3.1;

pub(super) fn expose_beds(job: &Job, shaping: &Shaping, peak_m: f32, height_m: &mut Grid<f32>) -> Result<()> {
    let (shape, strata) = (height_m.shape(), shaping.rock.strata as f32);
    if strata == 0.0 {
        return Ok(());
    }
    let slope = blur(job, &slopes(job, height_m)?, 3.6 * shape.cell_m, shape)?;
    let (seed, cell_m, span_m) = (shaping.seed.named("strata"), shape.cell_m as f32, shape.extent_m().x);
    // The steepest parts of the folds dip at about the recipe's tilt.
    let fold_m = 0.6 * (libm::tan(shaping.rock.tilt_deg.to_radians()) * span_m / 5.0) as f32;
    let folds = Noise::new(seed.named("folds"), shape, span_m / 5.0, 1, 1.0);
    let outcrops = Noise::new(seed.named("outcrops"), shape, span_m / 14.0, 2, 0.6);
    let (folds, outcrops) = (folds.rows(shape), outcrops.rows(shape));
    // Thinner beds would alias on this level, and thicker ones have had their turn.
    let shown = 2.5 * cell_m..20.0 * cell_m;
    let sets: Vec<(f32, Seed)> = std::iter::successors(Some(peak_m / 4.0), |thickness| Some(thickness / THINNING))
        .zip((0..24).map(|n| seed.nth(n)))
        .filter(|(thickness_m, _)| shown.contains(thickness_m))
        .collect();
    let boldness = lerp(0.2, 0.7, strata);
    height_m.update_rows(
        job,
        #[inline(always)]
        |y, row| {
            let (folds, mut strength) = (folds.row(y, shape.width), outcrops.row(y, shape.width));
            for ((strength, slope), height) in strength.iter_mut().zip(slope.row(y)).zip(row.iter()) {
                let bare = smoothstep(-0.9, 0.9, *strength + 5.0 * (strata - 0.5));
                *strength = boldness * bare * smoothstep(0.15, 0.55, *slope) * smoothstep(0.0, 0.06 * peak_m, *height);
            }
            let mut weight = 1.0;
            for &(thickness_m, seed) in &sets {
                for ((height, fold), strength) in row.iter_mut().zip(&folds).zip(&strength) {
                    *height += weight * strength * thickness_m * step(seed, (*height + fold_m * fold) / thickness_m);
                }
                weight *= 0.6;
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
    0.65 * hardness * (smoothstep(cliff - 0.2, cliff + 0.2, within) - within)
}

/// The hard, bare headlands that waves cut into.
pub(super) struct SeaCliffs {
    exposure: Grid<f32>,
    top_m: f32,
}

impl SeaCliffs {
    /// `None` for land with no sea, and for a survey, whose shores are as nature made them.
    pub fn new(job: &Job, shaping: &Shaping, base: &Base, peak_m: f32) -> Result<Option<Self>> {
        let (shape, top_m) = (base.bedrock_m.shape(), 0.1 * peak_m * shaping.coast.cliffs as f32);
        let Some(alluvium_m) = base.alluvium_m.as_ref().filter(|_| top_m > 0.0 && shaping.land.land_share < 1.0) else {
            return Ok(None);
        };
        let near_sea =
            blur(job, &base.bedrock_m.map(job, |height| f32::from(height <= 0.0))?, 2.5 * shape.cell_m, shape)?;
        let mut exposure = slopes(job, &base.bedrock_m)?;
        exposure.update(job, |i, slope| {
            let bare = smoothstep(-0.1 * top_m, 0.05 * top_m, base.bedrock_m[i].abs() - alluvium_m[i].max(0.0) * 2.0);
            smoothstep(0.03, 0.25, near_sea[i])
                * bare
                * smoothstep(0.25, 0.65, base.hardness[i])
                * smoothstep(0.03, 0.15, slope)
        })?;
        Ok(Some(Self { exposure: blur(job, &exposure, 1.2 * shape.cell_m, shape)?, top_m }))
    }

    /// Steepens the foot of the slope. The shoreline stays where it is.
    pub fn cut(&self, job: &Job, height_m: &mut Grid<f32>) -> Result<()> {
        let exposure = resample(job, &self.exposure, height_m.shape())?;
        height_m.update(job, |i, height| {
            let below_top = (1.0 - height / self.top_m).max(0.0);
            height + 1.3 * height.max(0.0) * exposure[i] * below_top * below_top * below_top
        })
    }
}
