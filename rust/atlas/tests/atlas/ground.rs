//! Levelling and painting.

use glam::DVec2;
use landforge_grid::{Grid, Job, NEIGHBOURS};
use landforge_model::atlas::{Atlas, Use};
use landforge_model::settings::AtlasSettings;

use crate::lands::{Country, square, usual};

fn levelled(country: &Country, atlas: &Atlas) -> Grid<f32> {
    let mut height_m = country.height_m.clone();
    landforge_atlas::level(&Job::default(), atlas, &country.hydrology, &mut height_m).unwrap();
    height_m
}

/// Whether water can run from each vertex to the edge, the sea or a lake without climbing.
fn drains(country: &Country, height_m: &Grid<f32>) -> Vec<bool> {
    let map = height_m.shape();
    let is_outlet = |vertex: usize| {
        let (x, y) = map.xy(vertex);
        map.on_edge(x, y) || country.is_wet(map.position_m(x, y))
    };
    let mut drains: Vec<bool> = (0..map.cells()).map(is_outlet).collect();
    let mut open: Vec<usize> = (0..map.cells()).filter(|&vertex| drains[vertex]).collect();
    while let Some(below) = open.pop() {
        let (x, y) = map.xy(below);
        for above in NEIGHBOURS.into_iter().filter_map(|step| map.offset(x, y, step)) {
            if !drains[above] && height_m[above] >= height_m[below] {
                drains[above] = true;
                open.push(above);
            }
        }
    }
    drains
}

#[test]
fn levelling_leaves_no_hollow_and_touches_no_water() {
    let (country, atlas) = usual();
    let (before, after) = (&country.height_m, levelled(country, atlas));
    let changes = || before.values().iter().zip(after.values()).map(|(old, new)| (new - old).abs());
    assert!(changes().filter(|&change| change > 0.05).count() > 3000);
    assert!(changes().all(|change| change <= 3.0));
    let (drained, drains) = (drains(country, before), drains(country, &after));
    assert_eq!(drained.iter().zip(drains).filter(|&(&before, after)| before && !after).count(), 0);
    for point in country.hydrology.water.rivers.iter().flat_map(|river| &river.points) {
        assert_eq!(before.sample(point.at_m), after.sample(point.at_m));
    }
    let wet = (0..before.shape().cells()).filter(|&vertex| before[vertex] <= 0.0 || country.hydrology.in_lake[vertex]);
    assert!(wet.into_iter().all(|vertex| before[vertex] == after[vertex]));
}

#[test]
fn a_levelled_road_tilts_far_less_from_side_to_side() {
    let country = Country::dry(square(801, 1600.0), |at_m| 10.0 + 0.15 * at_m.y);
    let atlas = country.atlas(&AtlasSettings::default());
    let tilt = |height_m: &Grid<f32>| {
        let across = |pair: &[DVec2]| {
            let aside_m = 2.0 * (pair[1] - pair[0]).normalize().perp();
            (height_m.sample(pair[0] + aside_m) - height_m.sample(pair[0] - aside_m)).abs()
        };
        atlas.roads.iter().flat_map(|road| road.points_m.windows(2)).map(across).sum::<f32>()
    };
    let (before, after) = (tilt(&country.height_m), tilt(&levelled(&country, &atlas)));
    assert!(after < 0.4 * before, "{after} after {before}");

    let unlevelled = country.atlas(&AtlasSettings { earthworks: false, ..Default::default() });
    assert!(levelled(&country, &unlevelled) == country.height_m);
}

#[test]
fn what_is_painted_is_what_the_regions_count() {
    let (country, atlas) = usual();
    let (map, painted) = (country.height_m.shape(), country.painted(atlas));
    for (of, weights, least) in
        [(Use::Farm, &painted.field, 50), (Use::Forest, &painted.wood, 128), (Use::Habitation, &painted.town, 128)]
    {
        let vertices =
            (0..map.cells()).filter(|&vertex| weights[vertex] >= least && !country.hydrology.in_lake[vertex]);
        let painted_km2 = vertices.count() as f64 * map.cell_m * map.cell_m / 1e6;
        let counted_km2: f64 = atlas.regions.all().iter().map(|region| region.land_km2[of as usize]).sum();
        assert!((painted_km2 / counted_km2 - 1.0).abs() < 0.2, "{of:?}: {painted_km2} painted, {counted_km2} counted");
    }
    for &at_m in atlas.roads.iter().flat_map(|road| &road.points_m) {
        assert!(painted.road.sample(at_m) > 128.0 && painted.wood.sample(at_m) < 128.0);
    }
}
