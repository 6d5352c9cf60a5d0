//! Zip and gzip files, unpacked in memory.

use std::io::Read;

use flate2::bufread::{DeflateDecoder, MultiGzDecoder};
use landforge_grid::Job;
use rawzip::{CompressionMethod, ZipArchive};

use super::formats::{PICTURE_EXTENSIONS, SURVEY_EXTENSIONS, TEXT_EXTENSIONS};
use super::limits::{damaged, invalid};
use crate::Result;
use crate::files::Files;
use crate::names::{extension, file_name, goes_with, without_gz};

/// An archive may unpack to this many times its size, or to the least limit, which a tile of open sea needs.
const MOST_GROWTH: u64 = 100;
const LEAST_LIMIT_BYTES: u64 = 128 << 20;
const MOST_BYTES: u64 = 4 << 30;
const MOST_MEMBERS: usize = 4096;
/// So much is unpacked between two looks at the cancel token.
const PIECE_BYTES: u64 = 8 << 20;

/// What an archive holds.
pub(super) struct Unpacked {
    pub files: Files,
    /// The paths of the heightmaps among them.
    pub heightmaps: Vec<String>,
}

/// The contents of the file at `path`, if it is an archive.
pub(super) fn unpack(job: &Job, files: &Files, path: &str) -> Result<Option<Unpacked>> {
    let bytes = files.get(path)?;
    let name = file_name(path);
    let limit_bytes = (bytes.len() as u64 * MOST_GROWTH).clamp(LEAST_LIMIT_BYTES, MOST_BYTES);
    match extension(name).as_str() {
        "zip" => unzip(job, name, bytes, limit_bytes).map(Some),
        "gz" => {
            let inner = without_gz(path);
            let mut unpacked = Files::default();
            let sidecars = files.beside(path).filter(|other| without_gz(other) == *other);
            for other in sidecars.filter(|other| goes_with(name, file_name(other))) {
                unpacked.insert_copy(other, files.get(other)?)?;
            }
            unpacked.insert(inner, read_within(job, name, MultiGzDecoder::new(bytes), limit_bytes)?);
            Ok(Some(Unpacked { files: unpacked, heightmaps: vec![inner.into()] }))
        }
        _ => Ok(None),
    }
}

fn too_large(name: &str) -> crate::Error {
    invalid(name, "unpacks to far more than its own size; if it is a heightmap, unpack it first")
}

fn read_within(job: &Job, name: &str, mut stream: impl Read, limit_bytes: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    while stream.by_ref().take(PIECE_BYTES).read_to_end(&mut bytes).map_err(|error| damaged(name, error))? > 0 {
        job.check()?;
        if bytes.len() as u64 > limit_bytes {
            return Err(too_large(name));
        }
    }
    Ok(bytes)
}

fn unzip(job: &Job, name: &str, bytes: &[u8], limit_bytes: u64) -> Result<Unpacked> {
    let fault = |_| damaged(name, "it is no whole zip file");
    let archive = ZipArchive::from_slice(bytes).map_err(fault)?;
    let mut members = Vec::new();
    let mut entries = archive.entries();
    while let Some(entry) = entries.next_entry().map_err(fault)? {
        let path = String::from_utf8_lossy(entry.file_path().as_ref()).replace(char::is_control, "_");
        // macOS adds a hidden twin of each file.
        if !entry.is_dir() && !file_name(&path).starts_with('.') {
            members.push((path, entry));
        }
        if members.len() > MOST_MEMBERS {
            return Err(invalid(name, format_args!("holds more than {MOST_MEMBERS} files; unpack it first")));
        }
    }

    // Surveys come with preview pictures and notes, so those count only where there is nothing better.
    let of_kind = |extensions: &[&str]| -> Vec<String> {
        let paths = members.iter().map(|(path, _)| path);
        paths.filter(|path| extensions.contains(&extension(path).as_str())).cloned().collect()
    };
    let kinds = [&SURVEY_EXTENSIONS[..], &PICTURE_EXTENSIONS, &TEXT_EXTENSIONS];
    let Some(heightmaps) = kinds.into_iter().map(of_kind).find(|paths| !paths.is_empty()) else {
        return Err(invalid(name, "holds no heightmap of a known format; unpack it, and name the heightmap"));
    };

    let mut files = Files::default();
    let mut left_bytes = limit_bytes;
    for (path, entry) in &members {
        job.check()?;
        if !heightmaps.iter().any(|heightmap| goes_with(file_name(heightmap), file_name(path))) {
            continue;
        }
        if entry.uncompressed_size_hint() > left_bytes {
            return Err(too_large(name));
        }
        let packed = archive.get_entry(entry.wayfinder()).map_err(fault)?;
        let stream: Box<dyn Read> = match entry.compression_method() {
            _ if entry.flags().is_encrypted() => return Err(invalid(name, "needs a password; unpack it first")),
            CompressionMethod::STORE => Box::new(packed.data()),
            CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(packed.data())),
            _ => return Err(invalid(name, "is packed with another method than Deflate; unpack it first")),
        };
        let member = read_within(job, name, packed.verifying_reader(stream), left_bytes)?;
        left_bytes -= member.len() as u64;
        files.insert(path, member);
    }
    Ok(Unpacked { files, heightmaps })
}
