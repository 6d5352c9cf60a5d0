//! Follows a ray to the ground, the water or the sky, and lights what it meets.

use glam::{DVec2, DVec3, Vec3};
use landforge_grid::math::{lerp, smoothstep};
use landforge_grid::{Grid, Job};
use landforge_model::World;
use landforge_runtime::query::{self, Hit, RayCaster, Waters};

use super::air::Air;
use super::camera::{Ray, Viewpoint};
use super::cover::Cover;
use super::grass;
use super::water::{Body, Ripple, Splash};
use crate::Result;
use crate::picture::horizon::{horizon, openness};

/// Half the width of a shadow's soft edge, as a tangent.
const PENUMBRA: f32 = 0.03;
/// The colour of the land all round, whose light fills shadows.
const SURROUNDINGS: Vec3 = Vec3::new(0.15, 0.14, 0.09);
/// Beyond the map the sea deepens by this much in a metre.
const OFFSHORE_SLOPE: f64 = 0.08;
/// Waves keep the ground dark up to this height.
const SWASH_M: f32 = 0.35;

pub(super) struct Scene<'a> {
    world: &'a World,
    caster: RayCaster,
    waters: Waters,
    cover: Cover<'a>,
    air: Air,
    /// The tangent of the horizon under the sun, and the sun's own.
    sun_horizon: Grid<f32>,
    sun_tangent: f32,
    openness: Grid<f32>,
    has_sea: bool,
    /// No ray meets ground after this.
    reach_m: f64,
}

pub(super) struct Seen {
    pub light: Vec3,
    /// One over the distance; 0 for the sky, and negative for water so that a shore counts as an outline.
    pub nearness: f32,
}

impl<'a> Scene<'a> {
    pub fn new(job: &Job, world: &'a World, viewpoint: &Viewpoint) -> Result<Self> {
        let (low_m, high_m) = world.range_m();
        let has_sea = world.has_sea() && low_m <= 0.0;
        let floor_m = if has_sea { 0.0 } else { low_m as f32 };
        let mut top_m = world.heights.metres(job)?;
        top_m.update(job, |_, height_m| height_m.max(floor_m))?;
        let extent_m = top_m.shape().extent_m();
        let sun = viewpoint.towards_sun();
        let sun_tangent = sun.z / sun.truncate().length();
        let longest_shadow_m = (high_m as f32 - floor_m) / (sun_tangent - PENUMBRA);
        Ok(Scene {
            world,
            caster: RayCaster::new(&world.heights)?,
            waters: Waters::of(world),
            cover: Cover::new(world, viewpoint.clay)?,
            air: Air::new(sun, extent_m.max_element(), floor_m),
            sun_horizon: horizon(job, &top_m, sun.truncate().normalize(), longest_shadow_m)?,
            sun_tangent,
            openness: openness(job, &top_m)?,
            has_sea,
            reach_m: 2.0 * extent_m.length() + viewpoint.eye_m + (high_m - low_m),
        })
    }

    /// The ground at a place, or the water over it.
    pub fn top_m(&self, at_m: DVec2) -> DVec3 {
        let ground_m = query::height_m(&self.world.heights, at_m);
        at_m.extend(ground_m + self.waters.depth_m(at_m, ground_m))
    }

    pub fn see(&self, ray: &Ray) -> Seen {
        let to_sea_m = (self.has_sea && ray.along.z < 0.0).then(|| -ray.from_m.z / ray.along.z);
        let hit = self.cast(ray, to_sea_m.unwrap_or(f64::MAX));
        let splash = match &hit {
            Some((hit, distance_m)) => self.inland_water(ray, hit, *distance_m),
            None => to_sea_m.and_then(|distance_m| self.sea(ray, distance_m)),
        };
        if let Some(splash) = splash {
            let light = self.air.veil(self.lit_water(ray, &splash), ray, splash.distance_m);
            return Seen { light, nearness: -1.0 / splash.distance_m as f32 };
        }
        Seen { light: self.land_or_sky(ray, hit), nearness: hit.map_or(0.0, |(_, distance_m)| 1.0 / distance_m as f32) }
    }

    fn cast(&self, ray: &Ray, limit_m: f64) -> Option<(Hit, f64)> {
        let length_m = limit_m.min(self.reach_m);
        let hit = self.caster.cast(&self.world.heights, ray.from_m, ray.at_m(length_m))?;
        Some((hit, hit.fraction * length_m))
    }

    fn land_or_sky(&self, ray: &Ray, hit: Option<(Hit, f64)>) -> Vec3 {
        match hit {
            Some((hit, distance_m)) => {
                self.air.veil(self.lit_ground(ray, distance_m, hit.at_m, hit.normal), ray, distance_m)
            }
            None => self.air.sky(ray),
        }
    }

