//! The tags with which GeoTIFF and GDAL say where a grid lies and what its numbers mean.

use glam::DVec2;
use tiff::TiffResult;
use tiff::decoder::ifd::Value;
use tiff::tags::Tag;

use super::storage::Decoder;
use crate::heightmap::georeference::gdal_xml::Description;
use crate::heightmap::georeference::{Family, Georeference, Parameters, Placement, Planet, StatedUnit, System, units};

const GDAL_METADATA: u16 = 42_112;
/// Where ArcGIS keeps a projection that the keys cannot spell.
const ESRI_TEXT: &str = "ESRI PE String = ";

// Key numbers of the GeoTIFF standard.
const MODEL_TYPE: u16 = 1024;
const RASTER_TYPE: u16 = 1025;
const GEOGRAPHIC_SYSTEM: u16 = 2048;
const ANGULAR_UNIT: u16 = 2054;
const ANGULAR_UNIT_SIZE: u16 = 2055;
const SEMI_MAJOR_AXIS: u16 = 2057;
const SEMI_MINOR_AXIS: u16 = 2058;
const INVERSE_FLATTENING: u16 = 2059;
const PROJECTED_SYSTEM: u16 = 3072;
const PROJECTION_METHOD: u16 = 3075;
const LINEAR_UNIT: u16 = 3076;
const LINEAR_UNIT_SIZE: u16 = 3077;
const PARALLELS: [u16; 2] = [3078, 3079];
const VERTICAL_SYSTEM: u16 = 4096;
const VERTICAL_UNIT: u16 = 4099;
// Each of these has a key for a natural origin, a false origin and a centre.
const ORIGIN_LATITUDES: [u16; 3] = [3081, 3085, 3089];
const FALSE_EASTINGS: [u16; 3] = [3082, 3086, 3090];
const FALSE_NORTHINGS: [u16; 3] = [3083, 3087, 3091];
const SCALES: [u16; 2] = [3092, 3093];

// Values of keys.
const MODEL_PROJECTED: u16 = 1;
const MODEL_GEOGRAPHIC: u16 = 2;
const PIXEL_IS_POINT: u16 = 2;

pub(super) struct GeoTags {
    pub nodata: Option<f64>,
    pub metadata: Description,
    pixel_scale: Vec<f64>,
    tie_points: Vec<f64>,
    transformation: Vec<f64>,
    directory: Vec<u16>,
    doubles: Vec<f64>,
    citations: String,
}

impl GeoTags {
    pub fn read(decoder: &mut Decoder) -> TiffResult<Self> {
        let directory = decoder.find_tag_unsigned_vec(Tag::GeoKeyDirectoryTag)?.unwrap_or_default();
        let mut text = |tag| match decoder.find_tag(tag) {
            // Text in another encoding is no reason to refuse the heights.
            Err(tiff::TiffError::FormatError(_)) => Ok(String::new()),
            found => found.map(|value| value.and_then(|value| value.into_string().ok()).unwrap_or_default()),
        };
        let nodata = text(Tag::GdalNodata)?.trim().parse().ok();
        let metadata = Description::parse(&text(Tag::Unknown(GDAL_METADATA))?).unwrap_or_default();
        let citations = text(Tag::GeoAsciiParamsTag)?;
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
            metadata,
            pixel_scale: numbers(Tag::ModelPixelScaleTag)?,
            tie_points: numbers(Tag::ModelTiepointTag)?,
            transformation: numbers(Tag::ModelTransformationTag)?,
            doubles: numbers(Tag::GeoDoubleParamsTag)?,
            directory,
            citations,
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

    /// The number of the first of these keys that is there.
    fn double(&self, keys: &[u16]) -> Option<f64> {
        keys.iter().find_map(|&key| self.doubles.get(usize::from(self.key(key)?))).copied()
    }

    fn placement(&self) -> Option<Placement> {
        let through =
            |pixel: DVec2, place: DVec2, step: DVec2| (place - pixel * step, step * DVec2::X, step * DVec2::Y);
        // GDAL reads a negative scale along y as north-up too, since the tools that write one mean that.
        let (corner, column, row) = match (&self.pixel_scale[..], &self.tie_points[..], &self.transformation[..]) {
            (&[dx, dy, ..], &[i, j, _, x, y, ..], _) => through([i, j].into(), [x, y].into(), [dx, -dy.abs()].into()),
            (_, _, &[a, b, _, x, d, e, _, y, ..]) => ([x, y].into(), [a, d].into(), [b, e].into()),
            (&[dx, dy, ..], _, _) => through(DVec2::ZERO, DVec2::ZERO, [dx, -dy.abs()].into()),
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
                through([first[0], first[1]].into(), [first[3], first[4]].into(), [step(0)?, step(1)?].into())
            }
        };
        let is_point = self.key(RASTER_TYPE) == Some(PIXEL_IS_POINT);
        Some(if is_point {
            Placement { first: corner, column, row }
        } else {
            Placement::at_corner(corner, column, row)
        })
    }

