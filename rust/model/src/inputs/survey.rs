//! Fitting a heightmap to a legal landscape with square cells.

use glam::DVec2;
use landforge_grid::{Error, Grid, Job, Result, Shape, stretch};

use crate::Warning;
use crate::layout::{Layout, Size};

/// Quads along a component's side: one or two sections.
const COMPONENT_QUADS: [u32; 12] = [7, 14, 15, 30, 31, 62, 63, 126, 127, 254, 255, 510];
/// The longer side that an import has unless it is told another.
const NATIVE_SIDES: std::ops::RangeInclusive<u32> = 127..=4081;

/// A heightmap in metres, with no voids. Its cells need not be square.
#[derive(Debug, Clone, PartialEq)]
pub struct Survey {
    /// Its `cell_m` is from west to east.
    pub height_m: Grid<f32>,
    pub cell_y_m: f64,
}

/// The legal sizes with this longer side that come nearest to the proportions of `extent`, each with its misfit.
fn sizes_with(longer: u32, extent: DVec2) -> impl Iterator<Item = (Size, f64)> {
    let ideal_quads = f64::from(longer - 1) * extent.min_element() / extent.max_element();
    let sections = COMPONENT_QUADS.into_iter().filter(move |&quads| (longer - 1).is_multiple_of(quads));
    let shorter_sides = sections.flat_map(move |quads| {
        let components = ideal_quads / f64::from(quads);
        [components.floor(), components.ceil()].map(|components| (components as u32).max(1) * quads + 1)
    });
    shorter_sides.filter_map(move |shorter| {
        let (width, height) = if extent.x >= extent.y { (longer, shorter) } else { (shorter, longer) };
        let added = f64::from(height - 1) / f64::from(width - 1) * extent.x / extent.y - 1.0;
        let size = Size { width, height };
        // Ground that is made up is worse than ground that is left out.
        is_legal(size).then_some((size, if added > 0.0 { 1.5 * added } else { -added }))
    })
}

/// The legal size for a heightmap of this many samples. A square `asked` is the longer side. With none, it is the size
/// that best keeps both the proportions and the resolution.
pub fn fitting_size(samples: [usize; 2], cell_m: [f64; 2], asked: Option<Size>) -> Result<Size> {
    let extent_m = DVec2::from_array(samples.map(|n| n.max(2) as f64 - 1.0)) * DVec2::from_array(cell_m);
    if let Some(asked) = asked {
        let legal = Layout::nearest(asked)?.size();
        let in_proportion = sizes_with(legal.width, extent_m).filter(|_| asked.width == asked.height);
        return Ok(in_proportion.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(legal, |(size, _)| size));
    }
    let [width, height] = samples.map(|n| u32::try_from(n).unwrap_or(u32::MAX));
    let own = Size { width, height };
    if cell_m[0] == cell_m[1] && is_legal(own) {
        return Ok(own);
    }
    let samples_across = extent_m.max_element() / cell_m[0].min(cell_m[1]) + 1.0;
    let wanted = samples_across.clamp((*NATIVE_SIDES.start()).into(), (*NATIVE_SIDES.end()).into());
    let cost = |&(size, misfit): &(Size, f64)| {
        let finer = f64::from(size.width.max(size.height)) / wanted - 1.0;
        // Losing ground is worst, then losing detail; a few more vertices cost little.
        let detail = if finer < 0.0 { -4.0 * finer } else { finer };
        // Each component costs a draw call, and a very large one changes its detail too coarsely.
        let sections = match Layout::nearest(size).map_or(0, |layout| layout.quads_per_section) {
            63 | 127 => 0.0,
            31 | 255 => 0.3,
            _ => 1.0,
        };
        10.0 * misfit + detail + sections
    };
    let candidates = NATIVE_SIDES.flat_map(|longer| sizes_with(longer, extent_m));
    Ok(candidates.min_by(|a, b| cost(a).total_cmp(&cost(b))).map_or(own, |(size, _)| size))
}

fn is_legal(size: Size) -> bool {
    Layout::nearest(size).is_ok_and(|layout| layout.size() == size)
}

impl Survey {
    fn extent_m(&self) -> DVec2 {
        let shape = self.height_m.shape();
        DVec2::new(shape.extent_m().x, (shape.height - 1) as f64 * self.cell_y_m)
    }

    /// The legal size for `asked`, which if square is the longer side, and the map's width on the ground.
    ///
    /// The land is never stretched. Its whole width is kept, and the south edge moves by less than a component. Only
    /// a size that is much too tall cuts the east instead.
    pub fn fit(&self, asked: Size) -> Result<(Size, f64)> {
        let extent_m = self.extent_m();
        if !(extent_m.min_element() >= 1.0 && extent_m.max_element() <= 5e7) {
            return Err(Error::Invalid(format!(
                "the heightmap would cover {:.3e} x {:.3e} m; give its true cell size with heightmap.cell_m",
                extent_m.x, extent_m.y
            )));
        }
        let own = self.height_m.shape();
        let size = fitting_size([own.width, own.height], [own.cell_m, self.cell_y_m], Some(asked))?;
        let quads = DVec2::new((size.width - 1).into(), (size.height - 1).into());
        let much_too_tall = extent_m.x * quads.y / quads.x > 1.15 * extent_m.y;
        Ok((size, if much_too_tall { extent_m.y * quads.x / quads.y } else { extent_m.x }))
    }

    /// The ground that `map` leaves out or adds, if that is more than a cell.
    pub fn misfit(&self, map: Shape) -> Option<Warning> {
        let gained_m = map.extent_m() - self.extent_m();
        let (added_m, edge) = if gained_m.x < -map.cell_m { (gained_m.x, "east") } else { (gained_m.y, "south") };
        (added_m.abs() > map.cell_m).then_some(Warning::HeightmapMisfit { edge, added_m })
    }

    /// The same ground on square cells.
    pub fn resampled(&self, job: &Job, shape: Shape) -> Result<Grid<f32>> {
        let steps = shape.cell_m / DVec2::new(self.height_m.shape().cell_m, self.cell_y_m);
        let mut height_m = stretch(job, &self.height_m, shape, DVec2::ZERO, steps)?;
        // Beyond the survey lies its mirror image, turned down wherever it would rise and dam a river.
        let edge = (self.extent_m().y / shape.cell_m + 1e-6) as usize;
        let low_m = height_m.range(job)?.0;
        for (x, y) in (edge + 1..shape.height).flat_map(|y| (0..shape.width).map(move |x| (x, y))) {
            let (edge_m, mirrored_m) = (height_m[(x, edge)], height_m[(x, (2 * edge).saturating_sub(y))]);
            let (fall_m, room_m) =
                ((edge_m - mirrored_m).abs(), edge_m - if edge_m > 0.0 { low_m.max(0.0) } else { low_m });
            height_m[(x, y)] = edge_m - fall_m * room_m / (room_m + fall_m).max(1e-6);
        }
        Ok(height_m)
    }
}