    /// The sea goes on beyond an edge that it reaches. Beyond land there is only haze.
    fn sea(&self, ray: &Ray, distance_m: f64) -> Option<Splash> {
        let heights = &self.world.heights;
        let at_m = ray.at_m(distance_m);
        let on_map_m = heights.on_map(at_m.truncate());
        let beyond_m = on_map_m.distance(on_map_m.clamp(DVec2::ZERO, heights.codes.shape().extent_m()));
        let depth_m = -query::height_m(heights, on_map_m);
        let depth = (depth_m + OFFSHORE_SLOPE * beyond_m).max(0.0) as f32;
        (depth_m >= 0.0 || beyond_m == 0.0).then_some(Splash { body: Body::Sea, distance_m, at_m, depth_m: depth })
    }

    /// The lake or river that a ray has gone through, if it hit a bed.
    fn inland_water(&self, ray: &Ray, hit: &Hit, distance_m: f64) -> Option<Splash> {
        let over_bed_m = self.waters.depth_m(hit.at_m.truncate(), hit.at_m.z);
        if over_bed_m <= 0.0 {
            return None;
        }
        let level_m = hit.at_m.z + over_bed_m;
        let river = self.waters.river_at(hit.at_m.truncate());
        let body =
            river.map_or(Body::Lake, |near| Body::River { velocity_m_s: near.downstream * near.point.speed_m_s });
        // A river slopes, so a ray may reach it from below this level, or cross this level over its bank.
        let to_level_m = (level_m - ray.from_m.z) / ray.along.z;
        if ray.along.z < 0.0 && to_level_m > 0.0 {
            let at_m = ray.at_m(to_level_m);
            let ground_m = query::height_m(&self.world.heights, at_m.truncate());
            let depth_m = self.waters.depth_m(at_m.truncate(), ground_m) as f32;
            if depth_m > 0.0 {
                return Some(Splash { body, distance_m: to_level_m, at_m, depth_m });
            }
        }
        Some(Splash { body, distance_m, at_m: hit.at_m.with_z(level_m), depth_m: over_bed_m as f32 })
    }

    fn lit_water(&self, ray: &Ray, splash: &Splash) -> Vec3 {
        let ripple = Ripple::new(ray, splash);
        let mut bed = Vec3::ZERO;
        if ripple.clearness().max_element() > 0.004 {
            let bed_m = splash.at_m - DVec3::Z * f64::from(splash.depth_m);
            let through = Ray { travelled_m: splash.distance_m as f32, ..*ray };
            bed = self.lit_ground(&through, 0.0, bed_m, query::normal(&self.world.heights, bed_m.truncate()));
        }
        let mirrored = self.land_or_sky(&ripple.reflected, self.cast(&ripple.reflected, f64::MAX));
        let is_on_map = query::is_on_map(&self.world.heights, splash.at_m.truncate());
        let sunlit = if is_on_map { self.sunlit(splash.at_m) } else { 1.0 };
        ripple.light(&self.air, ray.along.as_vec3(), sunlit, bed, mirrored)
    }

    fn sunlit(&self, at_m: DVec3) -> f32 {
        let horizon = self.sun_horizon.sample(self.world.heights.on_map(at_m.truncate()));
        let penumbra = PENUMBRA * (1.0 + self.sun_tangent * self.sun_tangent);
        smoothstep(penumbra, -penumbra, horizon - self.sun_tangent)
    }

    fn lit_ground(&self, ray: &Ray, distance_m: f64, at_m: DVec3, normal: Vec3) -> Vec3 {
        // A pixel's mark on sloping ground is long and thin. Its mean width keeps detail, and shimmers little.
        let pixel_m = ray.width_m(distance_m) / ray.along.as_vec3().dot(normal).abs().max(0.02).sqrt();
        let look = self.cover.look(at_m, normal, pixel_m);
        let mut color = look.texture.color;
        let mut tilt = look.texture.tilt;
        if let Some(blade) = grass::blade(ray, distance_m, normal, look.growth) {
            color = look.leaf * blade.tint;
            tilt = 0.5 * tilt + blade.tilt;
        }
        if self.has_sea {
            color *=
                lerp(0.62, 1.0, smoothstep(0.3 * SWASH_M, SWASH_M, at_m.z.abs() as f32)).max(f32::from(at_m.z < 0.0));
        }
        let facing = (normal + tilt.reject_from_normalized(normal)).normalize();
        let open = self.openness.sample(self.world.heights.on_map(at_m.truncate()));
        let Air { towards_sun, sunlight, skylight, .. } = self.air;
        let sun = sunlight * (facing.dot(towards_sun).max(0.0) * self.sunlit(at_m));
        // The sky is brightest on the sun's side, which keeps form in the shade.
        let sky_share = (0.5 + 0.5 * facing.z) * open * open.sqrt();
        let sky = skylight * sky_share * (1.0 + 0.45 * facing.dot(towards_sun.with_z(0.0)));
        let bounced = SURROUNDINGS * (sunlight * towards_sun.z + skylight) * (1.0 - sky_share) * open;
        color * (sun + sky + bounced)
    }
}