    fn planet(&self) -> Planet {
        let Some(radius_m) = self.double(&[SEMI_MAJOR_AXIS]) else { return Planet::EARTH };
        match self.double(&[SEMI_MINOR_AXIS]) {
            Some(polar_m) => Planet { radius_m, flattening: 1.0 - polar_m / radius_m },
            None => Planet::new(radius_m, self.double(&[INVERSE_FLATTENING]).unwrap_or(0.0)),
        }
    }

    fn family(&self) -> Option<Family> {
        match self.key(PROJECTION_METHOD)? {
            1 => Some(Family::TransverseMercator),
            7 => Some(Family::Mercator),
            8 | 9 => Some(Family::ConformalConic),
            10 => Some(Family::AzimuthalEqualArea),
            11 => Some(Family::Albers),
            15 => Some(Family::PolarStereographic),
            17 => Some(Family::Equirectangular),
            19..=21 | 23..=25 | 28 => Some(Family::OtherWorld),
            _ => None,
        }
    }

    fn system(&self) -> Option<System> {
        let unit_m = self.key(LINEAR_UNIT).and_then(units::length_coded_m).or(self.double(&[LINEAR_UNIT_SIZE]));
        let is_geographic = match self.key(MODEL_TYPE) {
            Some(MODEL_PROJECTED) => false,
            Some(MODEL_GEOGRAPHIC) => true,
            _ => {
                self.key(PROJECTED_SYSTEM).or(self.key(LINEAR_UNIT)).is_none()
                    && self.key(GEOGRAPHIC_SYSTEM).or(self.key(ANGULAR_UNIT)).is_some()
            }
        };
        if is_geographic {
            let own_size = self.double(&[ANGULAR_UNIT_SIZE]).map(f64::to_degrees);
            let unit_degrees = self.key(ANGULAR_UNIT).and_then(units::angle_coded_degrees).or(own_size).unwrap_or(1.0);
            return Some(System::Angles { unit_degrees, planet: self.planet() });
        }
        match self.key(PROJECTED_SYSTEM).and_then(|code| System::of_epsg(code.into())) {
            // A file may use a system in another unit than its own.
            Some(System::Lengths { unit_m: own_m, projection }) => {
                Some(System::Lengths { unit_m: unit_m.unwrap_or(own_m), projection })
            }
            Some(known) => Some(known),
            None => {
                let unit_m = unit_m.or(self.family().map(|_| 1.0))?;
                let false_origin = [FALSE_EASTINGS, FALSE_NORTHINGS].map(|keys| self.double(&keys).unwrap_or(0.0));
                let parameters = Parameters {
                    origin_latitude: self.double(&ORIGIN_LATITUDES),
                    parallels: PARALLELS.map(|key| self.double(&[key])),
                    scale: self.double(&SCALES),
                    false_origin_m: DVec2::from(false_origin) * unit_m,
                };
                Some(System::projected(self.family(), &parameters, self.planet(), unit_m))
            }
        }
    }

    pub fn georeference(&self) -> Georeference {
        let mut georeference =
            Georeference { placement: self.placement(), system: self.system(), ..Georeference::default() };
        if let Some((_, text)) = self.citations.split_once(ESRI_TEXT) {
            georeference.set_projection_text(text.split('|').next().unwrap_or_default());
        }
        if let Some(code) = self.key(VERTICAL_SYSTEM) {
            let (unit_m, is_depth) = units::vertical_system(code);
            georeference.height_unit = unit_m.map(StatedUnit::Metres).or(georeference.height_unit);
            georeference.is_depth |= is_depth;
            // With a vertical system, GDAL keeps the scale and the offset along z of the same tags.
            if let (&[_, _, scale], &[_, _, value, _, _, height, ..]) = (&self.pixel_scale[..], &self.tie_points[..]) {
                georeference.set_scaling(Some(scale), Some(height - value * scale));
            }
        }
        self.metadata.apply(&mut georeference);
        let coded_unit = self.key(VERTICAL_UNIT).and_then(units::length_coded_m);
        georeference.height_unit = coded_unit.map(StatedUnit::Metres).or(georeference.height_unit);
        georeference
    }
}
