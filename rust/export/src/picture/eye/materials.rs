//! What each kind of ground looks like from near by.
//!
//! A material varies its layer's colour, and tilts the light only by grain of about a metre or less. Every larger form
//! in a view is the heightmap's own.

use glam::{DVec2, DVec3, Vec2, Vec3, Vec3Swizzles};
use landforge_grid::math::{lerp, smoothstep};
use landforge_model::cover::Layer;

use super::grain::{Cell, clearness, grain, split};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Material {
    Grass,
    Crop,
    Wood,
    Soil,
    Sand,
    Stones,
    Rock,
    Snow,
}

/// The first of these that has a word in a layer's name is its material.
const WORDS: [(Material, &[&str]); 8] = [
    (Material::Snow, &["snow", "ice", "glacier", "salt"]),
    (Material::Stones, &["scree", "gravel", "talus", "shingle", "pebble", "moraine", "rubble"]),
    (Material::Rock, &["rock", "cliff", "stone", "granite", "basalt", "lava"]),
    (Material::Sand, &["sand", "dune", "beach"]),
    (Material::Wood, &["forest", "wood", "jungle", "scrub"]),
    (Material::Crop, &["field", "crop", "farm"]),
    (Material::Grass, &["grass", "meadow", "marsh", "wetland", "heath", "steppe"]),
    (Material::Soil, &["dirt", "soil", "mud", "clay", "road"]),
];

/// Multiplies a green to make it straw.
pub(super) const STRAW: Vec3 = Vec3::new(1.65, 1.2, 1.25);
const WEEDS: Vec3 = Vec3::new(0.58, 0.68, 0.62);
const RUST: Vec3 = Vec3::new(1.16, 1.0, 0.8);
/// The spacings of stones, largest first, with the share of each that is there in scree.
const STONES: [(f32, f32); 3] = [(0.9, 0.12), (0.27, 0.45), (0.085, 1.0)];
const BLOCKS_M: [f32; 3] = [1.6, 0.55, 0.17];
const CROWN_M: f32 = 7.0;

/// A point of the ground, as one pixel sees it.
pub(super) struct Spot {
    pub at_m: DVec3,
    pub normal: Vec3,
    pub pixel_m: f32,
    /// Noise in patches of tens of metres and less, which all materials share.
    pub patches: f32,
    /// From lush (0) to parched (1).
    pub dryness: f32,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Texture {
    pub color: Vec3,
    /// Added to the ground's normal.
    pub tilt: Vec3,
}

impl Material {
    /// By the layer's name, or else by whether it is green.
    pub fn of(layer: &Layer) -> Material {
        let name = layer.name.to_lowercase();
        let [red, green, _] = layer.color;
        let named = WORDS.iter().find(|(_, words)| words.iter().any(|word| name.contains(word)));
        named.map_or(if green > red { Material::Grass } else { Material::Soil }, |(material, _)| *material)
    }

    /// How thickly blades stand on it, from 0 to 1.
    pub fn growth(self) -> f32 {
        match self {
            Material::Grass | Material::Crop | Material::Wood => 1.0,
            _ => 0.0,
        }
    }

