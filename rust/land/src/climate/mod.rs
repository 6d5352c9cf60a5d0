//! Rain, temperature and biomes.

mod rain;

use glam::DVec2;
use landforge_grid::math::{log2, smoothstep};
use landforge_grid::noise::{Noise, Seed};
use landforge_grid::sampling::Curve;
use landforge_grid::{Grid, Job, Patch, Shape};
use landforge_model::Biome;
use landforge_model::settings::ClimateSettings;
pub use rain::rain_mm_yr;

/// The ends of the temperature mask.
pub const COLDEST_C: f32 = -20.0;
pub const HOTTEST_C: f32 = 35.0;

/// Warmth and damp vary in patches of about this width, or of a tenth of a small world.
const PATCH_M: f64 = 450.0;

/// A shaded slope is colder by this share of the fall in temperature from sea level to the peak.
const ASPECT_SHARE: f32 = 0.07;
/// The deviations of temperature and of moisture from patch to patch.
const PATCH_C: f32 = 0.4;
const PATCH_MOISTURE: f32 = 0.035;
/// Ground that is wetter or drier than this changes the moisture by this share of the difference.
const USUAL_WETNESS: f32 = 0.4;
const WETNESS_WEIGHT: f32 = 0.3;

/// The weather of a whole world.
#[derive(Debug)]
pub struct Climate {
    settings: ClimateSettings,
    rain_mm_yr: Grid<f32>,
    length_m: f64,
    /// The height of sea level, and of the peak above it.
    datum_m: f32,
    peak_m: f32,
    /// How much colder the peak is than sea level.
    fall_c: f32,
    warm_patches: Noise,
    damp_patches: Noise,
}

/// The climate on one window.
pub struct Weather {
    pub celsius: Patch,
    /// From bare desert at 0 to rainforest at 1: rain against evaporation, and damp ground near water.
    pub moisture: Patch,
}

/// What the climate of a whole world is worked out from.
pub struct Exposure {
    pub plan: Shape,
    pub extent_m: DVec2,
    pub rain_mm_yr: Grid<f32>,
    /// The height at which `climate.temperature_c` holds, and that of the peak.
    pub heights_m: [f32; 2],
    /// Whether the heights came from a heightmap.
    pub is_surveyed: bool,
}

impl Climate {
    pub fn new(settings: &ClimateSettings, seed: Seed, land: Exposure) -> Climate {
        let [datum_m, top_m] = land.heights_m;
        let peak_m = (top_m - datum_m).max(1.0);
        let patches = |name: &str| {
            Noise::new(seed.named(name), land.plan, PATCH_M.min(land.extent_m.max_element() / 10.0), 4, 0.55)
        };
        Climate {
            settings: settings.clone(),
            length_m: land.extent_m.y,
            datum_m,
            peak_m,
            fall_c: settings.fall_c(peak_m, land.is_surveyed),
            warm_patches: patches("warmth"),
            damp_patches: patches("damp"),
            rain_mm_yr: land.rain_mm_yr,
        }
    }

    /// `southward_rise` is of the hillside as a whole.
    pub fn weather(&self, job: &Job, height_m: &Patch, southward_rise: &Patch, wetness: &Patch) -> Weather {
        let window = height_m.window();
        let patches = |noise: &Noise| noise.clone().resolved_at(window.cell_m).over(job, window);
        // Slopes that face north are cooler and damper, by an amount that suits the world's own range of temperature.
        let aspect_c = ASPECT_SHARE * self.fall_c.abs();
        let warmth = patches(&self.warm_patches);
        let celsius = Patch::from_vertices(
            job,
            window,
            #[inline(always)]
            |i, vertex| {
                let at_sea_c = self.settings.sea_level_c(vertex.y as f32 * (window.cell_m / self.length_m) as f32);
                let shade = (1.6 * southward_rise[i]).clamp(-1.0, 1.0);
                at_sea_c - self.fall_c / self.peak_m * (height_m[i] - self.datum_m).max(0.0) - aspect_c * shade
                    + PATCH_C * warmth[i]
            },
        );
        let rain = Patch::sampled_from(job, &self.rain_mm_yr, window, Curve::Smooth);
        let mut moisture = patches(&self.damp_patches);
        moisture.update(
            job,
            #[inline(always)]
            |i, patch| {
                // De Martonne's aridity index (1926), on a log scale: 5 is desert and 100 rainforest.
                let air = log2(rain[i].max(1.0) / (celsius[i].max(4.0) + 10.0) / 5.0) / log2(20.0);
                let oasis = 0.3 * smoothstep(0.7, 0.95, wetness[i]) * (0.7 - air).max(0.0);
                (air + WETNESS_WEIGHT * (wetness[i] - USUAL_WETNESS) + oasis + PATCH_MOISTURE * patch).clamp(0.0, 1.0)
            },
        );
        Weather { celsius, moisture }
    }

    /// The unit vector in the direction that the wind blows.
    pub fn downwind(&self) -> DVec2 {
        let bearing = DVec2::from_angle(self.settings.wind_from_deg.to_radians());
        DVec2::new(-bearing.y, bearing.x)
    }
}

impl Weather {
    /// Codes of [`Biome`].
    pub fn biomes(&self, job: &Job, wetness: &Patch, in_lake: &Patch<bool>, in_sea: &Patch<bool>) -> Patch<u8> {
        Patch::from_fn(
            job,
            wetness.window(),
            #[inline(always)]
            |i| {
                let on_land = Biome::on_land(self.celsius[i], self.moisture[i], wetness[i]);
                let by_sea = if in_sea[i] { Biome::Sea } else { on_land };
                (if in_lake[i] { Biome::Lake } else { by_sea }) as u8
            },
        )
    }
}
