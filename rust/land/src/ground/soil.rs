//! The skin of soil: hummocks that creep and roots leave, and slumps where a wet slope has given way.

use glam::{DVec2, IVec2, Vec2};
use landforge_grid::math::{lerp, smoothstep};
use landforge_grid::{Patch, Stroke, Window};

use super::place::{Ground, Landform, Place};

/// The widest hummocks, and their height on a slope of 1.
const HUMMOCK_M: f64 = 44.0;
const HUMMOCK_HEIGHT_M: f32 = 1.9;
/// Rough soil has crept into lobes of about this width, whose fronts are twice this high on a slope of 1.
const SOD_M: [f64; 2] = [26.0, 0.5];
/// Each square of this width may hold one slump.
const SLUMP_SPACING_M: f64 = 170.0;
const SLUMP_CHANCE: f32 = 0.3;
/// From its middle to its head.
const SLUMP_RADII_M: [f32; 2] = [22.0, 75.0];
/// The height of its scarp, as a share of the slope's fall over that radius.
const SCARP_SHARE: f32 = 0.16;

#[derive(Debug)]
pub(super) struct Soil {
    pub strength: f32,
}

impl Landform for Soil {
    fn shape(&self, place: &Place, ground: &mut Ground) {
        let Place { job, local, steepness, clearance, .. } = place;
        let (slumped_m, broken) = slumps(place);
        let hummocks = place.noise("hummocks", HUMMOCK_M, 7, 0.57);
        let patches = place.noise("hummocky", 140.0, 4, 0.6);
        let sods = place.noise("sods", SOD_M[0], 4, 0.5);
        let per_edge = 1.0 / (0.08 + 2.0 * place.cell_m() / SOD_M[0] as f32);
        let sod_m = SOD_M[1] as f32 * place.resolves(0.3 * SOD_M[0] as f32);
        ground.height_m.update(
            job,
            #[inline(always)]
            |i, hill| {
                // Rough ground and smooth meet at an edge, as where a wood ends or old debris lies.
                let rough = smoothstep(-0.3, 0.2, patches[i]).max(broken[i]);
                let slope = steepness[i].min(0.5) + 0.04;
                let step_m = sod_m * rough * (sods[i] * per_edge).clamp(-1.0, 1.0) * smoothstep(-1.0, 1.0, hummocks[i]);
                let hummock_m =
                    slope * (HUMMOCK_HEIGHT_M * (lerp(0.45, 1.15, rough) + 0.9 * broken[i]) * hummocks[i] + step_m);
                hill + self.strength
                    * lerp(0.3, 1.0, clearance[i])
                    * (hummock_m + slumped_m[i] * (1.0 - ground.rock[i]))
            },
        );
        ground.wear.update(job, |i, wear| wear.max(smoothstep(0.0, -1.5, slumped_m[i])));
        ground.soil = place.patch(
            #[inline(always)]
            |i| {
                let made = (1.0 - local.bare[i]) * lerp(1.0, 0.3, local.arid[i]) * lerp(1.25, 0.9, clearance[i]);
                (made * smoothstep(1.0, 0.15, steepness[i]) * (1.0 - ground.rock[i])).min(1.0)
            },
        );
    }
}

/// How far slumps have moved the ground, and how broken it is, from 0 to 1.
fn slumps(place: &Place) -> (Patch, Patch) {
    let mut moved_m = place.patch(|_| 0.0);
    let mut broken = moved_m.clone();
    if place.resolves(0.3 * SLUMP_RADII_M[1]) == 0.0 {
        return (moved_m, broken);
    }
    let period_m = place.world.extent_m().x;
    let laps = (period_m / SLUMP_SPACING_M).round().max(1.0);
    let spacing_m = if place.world.wrap_x { period_m / laps } else { SLUMP_SPACING_M };
    let squares = place.window.on_lattice(spacing_m).padded(2);
    let mut ragged: Option<Patch> = None;
    for square in (0..squares.cells()).map(|index| squares.vertex(index)) {
        let own = if place.world.wrap_x { IVec2::new(square.x.rem_euclid(laps as i32), square.y) } else { square };
        let random = |k: u64| place.seed.named("slumps").nth(k).at(own.x, own.y);
        let middle_m = squares.position_m(square) + DVec2::new(random(0).into(), random(1).into()) * spacing_m;
        let radius_m = lerp(SLUMP_RADII_M[0], SLUMP_RADII_M[1], random(2) * random(2));
        if let Some(slump) = Slump::at(place, middle_m, radius_m, random(3)) {
            let ragged = ragged.get_or_insert_with(|| place.noise("scarps", 24.0, 3, 0.45));
            slump.add(place.window, ragged, &mut moved_m, &mut broken);
        }
    }
    (moved_m, broken)
}

struct Slump {
    middle_m: DVec2,
    radius_m: f32,
    downhill: Vec2,
    scarp_m: f32,
}

impl Slump {
    /// Slumps favour steep, wet, deep soil. `luck` is from 0 to 1.
    fn at(place: &Place, middle_m: DVec2, radius_m: f32, luck: f32) -> Option<Slump> {
        let fall = |step: DVec2| {
            let step_m = step * f64::from(radius_m);
            (place.plan_m.sample(middle_m - step_m) - place.plan_m.sample(middle_m + step_m)) / (2.0 * radius_m)
        };
        let downhill = Vec2::new(fall(DVec2::X), fall(DVec2::Y));
        let slope = downhill.length();
        let loose = (1.0 - place.country.bare.sample(middle_m)) * (1.0 - 0.8 * place.country.arid.sample(middle_m));
        let is_dry_land = place.plan_m.sample(middle_m) > radius_m * slope + 3.0;
        (is_dry_land && luck < SLUMP_CHANCE * loose * smoothstep(0.17, 0.4, slope)).then(|| Slump {
            middle_m,
            radius_m,
            downhill: downhill / slope,
            scarp_m: SCARP_SHARE * slope.min(0.6) * radius_m * place.resolves(0.3 * radius_m),
        })
    }

    /// A spoon is taken from the head and heaped at the toe.
    fn add(&self, window: Window, ragged: &Patch, moved_m: &mut Patch, broken: &mut Patch) {
        const NARROWING: f32 = 1.45;
        let Some(stroke) = Stroke::new(window, [self.middle_m; 2], 1.5 * self.radius_m) else { return };
        let least_edge = 1.3 * window.cell_m as f32 / self.radius_m;
        for span in stroke.spans() {
            for (x, index) in span.indices.clone().enumerate() {
                let offset = span.at(x).offset_m / self.radius_m;
                let down = offset.dot(self.downhill);
                let aside = NARROWING * offset.perp_dot(self.downhill);
                let away = (down * down + aside * aside).sqrt() * (1.0 + 0.2 * ragged[index].clamp(-2.5, 2.5));
                let edge = lerp(0.14, 0.85, smoothstep(-0.7, 0.2, down)).max(least_edge).min(0.9);
                let inside = smoothstep(1.0, 1.0 - edge, away);
                moved_m[index] += self.scarp_m * inside * (0.95 * down - 0.15);
                broken[index] = broken[index].max(inside * (self.scarp_m / 0.5).min(1.0));
            }
        }
    }
}
