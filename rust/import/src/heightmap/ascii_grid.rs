//! ESRI ASCII grids, as GIS tools, spreadsheets and people write them.

use std::collections::BTreeMap;

use landforge_grid::{Grid, Job};
use landforge_store::text;

use super::ground::Placement;
use super::{Heightmap, Meaning, check_room, checked_shape, damaged, invalid, sample};
use crate::{Error, Result};

const KEYS: [&str; 11] = [
    "ncols",
    "nrows",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
    "nodata",
];

/// A number with a decimal point or a decimal comma.
pub(super) fn number(word: &str) -> Option<f64> {
    word.parse().ok().or_else(|| word.replace(',', ".").replace('\u{2212}', "-").parse().ok())
}

/// The words of a text, as slices of it. A comma that ends a word, or any comma if `at_commas`, only separates.
fn words(text: &str, at_commas: bool) -> impl Iterator<Item = &str> + Clone {
    let separates = move |c: char| {
        c.is_whitespace() || c.is_control() || matches!(c, ';' | '=' | ':' | '"') || (at_commas && c == ',')
    };
    text.split(separates).map(|word| word.trim_end_matches(',')).filter(|word| !word.is_empty())
}

struct Source<'a> {
    name: &'a str,
    text: &'a str,
}

impl Source<'_> {
    fn offset(&self, word: &str) -> usize {
        word.as_ptr().addr() - self.text.as_ptr().addr()
    }

    fn fault(&self, word: &str, what: &str) -> Error {
        let before = &self.text[..self.offset(word)];
        let line = 1 + before.matches('\n').count().max(before.matches('\r').count());
        let shown: String = word.chars().take(40).collect();
        Error::Invalid(format!("{}, line {line}: \"{shown}\" {what}", self.name))
    }

    /// The header's values by key, and the text that follows it.
    fn header(&self) -> Result<(BTreeMap<&'static str, f64>, &str)> {
        let mut header = BTreeMap::new();
        let mut rest = self.text;
        while let Some(word) = words(rest, true).next() {
            let Some(&key) = KEYS.iter().find(|key| word.eq_ignore_ascii_case(key)) else {
                if word.starts_with(char::is_alphabetic) && number(word).is_none() {
                    return Err(self.fault(word, "is no key of an ASCII grid, such as ncols, nrows or cellsize"));
                }
                break;
            };
            rest = self.text[self.offset(word) + word.len()..].trim_start_matches(',');
            let given = words(rest, false).next().ok_or_else(|| self.fault(word, "has no value"))?;
            let value =
                number(given).ok_or_else(|| self.fault(given, &format!("is not a number, which {key} needs")))?;
            if matches!(key, "ncols" | "nrows") && !(value >= 1.0 && value.fract() == 0.0) {
                return Err(self.fault(given, &format!("is not a whole number above 0, which {key} needs")));
            }
            if matches!(key, "cellsize" | "dx" | "dy") && !(value > 0.0 && value.is_finite()) {
                return Err(self.fault(given, &format!("is not above 0, which {key} must be")));
            }
            if header.insert(key, value).is_some_and(|earlier| earlier.to_bits() != value.to_bits()) {
                return Err(self.fault(word, "stands twice, with different values"));
            }
            rest = &self.text[self.offset(given) + given.len()..];
        }
        Ok((header, rest))
    }

    /// Refuses a file in which every comma could as well group thousands: `1,660` is a height either way.
    fn check_commas(&self) -> Result<()> {
        let could_be_thousands = |word: &str| {
            word.trim_start_matches(['-', '+']).split_once(',').is_some_and(|(whole, part)| {
                part.len() == 3 && !whole.starts_with('0') && whole.parse::<u8>().is_ok_and(|thousands| thousands <= 29)
            })
        };
        let mut with_commas = words(self.text, false).filter(|word| word.contains(',')).peekable();
        match with_commas.peek().copied() {
            Some(word) if with_commas.all(could_be_thousands) => Err(self.fault(
                word,
                "may have a decimal comma or a thousands separator; write the heights with a decimal point and no separator",
            )),
            _ => Ok(()),
        }
    }
}

pub(super) fn read(job: &Job, name: &str, bytes: &[u8]) -> Result<Heightmap> {
    let source = Source { name, text: &text::decode(bytes, name)? };
    let (header, body) = source.header()?;
    let get = |key: &str| header.get(key).copied();
    let (Some(width), Some(height)) = (get("ncols"), get("nrows")) else {
        return Err(invalid(name, "does not begin with ncols and nrows, as an ESRI ASCII grid does"));
    };
    let shape = checked_shape(name, width as usize, height as usize)?;
    check_room(name, shape, 2 * shape.cells() as u64, body.len() as u64, 1)?;

    // Commas separate the values where nothing else on a row does. Elsewhere they are decimal.
    let first_row = body.split(['\n', '\r']).find(|line| words(line, true).next().is_some()).unwrap_or("");
    let at_commas =
        shape.width > 1 && words(first_row, false).count() == 1 && words(first_row, true).count() == shape.width;
    if !at_commas && body.contains(',') {
        source.check_commas()?;
    }

    let nodata = get("nodata_value").or(get("nodata"));
    let mut values = Grid::zeroed(shape)?;
    let mut remaining = words(body, at_commas);
    for (y, row) in values.values_mut().chunks_exact_mut(shape.width).enumerate() {
        job.check()?;
        for (x, value) in row.iter_mut().enumerate() {
            let Some(word) = remaining.next() else {
                let found = shape.index(x, y);
                return Err(damaged(name, format_args!("it has {found} of the {width} x {height} values it claims")));
            };
            *value = sample(number(word).ok_or_else(|| source.fault(word, "is not a number"))?, nodata);
        }
    }
    if let Some(word) = remaining.next() {
        return Err(source.fault(word, &format!("comes after all {width} x {height} values; check ncols and nrows")));
    }

    let mut map = Heightmap::new(name, "ESRI ASCII grid", values, Meaning::Heights);
    if let (Some(dx), Some(dy)) = (get("dx").or(get("cellsize")), get("dy").or(get("cellsize"))) {
        let centre = |corner: &str, first: &str, cell: f64, samples: f64| {
            get(corner).or(get(first).map(|centre| centre - cell / 2.0)).unwrap_or(0.0) + cell * samples / 2.0
        };
        let centre = [centre("xllcorner", "xllcenter", dx, width), centre("yllcorner", "yllcenter", dy, height)];
        map.ground.placement = Some(Placement { cell: [dx, dy], centre, south_first: false });
    }
    Ok(map)
}
