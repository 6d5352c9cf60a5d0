//! Patterns that are laid over the world by position.

use glam::DVec2;
use landforge_grid::math::{floor, smoothstep};
use landforge_grid::{Job, Patch, RUN, Shape, Window};

/// One window of a world.
pub(super) struct Sheet<'a> {
    pub job: &'a Job,
    pub window: Window,
    pub world: Shape,
}

impl Sheet<'_> {
    /// Each column's distance from the west edge of the world, on the first lap of a wrapping one. A few more follow.
    fn eastings_m(&self) -> Vec<f64> {
        let period_m = self.world.extent_m().x;
        let columns =
            (self.window.first.x..self.window.end().x + RUN as i32).map(|x| f64::from(x) * self.window.cell_m);
        columns.map(|x_m| if self.world.wrap_x { x_m - period_m * floor(x_m / period_m) } else { x_m }).collect()
    }

    /// Calls `value(index, position)` for each vertex. A pattern that is made so does not go round the seam of a
    /// wrapping world, so it is faded out there.
    #[inline(always)]
    pub fn pattern(&self, seam_m: f32, value: impl Fn(usize, DVec2) -> f32) -> Patch {
        let eastings_m = self.eastings_m();
        let period_m = self.world.extent_m().x;
        let fade =
            |x_m: &f64| if self.world.wrap_x { smoothstep(0.0, seam_m, x_m.min(period_m - x_m) as f32) } else { 1.0 };
        let fades: Vec<f32> = eastings_m.iter().map(fade).collect();
        let Window { first, width, cell_m, .. } = self.window;
        // A row runs on into the next to fill its last vector. `Job::extend` does one value more on its own.
        let padded_width = (width - 1).next_multiple_of(RUN) + 1;
        Patch::from_rows(self.window, |y, values| {
            let south_m = f64::from(first.y + y as i32) * cell_m;
            let start = values.len();
            self.job.extend(
                values,
                padded_width.min(self.window.cells() - start),
                #[inline(always)]
                |x| fades[x] * value(start + x, DVec2::new(eastings_m[x], south_m)),
            );
            values.truncate(start + width);
        })
    }
}
