//! Made-up lands with real rivers.

use glam::DVec2;
use landforge_atlas::{FinishedLand, Found, Land, LandUse, Wishes, Works};
use landforge_grid::noise::{Noise, Seed};
use landforge_grid::sampling::Curve;
use landforge_grid::{Grid, Job, Patch, Shape, Window};
use landforge_model::atlas::Atlas;
use landforge_model::settings::{AtlasSettings, NameSettings, SketchSettings, WaterSettings};
use landforge_model::water::{Guide, Hydrology};
use landforge_model::{Biome, Warning};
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
            water::find(&job, settings, Seed::new(0), &mut height_m, &rain_mm_yr, &Guide::default(), true).unwrap();
        let biomes = height_m.map(&job, |height| if height > 0.0 { Biome::Forest } else { Biome::Sea } as u8).unwrap();
        Self { height_m, hydrology, rain_mm_yr, biomes }
    }

    /// Rolling hills that fall to a sea along the south edge.
    pub fn hills(map: Shape, seed: u64) -> Self {
        let bumps = Noise::new(Seed::new(seed), map, 900.0, 5, 0.48);
        let south_m = map.extent_m().y;
        Self::new(map, |at_m| 0.045 * (0.85 * south_m - at_m.y) + 22.0 * f64::from(bumps.at(at_m)))
    }

    pub fn land(&self) -> Land<'_> {
        let Self { height_m, hydrology, rain_mm_yr, biomes } = self;
        Land { height_m, extent_m: height_m.shape().extent_m(), hydrology, rain_mm_yr, biomes }
    }

    pub fn atlas(&self, settings: &AtlasSettings) -> Atlas {
        self.works(settings).atlas
    }

    pub fn works(&self, settings: &AtlasSettings) -> Works {
        self.directed(settings, &SketchSettings::default()).0
    }

    /// The sketch's sites must be circles. Their ground stays as it is.
    pub fn directed(&self, settings: &AtlasSettings, sketch: &SketchSettings) -> (Works, Vec<Warning>) {
        let job = Job::default();
        let land = self.land();
        let names = NameSettings::default();
        let planned = landforge_atlas::plan(&job, settings, Seed::new(1), &land).unwrap().unwrap();
        let named = landforge_atlas::named(&planned, &names, Seed::new(2)).unwrap();
        let is_on_site = |at_m: DVec2, counts: &dyn Fn(usize) -> bool| {
            let mut sites = sketch.sites.iter().enumerate();
            sites.any(|(k, site)| counts(k) && at_m.distance(site.points_m[0].into()) < site.radius_m)
        };
        let found = Found { rivers: &[], lakes: &[], summits: &[] };
        let wishes =
            Wishes { sketch, names: &names, found, levelled: &land, river_origins: None, is_on_site: &is_on_site };
        landforge_atlas::build(&job, settings, Seed::new(1), named, &land, &wishes).unwrap()
    }

    /// A window of the ground, with its towns and roads.
    pub fn built(&self, works: &Works, window: Window) -> Patch {
        let job = Job::default();
        let mut height_m = Patch::sampled_from(&job, &self.height_m, window, Curve::Exact);
        let margin_m = works.margin_m(window.cell_m);
        let [low_m, high_m] = window.corners_m();
        let broad = Window::round(low_m - margin_m, high_m + margin_m, self.height_m.shape().cell_m);
        if works.levels(window.cell_m) {
            works.level_towns(&job, || Patch::of_grid(&self.height_m, broad), &mut height_m);
            works.build_roads(
                &job,
                || Patch::of_grid(&self.height_m, broad),
                &Patch::filled(window, 0.0),
                &mut height_m,
            );
        }
        height_m
    }

    /// On its own grid.
    pub fn painted(&self, works: &Works) -> LandUse {
        let job = Job::default();
        let window = Window::of(self.height_m.shape());
        let slope = Patch::of_grid(&self.height_m, window.padded(1)).slopes(&job).cropped(window);
        let is_wet = |vertex: usize| self.height_m[vertex] <= 0.0 || self.hydrology.in_lake[vertex];
        let water = Patch::from_fn(&job, window, |vertex| f32::from(is_wet(vertex)));
        let none = Patch::filled(window, 0.0);
        let celsius = Patch::filled(window, 10.0);
        let ground = FinishedLand {
            slope: &slope,
            convexity: &none,
            celsius: &celsius,
            water: &water,
            barren: &none,
            settled: None,
        };
        works.land_use(&job, &ground)
    }

    pub fn is_wet(&self, at_m: DVec2) -> bool {
        let vertex = self.height_m.shape().nearest(at_m);
        self.height_m[vertex] <= 0.0 || self.hydrology.in_lake[vertex]
    }
}

/// One country for the many tests that only read it.
pub fn usual_works() -> &'static (Country, Works) {
    static USUAL: std::sync::OnceLock<(Country, Works)> = std::sync::OnceLock::new();
    USUAL.get_or_init(|| {
        let country = Country::hills(square(757, 6000.0), 3);
        let works = country.works(&AtlasSettings { regions: 150, ..Default::default() });
        (country, works)
    })
}

pub fn usual() -> (&'static Country, &'static Atlas) {
    let (country, works) = usual_works();
    (country, &works.atlas)
}
