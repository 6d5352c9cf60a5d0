//! Grids as bands of rows. Each band is predicted and compressed by itself, so all are done in parallel.

use std::slice::Chunks;

use bytemuck::Zeroable;
use landforge_terrain::{Grid, Job, Shape};

use super::container::{Block, Packed, pack_residuals};
use super::damaged;
use crate::Result;

/// The last band of a grid may have fewer.
const BAND_ROWS: usize = 128;

/// A grid's value, and how a band of them becomes bytes that are mostly near zero. All arithmetic wraps.
pub(super) trait Predicted: Copy + Send + Sync + Zeroable {
    fn residuals(band: &[Self], width: usize) -> Vec<u8>;
    fn restore(residuals: &[u8], width: usize, band: &mut [Self]);
}

/// Each value less the one to its north, or in the first row the one to its west.
impl Predicted for u8 {
    fn residuals(band: &[u8], width: usize) -> Vec<u8> {
        let mut residuals = band.to_vec();
        for (range, back) in [(1..width, 1), (width..band.len(), width)] {
            let before = &band[range.start - back..];
            residuals[range].iter_mut().zip(before).for_each(|(value, before)| *value = value.wrapping_sub(*before));
        }
        residuals
    }

    fn restore(residuals: &[u8], width: usize, band: &mut [u8]) {
        band.copy_from_slice(residuals);
        (1..width).for_each(|x| band[x] = band[x].wrapping_add(band[x - 1]));
        add_north(band, width, u8::wrapping_add);
    }
}

/// Each value less north + west - north-west, taking 0 outside the band. All the low bytes come first, as signed
/// numbers, and then what remains as high bytes, which are nearly all zero.
impl Predicted for u16 {
    fn residuals(band: &[u16], width: usize) -> Vec<u8> {
        let mut residuals = vec![0; 2 * band.len()];
        let (lows, highs) = residuals.split_at_mut(band.len());
        let zeros = vec![0; width];
        let rows = band.chunks(width).zip(std::iter::once(&zeros[..]).chain(band.chunks(width)));
        for ((row, north), (lows, highs)) in rows.zip(lows.chunks_mut(width).zip(highs.chunks_mut(width))) {
            let mut west_rise = 0;
            for x in 0..width {
                let rise = row[x].wrapping_sub(north[x]);
                let residual = rise.wrapping_sub(std::mem::replace(&mut west_rise, rise));
                (lows[x], highs[x]) = (residual as u8, (residual.wrapping_add(128) >> 8) as u8);
            }
        }
        residuals
    }

    fn restore(residuals: &[u8], width: usize, band: &mut [u16]) {
        let (lows, highs) = residuals.split_at(band.len());
        for (row, (lows, highs)) in band.chunks_mut(width).zip(lows.chunks(width).zip(highs.chunks(width))) {
            let mut rise = 0_u16;
            for (value, (&low, &high)) in row.iter_mut().zip(lows.iter().zip(highs)) {
                rise = rise.wrapping_add(u16::from(high) << 8).wrapping_add_signed((low as i8).into());
                *value = rise;
            }
        }
        add_north(band, width, u16::wrapping_add);
    }
}

fn add_north<T: Copy>(band: &mut [T], width: usize, add: impl Fn(T, T) -> T) {
    for start in (width..band.len()).step_by(width) {
        let (north, row) = band[start - width..start + width].split_at_mut(width);
        row.iter_mut().zip(north).for_each(|(value, north)| *value = add(*value, *north));
    }
}

pub(super) fn pack<T: Predicted>(job: &Job, grid: &Grid<T>) -> Result<Vec<Packed>> {
    let width = grid.shape().width;
    Ok(job.each(grid.values().chunks(BAND_ROWS * width), |band| Ok(pack_residuals(&T::residuals(band, width))))?)
}

/// The bands of the heights and of each grid of bytes, once their number and sizes are known to fit the shape.
pub(super) fn split<'a, 'b>(
    shape: Shape,
    bands: &'a [Block<'b>],
    byte_grids: usize,
) -> Result<(&'a [Block<'b>], Chunks<'a, Block<'b>>)> {
    let cells = || (0..shape.height).step_by(BAND_ROWS).map(|top| BAND_ROWS.min(shape.height - top) * shape.width);
    let expected = cells().map(|cells| 2 * cells).chain((0..byte_grids).flat_map(|_| cells()));
    if !bands.iter().map(|band| band.raw_len).eq(expected) {
        return Err(damaged(format!("its grids do not have {} x {} vertices", shape.width, shape.height)));
    }
    let (heights, rest) = bands.split_at(cells().len());
    Ok((heights, rest.chunks(heights.len())))
}

/// `bands` come from [`split`].
pub(super) fn unpack<T: Predicted>(job: &Job, shape: Shape, bands: &[Block]) -> Result<Grid<T>> {
    let mut grid = Grid::zeroed(shape)?;
    let outcomes = job.each(grid.values_mut().chunks_mut(BAND_ROWS * shape.width).zip(bands), |(band, block)| {
        Ok(block.unpack().map(|residuals| T::restore(&residuals, shape.width, band)))
    })?;
    outcomes.into_iter().collect::<Result<()>>()?;
    Ok(grid)
}
