use super::writers::{self, Tiff};
use super::*;
use crate::heightmap::Faults;

/// A 16-bit picture's values are taken as metres.
fn imported(name: &str, bytes: &[u8], repair: bool) -> (Grid<f32>, String) {
    let (job, (files, settings)) = (Job::default(), supplied(&[(name, bytes)]));
    let high_m = if name.ends_with(".tif") { 0.0 } else { 65_535.0 };
    let settings = HeightmapSettings { cell_m: 1.0, high_m, repair, ..settings };
    let (survey, notes) = Heightmap::read(&job, &files, &settings).unwrap().into_survey(&job, &settings).unwrap();
    (survey.height_m, notes.join("\n"))
}

fn floats(land: &Grid<f32>) -> Vec<u8> {
    Tiff { float: true, ..Default::default() }.write(land)
}

fn drawn(height: impl Fn(usize, usize) -> f32 + Sync) -> Grid<f32> {
    Grid::from_fn(&Job::default(), hills(90, 90).shape(), height).unwrap()
}

#[test]
fn a_void_in_a_plane_is_filled_with_that_plane() {
    let plane = drawn(|x, y| 100.0 + 2.0 * x as f32 + y as f32);
    let holed = drawn(|x, y| if (20..55).contains(&x) && (30..60).contains(&y) { f32::NAN } else { plane[(x, y)] });
    let (filled, notes) = imported("a.tif", &floats(&holed), false);
    assert!(largest_difference(&filled, &plane) < 1.5, "{}", largest_difference(&filled, &plane));
    assert!(notes.contains("1050 declared voids"), "{notes}");
}

#[test]
fn undeclared_voids_are_counted_and_filled_within_the_range() {
    let land = hills(90, 90);
    let (low, high) = land.range(&Job::default()).unwrap();
    for fill in [0.0, -9999.0, 32_767.0, f32::MIN] {
        let bytes = floats(&drawn(|x, y| if x < 30 || y == 70 { fill } else { land[(x, y)] }));
        assert_eq!(report(&[("a.tif", &bytes)]).faults.undeclared_void_count, 30 * 90 + 60);
        let (repaired, _) = imported("a.tif", &bytes, true);
        assert!(repaired.values().iter().all(|height| (low..=high).contains(height)));
        assert_eq!(repaired.row(5)[30..], land.row(5)[30..]);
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
    let (repaired, notes) = imported("a.tif", &floats(&spiked), true);
    assert!(notes.contains("has 20 samples in spikes"), "{notes}");
    assert!(largest_difference(&repaired, &land) < 40.0);
    let (left, notes) = imported("a.tif", &floats(&spiked), false);
    assert!(left == spiked && notes.contains("has 20 samples in spikes"));
}

#[test]
fn swapped_bytes_are_put_back() {
    for scale in [1.0, 37.0] {
        let land = hills(90, 90).map(&Job::default(), |height| height * scale).unwrap();
        let (repaired, notes) = imported("a.r16", &writers::each(&land, |height| (height as u16).to_be_bytes()), true);
        assert!(repaired == land && notes.contains("8100 samples with swapped bytes"), "{notes}");
    }
}

#[test]
fn terraces_become_the_slope_that_they_came_from() {
    let ramp = drawn(|x, y| 3.0 + 0.09 * x as f32 + 0.4 * y as f32 * y as f32 / 90.0);
    let widened = ramp.map(&Job::default(), |shade| shade.round() * 257.0).unwrap();
    for bytes in [writers::png8(&ramp), writers::png16(&widened)] {
        let (smooth, notes) = imported("a.png", &bytes, true);
        assert!(notes.contains("8-bit terraces"), "{notes}");
        assert!(largest_difference(&smooth, &widened) <= 257.0 / 2.0 + 0.01);
        let error =
            |grid: &Grid<f32>| grid.values().iter().zip(ramp.values()).map(|(a, b)| (a / 257.0 - b).abs()).sum::<f32>();
        assert!(error(&smooth) < 0.4 * error(&widened), "{} against {}", error(&smooth), error(&widened));
    }
}

#[test]
fn seas_cliffs_and_block_outs_are_no_faults() {
    let land = hills(90, 90);
    let square =
        |x: usize, y: usize, from: usize, to: usize| f32::from((from..to).contains(&x) && (from..to).contains(&y));
    for (what, clean) in [
        ("hills", land.clone()),
        ("a sea at 0", drawn(|x, y| (land[(x, y)] - 1000.0).max(0.0))),
        ("a mesa", drawn(|x, y| land[(x, y)] + 2000.0 * square(x, y, 30, 60))),
        ("blocks and a tower", drawn(|x, y| 500.0 * square(x, y, 10, 70) + 900.0 * square(x, y, 20, 23))),
        ("a plain", drawn(|_, _| 0.0)),
    ] {
        assert_eq!(report(&[("a.png", &writers::png16(&clean))]).faults, Faults::default(), "{what}");
    }
}
