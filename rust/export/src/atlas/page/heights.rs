//! The heights that the page reads out.
//!
//! Each band of rows is refined from coarse to fine. A height is guessed from its finished neighbours, and corrected by a
//! whole number of steps, so errors do not add up. The corrections are zigzag LEB128 numbers in one zlib stream, which
//! `script/heights.js` reads.

use std::ops::Range;

use glam::DVec2;
use landforge_grid::Job;
use landforge_grid::math::floor_to_int;
use landforge_model::World;
use miniz_oxide::deflate::core::{
    CompressionStrategy, CompressorOxide, TDEFLFlush, compress_to_output, create_comp_flags_from_zip_params,
};
use serde::Serialize;

use super::fit::{self, Bands};
use crate::Result;

const STEPS_M: [f64; 11] = [0.1, 0.2, 0.5, 1.0, 2.0, 3.0, 4.0, 6.0, 10.0, 30.0, 200.0];
/// Guesses are whole numbers of units. With an odd number of them to a step, no height is off by more than half a step.
const UNITS_PER_STEP: i32 = 15;
/// So that a guess cannot overflow. It is over 400 km.
const MOST_UNITS: i32 = 1 << 26;
/// One more than a power of two, so that every row in a band has a finished one on each side.
const BANDS: Bands = Bands { rows: 65, trial_stride: 7 };
const MOST_SIDE: usize = 4096;
/// At level 1 the compressor ignores its strategy.
const ZLIB_LEVEL: i32 = 2;
const ZLIB_WINDOW_BITS: i32 = 15;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct HeightGrid {
    pub columns: usize,
    pub rows: usize,
    pub band_rows: usize,
    pub step_m: f64,
    pub units_per_step: i32,
    /// Otherwise the samples lie further apart than the map's vertices.
    pub every_vertex: bool,
}

pub(super) struct Heights {
    pub grid: HeightGrid,
    pub packed: Vec<u8>,
}

/// Columns and rows, from edge to edge.
pub(super) fn samples(world: &World) -> [usize; 2] {
    let shape = world.heights.codes.shape();
    let quads = shape.width.max(shape.height) - 1;
    [shape.width, shape.height].map(|side| ((side - 1) * quads.min(MOST_SIDE - 1)).div_ceil(quads) + 1)
}

impl Heights {
    /// In the finest steps that fit.
    pub fn new(job: &Job, world: &World, most_bytes: usize) -> Result<Self> {
        let codes = &world.heights.codes;
        let scale = world.heights.scale;
        let [columns, rows] = samples(world);
        let every_vertex = columns * rows == codes.shape().cells();
        let pitch_m = codes.shape().extent_m() / DVec2::new(columns as f64 - 1.0, rows as f64 - 1.0);
        let in_units = |band: &Range<usize>, step_m: f64| {
            let units_per_m = f64::from(UNITS_PER_STEP) / step_m;
            let units = |code: f32| {
                floor_to_int(f64::from(scale.to_m(code)) * units_per_m + 0.5).clamp(-MOST_UNITS, MOST_UNITS)
            };
            let mut values = Vec::with_capacity(band.len() * columns);
            for y in band.clone() {
                if every_vertex {
                    let row = codes.row(y);
                    job.extend(&mut values, columns, |x| units(row[x].into()));
                } else {
                    values.extend((0..columns).map(|x| units(codes.sample(DVec2::new(x as f64, y as f64) * pitch_m))));
                }
            }
            values
        };
        let encode = |step_m: f64, bands: &[Range<usize>]| {
            Ok(zlib(&job.each(bands, |band| Ok(corrections(in_units(band, step_m), columns)))?.concat()))
        };
        let (step_m, packed) = fit::best(&STEPS_M, rows, BANDS, most_bytes, encode)?;
        let grid =
            HeightGrid { columns, rows, band_rows: BANDS.rows, step_m, units_per_step: UNITS_PER_STEP, every_vertex };
        Ok(Self { grid, packed })
    }
}

fn corrections(mut band: Vec<i32>, columns: usize) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(band.len());
    refine(&mut band, columns, |guess, truth| {
        let steps = (truth - guess + UNITS_PER_STEP / 2).div_euclid(UNITS_PER_STEP);
        let mut zigzag = ((steps << 1) ^ (steps >> 31)) as u32;
        while zigzag > 127 {
            bytes.push(zigzag as u8 | 128);
            zigzag >>= 7;
        }
        bytes.push(zigzag as u8);
        guess + steps * UNITS_PER_STEP
    });
    bytes
}

/// Replaces each value, from coarse to fine, by what `finish` makes of a guess at it and of the value itself.
pub(super) fn refine(band: &mut [i32], columns: usize, mut finish: impl FnMut(i32, i32) -> i32) {
    let rows = band.len() / columns;
    band[0] = finish(0, band[0]);
    for gap in (0..=columns.max(rows).ilog2()).rev().map(|level| 1 << level) {
        for y in (0..rows).step_by(2 * gap) {
            for x in (gap..columns).step_by(2 * gap) {
                let at = y * columns + x;
                band[at] = finish(guess(band, at, gap, x / gap, (columns - 1 - x) / gap), band[at]);
            }
        }
        for y in (gap..rows).step_by(2 * gap) {
            let before = y / gap;
            let after = (rows - 1 - y) / gap;
            for at in (y * columns..(y + 1) * columns).step_by(gap) {
                band[at] = finish(guess(band, at, gap * columns, before, after), band[at]);
            }
        }
    }
}

/// Along a line of values that lie `stride` apart, with so many `before` and `after`. Every other one is finished.
#[inline(always)]
fn guess(band: &[i32], at: usize, stride: usize, before: usize, after: usize) -> i32 {
    let pair = |away: usize| band[at - away * stride] + band[at + away * stride];
    match before.min(after) {
        0 => band[at - stride],
        1 | 2 => pair(1) >> 1,
        // The midpoint of the cubic through the two known samples on each side.
        _ => (9 * pair(1) - pair(3) + 8) >> 4,
    }
}

/// It looks for runs only. Corrections repeat in no other way, so a search would cost time and gain nothing.
fn zlib(bytes: &[u8]) -> Vec<u8> {
    let flags = create_comp_flags_from_zip_params(ZLIB_LEVEL, ZLIB_WINDOW_BITS, CompressionStrategy::RLE as i32);
    let mut packed = Vec::new();
    compress_to_output(&mut CompressorOxide::new(flags), bytes, TDEFLFlush::Finish, |piece| {
        packed.extend_from_slice(piece);
        true
    });
    packed
}
