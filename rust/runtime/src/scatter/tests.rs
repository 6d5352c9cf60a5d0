use landforge_grid::Job;
use landforge_model::water::Water;

use super::*;
use crate::query::fixtures::{ground, river};

const WHOLE: [[f64; 2]; 2] = [[0.0, 0.0], [400.0, 300.0]];

fn rule() -> ScatterRule {
    ScatterRule { spacing_m: 7.0, ..ScatterRule::default() }
}

fn pattern(ground: &HeightField) -> Pattern {
    Pattern {
        seed: Seed::new(3),
        origin_m: DVec2::ZERO,
        period_m: ground.wrap_x.then(|| ground.codes.shape().extent_m().x),
    }
}

fn dry(ground: &HeightField, rule: ScatterRule, corners: [[f64; 2]; 2]) -> Result<Vec<ScatterPoint>> {
    scatter(ground, &Waters::new(ground, &Water::default()), None, pattern(ground), &rule, corners.map(DVec2::from))
}

#[test]
fn points_keep_their_spacing_over_the_seam_too_and_fill_the_map() {
    for wrap_x in [false, true] {
        let plain = ground(41, 31, wrap_x, |_| 4.0);
        let shape = plain.metres(&Job::default()).unwrap().shape();
        let points = dry(&plain, rule(), WHOLE).unwrap();
        for (index, a) in points.iter().enumerate() {
            let apart = |b: &ScatterPoint| shape.between_m(a.at_m.truncate(), b.at_m.truncate()).length() >= 7.0;
            assert!(points[..index].iter().all(|b| b.id != a.id && apart(b)));
        }
        let per_square = points.len() as f64 * 49.0 / 120_000.0;
        assert!((0.38..0.48).contains(&per_square), "{per_square}");
    }
}

#[test]
fn rectangles_share_out_one_pattern() {
    let plain = ground(41, 31, false, |_| 4.0);
    let parts = [[[-50.0, -50.0], [133.3, 900.0]], [[133.3, 0.0], [1e9, 70.0]], [[133.3, 70.0], [400.0, 300.0]]];
    let mut joined: Vec<_> = parts.into_iter().flat_map(|part| dry(&plain, rule(), part).unwrap()).collect();
    joined.sort_by_key(|point| point.id);
    assert_eq!(joined, dry(&plain, rule(), WHOLE).unwrap());
    assert_ne!(joined, dry(&plain, ScatterRule { seed: 1, ..rule() }, WHOLE).unwrap());
}

#[test]
fn a_lap_later_the_same_ids_stand_a_period_away() {
    let planet = ground(41, 31, true, |_| 4.0);
    let here = dry(&planet, rule(), [[-30.0, 0.0], [30.0, 300.0]]).unwrap();
    let there = dry(&planet, rule(), [[370.0, 0.0], [430.0, 300.0]]).unwrap();
    assert!(here.len() > 100 && here.len() == there.len());
    assert!(here.iter().zip(there).all(|(a, b)| a.id == b.id && (b.at_m - a.at_m).distance(DVec3::X * 400.0) < 1e-9));
}

#[test]
fn limits_remove_points_and_move_none() {
    // A beach that rises from the sea at x = 100 m, and turns to 45 degrees at x = 300 m.
    let coast = ground(41, 31, false, |at| (0.1 * (at.x - 100.0)).max(at.x - 280.0));
    let all = dry(&coast, ScatterRule { slope_deg: [0.0, 90.0], water_depth_m: [0.0, 99.0], ..rule() }, WHOLE).unwrap();
    let span = |rule: ScatterRule| {
        let points = dry(&coast, rule, WHOLE).unwrap();
        assert!(points.iter().all(|point| all.contains(point)));
        let eastings = || points.iter().map(|point| (point.at_m.x / 10.0).round());
        [eastings().fold(f64::MAX, f64::min) * 10.0, eastings().fold(0.0, f64::max) * 10.0]
    };
    assert_eq!(span(rule()), [100.0, 300.0]);
    assert_eq!(span(ScatterRule { slope_deg: [44.0, 46.0], ..rule() }), [310.0, 400.0]);
    assert_eq!(span(ScatterRule { height_m: [5.0, 10.0], ..rule() }), [150.0, 200.0]);
    assert_eq!(span(ScatterRule { water_depth_m: [1.0, 4.0], ..rule() }), [60.0, 90.0]);
}

#[test]
fn weights_thin_the_points_and_rivers_clear_them() {
    let plain = ground(41, 31, false, |_| 4.0);
    let water =
        Water { rivers: vec![river(0, &[[0.0, 150.0, 5.0, 40.0], [400.0, 150.0, 5.0, 40.0]])], ..Water::default() };
    let weights = Grid::from_fn(&Job::default(), plain.codes.shape(), |x, _| if x < 20 { 0 } else { 128 }).unwrap();
    let points = |weights, river_clearance_m| {
        let rule = ScatterRule { spacing_m: 2.0, river_clearance_m, ..rule() };
        scatter(&plain, &Waters::new(&plain, &water), weights, pattern(&plain), &rule, WHOLE.map(DVec2::from)).unwrap()
    };
    let nearest = |points: Vec<ScatterPoint>| points.iter().map(|p| (p.at_m.y - 150.0).abs()).fold(f64::MAX, f64::min);
    assert_eq!([nearest(points(None, 0.0)).floor(), nearest(points(None, 15.0)).floor()], [27.0, 35.0]);
    let thinned = points(Some(&weights), 0.0);
    assert!(thinned.iter().all(|point| point.at_m.x > 190.0));
    let share = thinned.len() as f64 / points(None, 0.0).len() as f64;
    assert!((share - 0.257).abs() < 0.015, "{share}");
}

#[test]
fn nonsense_and_floods_of_points_are_refused() {
    let plain = ground(41, 31, true, |_| 4.0);
    let refusal = |rule, corners| dry(&plain, rule, corners).unwrap_err().to_string();
    assert!(refusal(ScatterRule { spacing_m: 0.0, ..rule() }, WHOLE).contains("spacing"));
    assert!(refusal(ScatterRule { slope_deg: [30.0, 10.0], ..rule() }, WHOLE).contains("wrong way round"));
    assert!(refusal(rule(), [[0.0, f64::NAN], [1.0, 1.0]]).contains("rectangle"));
    assert!(refusal(rule(), [[-1e9, 0.0], [1e9, 300.0]]).contains("in parts"));
}
