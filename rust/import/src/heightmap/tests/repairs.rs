use landforge_model::settings::Voids;

use super::writers::{self, Tiff};
use super::*;
use crate::heightmap::Faults;

const SIZE: [usize; 2] = [90, 90];

/// A 16-bit picture's values are taken as metres.
fn repaired(name: &str, bytes: &[u8], change: impl Fn(&mut HeightmapSettings)) -> (Grid<f32>, String) {
    let result = imported(&[(name, bytes)], |settings| {
        settings.cell_m = 1.0;
        settings.high_m = if name.ends_with(".tif") { 0.0 } else { 65_535.0 };
        change(settings);
    });
    result.unwrap()
}

fn floats(land: &Grid<f32>) -> Vec<u8> {
    Tiff { float: true, ..Tiff::placed(30.0, [5e5, 4e6], &[[3072, 32_632]]) }.write(land)
}

fn square(x: usize, y: usize, from: usize, to: usize) -> f32 {
    f32::from((from..to).contains(&x) && (from..to).contains(&y))
}

#[test]
fn a_void_in_a_plane_is_filled_with_that_plane() {
    let plane = drawn(SIZE, |x, y| 100.0 + 2.0 * x as f32 + y as f32);
    let holed =
        drawn(SIZE, |x, y| if (20..55).contains(&x) && (30..60).contains(&y) { f32::NAN } else { plane[(x, y)] });
    let (filled, notes) = repaired("a.tif", &floats(&holed), |settings| settings.repair = false);
    assert!(largest_difference(&filled, &plane) < 1.5, "{}", largest_difference(&filled, &plane));
    assert!(notes.contains("1050 declared voids"), "{notes}");
}

#[test]
fn undeclared_voids_are_counted_and_filled_within_the_range() {
    let land = hills(90, 90);
    let (low, high) = land.range(&Job::default()).unwrap();
    for fill in [0.0, -9999.0, 32_767.0, f32::MIN, -8888.0, -9999.9, 20_000.0] {
        let bytes = floats(&drawn(SIZE, |x, y| if x < 30 || y == 70 { fill } else { land[(x, y)] }));
        assert_eq!(report(&[("a.tif", &bytes)]).faults.undeclared_void_count, 30 * 90 + 60);
        let (mended, _) = repaired("a.tif", &bytes, |_| {});
        assert!(mended.values().iter().all(|height| (low..=high).contains(height)));
        assert_eq!(mended.row(5)[30..], land.row(5)[30..]);
    }
}

#[test]
fn spikes_and_pits_are_counted_and_repaired_unless_the_user_says_no() {
    let land = hills(90, 90);
    let mut spiked = land.clone();
    for (at, by) in [((0, 0), 3000.0), ((40, 41), 900.0), ((41, 41), 5000.0), ((70, 89), -700.0)] {
        spiked[at] += by;
    }
    (0..16).for_each(|k| spiked[(10 + k % 4, 60 + k / 4)] = 7777.0);
    let (mended, notes) = repaired("a.tif", &floats(&spiked), |_| {});
    assert!(notes.contains("has 20 samples in spikes"), "{notes}");
    assert!(largest_difference(&mended, &land) < 40.0);
    let (left, notes) = repaired("a.tif", &floats(&spiked), |settings| settings.repair = false);
    assert!(left == spiked && notes.contains("has 20 samples in spikes"));
}

#[test]
fn swapped_bytes_are_put_back() {
    for scale in [1.0, 37.0] {
        let land = hills(90, 90).map(&Job::default(), |height| height * scale).unwrap();
        let (mended, notes) = repaired("a.r16", &writers::each(&land, |height| (height as u16).to_be_bytes()), |_| {});
        assert!(mended == land && notes.contains("8100 samples with swapped bytes"), "{notes}");
    }
}

#[test]
fn terraces_become_the_slope_that_they_came_from() {
    let ramp = drawn(SIZE, |x, y| 3.0 + 0.09 * x as f32 + 0.4 * y as f32 * y as f32 / 90.0);
    let stairs = changed(&ramp, f32::round);
    let widened = ramp.map(&Job::default(), |shade| shade.round() * 257.0).unwrap();
    for bytes in [writers::png8(&ramp), writers::png16(&widened)] {
        let (smooth, notes) = repaired("a.png", &bytes, |settings| settings.high_m = 255.0);
        assert!(notes.contains("8-bit terraces"), "{notes}");
        assert!(largest_difference(&smooth, &stairs) <= 0.501);
        let error = |grid: &Grid<f32>| grid.values().iter().zip(ramp.values()).map(|(a, b)| (a - b).abs()).sum::<f32>();
        assert!(error(&smooth) < 0.4 * error(&stairs), "{} against {}", error(&smooth), error(&stairs));
        let (tall, _) = repaired("a.png", &bytes, |_| {});
        assert!(largest_difference(&tall, &widened) < 3.0);
    }
}

