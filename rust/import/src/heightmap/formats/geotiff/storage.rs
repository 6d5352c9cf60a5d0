//! How one image of a TIFF is stored. A chunk is a strip or a tile.

use std::io::Cursor;

use landforge_grid::Shape;
use tiff::decoder::ChunkType;
use tiff::tags::Tag;
use tiff::{TiffError, TiffResult};

use crate::heightmap::formats::samples::Number;
use crate::heightmap::limits::{DEFLATE_BEST_RATIO, check_room, checked_shape, convertible, damaged};
use crate::{Error, Result};

pub(super) type Decoder<'a> = tiff::decoder::Decoder<Cursor<&'a [u8]>>;

// Kinds of compression.
pub(super) const UNCOMPRESSED: u16 = 1;
const LZW: u16 = 5;
pub(super) const DEFLATE: u16 = 8;
pub(super) const OLD_DEFLATE: u16 = 32_946;
const PACKBITS: u16 = 32_773;
pub(super) const ZSTD: u16 = 50_000;

// Photometric interpretations.
pub(super) const WHITE_IS_ZERO: u16 = 0;
const BLACK_IS_ZERO: u16 = 1;
pub(super) const RGB: u16 = 2;
const PALETTE: u16 = 3;
pub(super) const MASK: u16 = 4;

pub(super) struct Storage {
    pub shape: Shape,
    pub bits: u16,
    pub number: Option<Number>,
    pub compression: u16,
    pub predictor: u16,
    pub photometric: u16,
    pub orientation: u16,
    pub bands: usize,
    pub alpha_band: Option<usize>,
    /// 1, or the number of bands if each has chunks of its own.
    pub planes: usize,
    pub chunk_size: [usize; 2],
    /// The offset and length of each chunk.
    pub chunks: Vec<(u64, u64)>,
}

/// One chunk of the first plane.
pub(super) struct Chunk {
    pub index: usize,
    pub left: usize,
    pub top: usize,
    pub width: usize,
    pub height: usize,
}

pub(super) fn unsupported(name: &str, what: impl std::fmt::Display) -> Error {
    convertible(name, format_args!("a TIFF with {what}"), "-ot Float32 -co PHOTOMETRIC=MINISBLACK -b 1 ")
}

pub(super) fn fault(name: &str) -> impl Fn(TiffError) -> Error + Copy {
    move |error| match error {
        TiffError::UnsupportedError(what) => unsupported(name, what),
        error => damaged(name, error),
    }
}

impl Storage {
    /// Of the decoder's current image.
    pub fn read(name: &str, decoder: &mut Decoder) -> Result<Self> {
        let (width, height) = decoder.dimensions().map_err(fault(name))?;
        let shape = checked_shape(name, width as usize, height as usize)?;
        Self::read_tags(decoder, shape).map_err(fault(name))
    }

    fn read_tags(decoder: &mut Decoder, shape: Shape) -> TiffResult<Self> {
        /// Extra samples that are alpha, premultiplied or not.
        const ALPHAS: [u16; 2] = [1, 2];
        let (offsets, lengths) = match decoder.get_chunk_type() {
            ChunkType::Strip => (Tag::StripOffsets, Tag::StripByteCounts),
            ChunkType::Tile => (Tag::TileOffsets, Tag::TileByteCounts),
        };
        let chunks = decoder.get_tag_u64_vec(offsets)?.into_iter().zip(decoder.get_tag_u64_vec(lengths)?).collect();
        let (chunk_width, chunk_height) = decoder.chunk_dimensions();
        let extras: Vec<u16> = decoder.find_tag_unsigned_vec(Tag::ExtraSamples)?.unwrap_or_default();
        let mut first = |tag, default: u16| -> TiffResult<u16> {
            Ok(decoder.find_tag_unsigned_vec(tag)?.and_then(|values| values.first().copied()).unwrap_or(default))
        };
        let bands = usize::from(first(Tag::SamplesPerPixel, 1)?);
        let alpha = extras.iter().position(|extra| ALPHAS.contains(extra));
        let numbers = [(1, Number::Unsigned), (2, Number::Signed), (3, Number::Float)];
        let format = first(Tag::SampleFormat, 1)?;
        Ok(Self {
            shape,
            bits: first(Tag::BitsPerSample, 1)?,
            number: numbers.into_iter().find(|(code, _)| *code == format).map(|(_, number)| number),
            compression: first(Tag::Compression, UNCOMPRESSED)?,
            predictor: first(Tag::Predictor, 1)?,
            photometric: first(Tag::PhotometricInterpretation, BLACK_IS_ZERO)?,
            orientation: first(Tag::Orientation, 1)?,
            bands,
            alpha_band: alpha.and_then(|extra| (bands + extra).checked_sub(extras.len())),
            planes: if first(Tag::PlanarConfiguration, 1)? == 2 { bands } else { 1 },
            chunk_size: [chunk_width as usize, chunk_height as usize],
            chunks,
        })
    }

    /// Samples to a pixel within one chunk.
    pub fn interleaved(&self) -> usize {
        self.bands / self.planes
    }

    pub fn chunks_per_plane(&self) -> usize {
        self.chunks.len() / self.planes
    }

    pub fn chunk_row_bytes(&self) -> usize {
        self.chunk_size[0].saturating_mul(self.interleaved() * usize::from(self.bits)).div_ceil(8)
    }

    pub fn chunk(&self, index: usize) -> Chunk {
        let [width, height] = self.chunk_size;
        let across = self.shape.width.div_ceil(width);
        let left = index % across * width;
        let top = index / across * height;
        Chunk {
            index,
            left,
            top,
            width: width.min(self.shape.width - left),
            height: height.min(self.shape.height.saturating_sub(top)),
        }
    }

    /// Refuses what cannot be decoded, before any of it is.
    pub fn check(&self, name: &str, file_bytes: usize) -> Result<()> {
        if self.photometric == PALETTE {
            return Err(convertible(name, "a TIFF with a palette", "-expand rgb "));
        }
        let best_ratio = match self.compression {
            UNCOMPRESSED => 1,
            PACKBITS => 64,
            DEFLATE | OLD_DEFLATE => DEFLATE_BEST_RATIO,
            LZW => 2_731,
            ZSTD => 32_768,
            other => {
                let known = [(7, "JPEG"), (34_887, "LERC"), (34_925, "LZMA"), (50_001, "WebP")];
                let codec = known.into_iter().find(|(code, _)| *code == other).map_or("a rare", |(_, codec)| codec);
                return Err(convertible(name, format_args!("a TIFF with {codec} compression"), ""));
            }
        };
        match (self.number, self.bits) {
            (Some(Number::Unsigned), 1) if self.photometric == MASK => {}
            (Some(Number::Unsigned | Number::Signed), 8 | 16 | 32 | 64) | (Some(Number::Float), 16 | 32 | 64) => {}
            (_, bits) => return Err(unsupported(name, format_args!("{bits}-bit samples of its kind"))),
        }
        checked_shape(name, self.chunk_size[0], self.chunk_size[1].min(self.shape.height))?;
        for (index, &(offset, length)) in self.chunks.iter().enumerate().filter(|(_, chunk)| **chunk != (0, 0)) {
            if offset.saturating_add(length) > file_bytes as u64 {
                return Err(damaged(name, "its samples go on past the end of the file"));
            }
            let rows = self.chunk(index % self.chunks_per_plane()).height;
            check_room(
                name,
                self.shape,
                (self.chunk_row_bytes() as u64).saturating_mul(rows as u64),
                length,
                best_ratio,
            )?;
        }
        Ok(())
    }
}
