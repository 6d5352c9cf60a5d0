//! Rain, temperature and biomes.

mod rain;

use landforge_grid::math::{log2, smoothstep};
use landforge_grid::noise::{Noise, Seed};
use landforge_grid::resample::resample;
use landforge_grid::{Grid, Job, Result};
use landforge_model::Biome;
use landforge_model::settings::ClimateSettings;
pub use rain::rain_mm_yr;

/// The climate at each vertex, as bytes.
#[derive(Debug)]
pub struct Climate {
    /// From [`COLDEST_C`] at 0 to [`HOTTEST_C`] at 255.
    pub temperature: Grid<u8>,
    /// From bare desert at 0 to rainforest at 255: rain against evaporation, and damp ground near water.
    pub moisture: Grid<u8>,
    /// Codes of [`Biome`].
    pub biomes: Grid<u8>,
}

pub const COLDEST_C: f32 = -20.0;
pub const HOTTEST_C: f32 = 35.0;

/// What the climate is worked out from. `rain_mm_yr` may be coarser than the others.
pub struct Exposure<'a> {
    pub height_m: &'a Grid<f32>,
    pub rain_mm_yr: &'a Grid<f32>,
    pub wetness: &'a Grid<u8>,
    pub in_lake: &'a Grid<bool>,
    /// Whether the heights came from a heightmap.
    pub is_surveyed: bool,
}

pub fn climate(job: &Job, settings: &ClimateSettings, seed: Seed, land: &Exposure) -> Result<Climate> {
    let shape = land.height_m.shape();
    let peak_m = land.height_m.range(job)?.1.max(1.0);
    let fall_c = settings.fall_c(peak_m, land.is_surveyed);
    let rain = resample(job, land.rain_mm_yr, shape)?;
    let patches = Noise::new(seed, shape, shape.extent_m().max_element() / 40.0, 3, 0.6).resolved_at(shape.cell_m);
    let patches = patches.rows(shape);
    let span_c = HOTTEST_C - COLDEST_C;
    // Slopes that face north are cooler and damper, by an amount that suits the map's own range of temperature.
    let aspect_c = 0.07 * fall_c.abs();

    let temperature = Grid::from_rows(
        job,
        shape,
        #[inline(always)]
        |y, row: &mut [u8]| {
            let (patches, slopes) = (patches.row(y, shape.width), landforge_grid::surface::gradients(land.height_m, y));
            for (((out, height_m), slope), patch) in row.iter_mut().zip(land.height_m.row(y)).zip(slopes).zip(patches) {
                let shade = (1.6 * slope.y).clamp(-1.0, 1.0);
                let celsius = settings.sea_level_c(shape, y) - fall_c / peak_m * height_m.max(0.0) - aspect_c * shade
                    + 0.4 * patch;
                *out = landforge_grid::math::to_byte((celsius - COLDEST_C) / span_c);
            }
        },
    )?;
    let celsius = |byte: u8| COLDEST_C + f32::from(byte) * (span_c / 255.0);

    let moisture = Grid::from_rows(
        job,
        shape,
        #[inline(always)]
        |y, row: &mut [u8]| {
            let patches = patches.row(shape.height - 1 - y, shape.width);
            let weather = rain.row(y).iter().zip(temperature.row(y));
            for (((out, (rain, warmth)), wetness), patch) in
                row.iter_mut().zip(weather).zip(land.wetness.row(y)).zip(patches)
            {
                // De Martonne's aridity index (1926), on a log scale: 5 is desert and 100 rainforest.
                let air = log2(rain.max(1.0) / (celsius(*warmth).max(4.0) + 10.0) / 5.0) / log2(20.0);
                let ground = f32::from(*wetness) / 255.0;
                let oasis = 0.3 * smoothstep(0.7, 0.95, ground) * (0.7 - air).max(0.0);
                *out = landforge_grid::math::to_byte(air + 0.3 * (ground - 0.4) + oasis + 0.035 * patch);
            }
        },
    )?;
    drop(rain);

    let biomes = Grid::from_fn(job, shape, |x, y| {
        let i = shape.index(x, y);
        let share = |byte: u8| f32::from(byte) / 255.0;
        let biome = match () {
            () if land.in_lake[i] => Biome::Lake,
            () if land.height_m[i] <= 0.0 => Biome::Sea,
            () => Biome::on_land(celsius(temperature[i]), share(moisture[i]), share(land.wetness[i])),
        };
        biome as u8
    })?;
    Ok(Climate { temperature, moisture, biomes })
}
