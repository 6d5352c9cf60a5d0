//! The frame of the file: a header, then named chunks that are each one zlib stream or one PNG.

use std::borrow::Cow;
use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use landforge_grid::Job;
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

use crate::file::PIECE_BYTES;
use crate::{Error, Result};

const MAGIC: [u8; 8] = *b"LFWORLD\0";
/// It goes up only when the frame changes. What is inside has the versions of its chunks.
pub(super) const FORMAT: u32 = 2;
/// The magic, the format, then the file's length and the checksum of all that follows the header.
pub(super) const HEADER_BYTES: usize = 28;
/// Deflate cannot shrink anything further than this.
const MAX_RATIO: usize = 1032;
const MAX_BLOCK_BYTES: usize = 256 << 20;
pub(super) const MAX_BLOCKS: usize = 1 << 16;
/// A chunk's flag: a reader that does not know the chunk must refuse the file.
const REQUIRED: u16 = 1;

pub(super) fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::Invalid(format!("the world file is damaged ({cause}); copy or bake it again"))
}

/// Compressed bytes.
#[derive(Clone)]
pub(super) struct Block<'a> {
    pub raw_len: usize,
    pub stream: Cow<'a, [u8]>,
}

impl<'a> Block<'a> {
    pub fn pack(raw: &[u8]) -> Self {
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
        let stream = encoder.write_all(raw).and_then(|()| encoder.finish()).expect("writing to memory does not fail");
        Self { raw_len: raw.len(), stream: stream.into() }
    }

    /// For bytes that are mostly near zero. It has one fixed code, and so runs several times as fast as zlib's fastest.
    pub fn pack_residuals(raw: &[u8]) -> Self {
        Self { raw_len: raw.len(), stream: fdeflate::compress_to_vec(raw).into() }
    }

    pub fn unpack(&self) -> Result<Vec<u8>> {
        // The decoder needs a byte to spare before it will read on to the end of the stream.
        let mut raw = landforge_grid::try_filled(self.raw_len + 1, 0)?;
        let mut decoder = fdeflate::Decompressor::new();
        match decoder.read(&self.stream, &mut raw, 0, true) {
            Ok((_, produced)) if decoder.is_done() && produced == self.raw_len => raw.truncate(produced),
            _ => return Err(damaged("a block does not decompress")),
        }
        Ok(raw)
    }

    /// Takes a block, after its two lengths, off the front of `rest`.
    pub fn take(rest: &mut &'a [u8]) -> Result<Self> {
        let raw_len = u32::from_le_bytes(take(rest)?) as usize;
        let len = u32::from_le_bytes(take(rest)?) as usize;
        let stream = rest.split_off(..len).ok_or_else(|| damaged("a block runs past its end"))?;
        if raw_len > MAX_BLOCK_BYTES.min(len.saturating_mul(MAX_RATIO)) {
            return Err(damaged("its blocks claim more than they can hold"));
        }
        Ok(Self { raw_len, stream: stream.into() })
    }
}

#[derive(Clone)]
pub(super) struct Chunk<'a> {
    pub name: String,
    pub version: u16,
    pub required: bool,
    pub block: Block<'a>,
}

impl<'a> Chunk<'a> {
    /// All that comes before the stream.
    fn heading(&self) -> Result<Vec<u8>> {
        let too_large = || Error::Invalid(format!("the world's {} is too large to store", self.name));
        let name_len = u16::try_from(self.name.len()).map_err(|_| too_large())?;
        if self.block.raw_len > MAX_BLOCK_BYTES {
            return Err(too_large());
        }
        let flags = if self.required { REQUIRED } else { 0 };
        let parts = [
            &name_len.to_le_bytes()[..],
            self.name.as_bytes(),
            &self.version.to_le_bytes(),
            &flags.to_le_bytes(),
            &(self.block.raw_len as u32).to_le_bytes(),
            &(self.block.stream.len() as u32).to_le_bytes(),
        ];
        Ok(parts.concat())
    }

