//! Files with no header: Unreal's raw heightmaps, and SRTM tiles.

use landforge_grid::{Grid, Job};
use landforge_model::settings::HeightmapSettings;
use landforge_store::text;
use serde_json::Value;

use super::ground::degree_cell_m;
use super::{Heightmap, Meaning, Words, checked_shape, damaged, invalid, sample, stem_and_extension};
use crate::Result;

const ASK_SHAPE: &str = "--raw-size WxH (heightmap.raw_width and raw_height in a recipe)";

/// What Unreal's JSON sidecar says.
struct Sidecar {
    size: (usize, usize),
    sample_bytes: Option<usize>,
}

impl Sidecar {
    fn parse(name: &str, bytes: &[u8]) -> Result<Self> {
        let json: Value = serde_json::from_str(&as_json(&text::decode(bytes, name)?))
            .map_err(|error| invalid(name, format_args!("is not valid JSON: {error}")))?;
        let number = |keys: &[&str]| {
            let fields = json.as_object().into_iter().flatten();
            let mut found = fields.filter(|(key, _)| keys.iter().any(|known| key.trim().eq_ignore_ascii_case(known)));
            let Some((key, value)) = found.next() else { return Ok(None) };
            if let Some((other, _)) = found.find(|(_, other)| *other != value) {
                return Err(invalid(name, format_args!("gives different values for {key} and {other}")));
            }
            match value.as_f64().or_else(|| value.as_str()?.trim().parse().ok()) {
                Some(number) if number >= 1.0 && number.fract() == 0.0 => Ok(Some(number as usize)),
                _ => Err(invalid(name, format_args!("gives {key} as {value}, but it must be a whole number above 0"))),
            }
        };
        let size = number(&["width"])?.zip(number(&["height"])?);
        let size = size.ok_or_else(|| invalid(name, format_args!("gives no width and height; use {ASK_SHAPE}")))?;
        // Unreal's own spelling is `bbp`.
        match number(&["bbp", "bpp"])? {
            bits @ (None | Some(8 | 16 | 32)) => Ok(Self { size, sample_bytes: bits.map(|bits| bits / 8) }),
            Some(bits) => Err(invalid(name, format_args!("gives {bits} bits a sample; 8, 16 and 32 are read"))),
        }
    }
}

/// Makes plain the spaces and decimal commas that JSON forbids. A sidecar has no lists for a comma to belong to.
fn as_json(text: &str) -> String {
    let bytes = text.as_bytes();
    let digit = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    let plain = |(at, c): (usize, char)| match c {
        ',' if digit(at.wrapping_sub(1)) && digit(at + 1) && !text.contains('[') => '.',
        c if c.is_whitespace() && c != '\n' => ' ',
        c => c,
    };
    text.char_indices().map(plain).collect()
}

/// Little-endian samples of one size.
#[derive(Clone, Copy)]
struct Samples<'a> {
    bytes: &'a [u8],
    size: usize,
}

impl Samples<'_> {
    fn len(self) -> usize {
        self.bytes.len() / self.size
    }

    #[inline]
    fn get(self, index: usize) -> f32 {
        match self.bytes[index * self.size..][..self.size] {
            [low, high] => u16::from_le_bytes([low, high]).into(),
            [a, b, c, d] => sample(f32::from_le_bytes([a, b, c, d]).into(), None),
            ref byte => byte[0].into(),
        }
    }

    /// The mean difference between samples `apart` places apart, which is small where they are neighbours.
    fn mismatch(self, apart: usize) -> f64 {
        let pairs = self.len().saturating_sub(apart);
        let steps = (0..pairs).step_by((pairs / 4096) | 1).map(|i| (self.get(i) - self.get(i + apart)).abs());
        let (sum, count) =
            steps.filter(|step| step.is_finite()).fold((0.0, 0.0), |(s, n), step| (s + f64::from(step), n + 1.0));
        sum / f64::max(count, 1.0)
    }

    /// The width at which the rows line up best, among shapes no longer than 16 to 1.
    fn likeliest_width(self) -> Option<usize> {
        let side = self.len().isqrt();
        let widths =
            ((side / 4).max(8)..=side * 4).filter(|&width| self.len().is_multiple_of(width) && width < self.len());
        widths.min_by(|&a, &b| self.mismatch(a).total_cmp(&self.mismatch(b)))
    }

    /// Another width at which the rows line up far better.
    fn better_width(self, width: usize) -> Option<usize> {
        let joins_rows = |other: usize| self.mismatch(other) < 4.0 * self.mismatch(1);
        let better = |other: usize| 2.5 * self.mismatch(other) < self.mismatch(width) && joins_rows(other);
        self.likeliest_width().filter(|&other| self.len() >= 1024 && better(other))
    }
}

