//! What a sketch makes exact on every map, whatever its cell: kept heights.

use glam::DVec2;
use landforge_grid::math::smoothstep;
use landforge_grid::{Grid, Job, Patch, stretch_window};

use super::painted::pixels;

/// Of [`Held::apply`], in cells.
pub const HELD_REACH: usize = 7;

#[derive(Debug)]
pub struct Held {
    pub(super) extent_m: DVec2,
    pub(super) keep: Option<Keep>,
}

#[derive(Debug)]
pub(super) struct Keep {
    pub mask: Grid<f32>,
    /// `None` keeps the heightmap's.
    pub heights_m: Option<Grid<f32>>,
}

/// The heights that nothing may change in one window; not a number elsewhere.
pub struct Kept(Patch);

impl Held {
    /// Leads the ground up to the kept heights. `survey_m` gives the heightmap on the window.
    pub fn apply(&self, job: &Job, survey_m: impl FnOnce() -> Patch, height_m: &mut Patch) -> Option<Kept> {
        let keep = self.keep.as_ref()?;
        let window = height_m.window();
        let lay = |picture: &Grid<f32>| {
            stretch_window(
                picture,
                window,
                DVec2::ZERO,
                (pixels(picture.shape()) - 1.0) * window.cell_m / self.extent_m,
            )
        };
        let mask = lay(&keep.mask);
        let mut kept_m = keep.heights_m.as_ref().map_or_else(survey_m, lay);
        let spread = |value: &dyn Fn(usize) -> f32| {
            let masked = Patch::from_fn(job, window, |i| if mask[i] >= 0.5 { value(i) } else { 0.0 });
            masked.blurred(job, 1).blurred_across(job, 2).blurred_across(job, 4)
        };
        let mismatch_m = spread(&|i| kept_m[i] - height_m[i]);
        let nearness = spread(&|_| 1.0);
        height_m.update(job, |i, height| {
            height + mismatch_m[i] / nearness[i].max(1e-6) * smoothstep(0.0, 0.4, nearness[i])
        });
        kept_m.update(job, |i, kept| if mask[i] >= 0.5 { kept } else { f32::NAN });
        let kept = Kept(kept_m);
        kept.restore(job, height_m);
        Some(kept)
    }

    pub fn keeps_heights(&self) -> bool {
        self.keep.is_some()
    }
}

/// Leaves no wall beside kept ground where a valley or a river has been cut close by. `kept_m` is not a number elsewhere.
fn meet_gently(job: &Job, kept_m: &Patch, height_m: &mut Patch) {
    const STEEPEST: f32 = 0.8;
    const RINGS: usize = 3;
    let step_m = STEEPEST * height_m.window().cell_m as f32;
    let around = [[0, 0], [-1, 0], [1, 0], [0, -1], [0, 1]];
    // `max` and `min` pass over what is not a number.
    let mut least_m = kept_m.clone();
    let mut most_m = kept_m.clone();
    for _ in 0..RINGS {
        least_m = least_m.stencil(job, around, |[own, a, b, c, d]| own.max(a.max(b).max(c).max(d) - step_m));
        most_m = most_m.stencil(job, around, |[own, a, b, c, d]| own.min(a.min(b).min(c).min(d) + step_m));
    }
    height_m.update(job, |i, height| height.max(least_m[i]).min(most_m[i]));
}

impl Kept {
    /// Undoes whatever water and roads have done to them.
    pub fn restore(&self, job: &Job, height_m: &mut Patch) {
        meet_gently(job, &self.0, height_m);
        height_m.update(job, |i, height| if self.0[i].is_nan() { height } else { self.0[i] });
    }
}
