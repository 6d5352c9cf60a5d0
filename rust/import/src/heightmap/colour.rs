//! What a picture's channels stand for: grey, heights packed into colour, or paint.

use std::collections::BTreeMap;

use landforge_grid::{Grid, Job};
use landforge_model::settings::Encoding;

use super::metres::Statistics;
use super::{Heightmap, Meaning, Words, invalid};
use crate::Result;

/// Turns the pixels of an 8- or 16-bit picture into one value each.
pub(super) struct Channels {
    colour: bool,
    alpha: bool,
    bits: u32,
    /// 16-bit pixels that are not grey.
    tinted: usize,
}

impl Channels {
    pub fn new(colour: bool, alpha: bool, bits: u32) -> Self {
        Self { colour, alpha, bits, tinted: 0 }
    }

    /// A transparent pixel is a void. Of 16-bit colour, which no height encoding uses, only red is kept.
    #[inline]
    pub fn value(&mut self, channel: impl Fn(usize) -> f32) -> f32 {
        if self.alpha && channel(if self.colour { 3 } else { 1 }) == 0.0 {
            f32::NAN
        } else if self.colour && self.bits == 8 {
            channel(0) * 65536.0 + channel(1) * 256.0 + channel(2)
        } else {
            self.tinted += usize::from(self.colour && (channel(0) - channel(1)).abs() > 1024.0);
            channel(0)
        }
    }

    pub fn into_heightmap(self, name: &str, container: &str, values: Grid<f32>) -> Heightmap {
        let meaning = match (self.colour, self.bits) {
            (true, 8) => Meaning::Colours,
            (_, bits) => Meaning::Shades { white: ((1u32 << bits) - 1) as f32 },
        };
        let form = format!("{container}, {}-bit {}", self.bits, if self.colour { "colour" } else { "grey" });
        let mut map = Heightmap::new(name, form, values, meaning);
        map.words = (self.bits == 16).then_some(Words::Unsigned);
        if self.tinted > map.values.shape().cells() / 100 {
            map.notes.push(format!("{name} is in 16-bit colour and is not grey; its red channel is used."));
        }
        map
    }
}

fn channels(packed: f32) -> [u8; 3] {
    let [_, red, green, blue] = (packed as u32).to_be_bytes();
    [red, green, blue]
}

/// The one encoding that nearly every pixel fits.
fn detect(job: &Job, packed: &Grid<f32>) -> Result<Option<Encoding>> {
    let grey = |[r, g, b]: [u8; 3]| r.abs_diff(g).max(r.abs_diff(b)) <= 4 || (g, b) == (0, 0);
    // With any other red, the height would be none that the Earth has.
    let fits = |pixel: [u8; 3]| [true, grey(pixel), pixel[0] <= 2, (85..=162).contains(&pixel[0])].map(usize::from);
    let add = |a: [usize; 4], b: [usize; 4]| std::array::from_fn(|k| a[k] + b[k]);
    let rows = packed.per_row(job, |_, row| {
        // Black fits grey, and is also the fill of the other two, so it says nothing.
        row.iter().filter(|&&value| value > 0.0).map(|&value| fits(channels(value))).fold([0; 4], add)
    })?;
    let [all, counts @ ..] = rows.into_iter().fold([0; 4], add);
    let mut encodings = [Encoding::Grey, Encoding::TerrainRgb, Encoding::Terrarium].into_iter().zip(counts);
    Ok(encodings.find(|&(_, count)| count >= all - all / 50).map(|(encoding, _)| encoding))
}

