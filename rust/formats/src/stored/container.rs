//! The frame of the file: a header, then blocks that are each one zlib stream.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use xxhash_rust::xxh3::xxh3_64;

use super::damaged;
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
    raw_len: usize,
    stream: Vec<u8>,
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

pub(super) struct Writer(Vec<u8>);

impl Writer {
    pub fn new() -> Self {
        Self(vec![0; HEADER_BYTES])
    }

    pub fn append(&mut self, blocks: Vec<Packed>) -> Result<()> {
        let more: usize = blocks.iter().map(|block| 8 + block.stream.len()).sum();
        let bytes = self.0.len() + more;
        self.0.try_reserve_exact(more).map_err(|_| landforge_terrain::Error::OutOfMemory { bytes })?;
        for Packed { raw_len, stream } in blocks {
            if raw_len > MAX_BLOCK_BYTES {
                let message = format!("the world's rivers, plates or atlas pass {} MB", MAX_BLOCK_BYTES >> 20);
                return Err(Error::Invalid(message));
            }
            self.0.extend([raw_len, stream.len()].into_iter().flat_map(|len| (len as u32).to_le_bytes()));
            self.0.extend_from_slice(&stream);
        }
        Ok(())
    }

    pub fn finish(mut self) -> Vec<u8> {
        seal(&mut self.0);
        self.0
    }
}

/// Writes the header for what follows it.
pub(super) fn seal(file: &mut [u8]) {
    let (length, checksum) = (file.len() as u64, xxh3_64(&file[HEADER_BYTES..]));
    let header = [&MAGIC[..], &FORMAT.to_le_bytes(), &length.to_le_bytes(), &checksum.to_le_bytes()].concat();
    file[..HEADER_BYTES].copy_from_slice(&header);
}

pub(super) struct Block<'a> {
    pub raw_len: usize,
    stream: &'a [u8],
}

impl Block<'_> {
    pub fn unpack(&self) -> Result<Vec<u8>> {
        // The decoder needs a byte to spare before it will read on to the end of the stream.
        let mut raw = landforge_terrain::try_filled(self.raw_len + 1, 0)?;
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
