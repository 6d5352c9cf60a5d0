//! Cones too young for rivers to have taken apart.

use super::base::Ground;
use crate::math::{exp2, smoothstep};
use crate::noise::Noise;
use crate::{Grid, Result};

pub(super) fn raise(ground: &Ground, height_m: &mut Grid<f32>) -> Result<()> {
    let Ground { job, shaping, crust, outlets, .. } = *ground;
    const SUMMIT_SLOPE: f32 = 0.7;
    if shaping.volcanoes == 0.0 {
        return Ok(());
    }
    let (shape, seed) = (height_m.shape(), shaping.seed.named("volcanoes"));
    let tallest_m = height_m.range(job)?.1 * (0.7 + 0.6 * shaping.volcanoes as f32);
    let lobes = Noise::new(seed, shape, 0.022 * crust.plate_m, 3, 0.6).grid(job, shape)?;
    for (n, &vent_m) in crust.vents_m.iter().enumerate() {
        let inland = crust.buoyancy.sample(vent_m) > outlets.shore;
        if !inland || (vent_m.clamp(glam::DVec2::ZERO, shape.extent_m()) - vent_m).length() > 0.2 * crust.plate_m {
            continue;
        }
        let summit_m = tallest_m * seed.nth(n as u64).between(0.65, 1.0) as f32;
        // The flanks flatten by half over this distance, as ash and lava thin out.
        let halving_m = (summit_m * std::f32::consts::LN_2 / SUMMIT_SLOPE).max(0.035 * crust.plate_m as f32);
        height_m.update(job, |i, height| {
            let (x, y) = shape.xy(i);
            let away = shape.between_m(vent_m, shape.position_m(x, y)).length() as f32 / halving_m;
            let away = away * (1.0 + 0.045 * lobes[i]);
            let crater = 0.16 * smoothstep(0.14, 0.03, away);
            height.max(summit_m * (1.2 * exp2(-away) - 0.12 - crater))
        })?;
    }
    Ok(())
}
