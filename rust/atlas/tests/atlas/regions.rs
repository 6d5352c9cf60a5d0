use glam::DVec2;
use landforge_grid::Job;
use landforge_grid::noise::Seed;
use landforge_model::atlas::{Regions, Travel, Use};
use landforge_model::settings::{AtlasSettings, Tiling};
use landforge_model::water::{Mouth, River, RiverPoint};
use proptest::prelude::*;

use crate::lands::{Country, square, usual};

fn tiling(shape: Tiling, count: u32, extent_m: [f64; 2], wrap_x: bool, seed: u64) -> Regions {
    Regions::new(&Job::default(), shape, count, extent_m.into(), wrap_x, Seed::new(seed)).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 120, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_tiling_covers_its_map_once(
        shape in prop::sample::select(vec![Tiling::Voronoi, Tiling::Hexagon, Tiling::Square]),
        count in 16u32..400,
        sides in [0.0..3.0f64, 0.0..3.0f64],
        wrap_x: bool,
        seed: u64,
    ) {
        let extent_m = sides.map(|power| 100.0 * libm::exp10(power));
        let regions = tiling(shape, count, extent_m, wrap_x, seed);
        let all = regions.all();
        let covered_km2: f64 = all.iter().map(|region| region.area_km2).sum();
        prop_assert!((covered_km2 * 1e6 / (extent_m[0] * extent_m[1]) - 1.0).abs() < 1e-6);
        for (id, region) in (0..).zip(all) {
            prop_assert!(!region.neighbours.is_empty());
            for border in &region.neighbours {
                prop_assert!(all[border.region as usize].neighbours.iter().any(|back| back.region == id));
            }
            // Just inside each corner, where a look-up is hardest.
            for &corner_m in &region.outline_m {
                prop_assert_eq!(regions.at(corner_m.lerp(region.centre_m, 0.02)), id);
            }
        }
    }
}

#[test]
fn squares_have_four_neighbours_and_hexagons_six_also_over_the_seam() {
    for (shape, sides) in [(Tiling::Square, 4), (Tiling::Hexagon, 6)] {
        let regions = tiling(shape, 400, [2000.0, 2000.0], true, 0);
        let inner = regions.all().iter().filter(|region| (150.0..1850.0).contains(&region.centre_m.y));
        assert!(inner.clone().count() > 300);
        for region in inner {
            assert_eq!((region.neighbours.len(), region.outline_m.len()), (sides, sides));
            assert!((region.area_km2 / 0.01 - 1.0).abs() < 0.03);
        }
    }
}

#[test]
fn a_path_takes_the_short_way_round_a_wrapping_map() {
    let path = |wrap_x| tiling(Tiling::Square, 100, [1000.0, 1000.0], wrap_x, 0).path(51, 58, Travel::Any);
    assert_eq!(path(true), Some(vec![51, 50, 59, 58]));
    assert_eq!(path(false), Some((51..=58).collect()));
}

#[test]
fn a_strait_bars_walkers_and_carries_boats() {
    let country = Country::dry(square(128, 4000.0), |at_m| 0.02 * ((at_m.x - 2000.0).abs() - 500.0));
    let regions = country.atlas(&AtlasSettings { regions: 256, ..Default::default() }).regions;
    let [west, east, north, south] =
        [[300.0, 2e3], [3700.0, 2e3], [2e3, 50.0], [2e3, 3950.0]].map(|at_m| regions.at(at_m.into()));
    assert_eq!(regions.path(west, east, Travel::Overland), None);
    assert_eq!(regions.path(west, east, Travel::ByWater), None);
    assert!(regions.path(west, east, Travel::Any).is_some() && regions.path(north, south, Travel::ByWater).is_some());
    assert_eq!(regions.path(west, west, Travel::Overland), Some(vec![west]));
    assert_eq!(regions.path(west, 9999, Travel::Any), None);
    let water_km2: f64 = regions.all().iter().map(|region| region.land_km2[Use::Water as usize]).sum();
    assert!((water_km2 - 4.0).abs() < 0.25, "{water_km2}");
}

#[test]
fn what_a_river_carries_into_a_region_it_carries_out() {
    let mut country = Country::dry(square(65, 1000.0), |at_m| 20.0 - 0.01 * at_m.x);
    let point = |k: i32| {
        let at_m = DVec2::new(f64::from(k) * 5.0, 500.0 + 200.0 * libm::sin(f64::from(k) / 7.0));
        RiverPoint { at_m, surface_m: 5.0, width_m: 3.0, depth_m: 1.0, speed_m_s: 1.0, discharge_m3_s: 3.0 }
    };
    country.hydrology.water.rivers =
        vec![River { id: 0, uid: 0, from: None, mouth: Mouth::Edge, points: (0..=200).map(point).collect() }];
    let regions = country.atlas(&AtlasSettings { regions: 60, ..Default::default() }).regions;
    let [source, mouth] = [0, 200].map(|k| regions.at(point(k).at_m));
    for (id, region) in (0..).zip(regions.all()) {
        let net_m3_s: f32 = region.neighbours.iter().map(|border| border.flow_m3_s).sum();
        assert_eq!(net_m3_s, 3.0 * (f32::from(id == source) - f32::from(id == mouth)), "region {id}");
    }
}

#[test]
fn land_uses_add_up_to_each_region() {
    for region in usual().1.regions.all() {
        assert!(region.land_km2.iter().all(|&km2| km2 >= 0.0));
        assert!((region.land_km2.iter().sum::<f64>() / region.area_km2 - 1.0).abs() < 1e-9);
        assert_eq!(region.rain_mm_yr, 900.0);
    }
}
