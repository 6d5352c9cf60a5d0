//! How a world is cut into tiles, and the tiles into parts.

use std::ops::Range;
use std::str::FromStr;

use glam::DVec2;
use landforge_model::layout::Size;

/// The windows that cover a world. They are numbered along the rows, from the north-west.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Tiling {
    pub columns: usize,
    pub rows: usize,
    /// Of a window.
    pub size: Size,
    pub cell_m: f64,
    /// Whether a tile leaves out its window's last row and column, which its neighbours have.
    pub abut: bool,
}

impl Tiling {
    pub fn new(extent_m: DVec2, size: Size, cell_m: f64, abut: bool) -> Tiling {
        /// So that rounding adds no tile to a world which is a whole number of them.
        const FORGIVEN_CELLS: f64 = 1e-6;
        let count = |length_m: f64, vertices: u32| {
            ((length_m / cell_m - FORGIVEN_CELLS) / f64::from(vertices - 1)).ceil().max(1.0) as usize
        };
        Tiling { columns: count(extent_m.x, size.width), rows: count(extent_m.y, size.height), size, cell_m, abut }
    }

    pub fn count(&self) -> usize {
        self.columns.saturating_mul(self.rows)
    }

    /// A tile's column and row.
    pub fn place(&self, tile: usize) -> [usize; 2] {
        [tile % self.columns, tile / self.columns]
    }

    pub fn corner_m(&self, tile: usize) -> DVec2 {
        let [x, y] = self.place(tile);
        DVec2::new(x as f64 * f64::from(self.size.width - 1), y as f64 * f64::from(self.size.height - 1)) * self.cell_m
    }

    /// Of a tile's files.
    pub fn pixels(&self) -> [usize; 2] {
        [self.size.width, self.size.height].map(|vertices| vertices as usize - usize::from(self.abut))
    }

    /// Of all tiles, put together.
    pub fn vertices(&self) -> [usize; 2] {
        [(self.columns, self.size.width), (self.rows, self.size.height)]
            .map(|(tiles, vertices)| tiles * (vertices as usize - 1) + usize::from(!self.abut))
    }

    /// Neighbours stay together, since they share their coarser detail.
    pub fn tiles_of(&self, part: Part) -> Range<usize> {
        let end = |number: u32| (self.count() as u128 * u128::from(number) / u128::from(part.of)) as usize;
        end(part.number - 1)..end(part.number)
    }
}

/// One of several equal shares of a build. As text it is `2/8`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Part {
    /// From 1.
    number: u32,
    of: u32,
}

impl FromStr for Part {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Part, Self::Err> {
        let part = || {
            let (number, of) = text.split_once('/')?;
            Some(Part { number: number.trim().parse().ok()?, of: of.trim().parse().ok()? })
        };
        part()
            .filter(|part| (1..=part.of).contains(&part.number))
            .ok_or("a part is K/N with K from 1 to N, such as 2/8")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIZE: Size = Size { width: 64, height: 32 };

    #[test]
    fn only_ground_beyond_the_last_tile_adds_one() {
        let counts = |extent_m: [f64; 2]| {
            let tiling = Tiling::new(extent_m.into(), SIZE, 0.1, false);
            [tiling.columns, tiling.rows]
        };
        assert_eq!(counts([3.0 * 63.0 * 0.1, 7.0 * 31.0 * 0.1]), [3, 7]);
        assert_eq!(counts([18.91, 0.01]), [4, 1]);
    }

    #[test]
    fn parts_hold_each_tile_once_even_if_they_outnumber_them() {
        let tiling = Tiling::new(DVec2::new(300.0, 60.0), SIZE, 1.0, false);
        for of in [1, 3, 10, 17] {
            let parts = (1..=of).map(|number| format!("{number}/{of}").parse().unwrap());
            assert!(parts.flat_map(|part| tiling.tiles_of(part)).eq(0..10), "{of}");
        }
        assert!(["0/2", "3/2", "1/0", "1", "-1/2", "a/b"].iter().all(|text| text.parse::<Part>().is_err()));
    }
}