    fn take(rest: &mut &'a [u8]) -> Result<Self> {
        let name_len = u16::from_le_bytes(take(rest)?);
        let name = rest.split_off(..name_len.into()).and_then(|name| str::from_utf8(name).ok());
        let name = name.ok_or_else(|| damaged("a chunk's name cannot be read"))?.to_owned();
        let version = u16::from_le_bytes(take(rest)?);
        let flags = u16::from_le_bytes(take(rest)?);
        Ok(Self { name, version, required: flags & REQUIRED != 0, block: Block::take(rest)? })
    }

    /// The chunks that make up the body of a file.
    pub fn all(mut body: &'a [u8]) -> Result<Vec<Self>> {
        let mut chunks = Vec::new();
        while !body.is_empty() {
            if chunks.len() == MAX_BLOCKS {
                return Err(damaged("it has too many chunks"));
            }
            chunks.push(Self::take(&mut body)?);
        }
        Ok(chunks)
    }
}

/// A whole file, whose chunks have not been copied together.
pub struct Framed {
    header: Vec<u8>,
    /// Each chunk's heading, then its stream.
    parts: Vec<Vec<u8>>,
}

impl Framed {
    pub(super) fn new(job: &Job, chunks: Vec<Chunk>) -> Result<Self> {
        let mut file = Self { header: Vec::new(), parts: Vec::new() };
        for chunk in chunks {
            file.parts.push(chunk.heading()?);
            file.parts.push(chunk.block.stream.into_owned());
        }
        let mut checksum = Xxh3Default::new();
        file.pieces().try_for_each(|piece| job.check().map(|()| checksum.update(piece)))?;
        file.header = header(FORMAT, file.len(), checksum.digest());
        Ok(file)
    }

    fn len(&self) -> usize {
        self.pieces().map(<[u8]>::len).sum()
    }

    pub fn pieces(&self) -> impl Iterator<Item = &[u8]> {
        std::iter::once(&self.header).chain(&self.parts).flat_map(|part| part.chunks(PIECE_BYTES))
    }

    /// Each part is freed once it is copied, so the file is in memory little more than once.
    pub(super) fn into_bytes(self, job: &Job) -> Result<Vec<u8>> {
        let bytes = self.len();
        let mut file = self.header;
        file.try_reserve_exact(bytes - HEADER_BYTES).map_err(|_| landforge_grid::Error::OutOfMemory { bytes })?;
        for part in self.parts {
            part.chunks(PIECE_BYTES).try_for_each(|piece| job.check().map(|()| file.extend_from_slice(piece)))?;
        }
        Ok(file)
    }
}

pub(super) fn header(format: u32, body_bytes: usize, checksum: u64) -> Vec<u8> {
    let length = (HEADER_BYTES + body_bytes) as u64;
    [&MAGIC[..], &format.to_le_bytes(), &length.to_le_bytes(), &checksum.to_le_bytes()].concat()
}

/// Checks the header and the checksum. Gives the format, and all that follows the header.
pub(super) fn open(file: &[u8]) -> Result<(u32, &[u8])> {
    let mut rest = file;
    if take(&mut rest).ok() != Some(MAGIC) {
        return Err(Error::Invalid("this is not a Landforge world; a bake writes one as world.lfw".into()));
    }
    let format = u32::from_le_bytes(take(&mut rest)?);
    if format > FORMAT {
        return Err(Error::newer_format("the world", format.into(), FORMAT.into()));
    }
    let length = u64::from_le_bytes(take(&mut rest)?);
    let checksum = u64::from_le_bytes(take(&mut rest)?);
    if length != file.len() as u64 {
        return Err(damaged(format!("it has {} bytes, and should have {length}", file.len())));
    }
    if format == 0 || checksum != xxh3_64(rest) {
        return Err(damaged("its checksum is wrong"));
    }
    Ok((format, rest))
}

fn take<const N: usize>(rest: &mut &[u8]) -> Result<[u8; N]> {
    let (first, after) = rest.split_first_chunk().ok_or_else(|| damaged("it is cut short"))?;
    *rest = after;
    Ok(*first)
}