/// Unpacks a colour picture into shades or heights.
pub(super) fn decode(job: &Job, map: &mut Heightmap, asked: Encoding) -> Result<()> {
    if map.meaning != Meaning::Colours {
        map.encoding = matches!(map.meaning, Meaning::Shades { .. }).then_some(Encoding::Grey);
        return match asked {
            Encoding::Auto | Encoding::Grey => Ok(()),
            _ => Err(invalid(
                &map.name,
                format_args!("is {}, but --encoding {} needs 8-bit colour", map.form, asked.name()),
            )),
        };
    }
    let encoding = match asked {
        Encoding::Auto => detect(job, &map.values)?.ok_or_else(|| {
            invalid(
                &map.name,
                "is in colour, and its colours fit no height encoding. If it is a heightmap, say which with \
                 --encoding grey|terrain-rgb|terrarium (heightmap.encoding in a recipe)",
            )
        })?,
        given => given,
    };
    if asked == Encoding::Auto {
        map.notes.push(format!("{} is read as {}; --encoding overrides that.", map.name, encoding.name()));
    }
    map.values.update(job, |_, packed| match encoding {
        Encoding::TerrainRgb => (packed - 100_000.0) / 10.0,
        Encoding::Terrarium => packed / 256.0 - 32768.0,
        _ => (packed / 65536.0).floor(),
    })?;
    map.meaning = if encoding == Encoding::Grey { Meaning::Shades { white: 255.0 } } else { Meaning::Heights };
    map.encoding = Some(encoding);
    Ok(())
}

pub(super) fn brightness(job: &Job, mut map: Heightmap, blank: f32) -> Result<(Grid<f32>, Vec<String>)> {
    let (black, white) = match map.meaning {
        Meaning::Shades { white } => (0.0, white),
        Meaning::Heights => Statistics::of(job, &map.values)?.map_or((0.0, 1.0), |s| (s.min.min(0.0), s.max.max(1.0))),
        Meaning::Colours if detect(job, &map.values)? == Some(Encoding::Grey) => {
            map.values.update(job, |_, packed| (packed / 65536.0).floor())?;
            (0.0, 255.0)
        }
        Meaning::Colours => {
            map.notes.push(format!("{} is in colour; only its brightness counts.", map.name));
            map.values.update(job, |_, packed| {
                let [red, green, blue] = channels(packed).map(f32::from);
                if packed.is_nan() { packed } else { 0.299 * red + 0.587 * green + 0.114 * blue }
            })?;
            (0.0, 255.0)
        }
    };
    let share = |value: f32| (f64::from(value) - f64::from(black)) / (f64::from(white) - f64::from(black));
    map.values.update(job, |_, value| if value.is_nan() { blank } else { (share(value) as f32).clamp(0.0, 1.0) })?;
    Ok((map.values, map.notes))
}

/// Numbers the colours that fill areas. A pixel of any other, as on a brush's soft edge, joins the region before it.
pub(super) fn regions(job: &Job, map: &Heightmap) -> Result<Grid<u8>> {
    const MOST: usize = 32;
    let (values, shape) = (&map.values, map.values.shape());
    let mut areas = BTreeMap::new();
    // A coarse lattice finds every region that is large enough to be a plate.
    let stride = shape.width.max(shape.height).div_ceil(512);
    for y in (0..shape.height).step_by(stride) {
        for value in values.row(y).iter().step_by(stride) {
            *areas.entry(value.to_bits()).or_insert(0usize) += 1;
        }
    }
    let total: usize = areas.values().sum();
    let mut colours: Vec<(u32, usize)> = areas.into_iter().filter(|&(_, area)| area * 200 >= total).collect();
    colours.sort_by_key(|&(_, area)| std::cmp::Reverse(area));
    if colours.len() > MOST || colours.iter().map(|(_, area)| area).sum::<usize>() * 4 < total * 3 {
        return Err(invalid(&map.name, format_args!("must show each plate in one flat colour, {MOST} at the most")));
    }
    let number = |value: &f32| colours.iter().position(|&(bits, _)| bits == value.to_bits()).map(|n| n as u8);
    Ok(Grid::from_rows(job, shape, |y, out| {
        let nearest_rows = (0..=y).rev().chain(y + 1..shape.height);
        let mut last = nearest_rows.flat_map(|y| values.row(y)).find_map(number).unwrap_or(0);
        for (out, value) in out.iter_mut().zip(values.row(y)) {
            last = number(value).unwrap_or(last);
            *out = last;
        }
    })?)
}
