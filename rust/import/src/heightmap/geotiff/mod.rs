//! TIFF and GeoTIFF: the first band of the first image.

mod epsg;
mod keys;
mod zstd;

use std::io::Cursor;

use landforge_grid::{Grid, Job, Shape};
use tiff::decoder::{ChunkType, DecodingResult, Limits};
use tiff::tags::Tag;
use tiff::{TiffError, TiffResult};

use super::colour::Channels;
use super::png_image::DEFLATE_BEST_RATIO;
use super::{Heightmap, Meaning, Words, check_room, checked_shape, damaged, invalid, sample};
use crate::{Error, Result};

type Decoder<'a> = tiff::decoder::Decoder<Cursor<&'a [u8]>>;

const UNSIGNED: u16 = 1;
const SIGNED: u16 = 2;
const FLOAT: u16 = 3;
const ZSTD: u16 = 50_000;

/// How the samples are stored. A chunk is a strip or a tile.
struct Storage {
    bits: u16,
    format: u16,
    compression: u16,
    predictor: u16,
    rgb: bool,
    white_is_zero: bool,
    /// Samples to a pixel within one chunk.
    interleaved: usize,
    planes: usize,
    chunk_size: (usize, usize),
    /// The offset and length of each chunk.
    chunks: Vec<(u64, u64)>,
}

impl Storage {
    fn read(decoder: &mut Decoder) -> TiffResult<Self> {
        let mut first = |tag, default: u16| -> TiffResult<u16> {
            Ok(decoder.find_tag_unsigned_vec(tag)?.and_then(|values| values.first().copied()).unwrap_or(default))
        };
        let (bits, format) = (first(Tag::BitsPerSample, 1)?, first(Tag::SampleFormat, UNSIGNED)?);
        let (compression, predictor) = (first(Tag::Compression, 1)?, first(Tag::Predictor, 1)?);
        let samples = usize::from(first(Tag::SamplesPerPixel, 1)?);
        let photometric = first(Tag::PhotometricInterpretation, 1)?;
        let (rgb, white_is_zero) = (photometric == 2 && samples >= 3, photometric == 0);
        let planes = if first(Tag::PlanarConfiguration, 1)? == 2 { samples } else { 1 };
        let (offsets, lengths) = match decoder.get_chunk_type() {
            ChunkType::Strip => (Tag::StripOffsets, Tag::StripByteCounts),
            ChunkType::Tile => (Tag::TileOffsets, Tag::TileByteCounts),
        };
        let chunks = decoder.get_tag_u64_vec(offsets)?.into_iter().zip(decoder.get_tag_u64_vec(lengths)?).collect();
        let (width, height) = decoder.chunk_dimensions();
        let chunk_size = (width as usize, height as usize);
        Ok(Self {
            bits,
            format,
            compression,
            predictor,
            rgb,
            white_is_zero,
            interleaved: samples / planes,
            planes,
            chunk_size,
            chunks,
        })
    }

    fn chunk_row_bytes(&self) -> usize {
        self.chunk_size.0.saturating_mul(self.interleaved * usize::from(self.bits / 8))
    }

    /// Refuses what cannot be decoded, before any of it is.
    fn check(&self, name: &str, shape: Shape, file_bytes: usize) -> Result<()> {
        let best_ratio = match self.compression {
            1 => 1,
            32_773 => 64,
            8 | 32_946 => DEFLATE_BEST_RATIO,
            5 => 2_731,
            ZSTD => 32_768,
            other => return Err(unsupported(name, format_args!("compression {other}"))),
        };
        if !matches!((self.format, self.bits), (UNSIGNED | SIGNED, 8 | 16 | 32 | 64) | (FLOAT, 16 | 32 | 64)) {
            return Err(unsupported(name, format_args!("{}-bit samples of format {}", self.bits, self.format)));
        }
        checked_shape(name, self.chunk_size.0, self.chunk_size.1.min(shape.height))?;
        let across = shape.width.div_ceil(self.chunk_size.0);
        for (index, &(offset, length)) in self.chunks.iter().enumerate().filter(|(_, chunk)| **chunk != (0, 0)) {
            if offset.saturating_add(length) > file_bytes as u64 {
                return Err(damaged(name, "its samples go on past the end of the file"));
            }
            let top = index % (self.chunks.len() / self.planes) / across * self.chunk_size.1;
            let rows = self.chunk_size.1.min(shape.height.saturating_sub(top));
            check_room(name, shape, (self.chunk_row_bytes() as u64).saturating_mul(rows as u64), length, best_ratio)?;
        }
        Ok(())
    }
}

fn unsupported(name: &str, what: impl std::fmt::Display) -> Error {
    invalid(
        name,
        format_args!(
            "is a kind of TIFF that is not read ({what}); `gdal_translate -ot Float32 -co PHOTOMETRIC=MINISBLACK` converts it"
        ),
    )
}

