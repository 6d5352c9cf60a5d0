//! A designer's edits, laid on any window of the ground after the plan.
//!
//! What an edit does to a vertex follows from the vertex's own height and its place in the world, so the reach is 0.

mod bounds;
mod gullies;
mod paint;
mod placed;

use bounds::Bounds;
use landforge_grid::noise::Seed;
use landforge_grid::{Grid, Job, LineIndex, Patch, Result, Window};
use landforge_model::settings::{Edit, EditKind};
use landforge_model::water::Margins;
pub use paint::paint;
use placed::{Laid, Placed};

/// The edits that move the ground, in their order.
#[derive(Debug)]
pub struct Edits {
    placed: Vec<Placed>,
    index: LineIndex,
    range_m: (f32, f32),
}

/// Those that reach one window.
pub struct Reshaping<'a> {
    window: Window,
    laid: Vec<Laid<'a>>,
}

/// What edits have done to one window.
pub struct Reshaped {
    pub change_m: Patch,
    /// From 0 to 1: how far crags and stones were taken off.
    pub cleared: Patch,
}

impl Edits {
    /// The edits must be checked. `plan_m` is the plan's ground, within `range_m`, and `lift_m` above the world's.
    pub fn new(
        job: &Job,
        edits: &[Edit],
        seed: Seed,
        plan_m: &Grid<f32>,
        range_m: (f32, f32),
        lift_m: f32,
    ) -> Result<Edits> {
        let mut bounds = Bounds::new(plan_m, range_m);
        let mut placed = Vec::new();
        for edit in edits.iter().filter(|edit| edit.kind != EditKind::Paint) {
            job.check()?;
            let mut own = Placed::new(edit, seed, plan_m.shape());
            if edit.kind == EditKind::Level {
                own.height_m = edit.height_m.map_or_else(|| bounds.mean_m(&own), |height_m| height_m as f32 + lift_m);
            }
            bounds.add(&own);
            placed.push(own);
        }
        let diagonals = placed.iter().map(|own| own.bounds_m.map(|corner_m| (corner_m, 0.0)).to_vec());
        Ok(Edits { index: LineIndex::new(plan_m.shape(), diagonals), range_m: bounds.range_m(), placed })
    }

    /// About the lowest and the highest ground of the edited world, on the plan's scale of heights.
    pub fn range_m(&self) -> (f32, f32) {
        self.range_m
    }

    /// Whether one that smooths reaches a window.
    pub fn smooth(&self, window: Window) -> bool {
        self.index.near(window).iter().any(|section| self.placed[section.line].kind == EditKind::Smooth)
    }

    /// `None` if no edit reaches the window. `margins` finds the water within a distance of a part of it.
    pub fn on(&self, job: &Job, window: Window, margins: impl Fn(Window, f32) -> Margins) -> Option<Reshaping<'_>> {
        let near = self.index.near(window).into_iter();
        let laid: Vec<Laid> =
            near.filter_map(|section| self.placed[section.line].lay(job, window, section.shift_m, &margins)).collect();
        (!laid.is_empty()).then_some(Reshaping { window, laid })
    }
}

impl Reshaping<'_> {
    /// The steepest slope that an edit adds at each vertex, so that the landforms can put rock on it.
    pub fn added_slope(&self) -> Patch {
        let mut slope = Patch::filled(self.window, 0.0);
        self.laid.iter().for_each(|laid| laid.steepen(&mut slope));
        slope
    }

    /// `rough_m` is how far the ground stands above what it would be without its small forms.
    pub fn apply(&self, mut rough_m: Patch, height_m: &mut Patch) -> Reshaped {
        let none = Patch::filled(self.window, 0.0);
        let mut reshaped = Reshaped { change_m: none.clone(), cleared: none };
        self.laid.iter().for_each(|laid| laid.apply(&mut rough_m, height_m, &mut reshaped));
        reshaped
    }
}