pub(super) fn read(
    job: &Job,
    name: &str,
    bytes: &[u8],
    sidecar: Option<(&str, &[u8])>,
    settings: &HeightmapSettings,
) -> Result<Heightmap> {
    let by_extension = match stem_and_extension(name).1.to_ascii_lowercase().as_str() {
        "r8" => Some(1),
        "r16" => Some(2),
        "r32" => Some(4),
        _ => None,
    };
    let told = match (settings.raw_width as usize, settings.raw_height as usize, sidecar) {
        (0, 0, Some((sidecar_name, json))) => Some((Sidecar::parse(sidecar_name, json)?, sidecar_name)),
        (0, 0, None) => None,
        (0, _, _) | (_, 0, _) => return Err(invalid(name, format_args!("needs both sides of {ASK_SHAPE}"))),
        (width, height, _) => Some((Sidecar { size: (width, height), sample_bytes: None }, "--raw-size")),
    };
    let mut notes = Vec::new();
    let (shape, samples) = match told {
        Some((Sidecar { size: (width, height), sample_bytes }, source)) => {
            let shape = checked_shape(name, width, height)?;
            let by_length = [1, 4].into_iter().find(|size| shape.cells() * size == bytes.len());
            let samples = Samples { bytes, size: sample_bytes.or(by_extension).or(by_length).unwrap_or(2) };
            if shape.cells() * samples.size != bytes.len() {
                return Err(invalid(
                    name,
                    format_args!(
                        "has {} bytes, but {width} x {height} samples of {} bits need {}: it is cut short, or {source} \
                         is wrong",
                        bytes.len(),
                        samples.size * 8,
                        shape.cells() * samples.size
                    ),
                ));
            }
            if let Some(better) = samples.better_width(width) {
                let rows = samples.len() / better;
                notes.push(format!("The rows of {name} line up better as {better}x{rows}; check {source}."));
            }
            (shape, samples)
        }
        None => {
            let samples = Samples { bytes, size: by_extension.unwrap_or(2) };
            let side = samples.len().isqrt();
            if side * side * samples.size != bytes.len() || samples.better_width(side).is_some() {
                let guess = samples.likeliest_width().filter(|_| bytes.len().is_multiple_of(samples.size));
                let hint = guess.map(|width| format!("; its rows line up best as {width}x{}", samples.len() / width));
                let hint = hint.unwrap_or_default();
                return Err(invalid(
                    name,
                    format_args!("is not square, or is cut short. Give its shape with {ASK_SHAPE}{hint}"),
                ));
            }
            notes.push(format!("{name} is read as a square of {side} x {side}; --raw-size gives another shape."));
            (checked_shape(name, side, side)?, samples)
        }
    };

    let values = Grid::from_fn(job, shape, |x, y| samples.get(shape.index(x, y)))?;
    let (form, meaning) = match samples.size {
        1 => ("raw, 8-bit", Meaning::Shades { white: 255.0 }),
        2 => ("raw, 16-bit", Meaning::Shades { white: 65535.0 }),
        _ => ("raw, 32-bit float", Meaning::Heights),
    };
    let words = (samples.size == 2).then_some(Words::Unsigned);
    Ok(Heightmap { words, notes, ..Heightmap::new(name, form, values, meaning) })
}

/// One degree a side of big-endian heights. The name, such as `N44W072`, gives the south-west corner.
pub(super) fn read_srtm(job: &Job, name: &str, bytes: &[u8]) -> Result<Heightmap> {
    const VOID: f64 = -32768.0;
    let side = (bytes.len() / 2).isqrt();
    let (width, height) = match bytes.len() {
        // Beyond 50 degrees, some one-second tiles have half as many columns.
        length if length == 1801 * 3601 * 2 => (1801, 3601),
        length if length == side * side * 2 && side > 1 => (side, side),
        length => return Err(damaged(name, format_args!("{length} bytes are no square of 16-bit heights"))),
    };
    let shape = checked_shape(name, width, height)?;
    let (words, _) = bytes.as_chunks();
    let values =
        Grid::from_fn(job, shape, |x, y| sample(i16::from_be_bytes(words[shape.index(x, y)]).into(), Some(VOID)))?;
    let mut map = Heightmap::new(name, "SRTM .hgt", values, Meaning::Heights);
    map.words = Some(Words::Signed);
    let cell_degrees = [width, height].map(|samples| 1.0 / (samples - 1) as f64);
    map.ground.cell_m = south_latitude(name).and_then(|south| degree_cell_m(cell_degrees, south + 0.5));
    if map.ground.cell_m.is_none() {
        map.notes.push(format!("{name} has no name like N44W072.hgt, so its latitude is unknown."));
    }
    Ok(map)
}

fn south_latitude(name: &str) -> Option<f64> {
    name.to_ascii_uppercase().as_bytes().windows(7).find_map(|part| match *part {
        [pole @ (b'N' | b'S'), tens, ones, b'E' | b'W', a, b, c]
            if [tens, ones, a, b, c].iter().all(u8::is_ascii_digit) =>
        {
            let degrees = f64::from((tens - b'0') * 10 + (ones - b'0'));
            Some(if pole == b'N' { degrees } else { -degrees })
        }
        _ => None,
    })
}
