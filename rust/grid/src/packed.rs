//! A grid of bytes that may be held compressed until someone needs all of it at once.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::{OnceLock, PoisonError, RwLock, RwLockReadGuard};

use crate::{Grid, Job, Result, Shape};

/// Its rows can be read in either state.
#[derive(Debug)]
pub struct PackedGrid {
    shape: Shape,
    plain: OnceLock<Grid<u8>>,
    /// Empty once there is a plain grid.
    packed: RwLock<PackedRows>,
}

/// Each row is an LZ4 block of its own, which unpacks about as fast as memory is copied.
#[derive(Debug, Clone, Default)]
pub struct PackedRows {
    bytes: Vec<u8>,
    ends: Vec<usize>,
}

impl PackedRows {
    /// Adds the rows of a band under those that it has.
    pub fn add(&mut self, band: &Grid<u8>) -> Result<()> {
        let width = band.shape().width;
        let mut block = vec![0; lz4_flex::block::get_maximum_output_size(width)];
        for row in band.values().chunks(width) {
            let length = lz4_flex::block::compress_into(row, &mut block).expect("there is room for any row");
            let out_of_memory = crate::Error::OutOfMemory { bytes: self.bytes.len() + length };
            self.bytes.try_reserve(length).map_err(|_| out_of_memory)?;
            self.bytes.extend_from_slice(&block[..length]);
            self.ends.push(self.bytes.len());
        }
        Ok(())
    }

    /// `shape` is that of all the bands together.
    pub fn into_grid(mut self, shape: Shape) -> PackedGrid {
        assert_eq!(self.ends.len(), shape.height);
        self.bytes.shrink_to_fit();
        PackedGrid { shape, plain: OnceLock::new(), packed: RwLock::new(self) }
    }

    fn unpack(&self, rows: Range<usize>, out: &mut [u8]) {
        let width = out.len() / rows.len();
        for (y, row) in rows.zip(out.chunks_mut(width)) {
            let start = y.checked_sub(1).map_or(0, |above| self.ends[above]);
            lz4_flex::block::decompress_into(&self.bytes[start..self.ends[y]], row)
                .expect("it was packed from such a row");
        }
    }
}

impl From<Grid<u8>> for PackedGrid {
    fn from(grid: Grid<u8>) -> Self {
        Self { shape: grid.shape(), plain: grid.into(), packed: RwLock::default() }
    }
}

impl PackedGrid {
    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn row(&self, y: usize) -> Cow<'_, [u8]> {
        self.rows(y..y + 1)
    }

    /// At least one row, and few enough to be held without a check.
    pub fn rows(&self, rows: Range<usize>) -> Cow<'_, [u8]> {
        let width = self.shape.width;
        let packed = self.packed();
        if let Some(grid) = self.plain.get() {
            return grid.values()[rows.start * width..rows.end * width].into();
        }
        let mut values = vec![0; rows.len() * width];
        packed.unpack(rows, &mut values);
        values.into()
    }

    /// The first call unpacks it for good.
    pub fn plain(&self) -> Result<&Grid<u8>> {
        if let Some(grid) = self.plain.get() {
            return Ok(grid);
        }
        let mut packed = self.packed.write().unwrap_or_else(PoisonError::into_inner);
        if let Some(grid) = self.plain.get() {
            return Ok(grid);
        }
        // Not `Grid::zeroed`, which may run other tasks of the pool under this lock.
        let mut grid = Grid::from_vec(self.shape, crate::try_filled(self.shape.cells(), 0)?)?;
        packed.unpack(0..self.shape.height, grid.values_mut());
        *packed = PackedRows::default();
        Ok(self.plain.get_or_init(|| grid))
    }

    /// A plain copy, which leaves this one as it is.
    pub fn to_plain(&self, job: &Job) -> Result<Grid<u8>> {
        Grid::from_rows(job, self.shape, |y, row| row.copy_from_slice(&self.row(y)))
    }

    /// In the same state.
    pub fn try_clone(&self, job: &Job) -> Result<Self> {
        self.plain.get().map_or_else(|| Ok(self.clone()), |grid| Ok(grid.try_clone(job)?.into()))
    }

    /// While this is held, the state stays.
    fn packed(&self) -> RwLockReadGuard<'_, PackedRows> {
        self.packed.read().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Clone for PackedGrid {
    fn clone(&self) -> Self {
        let packed = self.packed();
        Self { shape: self.shape, plain: self.plain.clone(), packed: RwLock::new(packed.clone()) }
    }
}

impl PartialEq for PackedGrid {
    fn eq(&self, other: &Self) -> bool {
        self.shape == other.shape && (0..self.shape.height).all(|y| self.row(y) == other.row(y))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::noise::Seed;

    #[test]
    fn a_sparse_grid_shrinks_and_reads_the_same_before_and_after_it_is_unpacked() {
        let job = Job::default();
        let shape = Shape { width: 1000, height: 30, cell_m: 1.0, wrap_x: false };
        let value =
            |x: usize, y: usize| if x < 3 * y { (255.0 * Seed::new(1).at(x as i32, y as i32)) as u8 } else { 0 };
        let whole = Grid::from_fn(&job, shape, value).unwrap();
        let mut rows = PackedRows::default();
        for (top, height) in [(0, 7), (7, 23)] {
            rows.add(&Grid::from_fn(&job, Shape { height, ..shape }, |x, y| value(x, top + y)).unwrap()).unwrap();
        }
        assert!(rows.bytes.len() < shape.cells() / 10);
        let grid = rows.into_grid(shape);
        let copy = grid.try_clone(&job).unwrap();
        assert_eq!(grid.rows(5..9), &whole.values()[5000..9000]);
        assert_eq!(grid.to_plain(&job).unwrap(), whole);
        assert!(grid.plain.get().is_none());
        assert_eq!(grid.plain().unwrap(), &whole);
        assert!(grid.packed().bytes.is_empty());
        assert_eq!(grid.row(29), whole.row(29));
        assert_eq!(grid, copy);
        assert_ne!(copy, Grid::zeroed(shape).unwrap().into());
    }
}
