//! Coordinate systems, and how much ground a cell covers in each.

use glam::{DVec2, DVec3};
use landforge_grid::Shape;
use proj_core::{
    CrsDef, Datum, DatumToWgs84, Ellipsoid, GeographicCrsDef, LinearUnit, ProjectedCrsDef, ProjectionMethod, Transform,
};

use super::Placement;

/// A projection's scale counts as 1 within this share, so that a survey of 30 m cells in UTM keeps them.
const TRUE_SCALE_SLACK: f64 = 0.005;
/// Its scales along the two axes count as one within this share, as Web Mercator's do.
const SQUARE_SLACK: f64 = 0.007;
/// Scales are rounded to so many steps. The projections use the system's sines, whose last bits differ by platform.
const SCALE_STEPS: f64 = 1e4;
/// How far to either side of the map's centre its scale is measured.
const PROBE_M: f64 = 500.0;

/// An ellipsoid.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(in crate::heightmap) struct Planet {
    pub radius_m: f64,
    pub flattening: f64,
}

impl Planet {
    /// WGS 84.
    pub const EARTH: Self = Self { radius_m: 6_378_137.0, flattening: 1.0 / 298.257_223_563 };

    /// An inverse flattening of 0 stands for a sphere.
    pub fn new(radius_m: f64, inverse_flattening: f64) -> Self {
        Self { radius_m, flattening: if inverse_flattening > 1.0 { 1.0 / inverse_flattening } else { 0.0 } }
    }

    fn eccentricity_squared(self) -> f64 {
        self.flattening * (2.0 - self.flattening)
    }

    /// The radii of curvature from west to east, and from south to north.
    fn curvature_m(self, latitude_degrees: f64) -> [f64; 2] {
        let sin = libm::sin(latitude_degrees.to_radians());
        let narrowing = 1.0 - self.eccentricity_squared() * sin * sin;
        let prime_vertical_m = self.radius_m / narrowing.sqrt();
        [prime_vertical_m, prime_vertical_m * (1.0 - self.eccentricity_squared()) / narrowing]
    }

    /// From the planet's centre, so that distances hold at the poles and across the date line.
    fn position_m(self, (longitude_degrees, latitude_degrees): (f64, f64)) -> DVec3 {
        let (sin, cos) = libm::sincos(latitude_degrees.to_radians());
        let (east, towards) = libm::sincos(longitude_degrees.to_radians());
        self.curvature_m(latitude_degrees)[0]
            * DVec3::new(cos * towards, cos * east, sin * (1.0 - self.eccentricity_squared()))
    }
}

/// What a file's coordinates are.
#[derive(Debug, Clone, PartialEq)]
pub(in crate::heightmap) enum System {
    /// Longitude and latitude.
    Angles { unit_degrees: f64, planet: Planet },
    /// With no projection, lengths on the map are taken for those on the ground.
    Lengths { unit_m: f64, projection: Option<(ProjectionMethod, Planet)> },
    /// A projection of the whole world that cannot be undone here.
    Distorted,
}

/// The kinds of projection that a file may spell out. Those left out are for small areas, and are true to scale there.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::heightmap) enum Family {
    WebMercator,
    Mercator,
    Equirectangular,
    PolarStereographic,
    TransverseMercator,
    ConformalConic,
    Albers,
    AzimuthalEqualArea,
    OtherWorld,
}

/// A projection's numbers, in degrees and metres. No scale depends on the central meridian.
#[derive(Debug, Clone, Copy, Default)]
pub(in crate::heightmap) struct Parameters {
    pub origin_latitude: Option<f64>,
    pub parallels: [Option<f64>; 2],
    pub scale: Option<f64>,
    pub false_origin_m: DVec2,
}

impl Parameters {
    fn method(&self, family: Family) -> Option<ProjectionMethod> {
        use ProjectionMethod as Method;
        let lon0 = 0.0;
        let lat0 = self.origin_latitude.unwrap_or(0.0);
        let lat1 = self.parallels[0].unwrap_or(lat0);
        let lat2 = self.parallels[1].unwrap_or(lat1);
        let k0 = self.scale.unwrap_or(1.0);
        let DVec2 { x: false_easting, y: false_northing } = self.false_origin_m;
        Some(match family {
            Family::WebMercator => Method::WebMercator,
            Family::Mercator => Method::Mercator { lon0, lat_ts: lat1, k0, false_easting, false_northing },
            Family::Equirectangular => {
                Method::EquidistantCylindrical { lon0, lat_ts: lat1, false_easting, false_northing }
            }
            Family::PolarStereographic => {
                Method::PolarStereographic { lon0, lat_ts: lat1, k0, false_easting, false_northing }
            }
            Family::TransverseMercator => Method::TransverseMercator { lon0, lat0, k0, false_easting, false_northing },
            Family::ConformalConic => {
                Method::LambertConformalConic { lon0, lat0, lat1, lat2, k0, false_easting, false_northing }
            }
            Family::Albers => Method::AlbersEqualArea { lon0, lat0, lat1, lat2, false_easting, false_northing },
            Family::AzimuthalEqualArea => {
                Method::LambertAzimuthalEqualArea { lon0, lat0, false_easting, false_northing }
            }
            Family::OtherWorld => return None,
        })
    }
}

