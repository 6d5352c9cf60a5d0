//! Zstandard chunks. The `tiff` crate reads them only through a C library, which the archive cannot have.

use std::io::Read;

use exr::prelude::f16;
use landforge_grid::try_filled;

use super::{FLOAT, SIGNED, Storage};
use crate::Result;
use crate::heightmap::{damaged, sample};

/// The samples of the chunk's first `width` by `height` pixels.
pub(super) fn unpack(
    name: &str,
    chunk: &[u8],
    storage: &Storage,
    (width, height): (usize, usize),
    big_endian: bool,
    nodata: Option<f64>,
) -> Result<Vec<f32>> {
    let mut stream = ruzstd::decoding::StreamingDecoder::new(chunk).map_err(|error| damaged(name, error))?;
    let (size, stride) = (usize::from(storage.bits / 8), storage.interleaved);
    let mut row = try_filled(storage.chunk_row_bytes(), 0u8)?;
    let (mut words, mut samples) = (Vec::<u64>::new(), Vec::new());
    for _ in 0..height {
        stream.read_exact(&mut row).map_err(|error| damaged(name, error))?;
        // The floating-point predictor stores differences of bytes, with each sample's high bytes first in the row.
        if storage.predictor == 3 {
            (stride..row.len()).for_each(|at| row[at] = row[at].wrapping_add(row[at - stride]));
        }
        let byte = |index: usize, k: usize| match (storage.predictor, big_endian) {
            (3, _) => row[k * (row.len() / size) + index],
            (_, true) => row[index * size + k],
            (_, false) => row[index * size + size - 1 - k],
        };
        words.clear();
        for index in 0..width * stride {
            let word = (0..size).fold(0, |word, k| word << 8 | u64::from(byte(index, k)));
            let before = if storage.predictor == 2 && index >= stride { words[index - stride] } else { 0 };
            words.push(word.wrapping_add(before));
        }
        let spare_bits = 64 - storage.bits;
        samples.extend(words.iter().map(|&word| {
            let value = match (storage.format, size) {
                (FLOAT, 2) => f16::from_bits(word as u16).into(),
                (FLOAT, 4) => f32::from_bits(word as u32).into(),
                (FLOAT, _) => f64::from_bits(word),
                (SIGNED, _) => ((word << spare_bits) as i64 >> spare_bits) as f64,
                _ => (word << spare_bits >> spare_bits) as f64,
            };
            sample(value, nodata)
        }));
    }
    Ok(samples)
}
