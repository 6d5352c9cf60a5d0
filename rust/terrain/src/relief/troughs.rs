//! Valleys that rivers and ice have widened, and the basins that ice leaves for lakes.

use super::base::Ground;
use super::drainage::Drainage;
use crate::math::{lerp, pow, smoothstep};
use crate::noise::Noise;
use crate::resample::blur;
use crate::{Grid, Result};

/// Widens the larger valleys, and returns how far their floors are hollowed out.
pub(super) fn widen(ground: &Ground, height_m: &mut Grid<f32>) -> Result<Grid<f32>> {
    let Ground { job, shaping, peak_m, .. } = *ground;
    let (shape, glaciation, seed) = (height_m.shape(), shaping.land.glaciation as f32, shaping.seed.named("ice"));
    let fixed = ground.outlets.fixed(job, height_m, 0.0)?;
    let mut drainage = Drainage::new(shaping.physics, seed, shape)?;
    drainage.update(job, height_m, &fixed, None)?;
    let rivers = &drainage.flow;

    // Snow gathers above the equilibrium line and melts below it. Ice is counted in cells' worth of snowfall.
    let mut ice: Grid<f32> = Grid::zeroed(shape)?;
    if glaciation > 0.0 {
        let line = lerp(0.6, 0.28, glaciation);
        ice.update(job, |i, _| ((height_m[i] / peak_m - line) / 0.15).clamp(-3.0, 1.0))?;
        drainage.network.sweep_downstream(job, &mut ice, |i, balance, inflow| {
            (inflow + balance * if balance < 0.0 { 0.2 * rivers[i].sqrt().min(25.0) } else { 1.0 }).max(0.0)
        })?;
    }

    let (before_m, cell_m) = (height_m.try_clone(job)?, shape.cell_m as f32);
    let mut basins_m: Grid<f32> = Grid::zeroed(shape)?;
    let sills = Noise::new(seed, shape, 11.0 * shape.cell_m, 1, 1.0).grid(job, shape)?;
    let swing = 0.26 * (1.0 - 0.8 * shaping.land.youth());
    for i in (0..shape.cells()).filter(|&i| (ice[i] > 6.0 || rivers[i] > 90.0) && !fixed[i]) {
        // In cells. A river swings across a floor that grows with its basin, and most in soft rock.
        let by_river = swing * (1.25 - 0.5 * ground.crust.hardness[i]) * pow(rivers[i], 0.3);
        let half_width = by_river.max((1.0 + 0.5 * glaciation) * 0.6 * pow(ice[i], 0.27));
        let hollow_m = 0.035 * peak_m * smoothstep(120.0, 900.0, ice[i]) * smoothstep(0.0, 1.2, sills[i]);
        let ((x, y), reach) = (shape.xy(i), (2.0 * half_width) as isize);
        for (dx, dy) in (-reach..=reach).flat_map(|dy| (-reach..=reach).map(move |dx| (dx, dy))) {
            let Some(j) = shape.offset(x, y, (dx, dy)).filter(|&j| before_m[j] > before_m[i] || hollow_m > 0.0) else {
                continue;
            };
            // The cross-section is close to a parabola (Svensson 1959), and no deeper than the valley.
            let aside = (dx * dx + dy * dy) as f32 / (half_width * half_width);
            let wall_m = (0.3 * half_width * cell_m).min(0.6 * (before_m[j] - before_m[i]));
            let trough_m = before_m[i] + wall_m * aside * (0.4 + 0.6 * aside.sqrt());
            height_m[j] = height_m[j]
                .min(lerp(trough_m, before_m[j], smoothstep(2.0, 4.0, aside)).max(before_m[i].min(before_m[j])));
            basins_m[j] = basins_m[j].max(hollow_m * smoothstep(3.0, 0.0, aside));
        }
        job.check()?;
    }
    blur(job, &basins_m, 1.5 * shape.cell_m, shape)
}
