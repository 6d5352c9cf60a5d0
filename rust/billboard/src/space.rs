//! The world that contacts move in, and how the engine's coordinates lie in it.

use glam::{DAffine3, DMat3, DVec3};

use crate::error::{Result, is_positive, require};

pub const WGS84_RADII_M: DVec3 = DVec3::new(6_378_137.0, 6_378_137.0, 6_356_752.314_245_179);

/// Nearer than this to the polar axis, a position no longer says which way east is.
pub(crate) const ON_AXIS_M: f64 = 1e-14;

/// The shape of the ground, which also fixes the planet's frame: right-handed and in metres.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Surface {
    /// x is east, y north and z up. Nothing is ever below the horizon.
    Flat,
    /// Centred on the origin, with z through the north pole and x through longitude 0.
    Ellipsoid { radii_m: DVec3 },
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Space {
    pub surface: Surface,
    /// The height of the lowest ground. Only what lies below this can hide a contact.
    pub lowest_ground_m: f64,
    /// May mirror, scale and shear.
    pub engine_to_planet: DAffine3,
}

impl Space {
    /// The Earth, for an engine that works in Earth-centred, Earth-fixed metres.
    pub const WGS84: Space = Space {
        surface: Surface::Ellipsoid { radii_m: WGS84_RADII_M },
        lowest_ground_m: 0.0,
        engine_to_planet: DAffine3::IDENTITY,
    };

    /// Unreal's level: centimetres, with x east, y south and z up.
    pub const UNREAL_FLAT: Space = Space {
        surface: Surface::Flat,
        lowest_ground_m: 0.0,
        engine_to_planet: DAffine3 {
            matrix3: DMat3::from_diagonal(DVec3::new(0.01, -0.01, 0.01)),
            translation: DVec3::ZERO,
        },
    };

    /// This planet with an Unreal level's origin at a longitude, latitude and height, where x is east, y south and z up.
    pub fn with_unreal_origin(self, geodetic: DVec3) -> Result<Space> {
        let origin = self.geodetic_to_planet(geodetic)?;
        let matrix3 = self.surface.east_north_up(origin) * Self::UNREAL_FLAT.engine_to_planet.matrix3;
        Ok(Space { engine_to_planet: DAffine3 { matrix3, translation: origin }, ..self })
    }

    /// The engine's position for degrees of longitude, degrees of latitude and metres above the ellipsoid.
    pub fn geodetic_to_engine(&self, geodetic: DVec3) -> Result<DVec3> {
        let from_origin = self.geodetic_to_planet(geodetic)? - self.engine_to_planet.translation;
        Ok(self.engine_to_planet.matrix3.inverse() * from_origin)
    }

    fn geodetic_to_planet(&self, geodetic: DVec3) -> Result<DVec3> {
        self.check()?;
        require(self.surface != Surface::Flat, "a flat world has no longitude or latitude")?;
        let position = self.surface.geodetic_to_planet(geodetic);
        require(position.is_finite(), "a longitude must be within ±720°, a latitude within ±90°, and a height finite")?;
        Ok(position)
    }

    pub(crate) fn check(&self) -> Result<()> {
        let DAffine3 { matrix3: axes, translation } = self.engine_to_planet;
        let volume_if_square = axes.x_axis.length() * axes.y_axis.length() * axes.z_axis.length();
        require(
            translation.is_finite() && is_positive(axes.determinant().abs() - 1e-9 * volume_if_square),
            "the matrix from the engine to the planet must be finite and invertible",
        )?;
        if let Surface::Ellipsoid { radii_m } = self.surface {
            require(radii_m.to_array().into_iter().all(is_positive), "the planet's three radii must be above 0")?;
            require(
                is_positive(radii_m.min_element() + self.lowest_ground_m),
                "the lowest ground must be finite and above the planet's centre",
            )?;
        }
        Ok(())
    }

    pub(crate) fn metres_per_unit(&self) -> f64 {
        libm::cbrt(self.engine_to_planet.matrix3.determinant().abs())
    }
}

impl Surface {
    /// Not finite on a flat world, or where the angles are out of range.
    pub(crate) fn geodetic_to_planet(&self, geodetic: DVec3) -> DVec3 {
        match *self {
            Surface::Ellipsoid { radii_m } if is_geodetic(geodetic) => {
                let longitude = libm::sincos(geodetic.x.to_radians());
                on_ellipsoid(radii_m, longitude, libm::sincos(geodetic.y.to_radians()), geodetic.z)
            }
            _ => DVec3::NAN,
        }
    }

    /// The local axes as columns. Up is the ellipsoid's gradient at the point itself.
    pub(crate) fn east_north_up(&self, position: DVec3) -> DMat3 {
        let Surface::Ellipsoid { radii_m } = *self else { return DMat3::IDENTITY };
        let (east, up) = if position.x.abs() <= ON_AXIS_M && position.y.abs() <= ON_AXIS_M {
            (DVec3::Y, if position.z < -ON_AXIS_M { DVec3::NEG_Z } else { DVec3::Z })
        } else {
            let gradient = position / (radii_m * radii_m);
            (DVec3::new(-gradient.y, gradient.x, 0.0).normalize(), gradient.normalize())
        };
        DMat3::from_cols(east, up.cross(east), up)
    }

    /// The reciprocal of the planet's radius, in 1/m.
    pub(crate) fn curvature(&self) -> f64 {
        match self {
            Surface::Flat => 0.0,
            Surface::Ellipsoid { radii_m } => 3.0 / radii_m.element_sum(),
        }
    }
}

#[inline(always)]
pub(crate) fn is_geodetic(geodetic: DVec3) -> bool {
    (geodetic.x.abs() <= 720.0) & (geodetic.y.abs() <= 90.0)
}

/// The angles come as (sine, cosine).
#[inline(always)]
pub(crate) fn on_ellipsoid(radii_m: DVec3, longitude: (f64, f64), latitude: (f64, f64), height_m: f64) -> DVec3 {
    // A pole is kept a nanometre off the axis, so that its longitude still says which way north is.
    let cos_latitude = if latitude.1 > 1e-16 { latitude.1 } else { 1e-16 };
    let normal = DVec3::new(cos_latitude * longitude.1, cos_latitude * longitude.0, latitude.0);
    let stretched = radii_m * radii_m * normal;
    stretched * (1.0 / normal.dot(stretched).sqrt()) + normal * height_m
}
