//! The frame of the file: a header, then blocks that are each one zlib stream or one PNG.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use landforge_grid::Job;
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

use super::damaged;
use crate::file::PIECE_BYTES;
use crate::{Error, Result};

const MAGIC: [u8; 8] = *b"LFWORLD\0";
const FORMAT: u32 = 1;
/// The magic, the format, then the file's length and the checksum of all that follows the header.
pub(super) const HEADER_BYTES: usize = 28;
/// Deflate cannot shrink anything further than this.
const MAX_RATIO: usize = 1032;
const MAX_BLOCK_BYTES: usize = 256 << 20;
const MAX_BLOCKS: usize = 1 << 20;

pub(super) struct Packed {
    pub raw_len: usize,
    pub stream: Vec<u8>,
}

pub(super) fn pack_record(raw: &[u8]) -> Packed {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    let stream = encoder.write_all(raw).and_then(|()| encoder.finish()).expect("writing to memory does not fail");
    Packed { raw_len: raw.len(), stream }
}

/// For bytes that are mostly near zero. It has one fixed code, and so runs several times as fast as zlib's fastest.
pub(super) fn pack_residuals(raw: &[u8]) -> Packed {
    Packed { raw_len: raw.len(), stream: fdeflate::compress_to_vec(raw) }
}

/// A whole file, whose blocks have not been copied together.
pub struct Framed {
    header: Vec<u8>,
    /// Each after its two lengths.
    blocks: Vec<([u8; 8], Vec<u8>)>,
}

impl Framed {
    pub(super) fn new(job: &Job, blocks: impl IntoIterator<Item = Packed>) -> Result<Self> {
        let framed = |Packed { raw_len, stream }: Packed| {
            if raw_len > MAX_BLOCK_BYTES {
                let message = format!("the world's rivers, plates or atlas pass {} MB", MAX_BLOCK_BYTES >> 20);
                return Err(Error::Invalid(message));
            }
            Ok(((raw_len as u64 | (stream.len() as u64) << 32).to_le_bytes(), stream))
        };
        let mut file = Self { header: Vec::new(), blocks: blocks.into_iter().map(framed).collect::<Result<_>>()? };
        let mut checksum = Xxh3Default::new();
        file.pieces().try_for_each(|piece| job.check().map(|()| checksum.update(piece)))?;
        file.header = header(file.len(), checksum.digest());
        Ok(file)
    }

    fn len(&self) -> usize {
        self.pieces().map(<[u8]>::len).sum()
    }

    pub fn pieces(&self) -> impl Iterator<Item = &[u8]> {
        let blocks = self.blocks.iter().flat_map(|(lengths, stream)| [&lengths[..], stream]);
        std::iter::once(&self.header[..]).chain(blocks).flat_map(|part| part.chunks(PIECE_BYTES))
    }

    /// Each block is freed once it is copied, so the file is in memory little more than once.
    pub(super) fn into_bytes(self, job: &Job) -> Result<Vec<u8>> {
        let (bytes, mut file) = (self.len(), self.header);
        file.try_reserve_exact(bytes - HEADER_BYTES).map_err(|_| landforge_grid::Error::OutOfMemory { bytes })?;
        for (lengths, stream) in self.blocks {
            file.extend(lengths);
            stream.chunks(PIECE_BYTES).try_for_each(|piece| job.check().map(|()| file.extend_from_slice(piece)))?;
        }
        Ok(file)
    }
}

pub(super) fn header(body_bytes: usize, checksum: u64) -> Vec<u8> {
    let length = (HEADER_BYTES + body_bytes) as u64;
    [&MAGIC[..], &FORMAT.to_le_bytes(), &length.to_le_bytes(), &checksum.to_le_bytes()].concat()
}

pub(super) struct Block<'a> {
    pub raw_len: usize,
    pub stream: &'a [u8],
}

impl Block<'_> {
    pub fn unpack(&self) -> Result<Vec<u8>> {
        // The decoder needs a byte to spare before it will read on to the end of the stream.
        let mut raw = landforge_grid::try_filled(self.raw_len + 1, 0)?;
        let mut decoder = fdeflate::Decompressor::new();
        match decoder.read(self.stream, &mut raw, 0, true) {
            Ok((_, produced)) if decoder.is_done() && produced == self.raw_len => raw.truncate(produced),
            _ => return Err(damaged("a block does not decompress")),
        }
        Ok(raw)
    }
}

/// Checks the header and the checksum, and finds the blocks.
pub(super) fn open(file: &[u8]) -> Result<Vec<Block<'_>>> {
    let mut rest = file;
    if take(&mut rest).ok() != Some(MAGIC) {
        return Err(Error::Invalid("this is not a Landforge world; a bake writes one as world.lfw".into()));
    }
    let format = u32::from_le_bytes(take(&mut rest)?);
    if format > FORMAT {
        let message =
            format!("the world has format {format}, and this Landforge reads only {FORMAT}; update Landforge");
        return Err(Error::Invalid(message));
    }
    let (length, checksum) = (u64::from_le_bytes(take(&mut rest)?), u64::from_le_bytes(take(&mut rest)?));
    if length != file.len() as u64 {
        return Err(damaged(format!("it has {} bytes, and should have {length}", file.len())));
    }
    if format != FORMAT || checksum != xxh3_64(rest) {
        return Err(damaged("its checksum is wrong"));
    }

    let mut blocks = Vec::new();
    while !rest.is_empty() {
        let [raw_len, len] = [take(&mut rest)?, take(&mut rest)?].map(|bytes| u32::from_le_bytes(bytes) as usize);
        let stream = rest.split_off(..len).ok_or_else(|| damaged("a block runs past its end"))?;
        if raw_len > MAX_BLOCK_BYTES.min(len.saturating_mul(MAX_RATIO)) || blocks.len() == MAX_BLOCKS {
            return Err(damaged("its blocks claim more than they can hold"));
        }
        blocks.push(Block { raw_len, stream });
    }
    Ok(blocks)
}

fn take<const N: usize>(rest: &mut &[u8]) -> Result<[u8; N]> {
    let (first, after) = rest.split_first_chunk().ok_or_else(|| damaged("it is cut short"))?;
    *rest = after;
    Ok(*first)
}
