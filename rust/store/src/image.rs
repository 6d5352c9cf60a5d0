//! Grids as PNG files.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{BufReader, Write};
use std::ops::Range;
use std::path::Path;

use landforge_grid::{Grid, Job, PackedGrid};
use png::{BitDepth, ColorType, Filter};

use crate::file::cannot_write;
use crate::{Error, Result};

/// A kind of picture that is saved under a name of the user's choice. The next of its kind may replace it.
#[derive(Debug, Clone, Copy)]
pub struct Drawing {
    /// The PNG's title, by which it is known again.
    title: &'static str,
    description: &'static str,
}

pub const SHEET: Drawing = Drawing { title: "Landforge seeds", description: "a sheet of seeds" };
pub const VIEW: Drawing = Drawing { title: "Landforge view", description: "a view" };

const TITLE: &str = "Title";

const CHUNK_BYTES: usize = 1 << 16;

/// Colours with alpha.
pub type Palette = [[u8; 4]; 256];

/// A value that a PNG can hold.
pub trait Pixel: Copy {
    const FORMAT: (ColorType, BitDepth, Filter);

    /// A row as PNG stores it. `scratch` is there to be used.
    fn bytes<'a>(row: &'a [Self], scratch: &'a mut Vec<u8>) -> &'a [u8];
}

impl Pixel for u8 {
    const FORMAT: (ColorType, BitDepth, Filter) = (ColorType::Grayscale, BitDepth::Eight, Filter::Up);

    fn bytes<'a>(row: &'a [u8], _: &'a mut Vec<u8>) -> &'a [u8] {
        row
    }
}

impl Pixel for u16 {
    const FORMAT: (ColorType, BitDepth, Filter) = (ColorType::Grayscale, BitDepth::Sixteen, Filter::Paeth);

    fn bytes<'a>(row: &'a [u16], scratch: &'a mut Vec<u8>) -> &'a [u8] {
        scratch.clear();
        scratch.extend(row.iter().flat_map(|code| code.to_be_bytes()));
        scratch
    }
}

impl Pixel for [u8; 3] {
    const FORMAT: (ColorType, BitDepth, Filter) = (ColorType::Rgb, BitDepth::Eight, Filter::Paeth);

    fn bytes<'a>(row: &'a [[u8; 3]], _: &'a mut Vec<u8>) -> &'a [u8] {
        row.as_flattened()
    }
}

impl Pixel for [u8; 4] {
    const FORMAT: (ColorType, BitDepth, Filter) = (ColorType::Rgba, BitDepth::Eight, Filter::Up);

    fn bytes<'a>(row: &'a [[u8; 4]], _: &'a mut Vec<u8>) -> &'a [u8] {
        row.as_flattened()
    }
}

/// A whole grid as a PNG.
pub fn png<P: Pixel>(job: &Job, grid: &Grid<P>) -> Result<Vec<u8>> {
    encode_whole(job, grid, Extra::None)
}

/// The same, which leaves the grid packed.
pub fn packed_png(job: &Job, grid: &PackedGrid) -> Result<Vec<u8>> {
    encode(job, grid.shape().width, 0..grid.shape().height, &|y| grid.row(y), Extra::None)
}

/// A drawing as a PNG, for [`save`].
pub fn drawing_png(job: &Job, kind: Drawing, picture: &Grid<[u8; 3]>) -> Result<Vec<u8>> {
    encode_whole(job, picture, Extra::Note((TITLE, kind.title)))
}

/// A PNG whose pixels are places in a palette.
pub fn palette_png(job: &Job, places: &Grid<u8>, palette: &Palette) -> Result<Vec<u8>> {
    encode_whole(job, places, Extra::Palette(palette))
}

/// Some columns and rows of a grid as a PNG.
pub fn png_of_part<P: Pixel>(job: &Job, grid: &Grid<P>, columns: Range<usize>, rows: Range<usize>) -> Result<Vec<u8>> {
    encode(job, columns.len(), rows, &|y| grid.row(y)[columns.clone()].into(), Extra::None)
}

fn encode_whole<P: Pixel>(job: &Job, grid: &Grid<P>, extra: Extra) -> Result<Vec<u8>> {
    encode(job, grid.shape().width, 0..grid.shape().height, &|y| grid.row(y).into(), extra)
}

enum Extra<'a> {
    None,
    /// A keyword and its text.
    Note((&'a str, &'a str)),
    Palette(&'a Palette),
}

/// Its compression is the fast kind: the usual one would take longer than the bake.
fn encode<'a, P: Pixel + 'a>(
    job: &Job,
    width: usize,
    rows: Range<usize>,
    row: &dyn Fn(usize) -> Cow<'a, [P]>,
    extra: Extra,
) -> Result<Vec<u8>> {
    const CANNOT_FAIL: &str = "a grid is not empty, and its PNG goes into memory";
    let mut bytes = Vec::new();
    let mut scratch = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, rows.len() as u32);
    let (color, depth, filter) = P::FORMAT;
    encoder.set_color(color);
    encoder.set_depth(depth);
    encoder.set_compression(png::Compression::Fast);
    encoder.set_filter(filter);
    match extra {
        Extra::None => {}
        Extra::Note((keyword, text)) => encoder.add_text_chunk(keyword.into(), text.into()).expect(CANNOT_FAIL),
        Extra::Palette(colors) => {
            encoder.set_color(ColorType::Indexed);
            encoder.set_palette(colors.map(|[red, green, blue, _]| [red, green, blue]).concat());
            encoder.set_trns(colors.map(|[.., alpha]| alpha).to_vec());
        }
    }
    let mut writer = encoder.write_header().expect(CANNOT_FAIL);
    let mut stream = writer.stream_writer_with_size(CHUNK_BYTES).expect(CANNOT_FAIL);
    for y in rows {
        job.check()?;
        stream.write_all(P::bytes(&row(y), &mut scratch)).expect(CANNOT_FAIL);
    }
    stream.finish().expect(CANNOT_FAIL);
    writer.finish().expect(CANNOT_FAIL);
    Ok(bytes)
}

/// Refuses a path that holds anything but an earlier drawing of this kind.
pub fn check_replaceable(path: &Path, kind: Drawing) -> Result<()> {
    let is_ours = || {
        let reader = png::Decoder::new(BufReader::new(File::open(path).ok()?)).read_info().ok()?;
        let texts = &reader.info().uncompressed_latin1_text;
        texts.iter().any(|text| (text.keyword.as_str(), text.text.as_str()) == (TITLE, kind.title)).then_some(())
    };
    if path.symlink_metadata().is_err() || (path.is_file() && is_ours().is_some()) {
        return Ok(());
    }
    Err(Error::Invalid(format!(
        "{} is not {} that Landforge drew; choose another name",
        path.display(),
        kind.description
    )))
}

/// Writes a PNG whole or not at all.
pub fn save(path: &Path, kind: Drawing, png: &[u8]) -> Result<()> {
    check_replaceable(path, kind)?;
    let part = path.with_added_extension(format!("{}.part", std::process::id()));
    let mut file = File::create_new(&part).map_err(cannot_write(path))?;
    let written = file.write_all(png);
    drop(file);
    written
        .and_then(|()| fs::rename(&part, path))
        .inspect_err(|_| _ = fs::remove_file(&part))
        .map_err(cannot_write(path))
}
