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

impl Kept {
    /// Undoes whatever water and roads have done to them.
    pub fn restore(&self, job: &Job, height_m: &mut Patch) {
        height_m.update(job, |i, height| if self.0[i].is_nan() { height } else { self.0[i] });
    }
}