    pub(super) fn texture(self, color: Vec3, spot: &Spot) -> Texture {
        let unit = match self {
            Material::Grass => turf(spot, spot.dryness),
            Material::Crop => turf(spot, 0.0),
            Material::Wood => wood(spot),
            Material::Soil => stony(spot, soil(spot), 0.14),
            Material::Stones => stony(spot, soil(spot), 1.0),
            Material::Sand => sand(spot),
            Material::Rock => rock(spot),
            Material::Snow => snow(spot),
        };
        Texture { color: color * unit.color.max(Vec3::splat(0.1)), ..unit }
    }
}

fn turf(spot: &Spot, dryness: f32) -> Texture {
    let tufts = grain(spot.at_m, 1.1, 5, 0.85, spot.pixel_m);
    let straw = (dryness + 0.2 * spot.patches + 0.14 * tufts.value).clamp(-0.1, 1.0);
    // Clumps of darker, coarser plants, which thrive where the grass does.
    let weeds = grain(spot.at_m, 4.0, 4, 1.0, spot.pixel_m).value - 0.4 * spot.patches;
    let color = Vec3::ONE.lerp(STRAW, straw) * Vec3::ONE.lerp(WEEDS, smoothstep(-0.1, 1.3, weeds));
    Texture { color: color * (0.76 + 0.11 * tufts.value), tilt: 0.1 * tufts.tilt }
}

/// No trees stand in a view, since they would hide the ground. From afar a wood has the mottle of their crowns.
fn wood(spot: &Spot) -> Texture {
    let floor = turf(spot, 0.3);
    let afar = smoothstep(0.08, 0.5, spot.pixel_m);
    let crowns = grain(spot.at_m, CROWN_M, 3, 1.0, 0.7 * spot.pixel_m).value;
    Texture { color: floor.color * lerp(1.7, 1.25 + 0.75 * crowns, afar), ..floor }
}

fn soil(spot: &Spot) -> Texture {
    let clods = grain(spot.at_m, 0.9, 7, 0.85, spot.pixel_m);
    Texture { color: Vec3::splat(0.88 + 0.07 * spot.patches + 0.08 * clods.value), tilt: 0.13 * clods.tilt }
}

/// Stones of several sizes on a `bed`. `amount` is 1 in scree.
fn stony(spot: &Spot, bed: Texture, amount: f32) -> Texture {
    let amount = amount * (1.0 + 0.5 * spot.patches);
    let mut shade = 1.0;
    for (spacing_m, share) in STONES {
        let clear = clearness(0.7 * spacing_m, spot.pixel_m);
        if clear == 0.0 {
            break;
        }
        let askew = DVec2::new(0.8, 0.6).rotate(spot.at_m.xy()) / f64::from(spacing_m);
        let stone = Cell::at(askew + 0.25 * bed.tilt.xy().as_dvec2());
        if stone.random(0) > share * amount * amount.min(1.0) {
            continue;
        }
        let radius = lerp(0.3, 0.6, stone.random(1));
        let inside = (stone.inset - 0.03).min(radius - stone.offset.length_squared().sqrt());
        if inside < 0.0 {
            shade *= 1.0 - 0.5 * clear * smoothstep(-0.12, 0.0, inside);
            continue;
        }
        let facet = Vec3::new(stone.random(2) - 0.5, stone.random(3) - 0.5, 0.0);
        let outward = Vec2::new(0.8, -0.6).rotate(stone.offset).extend(0.0);
        let rounding = outward * lerp(0.7, 2.6, smoothstep(0.12, 0.0, inside));
        let tint = Vec3::ONE.lerp(RUST, stone.random(4) - 0.5) * lerp(0.7, 1.4, stone.random(5));
        return Texture {
            color: bed.color * Vec3::ONE.lerp(tint, clear) * shade,
            tilt: bed.tilt + clear * (0.8 * facet + rounding),
        };
    }
    Texture { color: bed.color * shade, ..bed }
}

fn sand(spot: &Spot) -> Texture {
    const RIPPLE_M: f64 = 0.16;
    let drift = grain(spot.at_m, 0.8, 2, 0.4, spot.pixel_m);
    let grit = grain(spot.at_m, 0.03, 3, 1.0, spot.pixel_m);
    let wind = Vec3::new(0.8, 0.6, 0.0);
    let phase = spot.at_m.dot(wind.as_dvec3()) / RIPPLE_M + 1.3 * f64::from(drift.value);
    let ripple = (4.0 * (split(phase).1 - 0.5).abs() - 1.0) * smoothstep(-0.6, 0.6, spot.patches);
    Texture {
        color: Vec3::splat(0.8 + 0.035 * spot.patches + 0.03 * drift.value + 0.05 * grit.value),
        tilt: wind * (0.17 * ripple * clearness(0.3 * RIPPLE_M as f32, spot.pixel_m)) + 0.04 * (drift.tilt + grit.tilt),
    }
}

fn rock(spot: &Spot) -> Texture {
    let rough = grain(spot.at_m, 1.3, 7, 0.8, spot.pixel_m);
    let steep = smoothstep(0.9, 0.6, spot.normal.z);
    let mottle = grain(spot.at_m * DVec3::new(1.0, 1.0, 0.45), 14.0, 4, 0.95, spot.pixel_m).value;
    // Beds dip a little, and waver.
    let across_m = spot.at_m.dot(DVec3::new(0.16, 0.1, 1.0)) + f64::from(0.5 * spot.patches + 0.12 * mottle);
    let beds = grain((0.06 * spot.at_m).with_z(across_m), 5.0, 4, 0.85, spot.pixel_m).value;
    let brightness = 1.02 + 0.12 * rough.value + 0.16 * steep * beds + 0.2 * mottle + 0.07 * spot.patches;
    let mut texture = Texture {
        color: Vec3::ONE.lerp(RUST, 0.3 * spot.patches + 0.25 * mottle) * brightness,
        tilt: 0.17 * rough.tilt,
    };
    // Joints break it into blocks, drawn on the plane that it most nearly faces.
    let normal = spot.normal.abs();
    let along_m = if normal.x > normal.y { spot.at_m.y } else { spot.at_m.x };
    let face_m = if normal.z > 0.8 { spot.at_m.xy() } else { DVec2::new(along_m, 1.5 * across_m) };
    for size_m in BLOCKS_M {
        let clear = clearness(0.6 * size_m, spot.pixel_m);
        if clear == 0.0 {
            break;
        }
        let block = Cell::at(face_m / f64::from(size_m) + 0.16 * rough.tilt.xy().as_dvec2());
        let gap = 0.07 * block.random(4) * block.random(4);
        let crack =
            smoothstep(gap + spot.pixel_m / size_m, 0.0, block.inset) * clearness(gap * size_m, 0.3 * spot.pixel_m);
        texture.color *= (1.0 + 0.22 * clear * (block.random(0) - 0.5)) * (1.0 - 0.5 * crack);
        texture.tilt += 0.42 * clear * (Vec3::new(block.random(1), block.random(2), block.random(3)) - 0.5);
    }
    texture
}

fn snow(spot: &Spot) -> Texture {
    let crust = grain(spot.at_m * DVec3::new(0.5, 1.0, 1.0), 0.8, 7, 0.8, spot.pixel_m);
    Texture { color: Vec3::splat(0.9), tilt: 0.13 * crust.tilt }
}
