use glam::DVec2;

use crate::{Error, Grid, Job, Patch, Result, Shape, Window};

/// How 16-bit codes stand for heights: `middle_m + (code - 32768) * step_m`, as Unreal reads them.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct HeightScale {
    pub middle_m: f64,
    pub step_m: f64,
}

impl HeightScale {
    #[inline]
    pub fn to_m(&self, code: f32) -> f32 {
        (self.middle_m + (f64::from(code) - 32768.0) * self.step_m) as f32
    }

    /// The nearest code; heights beyond the range give its ends.
    #[inline]
    pub fn to_code(&self, height_m: f32) -> u16 {
        ((f64::from(height_m) - self.middle_m) / self.step_m + 32768.5) as u16
    }

    /// The nearest codes, except that land is never rounded down into the sea.
    pub fn codes(&self, job: &Job, height_m: &Patch) -> Result<Patch<u16>> {
        let window = height_m.window();
        // A NaN or an infinity would become an ordinary code, so it must be caught here.
        if let Some(index) = height_m.iter().position(|height| !height.is_finite()) {
            let vertex = window.vertex(index);
            return Err(Error::NotAHeight { x: vertex.x as usize, y: vertex.y as usize });
        }
        let shore = self.to_code(0.0);
        let lowest_land = shore.saturating_add(u16::from(self.to_m(shore.into()) <= 1e-3 * self.step_m as f32));
        Ok(Patch::from_fn(job, window, |i| {
            self.to_code(height_m[i]).max(if height_m[i] > 0.0 { lowest_land } else { 0 })
        }))
    }
}

/// A finished world's ground, exactly as Unreal holds it.
#[derive(Debug, Clone, PartialEq)]
pub struct HeightField {
    /// [Closed](Grid::closed): on a wrapping map the last column repeats the first.
    pub codes: Grid<u16>,
    pub scale: HeightScale,
    pub wrap_x: bool,
}

impl HeightField {
    /// See [`HeightScale::codes`].
    pub fn quantise(job: &Job, height_m: &Grid<f32>, scale: HeightScale) -> Result<Self> {
        let shape = height_m.shape();
        let codes = scale.codes(job, &Patch::of_grid(height_m, Window::of(shape)))?;
        Ok(Self { codes: Grid::from_vec(shape, codes.to_vec())?.closed(job)?, scale, wrap_x: shape.wrap_x })
    }

    /// The heights on an [open](Grid::opened) grid, as the stages take them.
    pub fn metres(&self, job: &Job) -> Result<Grid<f32>> {
        let closed = self.codes.shape();
        let open = Shape { width: closed.width - usize::from(self.wrap_x), wrap_x: self.wrap_x, ..closed };
        Grid::from_rows(
            job,
            open,
            #[inline(always)]
            |y, row| row.iter_mut().zip(self.codes.row(y)).for_each(|(out, &code)| *out = self.scale.to_m(code.into())),
        )
    }

    /// A point brought round the seam of a wrapping map, ready to sample any of the world's grids.
    #[inline]
    pub fn on_map(&self, at_m: DVec2) -> DVec2 {
        if !self.wrap_x {
            return at_m;
        }
        let period = self.codes.shape().extent_m().x;
        DVec2::new(at_m.x - period * (at_m.x / period).floor(), at_m.y)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lowest_land_stays_above_the_sea() {
        let shape = Shape { width: 4, height: 1, cell_m: 1.0, wrap_x: false };
        let height_m = Grid::from_vec(shape, vec![-0.004, 0.0, 0.004, 0.26]).unwrap();
        let heights = HeightField::quantise(&Job::default(), &height_m, HeightScale { middle_m: 0.0, step_m: 0.1 });
        assert_eq!(heights.unwrap().codes.values(), [32768, 32768, 32769, 32771]);
    }

    #[test]
    fn a_height_that_is_not_finite_gets_no_code() {
        let shape = Shape { width: 2, height: 2, cell_m: 1.0, wrap_x: false };
        let height_m = Grid::from_vec(shape, vec![1.0, 2.0, f32::NAN, 4.0]).unwrap();
        let heights = HeightField::quantise(&Job::default(), &height_m, HeightScale { middle_m: 0.0, step_m: 0.1 });
        assert_eq!(heights, Err(Error::NotAHeight { x: 0, y: 1 }));
    }
}
