//! The tags with which GeoTIFF and GDAL say where a grid lies and what its numbers mean.

use tiff::TiffResult;
use tiff::decoder::ifd::Value;
use tiff::tags::Tag;

use super::{Decoder, epsg};
use crate::heightmap::ground::{EQUATOR_RADIUS_M, FOOT_M, MapUnit, Placement, SURVEY_FOOT_M};
use crate::heightmap::{Heightmap, Meaning, ascii_grid};

const GDAL_METADATA: u16 = 42_112;

// Key numbers of the GeoTIFF standard.
const MODEL_TYPE: u16 = 1024;
const RASTER_TYPE: u16 = 1025;
const GEOGRAPHIC_SYSTEM: u16 = 2048;
const ANGULAR_UNIT: u16 = 2054;
const PROJECTED_SYSTEM: u16 = 3072;
const LINEAR_UNIT: u16 = 3076;
const LINEAR_UNIT_SIZE: u16 = 3077;
const VERTICAL_SYSTEM: u16 = 4096;
const VERTICAL_UNIT: u16 = 4099;

pub(super) struct GeoTags {
    pub nodata: Option<f64>,
    pixel_scale: Vec<f64>,
    tie_points: Vec<f64>,
    transformation: Vec<f64>,
    directory: Vec<u16>,
    doubles: Vec<f64>,
    metadata: String,
}

impl GeoTags {
    pub fn read(decoder: &mut Decoder) -> TiffResult<Self> {
        let directory = decoder.find_tag_unsigned_vec(Tag::GeoKeyDirectoryTag)?.unwrap_or_default();
        let mut text = |tag| match decoder.find_tag(tag) {
            // Text in another encoding is no reason to refuse the heights.
            Err(tiff::TiffError::FormatError(_)) => Ok(String::new()),
            found => found.map(|value| value.and_then(|value| value.into_string().ok()).unwrap_or_default()),
        };
        let nodata = ascii_grid::number(text(Tag::GdalNodata)?.trim());
        let metadata = text(Tag::Unknown(GDAL_METADATA))?;
        let mut numbers = |tag| -> TiffResult<Vec<f64>> {
            let values = match decoder.find_tag(tag)? {
                Some(Value::List(values)) => values,
                value => value.into_iter().collect(),
            };
            let number = |value| if let Value::Float(value) = value { Ok(value.into()) } else { value.into_f64() };
            values.into_iter().map(number).collect()
        };
        Ok(Self {
            nodata,
            pixel_scale: numbers(Tag::ModelPixelScaleTag)?,
            tie_points: numbers(Tag::ModelTiepointTag)?,
            transformation: numbers(Tag::ModelTransformationTag)?,
            doubles: numbers(Tag::GeoDoubleParamsTag)?,
            directory,
            metadata,
        })
    }

    /// Whether a GIS wrote the file, so that its numbers are heights and not shades of grey.
    pub fn is_survey(&self) -> bool {
        !(self.pixel_scale.is_empty() && self.tie_points.is_empty() && self.transformation.is_empty())
    }

    /// A key's value, or its index in the tag that holds it. The directory's own count is ignored: some are wrong.
    fn key(&self, wanted: u16) -> Option<u16> {
        self.directory.chunks_exact(4).skip(1).find(|entry| entry[0] == wanted).map(|entry| entry[3])
    }

    /// The text of the first band's `<Item role="...">` in GDAL's metadata.
    fn item(&self, role: &str) -> Option<&str> {
        let mut items = self.metadata.split("<Item").filter_map(|item| item.split_once('>'));
        let (_, rest) =
            items.find(|(head, _)| head.contains(&format!("role=\"{role}\"")) && head.contains("sample=\"0\""))?;
        rest.split('<').next().map(str::trim)
    }

