//! The part of a heightmap that is imported, and the legal landscape with square cells that fits it.

use glam::DVec2;
use landforge_grid::{Error, Result};

use crate::layout::{Layout, MAX_SIDE, Size};
use crate::settings::HeightmapSettings;

/// Quads along a component's side: one or two sections.
const COMPONENT_QUADS: [u32; 12] = [7, 14, 15, 30, 31, 62, 63, 126, 127, 254, 255, 510];
/// The longer side that an import has unless it is told another.
const NATIVE_SIDES: std::ops::RangeInclusive<u32> = 127..=4081;
/// What a map may cover: from a metre to more than a planet.
const EXTENTS_M: std::ops::RangeInclusive<f64> = 1.0..=5e7;
/// A size that would add more than this share to the south has the east cut instead.
const MOST_ADDED: f64 = 0.15;

/// All in metres, from west to east and from north to south.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Crop {
    /// Between the heightmap's samples.
    pub cell_m: DVec2,
    /// From the heightmap's first sample.
    pub origin_m: DVec2,
    pub extent_m: DVec2,
    /// The landscape's cell, if that is to decide its size.
    out_cell_m: Option<f64>,
}

fn is_legal(size: Size) -> bool {
    Layout::nearest(size).is_ok_and(|layout| layout.size() == size)
}

fn quads(size: Size) -> DVec2 {
    DVec2::new((size.width - 1).into(), (size.height - 1).into())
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

impl Crop {
    pub fn new(samples: [usize; 2], cell_m: [f64; 2], settings: &HeightmapSettings) -> Result<Self> {
        let cell_m = DVec2::from(cell_m);
        let whole_m = DVec2::from(samples.map(|count| count.max(2) as f64 - 1.0)) * cell_m;
        let out_cell_m = Some(settings.out_cell_m).filter(|&cell_m| cell_m > 0.0);
        let Some([x, y, width, length]) = settings.crop_m else {
            return Ok(Self { cell_m, origin_m: DVec2::ZERO, extent_m: whole_m, out_cell_m });
        };
        let origin_m = DVec2::new(x, y);
        let asked_m = DVec2::new(width, length);
        let extent_m = asked_m.min(whole_m - origin_m);
        // A GIS counts a whole cell for each sample, so its figure for the same file is one cell more.
        let is_inside = origin_m.min_element() >= 0.0 && (asked_m - extent_m).cmple(1.001 * cell_m).all();
        if !is_inside || !extent_m.cmpge(cell_m).all() {
            return Err(Error::in_key(
                "heightmap.crop_m",
                format!(
                    "must be X, Y, a width and a length that lie within the heightmap's {:.0} x {:.0} m, and cover a cell or more",
                    whole_m.x, whole_m.y
                ),
            ));
        }
        Ok(Self { cell_m, origin_m, extent_m, out_cell_m })
    }

    /// The legal size. A square `asked` is the longer side. With none, it is the size that best keeps both the
    /// proportions and the resolution. A chosen cell overrules both.
    pub fn size(&self, asked: Option<Size>) -> Result<Size> {
        match (self.out_cell_m, asked) {
            (Some(out_cell_m), _) => self.size_with_cell(out_cell_m),
            (None, Some(asked)) => {
                let legal = Layout::nearest(asked)?.size();
                let in_proportion = sizes_with(legal.width, self.extent_m).filter(|_| asked.width == asked.height);
                Ok(in_proportion.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(legal, |(size, _)| size))
            }
            (None, None) => Ok(self.native_size()),
        }
    }

    fn vertices(&self, cell_m: DVec2) -> Size {
        let [width, height] = (self.extent_m / cell_m).round().to_array().map(|quads| (quads.max(1.0) + 1.0) as u32);
        Size { width, height }
    }

    fn size_with_cell(&self, out_cell_m: f64) -> Result<Size> {
        let wanted = self.vertices(DVec2::splat(out_cell_m));
        if wanted.width.max(wanted.height) > MAX_SIDE {
            let fault =
                format!("gives {wanted} vertices, and a side may have {MAX_SIDE}; raise it, or give heightmap.crop_m");
            return Err(Error::in_key("heightmap.out_cell_m", fault));
        }
        if wanted.width.max(wanted.height) <= COMPONENT_QUADS[0] {
            let fault = format!("gives {wanted} vertices, which is less than the smallest landscape; lower it");
            return Err(Error::in_key("heightmap.out_cell_m", fault));
        }
        Ok(Layout::nearest(wanted)?.size())
    }

    fn native_size(&self) -> Size {
        let own = self.vertices(self.cell_m);
        if self.cell_m.x == self.cell_m.y && is_legal(own) {
            return own;
        }
        let samples_across = self.extent_m.max_element() / self.cell_m.min_element() + 1.0;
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
        let candidates = NATIVE_SIDES.flat_map(|longer| sizes_with(longer, self.extent_m));
        candidates.min_by(|a, b| cost(a).total_cmp(&cost(b))).map_or(own, |(size, _)| size)
    }

    /// The legal size for `asked`, which if square is the longer side, and the map's width on the ground.
    ///
    /// The land is never stretched. Its whole width is kept, and the south edge moves by less than a component. Only
    /// a chosen cell, or a size that is much too tall, moves the east edge.
    pub fn fit(&self, asked: Size) -> Result<(Size, f64)> {
        let extent_m = self.extent_m;
        if !extent_m.to_array().iter().all(|side_m| EXTENTS_M.contains(side_m)) {
            return Err(Error::Invalid(format!(
                "the heightmap would cover {:.3e} x {:.3e} m; give its true cell size with heightmap.cell_m",
                extent_m.x, extent_m.y
            )));
        }
        let size = self.size(Some(asked))?;
        let quads = quads(size);
        let much_too_tall = extent_m.x * quads.y / quads.x > (1.0 + MOST_ADDED) * extent_m.y;
        let width_m = if much_too_tall { extent_m.y * quads.x / quads.y } else { extent_m.x };
        Ok((size, self.out_cell_m.map_or(width_m, |cell_m| cell_m * quads.x)))
    }
}
