//! Windows and cached stages give the bits of a fresh bake.

use glam::IVec2;
use landforge_grid::noise::Seed;
use landforge_grid::{Grid, Job};
use landforge_model::inputs::Inputs;
use landforge_model::layout::Size;
use landforge_model::water::Mouth;
use landforge_model::{Biome, Recipe, World, presets};

use crate::bake::bake_with;
use crate::{Cache, Stage};

fn recipe(preset: &str, extent_km: f64, side: u32) -> Recipe {
    Recipe { extent_km, size: Size { width: side, height: side }, ..(presets::find(preset).unwrap().recipe)() }
}

/// With the stages that ran.
fn baked(cache: &mut Cache, threads: usize, recipe: &Recipe) -> (World, Vec<Stage>) {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    let mut stages = Vec::new();
    let world = pool.install(|| {
        bake_with(&Job::default(), recipe, &Inputs::default(), (cache, 0), None, &mut |stage| stages.push(stage))
    });
    (world.unwrap(), stages)
}

/// `other` has its corner at the vertex `offset` of `one`.
fn assert_agree(one: &World, other: &World, offset: IVec2) {
    fn differing<T: Copy + PartialEq>(one: &Grid<T>, other: &Grid<T>, offset: IVec2) -> usize {
        let [east, south] = offset.to_array().map(|cells| cells as usize);
        let rows = (south..one.shape().height).zip(0..other.shape().height);
        rows.map(|(own, theirs)| one.row(own)[east..].iter().zip(other.row(theirs)).filter(|(a, b)| a != b).count())
            .sum()
    }
    let place = format!("at {:?} with {} m", other.origin_m, other.recipe.cell_m);
    assert_eq!(one.heights.scale, other.heights.scale);
    assert_eq!(differing(&one.heights.codes, &other.heights.codes, offset), 0, "heights {place}");
    assert_eq!(differing(&one.biomes, &other.biomes, offset), 0, "biomes {place}");
    for (own, theirs) in one.masks.iter().zip(&other.masks) {
        assert_eq!(
            differing(own.values.plain().unwrap(), theirs.values.plain().unwrap(), offset),
            0,
            "{} {place}",
            own.name
        );
    }
    for (own, theirs) in one.layers.iter().zip(&other.layers) {
        assert_eq!(differing(&own.weights, &theirs.weights, offset), 0, "{} {place}", own.name);
    }
}

#[test]
fn any_two_windows_agree_in_any_order_on_any_threads_with_or_without_a_cache() {
    for (preset, extent_km) in [("island", 4.0), ("alpine", 6.0), ("desert", 3.0)] {
        let mut caches = [Cache::default(), Cache::default()];
        for (round, cell_m) in [1.0, 0.7, 2.0, 5.0, 12.5].into_iter().enumerate() {
            let seed = Seed::new(round as u64).named(preset);
            let corner = |axis: u64| seed.nth(axis).between(0.2, 0.6) * extent_km * 1e3;
            let first = Recipe { cell_m, window_m: Some([0, 1].map(corner)), ..recipe(preset, extent_km, 127) };
            let (one, _) = baked(&mut caches[0], 1 + round % 3, &first);
            let offset = IVec2::from([2, 3].map(|axis| seed.nth(axis).between(1.0, 90.0) as i32));
            let window_m = Some([0, 1].map(|axis| one.origin_m[axis] + f64::from(offset[axis]) * cell_m));
            // This one keeps its plan and few tiles.
            caches[1].set_limit(12 << 20);
            let (other, _) = baked(&mut caches[1], 3, &Recipe { window_m, size: "63x32".parse().unwrap(), ..first });
            assert!(caches[1].bytes() <= 12 << 20);
            assert_agree(&one, &other, offset);
        }
    }
}

