//! Rain, temperature and biomes.

mod biome;
mod rain;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::math::{log2, smoothstep};
use crate::noise::{Noise, Seed};
use crate::resample::resample;
use crate::{Grid, Job, Result, Shape};
pub use biome::Biome;
pub use rain::rain_mm_yr;

/// Rain and warmth, which size the rivers and decide what grows.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct ClimateSettings {
    /// Mean rainfall over the land. Deserts have under 250, rainforests over 2000.
    #[schemars(range(min = 20, max = 8000), extend("unit" = "mm/yr"))]
    pub rainfall_mm_yr: f64,
    /// Where the wind blows from: 0 is north, 90 east.
    #[schemars(range(min = 0, max = 360), extend("unit" = "deg"))]
    pub wind_from_deg: f64,
    /// How much wetter windward slopes are than the land behind them; 0 rains evenly.
    #[schemars(range(min = 0, max = 1))]
    pub rain_shadow: f64,
    /// Mean temperature at sea level, in the middle of the map.
    #[schemars(range(min = -30, max = 35), extend("unit" = "°C"))]
    pub temperature_c: f64,
    /// Mean temperature on the highest peak. Trees end at about 3 and snow lies below about -1. By default it is
    /// 18 below the sea level's; on a heightmap, 6.5 below for each kilometre of height, as in nature.
    #[schemars(range(min = -40, max = 35), extend("unit" = "°C"))]
    #[schemars(extend("auto" = true))]
    pub summit_temperature_c: Option<f64>,
    /// How much colder the north and south edges are than the middle, for a map of a whole planet.
    #[schemars(range(min = 0, max = 60), extend("unit" = "°C"))]
    pub polar_cooling_c: f64,
}

impl Default for ClimateSettings {
    fn default() -> Self {
        Self {
            rainfall_mm_yr: 1100.0,
            wind_from_deg: 250.0,
            rain_shadow: 0.5,
            temperature_c: 15.0,
            summit_temperature_c: None,
            polar_cooling_c: 0.0,
        }
    }
}

impl ClimateSettings {
    /// How much colder the peak is than sea level.
    fn fall_c(&self, peak_m: f32, is_surveyed: bool) -> f32 {
        let usual_c = if is_surveyed { 6.5e-3 * peak_m } else { 18.0 };
        self.summit_temperature_c.map_or(usual_c, |summit_c| (self.temperature_c - summit_c) as f32)
    }

    /// The mean temperature at sea level on row `y`.
    #[inline(always)]
    fn sea_level_c(&self, shape: Shape, y: usize) -> f32 {
        let latitude = 2.0 * y as f32 / (shape.height - 1).max(1) as f32 - 1.0;
        self.temperature_c as f32 - self.polar_cooling_c as f32 * latitude * latitude
    }
}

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
            let (patches, slopes) = (patches.row(y, shape.width), crate::surface::gradients(land.height_m, y));
            for (((out, height_m), slope), patch) in row.iter_mut().zip(land.height_m.row(y)).zip(slopes).zip(patches) {
                let shade = (1.6 * slope.y).clamp(-1.0, 1.0);
                let celsius = settings.sea_level_c(shape, y) - fall_c / peak_m * height_m.max(0.0) - aspect_c * shade
                    + 0.4 * patch;
                *out = crate::math::to_byte((celsius - COLDEST_C) / span_c);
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
                *out = crate::math::to_byte(air + 0.3 * (ground - 0.4) + oasis + 0.035 * patch);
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
