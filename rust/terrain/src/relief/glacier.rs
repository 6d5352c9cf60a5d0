//! Troughs that ice has widened, and the basins that it leaves for lakes.

use super::base::Ground;
use super::drainage::Drainage;
use crate::math::{lerp, pow, smoothstep};
use crate::noise::Noise;
use crate::resample::blur;
use crate::{Grid, Result};

/// Widens the valleys that carry ice, and returns how far their floors are hollowed out.
pub(super) fn carve(ground: &Ground, height_m: &mut Grid<f32>) -> Result<Grid<f32>> {
    let Ground { job, shaping, peak_m, .. } = *ground;
    let (shape, strength) = (height_m.shape(), shaping.land.glaciation as f32);
    if strength == 0.0 {
        return Grid::zeroed(shape);
    }
    let seed = shaping.seed.named("ice");
    let fixed = ground.outlets.fixed(job, height_m, 0.0)?;
    let mut drainage = Drainage::new(shaping.physics, seed, shape)?;
    drainage.update(job, height_m, &fixed, None)?;

    // Snow gathers above the equilibrium line and melts below it. Ice is counted in cells' worth of snowfall.
    let line = lerp(0.6, 0.28, strength);
    let mut ice = height_m.map(job, |height| ((height / peak_m - line) / 0.15).clamp(-3.0, 1.0))?;
    let rivers = &drainage.flow;
    drainage.network.sweep_downstream(job, &mut ice, |i, balance, inflow| {
        (inflow + balance * if balance < 0.0 { 0.2 * rivers[i].sqrt().min(25.0) } else { 1.0 }).max(0.0)
    })?;

    // Each stretch of glacier wears its valley to a parabola (Svensson 1959).
    let (before_m, cell_m) = (height_m.try_clone(job)?, shape.cell_m as f32);
    let mut basins_m: Grid<f32> = Grid::zeroed(shape)?;
    let sills = Noise::new(seed, shape, 11.0 * shape.cell_m, 1, 1.0).grid(job, shape)?;
    for i in (0..shape.cells()).filter(|&i| ice[i] > 6.0 && !fixed[i]) {
        let (x, y) = shape.xy(i);
        let half_width = (1.0 + 0.5 * strength) * 0.6 * pow(ice[i], 0.27);
        let hollow_m = 0.035 * peak_m * smoothstep(120.0, 900.0, ice[i]) * smoothstep(0.0, 1.2, sills[i]);
        let reach = (2.0 * half_width) as isize;
        for (dx, dy) in (-reach..=reach).flat_map(|dy| (-reach..=reach).map(move |dx| (dx, dy))) {
            let Some(j) = shape.offset(x, y, (dx, dy)) else { continue };
            let aside = (dx * dx + dy * dy) as f32 / (half_width * half_width);
            let trough_m = before_m[i] + 0.3 * half_width * cell_m * aside * (0.4 + 0.6 * aside.sqrt());
            height_m[j] = height_m[j].min(lerp(trough_m, before_m[j], smoothstep(2.0, 4.0, aside)));
            basins_m[j] = basins_m[j].max(hollow_m * smoothstep(3.0, 0.0, aside));
        }
        job.check()?;
    }
    blur(job, &basins_m, 1.5 * shape.cell_m, shape)
}
