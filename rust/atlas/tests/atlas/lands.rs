//! Made-up lands with real rivers.

use glam::DVec2;
use landforge_atlas::{FinishedLand, Land};
use landforge_grid::noise::{Noise, Seed};
use landforge_grid::{Grid, Job, Shape};
use landforge_land::cover;
use landforge_model::Biome;
use landforge_model::atlas::Atlas;
use landforge_model::cover::LandUse;
use landforge_model::settings::{AtlasSettings, NameSettings, WaterSettings};
use landforge_model::water::{Guide, Hydrology, inland_cover};
use landforge_water as water;

pub struct Country {
    pub height_m: Grid<f32>,
    pub hydrology: Hydrology,
    rain_mm_yr: Grid<f32>,
    biomes: Grid<u8>,
}

pub fn square(vertices: usize, extent_m: f64) -> Shape {
    Shape { width: vertices, height: vertices, cell_m: extent_m / (vertices - 1) as f64, wrap_x: false }
}

impl Country {
    /// All forest, with heights from a formula in metres.
    pub fn new(map: Shape, height_m: impl Fn(DVec2) -> f64 + Sync) -> Self {
        Self::watered(map, height_m, &WaterSettings::default())
    }

    /// With exactly these heights, and no rivers or lakes.
    pub fn dry(map: Shape, height_m: impl Fn(DVec2) -> f64 + Sync) -> Self {
        let none = WaterSettings { rivers: 0.0, lakes: false, drain_hollows: Some(false), ..Default::default() };
        Self::watered(map, height_m, &none)
    }

    fn watered(map: Shape, height_m: impl Fn(DVec2) -> f64 + Sync, settings: &WaterSettings) -> Self {
        let job = Job::default();
        let mut height_m = Grid::from_fn(&job, map, |x, y| height_m(map.position_m(x, y)) as f32).unwrap();
        let rain_mm_yr = Grid::filled(&job, map.with_quads(4), 900.0).unwrap();
        let hydrology =
            water::find(&job, settings, Seed::new(0), &mut height_m, &rain_mm_yr, &Guide::default()).unwrap();
        let biomes = height_m.map(&job, |height| if height > 0.0 { Biome::Forest } else { Biome::Sea } as u8).unwrap();
        Self { height_m, hydrology, rain_mm_yr, biomes }
    }

    /// Rolling hills that fall to a sea along the south edge.
    pub fn hills(map: Shape, seed: u64) -> Self {
        let (bumps, south_m) = (Noise::new(Seed::new(seed), map, 900.0, 5, 0.48), map.extent_m().y);
        Self::new(map, |at_m| 0.045 * (0.85 * south_m - at_m.y) + 22.0 * f64::from(bumps.at(at_m)))
    }

    pub fn land(&self) -> Land<'_> {
        let Self { height_m, hydrology, rain_mm_yr, biomes } = self;
        Land { height_m, hydrology, rain_mm_yr, biomes }
    }

    pub fn atlas(&self, settings: &AtlasSettings) -> Atlas {
        let planned = landforge_atlas::plan(&Job::default(), settings, Seed::new(1), &self.land()).unwrap().unwrap();
        landforge_atlas::named(&planned, &NameSettings::default(), Seed::new(2)).unwrap()
    }

    pub fn painted(&self, atlas: &Atlas) -> LandUse {
        let (job, height_m) = (Job::default(), &self.height_m);
        let inland = inland_cover(&job, &self.hydrology.water, height_m).unwrap();
        let (curvature, water) = (cover::curvature(&job, height_m), cover::with_sea(&job, inland, height_m));
        landforge_atlas::land_use(
            &job,
            atlas,
            &FinishedLand { height_m, curvature: &curvature.unwrap(), water: &water.unwrap() },
        )
        .unwrap()
    }

    pub fn is_wet(&self, at_m: DVec2) -> bool {
        let vertex = self.height_m.shape().nearest(at_m);
        self.height_m[vertex] <= 0.0 || self.hydrology.in_lake[vertex]
    }
}

/// One country for the many tests that only read it.
pub fn usual() -> &'static (Country, Atlas) {
    static USUAL: std::sync::OnceLock<(Country, Atlas)> = std::sync::OnceLock::new();
    USUAL.get_or_init(|| {
        let country = Country::hills(square(757, 6000.0), 3);
        let atlas = country.atlas(&AtlasSettings { regions: 150, ..Default::default() });
        (country, atlas)
    })
}