/// A landform skips a piece that it does not touch, and a tiny window skips the most.
#[test]
fn a_tiny_window_agrees_with_a_large_one_that_holds_more_landforms() {
    for (preset, cell_m) in [("coast", 14.0), ("desert", 3.0)] {
        let mut cache = Cache::default();
        let large = Recipe { cell_m, window_m: Some([300.0, 300.0]), ..recipe(preset, 6.0, 379) };
        let (one, _) = baked(&mut cache, 2, &large);
        for round in 0..60 {
            let seed = Seed::new(round).named(preset);
            let offset = IVec2::from([0, 1].map(|axis| seed.nth(axis).between(0.0, 360.0) as i32));
            let window_m = Some([0, 1].map(|axis| one.origin_m[axis] + f64::from(offset[axis]) * cell_m));
            let tiny = Recipe { window_m, size: "15".parse().unwrap(), ..large.clone() };
            assert_agree(&one, &baked(&mut cache, 1, &tiny).0, offset);
        }
    }
}

#[test]
fn a_window_is_a_part_of_the_whole_map_and_goes_over_the_seam() {
    let mut cache = Cache::default();
    let planet = Recipe { size: "253x127".parse().unwrap(), ..recipe("planet", 4.032, 0) };
    let (whole, _) = baked(&mut cache, 2, &planet);
    let window = Recipe { cell_m: 16.0, window_m: Some([3520.0, 480.0]), size: "64".parse().unwrap(), ..planet };
    let (over_seam, _) = baked(&mut cache, 2, &window);
    assert_agree(&whole, &over_seam, IVec2::new(220, 30));
    let (beyond, _) = baked(&mut cache, 2, &Recipe { window_m: Some([0.0, 480.0]), ..window });
    assert_agree(&over_seam, &beyond, IVec2::new(32, 0));
}

#[test]
fn no_river_joins_another_under_a_lake() {
    let (world, _) = baked(&mut Cache::default(), 2, &recipe("alpine", 20.0, 253));
    for river in world.water.rivers.iter().filter(|river| matches!(river.mouth, Mouth::River(_))) {
        let end = river.points.last().unwrap();
        let is_in_lake = world.biomes[world.biomes.shape().nearest(end.at_m)] == Biome::Lake as u8;
        let is_level = world.water.lakes.iter().any(|lake| lake.level_m == end.surface_m);
        assert!(!(is_in_lake && is_level), "river {}", river.id);
    }
}

#[test]
fn a_preview_has_the_places_of_the_final_map() {
    let places = |side: u32| {
        let World { water, atlas, .. } = baked(&mut Cache::default(), 2, &recipe("alpine", 6.0, side)).0;
        let atlas = atlas.unwrap();
        let rivers: Vec<u64> = water.rivers.iter().map(|river| river.uid).collect();
        let lakes: Vec<_> = water.lakes.iter().map(|lake| (lake.uid, lake.level_m)).collect();
        // A bridge is as long as the channel that a map can hold.
        let roads: Vec<_> = atlas.roads.into_iter().map(|road| (road.uid, road.points_m, road.between)).collect();
        (rivers, lakes, atlas.settlements, roads, atlas.peaks, atlas.names)
    };
    let preview = places(64);
    assert!(!preview.0.is_empty() && !preview.2.is_empty());
    let last = places(505);
    assert_eq!(preview.0, last.0);
    assert_eq!(preview.1, last.1);
    assert_eq!(preview.2, last.2);
    assert!(preview.3 == last.3);
    assert_eq!(preview.4, last.4);
    assert_eq!(preview.5, last.5);
}

#[test]
fn a_change_redoes_only_the_stages_that_read_it_and_gives_a_fresh_bakes_bits() {
    let mut cache = Cache::default();
    let mut recipe = recipe("island", 3.0, 64);
    baked(&mut cache, 2, &recipe);
    type Change = fn(&mut Recipe);
    let changes: [(Change, Stage); 6] = [
        (|recipe| recipe.size.width = 127, Stage::Plates),
        (|recipe| recipe.size = "253x127".parse().unwrap(), Stage::Detail),
        (|recipe| recipe.climate.summit_temperature_c = Some(-15.0), Stage::Climate),
        (|recipe| recipe.atlas.settlements = Some(2), Stage::Climate),
        (|recipe| recipe.water.rivers = 0.8, Stage::Water),
        (|recipe| recipe.land.age = 0.8, Stage::Plates),
    ];
    for (change, first) in changes {
        change(&mut recipe);
        let (world, stages) = baked(&mut cache, 2, &recipe);
        assert_eq!(stages[0], first);
        assert!(world == baked(&mut Cache::default(), 1, &recipe).0, "from {first:?}");
    }
}
