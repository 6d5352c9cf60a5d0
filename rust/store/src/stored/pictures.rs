//! Grids of bytes as PNG files. A bake's folder has the same ones, so it compresses each grid only once.

use std::io::Cursor;

use landforge_grid::{Grid, Job, PackedGrid, Shape};
use png::{BitDepth, ColorType};

use super::container::{Block, damaged};
use crate::{Result, image};

pub(super) fn pack(job: &Job, grid: &Grid<u8>) -> Result<Block<'static>> {
    Ok(Block { raw_len: grid.shape().cells(), stream: image::png(job, grid)?.into() })
}

pub(super) fn pack_mask(job: &Job, mask: &PackedGrid) -> Result<Block<'static>> {
    Ok(Block { raw_len: mask.shape().cells(), stream: image::packed_png(job, mask)?.into() })
}

pub(super) fn unpack(job: &Job, shape: Shape, block: &Block) -> Result<Grid<u8>> {
    let mut decoder = png::Decoder::new(Cursor::new(&block.stream));
    // The file has a checksum of its own.
    decoder.ignore_checksums(true);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(damaged)?;
    let is_plain = (header.color_type, header.bit_depth) == (ColorType::Grayscale, BitDepth::Eight);
    if !is_plain || header.interlaced || header.size() != (shape.width as u32, shape.height as u32) {
        return Err(damaged(format!("a grid is not {} x {} plain bytes", shape.width, shape.height)));
    }
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut grid = Grid::zeroed(shape)?;
    for row in grid.values_mut().chunks_mut(shape.width) {
        job.check()?;
        reader.read_row(row).map_err(damaged)?.ok_or_else(|| damaged("a grid is cut short"))?;
    }
    Ok(grid)
}