    fn placement(&self, map: &Heightmap) -> Option<Placement> {
        let (corner, column, row) = match (&self.pixel_scale[..], &self.tie_points[..], &self.transformation[..]) {
            (&[dx, dy, ..], &[i, j, _, x, y, ..], _) => ([x - i * dx, y + j * dy], [dx, 0.0], [0.0, -dy]),
            (_, _, &[a, b, _, x, d, e, _, y, ..]) => ([x, y], [a, d], [b, e]),
            (&[dx, dy, ..], _, _) => ([0.0; 2], [dx, 0.0], [0.0, -dy]),
            _ => {
                // Tie points alone: the steps come from the first, and the farthest from it along each axis.
                let (points, _) = self.tie_points.as_chunks::<6>();
                let first = points.first()?;
                let step = |axis: usize| {
                    let reach = |point: &[f64; 6]| (point[axis] - first[axis]).abs();
                    let far =
                        points.iter().max_by(|a, b| reach(a).total_cmp(&reach(b))).filter(|far| reach(far) > 0.0)?;
                    Some((far[3 + axis] - first[3 + axis]) / (far[axis] - first[axis]))
                };
                let (dx, dy) = (step(0)?, step(1)?);
                ([first[3] - first[0] * dx, first[4] - first[1] * dy], [dx, 0.0], [0.0, dy])
            }
        };
        let to_centre = if self.key(RASTER_TYPE) == Some(2) { 0.0 } else { 0.5 };
        let first = [0, 1].map(|axis| corner[axis] + to_centre * (column[axis] + row[axis]));
        Some(Placement::affine(map, first, column, row))
    }

    fn map_unit(&self) -> Option<MapUnit> {
        let projected = self.key(PROJECTED_SYSTEM);
        let geographic = match self.key(MODEL_TYPE) {
            Some(model @ (1 | 2)) => model == 2,
            _ => projected.is_none() && self.key(GEOGRAPHIC_SYSTEM).or(self.key(ANGULAR_UNIT)).is_some(),
        };
        if geographic {
            return Some(MapUnit::Degrees);
        }
        let own_size = || self.doubles.get(usize::from(self.key(LINEAR_UNIT_SIZE)?)).copied();
        let unit_m = self.key(LINEAR_UNIT).and_then(epsg::unit_m).or_else(own_size);
        unit_m.or_else(|| epsg::system_unit_m(projected?)).map(MapUnit::Length)
    }

    fn height_unit_m(&self) -> Option<f64> {
        let by_name = || match self.item("unittype")?.to_ascii_lowercase().as_str() {
            "m" | "metre" | "metres" | "meter" | "meters" => Some(1.0),
            "ft" | "foot" | "feet" | "international foot" => Some(FOOT_M),
            "us survey foot" | "ftus" | "us-ft" | "foot_us" => Some(SURVEY_FOOT_M),
            "cm" | "centimetre" | "centimeter" => Some(0.01),
            _ => None,
        };
        let by_system = || epsg::system_unit_m(self.key(VERTICAL_SYSTEM)?);
        self.key(VERTICAL_UNIT).and_then(epsg::unit_m).or_else(by_name).or_else(by_system)
    }

    pub fn describe(&self, map: &mut Heightmap) {
        let placement = self.placement(map);
        map.ground.placement = placement;
        map.ground.map_unit = self.map_unit();
        map.ground.height_unit_m = self.height_unit_m();
        let number = |role| self.item(role).and_then(ascii_grid::number).filter(|number| number.is_finite());
        let scaling = (number("scale").unwrap_or(1.0), number("offset").unwrap_or(0.0));
        if scaling != (1.0, 0.0) && map.meaning != Meaning::Colours {
            (map.ground.scale_and_offset, map.meaning) = (Some(scaling), Meaning::Heights);
        }
        if let (Some(epsg::WEB_MERCATOR), Some(Placement { cell, centre, .. })) =
            (self.key(PROJECTED_SYSTEM), placement)
        {
            let ground_m = cell[0] / libm::cosh(centre[1] / EQUATOR_RADIUS_M);
            map.notes.push(format!(
                "{} is in Web Mercator, which enlarges the ground; --cell-m {ground_m:.3} gives its true size.",
                map.name
            ));
        }
    }
}
