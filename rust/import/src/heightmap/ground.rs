//! How large a survey's cells are on the ground, and the unit of its heights.

use landforge_store::text;

use super::{Heightmap, ascii_grid, invalid};
use crate::Result;
use crate::files::Files;

pub(super) const FOOT_M: f64 = 0.3048;
pub(super) const SURVEY_FOOT_M: f64 = 1200.0 / 3937.0;
/// Of the WGS 84 ellipsoid.
pub(super) const EQUATOR_RADIUS_M: f64 = 6_378_137.0;
const ECCENTRICITY_SQUARED: f64 = 0.006_694_379_990_14;

/// The unit of a file's coordinates.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum MapUnit {
    Degrees,
    /// This many metres.
    Length(f64),
}

/// Where a grid lies, in the file's coordinates.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Placement {
    pub cell: [f64; 2],
    pub centre: [f64; 2],
    /// Whether the first row is the southern one.
    pub south_first: bool,
}

impl Placement {
    /// From the centre of the first sample, and the steps to the next column and to the next row.
    pub fn affine(map: &Heightmap, first: [f64; 2], column: [f64; 2], row: [f64; 2]) -> Self {
        let shape = map.values.shape();
        let [across, down] = [shape.width, shape.height].map(|samples| (samples - 1) as f64 / 2.0);
        Self {
            cell: [column, row].map(|[x, y]| libm::hypot(x, y)),
            centre: [0, 1].map(|axis| first[axis] + across * column[axis] + down * row[axis]),
            south_first: row[1] > 0.0,
        }
    }

    /// Surveys in metres have neither cells this small nor coordinates this near their origin.
    fn looks_like_degrees(&self, map: &Heightmap) -> bool {
        let width = self.cell[0] * map.values.shape().width as f64;
        let west = self.centre[0] - width / 2.0;
        let local_grid = west.abs() <= self.cell[0] && self.cell[0] >= 0.01;
        let whole_earth = (width - 360.0).abs() <= 2.0 * self.cell[0] && (west + 180.0).abs() <= self.cell[0];
        let on_earth = self.centre[0].abs() <= 360.0 && self.centre[1].abs() < 90.0;
        on_earth && (whole_earth || (self.cell[0] < 0.1 && !local_grid))
    }
}

/// What a file says about its scale.
#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Georeference {
    /// West to east, and north to south.
    pub cell_m: Option<[f64; 2]>,
    pub placement: Option<Placement>,
    pub map_unit: Option<MapUnit>,
    pub height_unit_m: Option<f64>,
    /// A height is `value * scale + offset`, in the height unit.
    pub scale_and_offset: Option<(f64, f64)>,
}

/// The ground size of a cell that is given in degrees of longitude and latitude.
pub(super) fn degree_cell_m(cell_degrees: [f64; 2], latitude_degrees: f64) -> Option<[f64; 2]> {
    let (sin, cos) = libm::sincos(latitude_degrees.to_radians());
    let flattening = 1.0 - ECCENTRICITY_SQUARED * sin * sin;
    let prime_vertical_m = EQUATOR_RADIUS_M / flattening.sqrt();
    let meridian_m = prime_vertical_m * (1.0 - ECCENTRICITY_SQUARED) / flattening;
    let cell_m = [cell_degrees[0].to_radians() * prime_vertical_m * cos, cell_degrees[1].to_radians() * meridian_m];
    (latitude_degrees.abs() < 90.0).then_some(cell_m)
}

/// Adds what a world file and a `.prj` say to what the file itself does, and works out the cell size.
pub(super) fn read_sidecars(map: &mut Heightmap, files: &Files, path: &str) -> Result<()> {
    if let (None, Some((name, bytes))) = (map.ground.placement, files.sidecar(path, &["tfw", "pgw", "wld"])) {
        let numbers: Option<Vec<f64>> = text::decode(bytes, name)?.split_whitespace().map(ascii_grid::number).collect();
        let Some([a, d, b, e, x, y]) = numbers.as_deref() else {
            return Err(invalid(name, "must hold six numbers, as a world file does"));
        };
        map.ground.placement = Some(Placement::affine(map, [*x, *y], [*a, *d], [*b, *e]));
    }
    let Some(placement) = map.ground.placement else { return Ok(()) };
    if let (None, Some((name, bytes))) = (map.ground.map_unit, files.sidecar(path, &["prj"])) {
        (map.ground.map_unit, map.ground.height_unit_m) = projection_units(&text::decode(bytes, name)?);
    }

    let unit = map.ground.map_unit.unwrap_or_else(|| {
        let degrees = placement.looks_like_degrees(map);
        let (unit, word) = if degrees { (MapUnit::Degrees, "degrees") } else { (MapUnit::Length(1.0), "metres") };
        let (name, cell) = (&map.name, placement.cell[0]);
        map.notes.push(format!(
            "{name} gives no unit for its cell size of {cell}, so it is taken as {word}; --cell-m overrides that."
        ));
        unit
    });
    let cell_m = match unit {
        MapUnit::Degrees => degree_cell_m(placement.cell, placement.centre[1]),
        MapUnit::Length(unit_m) => Some(placement.cell.map(|cell| cell * unit_m)),
    };
    map.ground.cell_m = cell_m.filter(|cell_m| cell_m.iter().all(|side| side.is_normal() && *side > 0.0));
    Ok(())
}

/// The map unit and height unit of a `.prj`, in well-known text or in the older ArcInfo form.
fn projection_units(text: &str) -> (Option<MapUnit>, Option<f64>) {
    let text = text.to_ascii_uppercase();
    let vertical = ["VERT_CS", "VERTCS", "VERTCRS"].iter().find_map(|word| text.find(word));
    let (horizontal, vertical) = text.split_at(vertical.unwrap_or(text.len()));
    // The last unit of a coordinate system is its own: UNIT["name", metres].
    let last_unit_m = |text: &str| {
        let (_, factor) = text.rsplit_once("UNIT")?.1.split(']').next()?.split_once(',')?;
        factor.split(',').next()?.trim().parse().ok().filter(|unit_m: &f64| unit_m.is_normal() && *unit_m > 0.0)
    };
    let words: Vec<&str> = text.split_whitespace().collect();
    let keyword_m = |key: &str| match words.windows(2).find(|pair| pair[0] == key)?[1] {
        "FEET" => Some(SURVEY_FOOT_M),
        "METERS" => Some(1.0),
        _ => None,
    };
    let map_unit = if horizontal.contains("PROJC") {
        last_unit_m(horizontal).map(MapUnit::Length)
    } else if horizontal.contains("GEOGC") || horizontal.contains("GEOGRAPHIC") {
        Some(MapUnit::Degrees)
    } else {
        keyword_m("UNITS").map(MapUnit::Length)
    };
    (map_unit, last_unit_m(vertical).or_else(|| keyword_m("ZUNITS")))
}
