//! What a sketch makes exact on every map, whatever its cell: level sites and kept heights.

use glam::DVec2;
use landforge_grid::math::{lerp, smoothstep};
use landforge_grid::sampling::Curve;
use landforge_grid::{Grid, Job, Patch, Shape, Window, stretch_window};

use super::figure::Figure;
use super::painted::pixels;

/// Detail fades in over this many of the plan's cells round a site.
const SITE_VERGE_CELLS: f64 = 1.0;
/// Of [`Held::apply`], in cells.
pub const HELD_REACH: usize = 7;

#[derive(Debug)]
pub struct Held {
    pub(super) plan: Shape,
    pub(super) extent_m: DVec2,
    /// Each with its height.
    pub(super) sites: Vec<(Figure, f32)>,
    /// On the plan's grid: 1 where a drawn river or lake has left the sites as they were levelled.
    pub(super) intact: Option<Grid<f32>>,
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
    /// Levels the sites, and leads the ground up to the kept heights. `survey_m` gives the heightmap on the window.
    pub fn apply(&self, job: &Job, survey_m: impl FnOnce() -> Patch, height_m: &mut Patch) -> Option<Kept> {
        self.level_sites(job, height_m);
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

    fn level_sites(&self, job: &Job, height_m: &mut Patch) {
        let Some(intact) = &self.intact else { return };
        let window: Window = height_m.window();
        let intact = Patch::sampled_from(job, intact, window, Curve::Smooth);
        // Every cell that touches a site is level.
        let margin_m = window.cell_m as f32;
        let verge_m = (SITE_VERGE_CELLS * self.plan.cell_m).max(window.cell_m) as f32;
        for (outline, level_m) in &self.sites {
            let Some(distances_m) = outline.distances_m(self.plan, window, margin_m + verge_m) else { continue };
            height_m.update(job, |i, height| {
                let held = smoothstep(margin_m + verge_m, margin_m, distances_m[i]) * smoothstep(0.3, 0.8, intact[i]);
                if held == 1.0 { *level_m } else { lerp(height, *level_m, held) }
            });
        }
    }
}

impl Kept {
    /// Undoes whatever water and roads have done to them.
    pub fn restore(&self, job: &Job, height_m: &mut Patch) {
        height_m.update(job, |i, height| if self.0[i].is_nan() { height } else { self.0[i] });
    }
}