#[test]
fn seas_cliffs_and_block_outs_are_no_faults() {
    let land = hills(90, 90);
    for (what, clean) in [
        ("hills", land.clone()),
        ("a sea at 0", drawn(SIZE, |x, y| (land[(x, y)] - 1000.0).max(0.0))),
        ("a mesa", drawn(SIZE, |x, y| land[(x, y)] + 2000.0 * square(x, y, 30, 60))),
        ("blocks and a tower", drawn(SIZE, |x, y| 500.0 * square(x, y, 10, 70) + 900.0 * square(x, y, 20, 23))),
        ("a plain", drawn(SIZE, |_, _| 0.0)),
    ] {
        assert_eq!(report(&[("a.png", &writers::png16(&clean))]).faults, Faults::default(), "{what}");
    }
}

#[test]
fn what_may_be_real_is_left_and_reported_with_the_key_that_repairs_it() {
    let land = hills(90, 90);
    let plain = changed(&land, |height| height / 100.0 + 50.0);
    let raised = |by: fn(usize, usize) -> f32| floats(&drawn(SIZE, |x, y| plain[(x, y)] + by(x, y)));
    let painted = |shade: f32| drawn(SIZE, |x, y| if square(x, y, 30, 60) > 0.0 { shade } else { 20.0 * land[(x, y)] });
    let swapped = changed(&land, |height| (height as u16).swap_bytes().into());
    for (what, name, bytes) in [
        ("a dyke", "a.tif", raised(|x, y| 7.0 * f32::from((40..43).contains(&x) && (10..40).contains(&y)))),
        ("a thin wall", "a.tif", raised(|x, y| 9.0 * f32::from(x == y && x < 30))),
        ("a butte", "a.tif", raised(|x, y| 300.0 * square(x, y, 40, 45))),
        ("a knoll", "a.tif", raised(|x, y| 12.0 * square(x, y, 40, 41))),
        ("a pillar", "a.tif", raised(|x, y| 40.0 * square(x, y, 40, 42))),
        ("a sea under cliffs", "a.tif", floats(&drawn(SIZE, |x, y| if x < 30 { 0.0 } else { plain[(x, y)] }))),
        ("a white mesa", "a.png", writers::png16(&painted(65_535.0))),
        ("a black quarry", "a.png", writers::png16(&painted(0.0))),
        ("a PNG that is smoother swapped", "a.png", writers::png16(&swapped)),
    ] {
        let range = |settings: &mut HeightmapSettings| settings.high_m = settings.high_m.min(2000.0);
        let import = |repair, repair_doubtful| {
            repaired(name, &bytes, |settings| {
                range(settings);
                settings.repair = repair;
                settings.repair_doubtful = repair_doubtful;
            })
        };
        let (untouched, _) = import(false, false);
        let (left, notes) = import(true, false);
        assert!(left == untouched && notes.contains("heightmap.repair_doubtful = true"), "{what}: {notes}");
        assert!(largest_difference(&import(true, true).0, &untouched) > 5.0, "{what}");
    }
    let ramp = drawn(SIZE, |x, y| (256 * (x + 2 * y).min(255)) as f32);
    assert_eq!(report(&[("a.r16", &writers::r16(&ramp))]).faults.swapped_count, 0);
}

#[test]
fn a_fill_that_resampling_blended_into_the_ground_is_repaired_with_its_blend() {
    let land = hills(90, 90);
    for marker in [-9999.0, -32_768.0, f32::MIN] {
        let share = |x: usize| ((23.3 - x as f32) / 3.0).clamp(0.0, 1.0);
        let blended = drawn(SIZE, |x, y| land[(x, y)] * (1.0 - share(x)) + marker * share(x));
        let (mended, _) = repaired("a.tif", &floats(&blended), |_| {});
        assert!(mended.range(&Job::default()).unwrap().0 >= land.range(&Job::default()).unwrap().0, "{marker}");
        assert_eq!(mended.row(5)[27..], land.row(5)[27..]);
    }
    let trench = drawn(SIZE, |x, y| land[(x, y)].max(1000.0) - 1099.0 - 150.0 * x as f32);
    assert!(trench.values().contains(&-9999.0));
    assert_eq!(repaired("a.tif", &floats(&trench), |_| {}).0, trench);
}

#[test]
fn a_line_of_spikes_and_pits_is_repaired_with_its_ripples() {
    let land = changed(&hills(200, 200), |height| height / 4.0 + 800.0);
    let across = [-700.0, 5000.0, -600.0, 90.0];
    let ringing = drawn([200, 200], |x, y| {
        let strength = if (20..40).contains(&y) { 0.3 + 0.35 * (y % 3) as f32 } else { 0.0 };
        land[(x, y)] + strength * across.get(x.wrapping_sub(50)).unwrap_or(&0.0)
    });
    let (mended, _) = repaired("a.png", &writers::png16(&ringing), |_| {});
    assert!(largest_difference(&mended, &land) < 45.0, "{}", largest_difference(&mended, &land));
}

#[test]
fn voids_become_sea_on_request_but_for_small_holes_inland() {
    let land = hills(90, 90);
    let coast = drawn(SIZE, |x, y| if x < 30 || square(x, y, 60, 63) > 0.0 { f32::NAN } else { land[(x, y)] });
    let (heights, _) = repaired("a.tif", &floats(&coast), |settings| settings.voids = Voids::Sea);
    assert!((0..90 * 90).all(|index| (heights[index] < 0.0) == (index % 90 < 30)));
    assert_eq!(heights.row(5)[30..], land.row(5)[30..]);
}
