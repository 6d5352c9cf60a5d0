//! The chunks that the `tiff` crate does not give: masks, and Zstandard, which it reads only through a C library.

use std::io::Read;

use landforge_grid::try_filled;

use super::storage::{Chunk, DEFLATE, OLD_DEFLATE, Storage, UNCOMPRESSED, ZSTD};
use crate::Result;
use crate::heightmap::formats::samples::{Number, SampleType};
use crate::heightmap::limits::{convertible, damaged, sample};

const DIFFERENCES: u16 = 2;
/// Differences of bytes, with the high bytes of all samples first in the row.
const FLOAT_DIFFERENCES: u16 = 3;

/// The samples of the chunk's pixels that lie within the image.
pub(super) fn samples(
    name: &str,
    packed: &[u8],
    storage: &Storage,
    chunk: &Chunk,
    big_endian: bool,
) -> Result<Vec<f32>> {
    let mut stream: Box<dyn Read> = match storage.compression {
        UNCOMPRESSED => Box::new(packed),
        DEFLATE | OLD_DEFLATE => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
        ZSTD => Box::new(ruzstd::decoding::StreamingDecoder::new(packed).map_err(|error| damaged(name, error))?),
        _ => return Err(convertible(name, "a TIFF whose mask is not packed with Deflate", "")),
    };
    let mut row = try_filled(storage.chunk_row_bytes(), 0u8)?;
    let mut samples = Vec::new();
    for _ in 0..chunk.height {
        stream.read_exact(&mut row).map_err(|error| damaged(name, error))?;
        if storage.bits == 1 {
            samples.extend((0..chunk.width).map(|x| f32::from(row[x / 8] >> (7 - x % 8) & 1)));
        } else {
            append_row(&mut samples, &mut row, storage, chunk.width, big_endian);
        }
    }
    Ok(samples)
}

fn append_row(samples: &mut Vec<f32>, row: &mut [u8], storage: &Storage, width: usize, big_endian: bool) {
    let size = usize::from(storage.bits / 8);
    let stride = storage.interleaved();
    if storage.predictor == FLOAT_DIFFERENCES {
        (stride..row.len()).for_each(|at| row[at] = row[at].wrapping_add(row[at - stride]));
    }
    let byte = |index: usize, k: usize| match (storage.predictor, big_endian) {
        (FLOAT_DIFFERENCES, _) => row[k * (row.len() / size) + index],
        (_, true) => row[index * size + k],
        (_, false) => row[index * size + size - 1 - k],
    };
    let mut words = Vec::<u64>::new();
    for index in 0..width * stride {
        let word = (0..size).fold(0, |word, k| word << 8 | u64::from(byte(index, k)));
        let before = if storage.predictor == DIFFERENCES && index >= stride { words[index - stride] } else { 0 };
        words.push(word.wrapping_add(before));
    }
    let sample_type = SampleType { number: storage.number.unwrap_or(Number::Unsigned), bytes: size, big_endian };
    samples.extend(words.into_iter().map(|word| sample(sample_type.value(word))));
}
