use std::sync::Arc;

use glam::{DVec2, IVec2, Vec2};
use landforge_grid::noise::{Noise, Seed};
use landforge_grid::{Grid, Job, Patch, Shape, Window};

use super::tile::Tile;
use super::*;

const ROOT: Shape = Shape { width: 65, height: 65, cell_m: 64.0, wrap_x: false };

pub(crate) fn country(bare: f32, spacing_m: f32) -> Country {
    let all = |value: f32| Grid::filled(&Job::default(), ROOT, value).unwrap();
    let [bare, arid, spacing_m, vigour, hardness, iced] = [bare, 0.0, spacing_m, 1.0, 0.5, 0.0].map(all);
    Country { bare, arid, spacing_m, vigour, hardness, iced, strike: 0.4 }
}

/// Uneven hills that fall southward by `slope`.
fn hills(slope: f32, bare: f32, spacing_m: f32) -> Pyramid {
    let job = Job::default();
    let mut hill_m = Noise::new(Seed::new(5), ROOT, 700.0, 3, 0.4).grid(&job, ROOT).unwrap();
    hill_m.update(&job, |i, noise| 200.0 + slope * (4096.0 - 64.0 * ROOT.xy(i).1 as f32 + 60.0 * noise)).unwrap();
    let fill_m = hill_m.map(&job, |hill| hill - 30.0).unwrap();
    let country = Arc::new(country(bare, spacing_m));
    Pyramid::new(
        Root::new(&job, Seed::new(2), [hill_m, fill_m], country, &Grid::zeroed(ROOT).unwrap(), Cut::Valleys).unwrap(),
    )
}

/// A tile's lines come in the order in which they were gathered.
fn sort(lines: &mut [Line]) {
    lines.sort_unstable_by_key(|line| (line.salt, line.bed_m[0].to_bits()));
}

fn tile(pyramid: &Pyramid, level: u32, window: Window) -> Tile {
    let mut tile = pyramid.tiles(&Job::default(), level, vec![window]).unwrap().gather(window);
    sort(&mut tile.lines);
    tile
}

fn square(level: u32, corner_m: f64, side_m: f64) -> Window {
    Window::round(DVec2::splat(corner_m), DVec2::splat(corner_m + side_m), ROOT.cell_m / f64::from(1 << level))
}

/// Each window is made from its own halo, with nonsense beyond that.
#[test]
fn a_window_has_the_same_bits_whatever_lies_beyond_its_halo() {
    let job = Job::default();
    for (bare, spacing_m) in [(0.0, 75.0), (1.0, 15.0)] {
        let pyramid = hills(0.5, bare, spacing_m);
        for level in 1..=5 {
            let seed = Seed::new(level.into());
            let large = Window { width: 90, height: 70, ..square(level, 1000.0, 0.0) };
            let offset = IVec2::new(seed.nth(0).between(0.0, 60.0) as i32, seed.nth(1).between(0.0, 40.0) as i32);
            let small = Window { first: large.first + offset, width: 23, height: 29, ..large };
            let made = |wanted: Window| {
                let needed = level::parent_window(&pyramid.root, wanted);
                let mut parent = Tile::empty(needed.padded(20));
                for patch in [&mut parent.hill_m, &mut parent.fill_m, &mut parent.steepness] {
                    *patch = Patch::from_vertices(&job, needed.padded(20), |_, at| 9e3 * seed.at(at.x, at.y));
                }
                parent.paste(&tile(&pyramid, level - 1, needed));
                let mut made = level::refine(&job, &pyramid.root, level, &parent, wanted).cropped(small);
                sort(&mut made.lines);
                made
            };
            assert!(made(large) == made(small), "level {level} with a spacing of {spacing_m} m");
            assert!(made(small) == tile(&pyramid, level, small), "level {level} from tiles");
        }
    }
}

/// Metres of channel on each square metre of a square kilometre.
fn drainage_density(pyramid: &Pyramid, level: u32) -> f32 {
    tile(pyramid, level, square(level, 1536.0, 1000.0)).lines.iter().map(Line::length_m).sum::<f32>() / 1e6
}

#[test]
fn valleys_have_their_spacing_in_metres_and_finer_levels_add_none() {
    let [close, wide] = [40.0, 120.0].map(|spacing_m| {
        let pyramid = hills(0.3, 0.0, spacing_m);
        let [coarse, fine] = [4, 5].map(|level| drainage_density(&pyramid, level));
        assert!((fine / coarse - 1.0).abs() < 0.1, "{coarse} and {fine} at {spacing_m} m");
        let found_m = 1.0 / fine;
        assert!((0.5 * spacing_m..2.0 * spacing_m).contains(&found_m), "{found_m} m for {spacing_m}");
        found_m
    });
    assert!(wide > 1.7 * close, "{close} and {wide}");
}

#[test]
fn steeper_ground_has_more_valleys() {
    let [gentle, steep] = [0.05, 0.6].map(|slope| drainage_density(&hills(slope, 0.0, 60.0), 4));
    assert!(steep > 1.3 * gentle, "{gentle} and {steep}");
}

#[test]
fn channels_fall_all_the_way_and_larger_ones_more_gently() {
    let lines = tile(&hills(0.3, 0.0, 50.0), 3, square(3, 1000.0, 2000.0)).lines;
    let climbing = lines.iter().filter(|line| line.floor_m()[1] > line.floor_m()[0] + 0.01).count();
    assert!(100 * climbing < lines.len(), "{climbing} of {}", lines.len());
    let mean_fall = |areas_m2: std::ops::Range<f32>| {
        let falls: Vec<f32> = lines.iter().filter(|line| areas_m2.contains(&line.area_m2)).map(Line::fall).collect();
        falls.iter().sum::<f32>() / falls.len() as f32
    };
    assert!(
        mean_fall(0.0..1e4) > 1.2 * mean_fall(2e5..f32::MAX),
        "{} and {}",
        mean_fall(0.0..1e4),
        mean_fall(2e5..f32::MAX)
    );
}

#[test]
fn scree_lies_at_its_angle_of_repose_and_a_fan_more_gently() {
    let job = Job::default();
    let window = Window { first: IVec2::splat(-20), width: 41, height: 41, cell_m: 4.0 };
    let steepest = |bare: f32| {
        let chute = Line {
            ends_m: [DVec2::new(0.0, -8.0), DVec2::ZERO],
            bow_m: Vec2::ZERO,
            bed_m: [9.0, 1.0],
            sediment_m: [0.0; 2],
            side: 1.0,
            rounding_m: 0.0,
            area_m2: 1e4,
            is_dry: true,
            raggedness: 0.0,
            salt: 0,
        };
        let mut fill_m = Patch::filled(window, 0.0);
        fans::heap(&job, &[chute], [].iter(), &Patch::filled(window, bare), &mut fill_m);
        fill_m.stencil(&job, [[0, 0], [0, 1]], |[own, below]| (own - below) / 4.0).iter().copied().fold(0.0, f32::max)
    };
    let degrees = |slope: f32| libm::atanf(slope).to_degrees();
    assert!((30.0..=33.1).contains(&degrees(steepest(1.0))), "{}", degrees(steepest(1.0)));
    assert!((5.0..12.0).contains(&degrees(steepest(0.0))), "{}", degrees(steepest(0.0)));
}