pub(super) fn read(job: &Job, name: &str, bytes: &[u8]) -> Result<Heightmap> {
    let fault = |error| match error {
        TiffError::UnsupportedError(what) => unsupported(name, what),
        error => damaged(name, error),
    };
    let mut decoder = Decoder::new(Cursor::new(bytes)).map_err(fault)?;
    let (width, height) = decoder.dimensions().map_err(fault)?;
    let shape = checked_shape(name, width as usize, height as usize)?;
    let storage = Storage::read(&mut decoder).map_err(fault)?;
    storage.check(name, shape, bytes.len())?;
    let tags = keys::GeoTags::read(&mut decoder).map_err(fault)?;
    if storage.white_is_zero && tags.is_survey() {
        // The decoder would turn its heights upside down.
        return Err(unsupported(name, "a survey marked white-is-zero"));
    }
    // The check above has bounded each chunk, and one strip may hold the whole image.
    let mut decoder = decoder.with_limits(Limits::unlimited());

    let picture = storage.format == UNSIGNED && (storage.bits == 8 || (storage.bits == 16 && !tags.is_survey()));
    let colour = picture && storage.rgb;
    let mut channels = Channels::new(colour, false, storage.bits.into());
    let mut values = Grid::zeroed(shape)?;
    let (chunk_width, chunk_height) = storage.chunk_size;
    let (across, per_plane) = (shape.width.div_ceil(chunk_width), storage.chunks.len() / storage.planes);
    for index in 0..per_plane {
        job.check()?;
        let (left, top) = (index % across * chunk_width, index / across * chunk_height);
        let size = (chunk_width.min(shape.width - left), chunk_height.min(shape.height - top));
        let mut planes = Vec::new();
        for index in (index..).step_by(per_plane).take(if colour { storage.planes.min(3) } else { 1 }) {
            planes.push(match storage.chunks[index] {
                (0, 0) => Vec::new(),
                (offset, length) if storage.compression == ZSTD => {
                    let chunk = &bytes[offset as usize..][..length as usize];
                    zstd::unpack(name, chunk, &storage, size, bytes[0] == b'M', tags.nodata)?
                }
                _ => narrowed(decoder.read_chunk(index as u32).map_err(fault)?, tags.nodata),
            });
        }
        // A sparse file leaves out the chunks that hold only voids, or only zeros if it has no nodata value.
        let absent = if tags.nodata.is_some() { f32::NAN } else { 0.0 };
        for y in 0..size.1 {
            for (x, value) in values.values_mut()[shape.index(left, top + y)..][..size.0].iter_mut().enumerate() {
                let pixel = (y * size.0 + x) * storage.interleaved;
                *value = channels.value(|k| {
                    let (plane, at) = if storage.planes > 1 { (k, pixel) } else { (0, pixel + k) };
                    planes[plane].get(at).copied().unwrap_or(absent)
                });
            }
        }
    }

    let container = if tags.is_survey() { "GeoTIFF" } else { "TIFF" };
    let mut map = if picture {
        channels.into_heightmap(name, container, values)
    } else {
        let kind = if storage.format == FLOAT { "float" } else { "integer" };
        Heightmap::new(name, format!("{container}, {}-bit {kind}", storage.bits), values, Meaning::Heights)
    };
    map.words = match (storage.format, storage.bits) {
        (UNSIGNED, 16) => Some(Words::Unsigned),
        (SIGNED, 16) => Some(Words::Signed),
        _ => None,
    };
    tags.describe(&mut map);
    Ok(map)
}

fn narrowed(chunk: DecodingResult, nodata: Option<f64>) -> Vec<f32> {
    fn each<T>(values: Vec<T>, nodata: Option<f64>, widen: impl Fn(T) -> f64) -> Vec<f32> {
        values.into_iter().map(|value| sample(widen(value), nodata)).collect()
    }
    match chunk {
        DecodingResult::U8(values) => each(values, nodata, f64::from),
        DecodingResult::U16(values) => each(values, nodata, f64::from),
        DecodingResult::U32(values) => each(values, nodata, f64::from),
        DecodingResult::U64(values) => each(values, nodata, |value| value as f64),
        DecodingResult::I8(values) => each(values, nodata, f64::from),
        DecodingResult::I16(values) => each(values, nodata, f64::from),
        DecodingResult::I32(values) => each(values, nodata, f64::from),
        DecodingResult::I64(values) => each(values, nodata, |value| value as f64),
        DecodingResult::F16(values) => each(values, nodata, f64::from),
        DecodingResult::F32(values) => each(values, nodata, f64::from),
        DecodingResult::F64(values) => each(values, nodata, f64::from),
    }
}