impl System {
    pub const DEGREES: Self = Self::Angles { unit_degrees: 1.0, planet: Planet::EARTH };
    pub const WEB_MERCATOR: Self =
        Self::Lengths { unit_m: 1.0, projection: Some((ProjectionMethod::WebMercator, Planet::EARTH)) };

    pub const fn flat(unit_m: f64) -> Self {
        Self::Lengths { unit_m, projection: None }
    }

    pub fn projected(family: Option<Family>, parameters: &Parameters, planet: Planet, unit_m: f64) -> Self {
        match family.map(|family| parameters.method(family)) {
            Some(Some(method)) => Self::Lengths { unit_m, projection: Some((method, planet)) },
            Some(None) => Self::Distorted,
            None => Self::flat(unit_m),
        }
    }

    /// The projected system with this EPSG code, if it is known.
    pub fn of_epsg(code: u32) -> Option<Self> {
        /// Codes that EPSG has withdrawn, or never gave, but that files still carry.
        const OLD_WEB_MERCATORS: [u32; 4] = [3785, 102_100, 102_113, 900_913];
        const OLD_EQUIRECTANGULARS: [u32; 4] = [3786, 4088, 32_662, 32_663];
        const CYLINDRICAL_EQUAL_AREAS: [u32; 3] = [3410, 3975, 6933];
        if OLD_WEB_MERCATORS.contains(&code) {
            return Some(Self::WEB_MERCATOR);
        } else if OLD_EQUIRECTANGULARS.contains(&code) {
            return Some(Self::projected(Some(Family::Equirectangular), &Parameters::default(), Planet::EARTH, 1.0));
        } else if CYLINDRICAL_EQUAL_AREAS.contains(&code) {
            return Some(Self::Distorted);
        }
        let known = proj_core::lookup_epsg(code)?;
        let projected = known.as_projected()?;
        let ellipsoid = projected.datum().ellipsoid();
        let planet = Planet { radius_m: ellipsoid.semi_major_axis(), flattening: ellipsoid.flattening() };
        Some(Self::Lengths { unit_m: projected.linear_unit_to_meter(), projection: Some((projected.method(), planet)) })
    }

    pub fn unit_m(&self) -> Option<f64> {
        if let Self::Lengths { unit_m, .. } = self { Some(*unit_m) } else { None }
    }

    /// The ground that a cell at the map's centre covers, along its row and along its column.
    pub fn cell_m(&self, placement: &Placement, shape: Shape) -> Option<[f64; 2]> {
        let centre = placement.centre(shape);
        let steps = [placement.column, placement.row];
        match *self {
            Self::Angles { unit_degrees, planet } => {
                let latitude = centre.y * unit_degrees;
                let [across_m, along_m] = planet.curvature_m(latitude);
                let radian_m = DVec2::new(across_m * libm::cos(latitude.to_radians()), along_m);
                (latitude.abs() < 90.0)
                    .then(|| steps.map(|step| (step * unit_degrees.to_radians() * radian_m).length()))
            }
            Self::Lengths { unit_m, projection } => {
                let scales = match projection {
                    Some((method, planet)) => ground_scales(method, planet, centre * unit_m, steps)?,
                    None => [1.0; 2],
                };
                Some([0, 1].map(|axis| steps[axis].length() * unit_m * scales[axis]))
            }
            Self::Distorted => None,
        }
    }
}

/// Metres on the ground to a metre on the map, in two directions from a place.
fn ground_scales(method: ProjectionMethod, planet: Planet, place_m: DVec2, directions: [DVec2; 2]) -> Option<[f64; 2]> {
    // GDAL writes equirectangular maps by the formula for a sphere, whatever their ellipsoid.
    let is_equirectangular = matches!(method, ProjectionMethod::EquidistantCylindrical { .. });
    let flattening = if is_equirectangular { 0.0 } else { planet.flattening };
    let ellipsoid = Ellipsoid::from_a_f(planet.radius_m, flattening).ok()?;
    let datum = Datum::new(ellipsoid, DatumToWgs84::Identity).ok()?;
    let map = CrsDef::Projected(ProjectedCrsDef::new(0, datum.clone(), method, LinearUnit::metre(), ""));
    let globe = CrsDef::Geographic(GeographicCrsDef::new(0, datum, ""));
    let transform = Transform::from_crs_defs(&map, &globe).ok()?;
    let on_ground = |at_m: DVec2| transform.convert((at_m.x, at_m.y)).ok().map(|angles| planet.position_m(angles));
    let scale = |direction: DVec2| {
        let reach_m = direction.try_normalize()? * PROBE_M;
        let ground_m = on_ground(place_m - reach_m)?.distance(on_ground(place_m + reach_m)?);
        Some((ground_m / (2.0 * PROBE_M) * SCALE_STEPS).round() / SCALE_STEPS)
    };
    let scales = [scale(directions[0])?, scale(directions[1])?];
    Some(if scales.iter().all(|scale| (scale - 1.0).abs() <= TRUE_SCALE_SLACK) {
        [1.0; 2]
    } else if (scales[1] / scales[0] - 1.0).abs() <= SQUARE_SLACK {
        [scales[0]; 2]
    } else {
        scales
    })
}
